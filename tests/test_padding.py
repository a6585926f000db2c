"""The padding of a batch of texts is not computed where it reaches no result."""

import io
from dataclasses import replace

import pytest
import torch
from models import NARROW, transformer
from support import DEVICE, assert_right, layer_kinds, runner, verify_on_any_machine
from torch import nn

import trtrules
from trtrules import target_settings
from trtrules.build.emitters.emitter import EMITTERS
from trtrules.generated.tables import TENSORRT

RANGE = {"min_shapes": [(1, 2)] * 2, "max_shapes": [(8, 64)] * 2}


@pytest.fixture(autouse=True)
def however_small(monkeypatch):
    torch.manual_seed(0)
    monkeypatch.setitem(TENSORRT, "least_padded_terms", 0)


def mean(states, mask):
    weights = mask[..., None].expand(states.shape).float()
    return (states * weights).sum(1) / weights.sum(1).clamp(min=1)


POOLS = {
    "mean": mean,
    "first": lambda states, mask: states[:, 0],
    "last": lambda states, mask: states[:, -1],
    "largest": lambda states, mask: states.masked_fill(mask[..., None] == 0, -9).amax(1),
    "every": lambda states, mask: states,
    "unmasked mean": lambda states, mask: states.mean(1),
    "mean of the next": lambda states, mask: mean(states.roll(-1, 1), mask),
    "mean of the padding": lambda states, mask: mean(states, 1 - mask),
    "mean of sums": lambda states, mask: mean(states.cumsum(1), mask),
}


class Pooled(nn.Module):
    def __init__(self, pool, name="BertModel", **settings):
        super().__init__()
        settings |= NARROW | {"vocab_size": 512, "pad_token_id": 0}
        self.encoder, self.pool = transformer(name, settings).eval().to(DEVICE), POOLS[pool]

    def forward(self, ids, mask):
        return self.pool(self.encoder(input_ids=ids, attention_mask=mask)[0], mask)


def texts(lengths=range(8, 64, 7), length=64, left=False):
    mask = (torch.arange(length) < torch.tensor([*lengths])[:, None]).long()
    return [
        x.to(DEVICE) for x in (torch.randint(3, 500, mask.shape), mask.flip(1) if left else mask)
    ]


def unusual():
    """Empty and full texts, padding on the left, and holes."""
    lengths = [0, 64, 1, 30, 0, 2, 63, 9]
    ids, mask = texts(lengths)
    return [[ids, mask], texts(lengths, left=True), [ids, ids % 2], texts([64] * 8), texts([0] * 8)]


def converted(model, inputs=None, **options):
    return trtrules.convert(model, inputs or texts(), tf32=False, **options)


def is_packed(module):
    return module._root.counter is not None


@pytest.mark.parametrize(
    ("pool", "name", "settings"),
    [
        ("mean", "BertModel", {}),
        ("first", "BertModel", {"attn_implementation": "eager"}),
        ("last", "BertModel", {"attn_implementation": "eager"}),
        ("largest", "RobertaModel", {}),
        ("mean", "ModernBertModel", {"local_attention": 8}),
        ("last", "LlamaModel", {"use_cache": False, "attn_implementation": "eager"}),
    ],
)
def test_a_packed_model_is_right_under_any_mask(pool, name, settings):
    module = converted(model := Pooled(pool, name, **settings))
    assert is_packed(module)
    for inputs in unusual():
        assert_right(runner(module), model, inputs, accumulates=True)


@pytest.mark.parametrize("pool", [*POOLS][4:])
def test_padding_that_reaches_a_result_is_computed(pool):
    module = converted(model := Pooled(pool))
    assert not is_packed(module)
    assert_right(runner(module), model, unusual()[1], accumulates=True)


def test_it_packs_over_a_range_of_shapes_and_after_loading():
    module, file = converted(model := Pooled("mean"), **RANGE), io.BytesIO()
    torch.save(module.state_dict(), file)
    (loaded := trtrules.TRTModule()).load_state_dict(torch.load(io.BytesIO(file.getvalue())))
    assert is_packed(loaded)
    for inputs in [texts([1], 2), texts([5, 37, 2], 37), *unusual()] * 2:
        assert_right(
            loaded if DEVICE == "cuda" else runner(module), model, inputs, accumulates=True
        )
    with pytest.raises(IndexError, match="embedding"):  # also at a padded place
        runner(module)(torch.tensor([[3, 512]], device=DEVICE), texts([1], 2)[1])


