"""A server joins requests only where each row is shown to get the result that it gets alone."""

import pytest
import torch
import torch.nn.functional as F
from models import MODELS
from torch import nn

from trtrules import pipeline
from trtrules.frontends import models
from trtrules.lower.lowering import lower
from trtrules.options import Options
from trtrules.validation.random_programs import program

X, AT = torch.randn(3, 6, 8), torch.tensor([1, 0, 5])
WEIGHT = torch.randn(8, 8)


def cause(model, inputs, **options):
    """Why it is not batched. No engine is built."""
    chosen = Options(**{"max_batch_size": 8} | options)
    with models.of_arguments(model, inputs, chosen) as opened:
        paths = lower(pipeline.planned(opened, chosen)).paths
    return next(filter(None, (path.interface.unbatched for path in paths)), None)


def rows(x):
    return torch.arange(x.shape[0])


def checked(x):
    assert x.sum() > -1000
    return x * 2


APART = {
    "elements": lambda x, at: (x.tanh() * at[:, None, None], at > 2),
    "own axes": lambda x, at: x.softmax(1).cumsum(2).sum(1) / x.shape[1],
    "flattened": lambda x, at: (x.flatten(0, 1) @ WEIGHT).view(x.shape),
    "time first": lambda x, at: (
        (x.transpose(0, 1).flatten(0, 1) @ WEIGHT).view(6, -1, 8).transpose(0, 1)
    ),
    "products": lambda x, at: x @ x.mT,
    "shifted": lambda x, at: F.pad(x, [1, -1]).roll(2, 1).flip(2),
    "own row": lambda x, at: x[rows(x), at],
    "own element": lambda x, at: x[rows(x), at, at],
    "gathered": lambda x, at: x.gather(1, at.view(-1, 1, 1).expand(-1, 1, 8)),
    "table": lambda x, at: WEIGHT[at] + torch.ones(x.shape[0], 8),
    "top": lambda x, at: x.topk(2).values,
    "pooled": lambda x, at: F.interpolate(F.max_pool1d(x, 2), scale_factor=3.0, mode="linear"),
    "complex": lambda x, at: torch.complex(x, -x) * 2,
}
MIXED = {
    "rare": lambda x, at: x / x.abs().max().clamp(min=1e6),
    "mean": lambda x, at: x - x.mean(0),
    "softmax": lambda x, at: x.softmax(0),
    "running": lambda x, at: x.cumsum(0),
    "first": lambda x, at: x + x[:1],
    "rolled": lambda x, at: x.roll(1, 0),
    "flipped": lambda x, at: x.flip(0),
    "shifted": lambda x, at: F.pad(x, [0, 0, 0, 0, 1, -1]),
    "pairs": lambda x, at: (x[:, 0] @ x[:, 0].T).sum(1),
    "number": lambda x, at: at + rows(x),
    "size": lambda x, at: x / x.shape[0],
    "large batch": lambda x, at: x * 2 if x.shape[0] > 6 else x + 1,
    "table by row": lambda x, at: x[:, 0] + WEIGHT[: x.shape[0]],
    "other row": lambda x, at: x[at % x.shape[0]],
    "flat index": lambda x, at: x.flatten()[rows(x) * 48 + at * 20],
    "half rows": lambda x, at: x.flatten(0, 1)[rows(x)],
    "column by row": lambda x, at: x.mT.gather(2, at.view(1, -1, 1))[0],
    "misread": lambda x, at: x.transpose(0, 1).reshape(-1, 6, 8),
    "viewed": lambda x, at: x.view(6, -1, 8).sum(0),
    "sorted": lambda x, at: x.sort(0).values,
    "norm": lambda x, at: F.batch_norm(x, None, None, training=True),
    "branch": lambda x, at: x * 2 if x.sum() > 1e9 else x,
    "selected": lambda x, at: x[at > 0],
    "not first": lambda x, at: x.transpose(0, 1),
    "doubled": lambda x, at: torch.cat([x, x]),
    "shared result": lambda x, at: (x, WEIGHT * 2),
    "assert": lambda x, at: checked(x),
}


@pytest.mark.parametrize("name", APART)
def test_rows_that_stay_apart_are_batched(name):
    assert cause(APART[name], [X, AT]) is None


@pytest.mark.parametrize("name", MIXED)
def test_rows_that_may_meet_are_not(name):
    assert cause(MIXED[name], [X, AT])


def within(least, most):
    return {"max_batch_size": None, "min_shapes": least, "max_shapes": most}


def test_an_index_that_is_not_checked_may_reach_the_next_row():
    assert "other rows, by index" in cause(APART["own row"], [X, AT], check_values=False)
    assert cause(lambda x: x[rows(x), 0], [X], check_values=False) is None


