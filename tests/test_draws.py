"""A seed gives eager's numbers, or the model is refused. Converting draws none of the caller's."""

import pytest
import torch
import torch.nn.functional as F
from support import DEVICE, converted, placed
from torch import manual_seed

from trtrules import ConversionError

X = torch.randn(2, 5, 7)


def random_state():
    on_card = [torch.cuda.get_rng_state().tolist()] if DEVICE == "cuda" else []
    return torch.get_rng_state().tolist(), on_card


def forked(x):
    with torch.random.fork_rng([]):
        return x + torch.randn_like(x)


STATE = torch.get_rng_state()
SEEDING = {
    "manual_seed": lambda x: (torch.manual_seed(1), x + torch.randn_like(x))[1],
    "an imported manual_seed": lambda x: (manual_seed(1), x + torch.randn_like(x))[1],
    "seed": lambda x: (torch.seed(), x + 1)[1],
    "the card's seed": lambda x: (torch.cuda.manual_seed_all(1), x + torch.randn_like(x))[1],
    "set_rng_state": lambda x: (torch.set_rng_state(STATE), x + torch.randn_like(x))[1],
    "the generator": lambda x: (torch.default_generator.manual_seed(1), x + torch.rand(7).to(x))[1],
    "fork_rng": forked,
}


@pytest.mark.parametrize("name", SEEDING)
def test_a_seed_in_the_model_is_refused(name):
    before = random_state()
    with pytest.raises(ConversionError, match=r"(?s)sets the state of PyTorch's.*test_draws.py"):
        converted(SEEDING[name], [X], fallback=True)
    assert random_state() == before


def test_a_seed_that_is_named_harmless_is_left_out():
    before = random_state()
    run = converted(lambda x: (manual_seed(1), x + 1)[1], [X], harmless=["torch.manual_seed"])
    assert torch.equal(run(placed(X)), placed(X) + 1) and random_state() == before


LAYOUTS = {
    "transposed": lambda y: y.transpose(1, 2).tanh(),
    "permuted": lambda y: y.permute(2, 0, 1),
    "with gaps": lambda y: y.transpose(0, 2)[::2],
    "expanded": lambda y: y[:, :1].expand(-1, 4, -1).mT,
}
DRAWS = {
    "randn_like": lambda y: y + torch.randn_like(y),
    "dropout": lambda y: F.dropout(y, 0.5),
    "bernoulli": lambda y: y.sigmoid().bernoulli(),
    "in place": lambda y: y + torch.empty_like(y).uniform_(),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("draw", DRAWS)
@pytest.mark.slow
def test_a_seed_gives_eagers_numbers_whatever_the_strides(draw, layout):
    def model(x):
        return DRAWS[draw](LAYOUTS[layout](x * 2)) * 3

    before = random_state()
    run = converted(model, [X], max_batch_size=4, fallback=True)
    assert random_state() == before
    for x in placed([X[:1] + 1, X.repeat(2, 1, 1)]):
        torch.manual_seed(3)
        actual = run(x)
        torch.manual_seed(3)
        torch.testing.assert_close(actual, model(x), rtol=1e-4, atol=1e-4)


def test_a_call_with_other_strides_is_refused_where_they_decide_the_numbers():
    run = converted(lambda x: x * 2 + torch.randn_like(x), [X], fallback=True)
    with pytest.raises(ValueError, match="depend on strides"):
        run(placed(X).mT.contiguous().mT)