@pytest.mark.parametrize(
    ("lengths", "options"),
    [
        ([60] * 8, {}),
        ([9] * 8, {"single_engine": True}),
        ([9] * 8, {"refittable": True}),
        ([9] * 8, {"disabled_rewrites": ["computed_padding"]}),
    ],
)
def test_it_does_not_pack_little_padding_or_against_the_options(lengths, options):
    assert not is_packed(converted(Pooled("mean"), texts(lengths), **options))


def test_a_packed_module_says_how_to_get_a_plain_engine(tmp_path):
    with pytest.raises(RuntimeError, match="leaves out the padding.*single_engine=True"):
        converted(Pooled("first")).save_engine(tmp_path / "model.engine")


@pytest.mark.parametrize("name", ["mask", 1])
def test_with_padding_mask_results_are_zero_at_padded_places(name):
    model = Pooled("every")
    module = converted(model, texts([64] * 8), padding_mask=name, refittable=True, **RANGE)
    module.refit(model := Pooled("every"))
    assert is_packed(module)
    for inputs in unusual():
        zeroed = lambda ids, mask: model(ids, mask) * mask[..., None]  # noqa: E731
        with torch.no_grad():
            torch.testing.assert_close(
                runner(module)(*inputs), zeroed(*inputs), rtol=1e-4, atol=1e-4
            )


@pytest.mark.parametrize(
    ("pool", "name", "error", "cause"),
    [
        ("every", "maks", ValueError, r"the arguments are \['ids', 'mask'\]; did you mean 'mask'"),
        ("every", True, TypeError, "an argument's name or position"),
        ("unmasked mean", "mask", trtrules.ConversionError, "reach a result, by mean"),
    ],
)
def test_padding_mask_is_refused_with_the_cause(pool, name, error, cause):
    with pytest.raises(error, match=cause):
        converted(Pooled(pool), padding_mask=name)


def test_a_packed_engine_that_is_wrong_is_mended_by_computing_the_padding(monkeypatch):
    verify_on_any_machine(monkeypatch)
    monkeypatch.setitem(
        EMITTERS, "put_along", lambda emitter, x, *_, **__: emitter.network.add_identity(x)
    )
    module = converted(model := Pooled("mean"))
    assert not is_packed(module) and "padded places are computed too" in module.mends[0]
    assert_right(runner(module), model, texts(), accumulates=True)


@pytest.mark.gpu
def test_a_packed_module_from_another_machine_tests_itself():
    module = converted(model := Pooled("mean").half())
    module._root.unload()
    module._root.built_on = "another machine"
    with torch.no_grad():
        torch.testing.assert_close(module(*(x := texts())), model(*x), rtol=0, atol=0.02)
    assert is_packed(module) and module._root.probes


@pytest.mark.gpu
def test_a_users_graph_is_refused_with_the_way_out():
    module, inputs = converted(Pooled("mean").half()), texts()
    module(*inputs)
    with (
        pytest.raises(RuntimeError, match="computed_padding"),
        torch.cuda.graph(torch.cuda.CUDAGraph()),
    ):
        module(*inputs)


def test_a_dynamic_batch_is_one_text_where_products_become_convolutions(monkeypatch):
    own = target_settings.settings
    monkeypatch.setattr(target_settings, "settings", lambda *x: replace(own(*x), card=9))
    settings = NARROW | {"hidden_size": 256, "intermediate_size": 256, "vocab_size": 512}
    model = Pooled("every")
    model.encoder = transformer("BertModel", settings, torch.float16).eval().to(DEVICE)
    module = converted(model, **RANGE)
    norms = [x.get_output(0).shape[0] for x in module.network if x.type.name == "NORMALIZATION"]
    assert norms == [-1, 1, 1, 1, 1] and layer_kinds(module)["CONVOLUTION"] == 8
    for inputs in (texts([1], 2), texts([5, 37, 2], 37)):
        with torch.no_grad():
            torch.testing.assert_close(runner(module)(*inputs), model(*inputs), rtol=0, atol=0.02)