def test_every_batch_size_is_tried():
    def model(x):
        return x * torch.sym_min(1, abs(x.shape[0] - 3))

    assert "other rows, by mul" in cause(model, [X[:2]], max_batch_size=8192)
    assert cause(torch.tanh, [X], max_batch_size=2**16) is None
    assert "not known" in cause(model, [X[:2]], max_batch_size=2**20)


@pytest.mark.parametrize(
    "model",
    [
        lambda x: x[:, :, :, x.shape[0] * x.shape[1] % 2],
        lambda x: x.transpose(0, 1).reshape(x.shape[2], x.shape[0], -1).transpose(0, 1),
    ],
    ids=["odd length", "oblong"],
)
def test_rows_may_meet_only_between_the_stated_shapes(model):
    ends = within([(1, 2, 2, 2)], [(8, 12, 12, 2)])
    assert "other rows" in cause(model, [torch.randn(3, 6, 6, 2)], **ends)


def test_only_the_shapes_that_the_model_takes_count():
    def windows(x):
        return x.unflatten(1, (-1, 4)).view(-1, 4, 8).softmax(1).view(x.shape)

    assert cause(windows, [torch.randn(3, 8, 8)], **within([(1, 4, 8)], [(8, 64, 8)])) is None


def test_a_guard_on_rows_and_lengths_counts_only_if_the_rows_stay_in_it():
    def masked(x, mask):  # as GPT-2 does
        return x * mask.view(x.shape[0], -1)

    ends, x = within([(1, 2)] * 2, [(8, 32)] * 2), X[:, 0]
    assert cause(masked, [x, x + 1], **ends) is None
    ends = within([(1, 2)], [(8, 32)])
    assert "some numbers of rows" in cause(lambda x: x[:, :1] if x.numel() > 14 else x, [x], **ends)
    assert "other rows" in cause(lambda x: x * 2 if x.numel() == 14 else -x, [x], **ends)


@pytest.mark.filterwarnings("ignore:the model can take only")
def test_a_test_of_the_rows_is_no_guard_if_both_sides_are_the_same():
    def model(x):
        assert x.shape[1] != 5
        return x * 2 if x.shape[0] == 1 else x * 2

    shapes = {"min_shapes": [(1, 2)], "max_shapes": [(8, 9)], "max_batch_size": None}
    assert cause(model, [torch.rand(4, 4)], **shapes) is None


def test_inputs_whose_first_axes_may_differ_are_not_batched():
    """Triton rejects a request whose inputs have different numbers of rows."""
    ends = within([(1, 1), (1,)], [(8, 8), (8,)])
    assert "not the batch" in cause(lambda x, w: x * w, [X[:, 0], X[0, 0]], **ends)
    assert "different numbers of rows" in cause(lambda a, b: (a * 2, b + 1), [X, AT])
    assert cause(lambda a, b: (a * 2, b + 1, a[:, 0, 0] * b), [X, AT]) is None


def test_the_cause_names_the_op_and_its_module():
    said = cause(nn.Sequential(nn.ReLU(), nn.Softmax(0)), [X])
    assert said == "a row's result may depend on the other rows, by softmax in '1'"


@pytest.mark.parametrize("batch_first", [True, False])
@pytest.mark.parametrize(
    "make", [lambda **k: nn.LSTM(8, 4, **k), lambda **k: nn.TransformerEncoderLayer(8, 2, 16, **k)]
)
def test_a_sequence_layer_is_batched_only_if_its_first_axis_is_the_batch(make, batch_first):
    layer = make(batch_first=batch_first).eval()
    model = (lambda x: layer(x)[0]) if isinstance(layer, nn.LSTM) else layer
    assert (cause(model, [X]) is None) == batch_first


@pytest.mark.parametrize(
    "name", [x if x == "bert" else pytest.param(x, marks=pytest.mark.slow) for x in MODELS]
)
def test_common_models_are_batched(name):
    model, inputs = MODELS[name]()
    assert cause(model, inputs) is None


@pytest.mark.slow
def test_a_random_program_that_is_batched_gives_each_row_its_own_result():
    batched = 0
    for each in map(program, range(24)):
        values = torch.Generator().manual_seed(0)
        (model := each.model())(*(examples := each.inputs((3, 11), values)))  # it draws its weights
        if cause(model, examples) is None:
            model, batch = each.model(wide=True), [x.double() for x in each.inputs((7, 11), values)]
            alone = zip(*(model(*row) for row in zip(*(x.split(1) for x in batch))))
            torch.testing.assert_close([*map(torch.cat, alone)], [*model(*batch)], equal_nan=True)
            batched += 1
    assert batched >= 6
