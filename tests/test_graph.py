"""The graph of primitives, apart from any model."""

import gc
import weakref

import pytest
import torch
from support import placed, runner

from trtrules import target_settings
from trtrules.build.emitters.emitter import EMITTERS
from trtrules.ir.builder import Builder
from trtrules.ir.meanings import MEANINGS
from trtrules.ir.walks import printed
from trtrules.lower.network import Network
from trtrules.lower.outputs import lowered_outputs
from trtrules.runtime.interface import Interface, Port
from trtrules.runtime.nesting import Nesting
from trtrules.validation.judge import module_of

X = torch.arange(12.0).view(3, 4) - 5


def engine_of(formula):
    g, port = Builder(target_settings.settings()), Port("x", X.dtype, *[X.shape] * 3)
    source = g.source(port.name, X.dtype, X.shape)
    outputs = lowered_outputs(g, formula(g, source), None, [port])
    nestings = (Nesting.of(ports, (Port,), "tensor")[1] for ports in ([port], [*outputs]))
    interface = Interface([port], [*outputs], *nestings)
    return runner(module_of(Network(g, interface, [source], [*outputs.values()])))


def looping(g, x, update):
    row = g.step_of(x)
    (state,) = g.carried(row, [g.constant([1.0] * 4, x.dtype)])
    return g.looped([state], [update(state, row)])


def test_two_loops_over_one_tensor_stay_two():
    run = engine_of(lambda g, x: [looping(g, x, g.add)[0], looping(g, x, g.mul)[1]])
    sums, product = run(*placed([X]))
    assert torch.equal(sums.cpu(), X.cumsum(0) + 1) and torch.equal(product.cpu(), X.prod(0))


@pytest.mark.parametrize("sign", [1, -1])
def test_a_branch_gives_the_side_that_is_taken(sign):
    def formula(g, x):
        (inside,) = g.entered(g.greater(g.reduce_sum(x), 0), [x])
        return g.branched(inside, [g.mul(inside, 2), g.abs(inside)], [g.neg(inside), inside])

    x = X * sign
    expected = [x * 2, x.abs()] if x.sum() > 0 else [-x, x]
    assert all(map(torch.equal, engine_of(formula)(*placed([x])), placed(expected)))


def test_it_prints_with_its_sizes_and_regions():
    g = Builder(target_settings.settings())
    last = looping(g, g.source("x", torch.float32, [(1, 5), 4]), g.add)[1]
    assert printed([last]).splitlines() == [
        "%0: float32[x.shape[0], 4] = source(name=x)",
        "  %1: float32[4] = step_of(xs=%0, opens=0)",
        "%2: float32[4] = constant([1.0, 1.0, 1.0, 1.0])",
        "  %3: float32[4] = carried(step=%1, region=0, initial=%2, number=0)",
        "  %4: float32[4] = add(a=%3, b=%1)",
        "%5: float32[] = looped(step=%1, states=[%3], updates=[%4], stacked=[%4], closes=0)",
        "%6: float32[4] = result_of(x=%5, number=1)",
    ]


def test_the_steps_to_a_weight_are_not_kept():
    g = Builder(target_settings.settings())
    step = g.mul(g.tensor(torch.ones(100)), 2)
    weight, gone = g.add(step, 1), weakref.ref(step)
    del step
    gc.collect()
    assert gone() is None and weight.data.eq(3).all()


@pytest.mark.parametrize(
    "kind", ["fusion", "indexing", "recomputation", "cast_merging", "aliasing"]
)
def test_a_barrier_changes_no_value(kind):
    def formula(g, x):
        assert g.barrier(x, kind) is not x
        return [g.barrier(x, kind)]

    assert torch.equal(engine_of(formula)(*placed([X]))[0].cpu(), X)


@pytest.mark.parametrize("has_anchor", [False, True])
def test_a_weight_behind_a_barrier_does_not_fold(has_anchor):
    def formula(g, x):
        anchor = g.getitem(x, (0, 0)) if has_anchor else None
        doubled = g.mul(g.barrier(g.tensor(X), "precomputation", anchor), 2)
        assert doubled.data is None
        return [g.add(doubled, x)]

    assert torch.equal(engine_of(formula)(*placed([X]))[0].cpu(), X * 3)


@pytest.mark.parametrize(
    ("dtype", "ends"),
    [(torch.float32, [-torch.inf, torch.inf]), (torch.int64, [-(2**63), 2**63 - 1])],
)
def test_the_extremes_of_an_empty_tensor_fold(dtype, ends):
    g = Builder(target_settings.settings())
    empty = g.tensor(torch.empty(0, 4, dtype=dtype))
    assert [g.reduce_larger(empty).data.item(), g.reduce_smaller(empty).data.item()] == ends


def test_only_what_never_reaches_a_layer_has_no_emitter():
    assert MEANINGS.keys() - EMITTERS.keys() == {"channel_affine", "paired"}


@pytest.mark.parametrize("off", [(), ("slow_quantized_columns",)])
def test_a_quantized_weight_is_transposed_unless_that_is_turned_off(off):
    g = Builder(target_settings.settings_of("11", off))
    operands = g.source("x", X.dtype, [2, 3]), g.tensor(X)
    pairs = [g.fake_quantize(x, g.constant(0.5, X.dtype), 0, "int8") for x in operands]
    (product,) = g.passes.lowered([g.matmul(*pairs)])
    assert product.layer.settings["transposed"] == (not off)
