"""Standard TensorRT's lowering. The installed release builds it, and the CPU evaluates it."""

import pytest
import torch
from documented import held_to_limits
from models import MODELS
from support import assert_right, converted
from test_models import fresh_inputs, shape_range

import trtrules
from trtrules.generated.cases import CASES
from trtrules.generated.tables import TARGETS
from trtrules.ir.rewriting import REWRITES
from trtrules.quiet import no_warnings
from trtrules.validation import refusals, suite
from trtrules.validation.batches import in_engines
from trtrules.validation.expansion import expand
from trtrules.validation.judge import Batch, built_in
from trtrules.versions import is_torch_since

pytestmark = [
    pytest.mark.filterwarnings("ignore:TRTRULES_TARGET"),
    pytest.mark.skipif(torch.cuda.is_available(), reason="on a GPU, RTX's workarounds are added"),
]
OF_RTX = {
    rewrite.name
    for rewrite in REWRITES.values()
    if rewrite.fault or rewrite.package == "tensorrt_rtx"
}
# Those whose lowering depends on a fault. Of all other ops, each table takes every eighth.
AFFECTED = [
    "conv*",
    "matmul",
    "linear",
    "scaled_dot*",
    "lstm",
    "upsample_*linear*",
    "to",
    "*solve",
]


@pytest.fixture(params=["10.3", "11"])
def table(request, monkeypatch):
    monkeypatch.setenv("TRTRULES_TARGET", request.param)
    with held_to_limits(request.param):
        yield request.param


@pytest.mark.slow
def test_sampled_cases(table):
    buildable = [record for record in CASES if "quantize" not in record.op]  # these need a GPU
    for record in [*suite.select(AFFECTED), *buildable[list(TARGETS).index(table) :: 8]]:
        if not record.since or is_torch_since(record.since):
            verdicts = suite.validate_op(record, most=4)
            assert [v for v in verdicts if v.outcome == "wrong" or refusals.is_new(v)] == []


@pytest.mark.parametrize("name", ["mobilenet_v3_small", "bert", "llama"])
@pytest.mark.slow
def test_a_model(table, name):
    model, inputs = MODELS[name]()
    run = converted(model, inputs, *([shape] * len(inputs) for shape in shape_range(inputs[0])))
    for fresh in fresh_inputs(model, inputs[0]):
        assert_right(run, model, fresh, accumulates=True)


def test_none_of_rtxs_rewrites_fires(table):
    model = torch.nn.Sequential(torch.nn.Conv2d(3, 8, 5, 2, 1), torch.nn.Linear(31, 5001))
    found = {
        t: trtrules.explain(model, [torch.ones(1, 3, 64, 64)], target=t, tf32=False)
        for t in (table, "rtx-1.4")
    }
    assert not OF_RTX.intersection(found[table].rewrites)
    assert {"stem_as_overlapping_blocks", "exact_convolution", "exact_product"} <= {
        *found["rtx-1.4"].rewrites
    }


@pytest.mark.parametrize("share", range(4))
@pytest.mark.slow
def test_every_entrys_networks_keep_the_oldest_releases_limits(share, monkeypatch):
    monkeypatch.setenv("TRTRULES_TARGET", "10.3")
    emitted = 0
    with held_to_limits("10.3", builds=False) as sizes, no_warnings():
        for record in CASES[share::4]:
            cases = [] if record.since and not is_torch_since(record.since) else expand(record)
            # Dtypes change no size, so one case stands for all that have its shapes.
            kinds = {tuple((d.shape, d.other_shape) for d in c.draws()): c for c in reversed(cases)}
            in_engines([*kinds.values()], emit, lambda case, error: None)
            emitted += bool(sizes)
            sizes.clear()
    assert emitted > 0.97 * len(CASES[share::4])


def emit(cases):
    batch = Batch(cases)
    ends = [d.shape for d in batch.draws], [d.other_shape or d.shape for d in batch.draws]
    return cases, built_in(batch, [d.tensor(0) for d in batch.draws], *ends).network.num_layers


@pytest.mark.parametrize("name", MODELS)
@pytest.mark.slow
def test_every_model_keeps_them(name, monkeypatch):
    monkeypatch.setenv("TRTRULES_TARGET", "10.3")
    model, inputs = MODELS[name]()
    with held_to_limits("10.3", builds=False) as sizes:
        converted(model, inputs, *([shape] * len(inputs) for shape in shape_range(inputs[0])))
    assert sizes


def shrunk(x):
    return torch.nn.functional.interpolate(x, scale_factor=0.7)


@pytest.mark.parametrize("longest", [512, 5000])
def test_a_long_table_of_sizes_is_cut_into_pieces(table, longest):
    run = converted(shrunk, [torch.rand(1, 2, 50)], [(1, 2, 32)], None, [(1, 2, longest)])
    for length in (32, 90, 95, 96, 170, 330, longest - 10, longest):
        assert_right(run, shrunk, [torch.rand(1, 2, length)])


def test_the_check_of_networks_sees_a_long_shape_tensor(monkeypatch):
    monkeypatch.setenv("TRTRULES_TARGET", "11")
    with pytest.raises(AssertionError, match="a shape tensor of 481"), held_to_limits("10.3"):
        converted(shrunk, [torch.rand(1, 2, 50)], [(1, 2, 32)], None, [(1, 2, 512)])


def test_too_large_a_tensor_is_refused_where_the_table_says_so():
    def outer(x):
        return (x[:, None] * x).sum(1)

    found = [
        trtrules.explain(outer, [torch.ones(4)], max_shapes=[(size,)], target=table).unsupported
        for size, table in [(50_000, "10.3"), (40_000, "10.3"), (50_000, "11")]
    ]
    assert "shape [50000, 50000], and target 10.3 allows at most 2147483647" in found[0][0]
    assert found[1:] == [[], []]


@pytest.mark.parametrize("dtype", [torch.bool, torch.uint8, torch.int64, torch.bfloat16])
def test_an_empty_result_needs_no_empty_constant(table, dtype):
    def model(x):
        return x[:0], x.flip(0)

    x = torch.ones(3, 2, dtype=dtype)
    assert_right(converted(model, [x]), model, [x])


def test_integers_are_not_given_to_the_running_sum(table):
    def model(x):
        return x.cumsum(0)

    run = converted(model, [torch.arange(9)])
    assert_right(run, model, [torch.arange(9) * 2**40 + 1])


def test_a_half_product_asks_for_float32_sums(table):
    found = trtrules.explain(torch.matmul, [torch.ones(8, 8).half()] * 2)
    assert found.calls[0].layers[-2:] == ["MATRIX_MULTIPLY", "CAST"]
