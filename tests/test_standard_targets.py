"""Standard TensorRT's lowering. The installed release builds it, and the CPU evaluates it."""

import pytest
import torch
from models import MODELS
from support import assert_right, converted
from test_models import fresh_inputs, shape_range

import trtrules
from trtrules.generated.cases import CASES
from trtrules.generated.tables import TARGETS
from trtrules.network.rewriting import REWRITES
from trtrules.validation import refusals, suite

pytestmark = [
    pytest.mark.filterwarnings("ignore:TRTRULES_TARGET"),
    pytest.mark.skipif(torch.cuda.is_available(), reason="on a GPU, RTX's workarounds are added"),
]
OF_RTX = {rewrite.name for rewrite in REWRITES.values() if rewrite.fault or rewrite.package}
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
    return request.param


def test_sampled_cases(table):
    buildable = [record for record in CASES if "quantize" not in record.op]  # these need a GPU
    for record in [*suite.select(AFFECTED), *buildable[list(TARGETS).index(table) :: 8]]:
        if not (record.since and torch.__version__ < record.since):
            verdicts = suite.validate_op(record, most=4)
            assert [v for v in verdicts if v.outcome == "wrong" or refusals.is_new(v)] == []


@pytest.mark.parametrize("name", ["mobilenet_v3_small", "bert", "llama"])
def test_a_model(table, name):
    model, inputs = MODELS[name]()
    run = converted(model, inputs, *([shape] * len(inputs) for shape in shape_range(inputs[0])))
    for fresh in fresh_inputs(model, inputs[0]):
        assert_right(run, model, fresh, accumulates=True)


def test_none_of_rtxs_rewrites_fires(table):
    model = torch.nn.Sequential(torch.nn.Conv2d(3, 8, 3, 2), torch.nn.Linear(31, 5001))
    found = {
        t: trtrules.explain(model, [torch.ones(1, 3, 64, 64)], target=t, tf32=False)
        for t in (table, "rtx-1.4")
    }
    assert not OF_RTX.intersection(found[table].rewrites)
    assert {"stem_as_blocks", "exact_convolution", "exact_product"} <= {*found["rtx-1.4"].rewrites}
