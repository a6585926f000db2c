"""Checks and calls take little of the card's memory, and make do with less where there is none."""

from concurrent.futures import ThreadPoolExecutor

import pytest
import torch
from support import DEVICE, verify_on_any_machine
from torch import nn

import trtrules
from trtrules.build.emitters.emitter import EMITTERS
from trtrules.eager import chunks, rounding, tolerance
from trtrules.runtime import contexts, executor
from trtrules.verify import engine_check


@pytest.fixture
def small_chunks(monkeypatch):
    def shrink():
        for module in (chunks, tolerance):
            monkeypatch.setattr(module, "CHUNK", 97)

    return shrink


@pytest.mark.parametrize(
    ("spoilt", "error"), [(0, 0), (3, 0.004), (40, 0.004), (1, 0.5), (4000, 0.002)]
)
def test_a_result_is_judged_in_parts_as_it_is_whole(small_chunks, spoilt, error):
    torch.manual_seed(0)
    expected = torch.randn(50, 100)
    noises = [torch.randn_like(expected) * 1e-3 for _ in range(32)]
    actual = expected + noises[0] / 2
    actual.view(-1)[len(actual.view(-1)) - spoilt :] += error

    def judged():
        leaves = {(): actual}, {(): expected}
        found = tolerance.difference(*leaves, lambda seed: {(): expected + noises[seed]})
        return found, pytest.approx(tolerance.relative_errors(*leaves)[()])

    whole = judged()
    small_chunks()
    assert judged() == whole and bool(whole[0]) == (spoilt > 0)


@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16, torch.float32])
def test_operands_are_rounded_in_parts_and_keep_their_layout(small_chunks, dtype):
    x = torch.randn(2, 8, 9, 7).to(dtype, memory_format=torch.channels_last)
    x[0, 0, 0, :4] = torch.tensor([torch.nan, -torch.inf, 3, -0.0])
    mode, before = rounding._Rounding(rounding.Precision(), 0), x.clone()
    expected = rounding._on_grid(x, *mode._bits(dtype, "follow", 0), mode.shift)
    small_chunks()
    found = mode._rounded(x, "follow", 0)
    for pair in ((found, expected), (x, before)):
        torch.testing.assert_close(*pair, rtol=0, atol=0, equal_nan=True, check_stride=True)


def test_the_error_of_a_float8_result_is_measured():
    wanted, found = (torch.tensor([4.0, x]).to(torch.float8_e4m3fn) for x in (3, 2))
    assert tolerance.relative_errors({(): found}, {(): wanted}) == {(): pytest.approx(0.2)}


@pytest.fixture
def fits(monkeypatch):
    """An engine runs out of memory beyond this many rows. Gives the rows of the calls that fit."""
    verify_on_any_machine(monkeypatch)
    sound, seen = engine_check.runners, []

    def limit(most):
        def limited(run):
            def call(given, **how):
                if len(given[0]) > most:
                    raise torch.OutOfMemoryError("CUDA out of memory")
                seen.append(len(given[0]))
                return run(given, **how)

            return call

        monkeypatch.setattr(
            engine_check, "runners", lambda *x: {k: limited(v) for k, v in sound(*x).items()}
        )
        return seen

    return limit


def test_a_check_that_runs_out_of_memory_is_made_smaller_and_still_finds_a_fault(fits, monkeypatch):
    seen, x = fits(20), torch.randn(32, 8, device=DEVICE)
    trtrules.convert(torch.tanh, [x], max_batch_size=128)
    assert max(seen) == 16
    monkeypatch.setitem(EMITTERS, "tanh", EMITTERS["sigmoid"])
    with pytest.raises(trtrules.ConversionError, match="far off"):
        trtrules.convert(torch.tanh, [x], max_batch_size=128, mend_seconds=0)


def test_a_model_that_runs_out_of_memory_is_never_left_unchecked(monkeypatch):
    verify_on_any_machine(monkeypatch)

    def model(x):
        if type(x) is torch.Tensor:  # and no trace
            raise torch.OutOfMemoryError("CUDA out of memory")
        return x.tanh()

    with pytest.raises(torch.OutOfMemoryError, match="the check of results does not fit"):
        trtrules.convert(model, [torch.randn(4, 8, device=DEVICE)])


def test_only_a_module_shares_its_workspace():
    with pytest.raises(TypeError, match="share_workspace takes a TRTModule, not ReLU"):
        trtrules.convert(torch.relu, [torch.ones(2)]).share_workspace(nn.ReLU())


def sums(x):
    for _ in range(20):
        x = x.cumsum(1, dtype=torch.int32) % 101
    return x


def draw(rows):
    return torch.randint(0, 100, (rows, 1024), dtype=torch.int32, device="cuda")


def workspace_of(module):
    return module._root.executor._workspace


@pytest.fixture
def fitted(monkeypatch):
    monkeypatch.setattr(contexts, "LARGE_SCRATCH", 0)


def encoder():
    layer = nn.TransformerEncoderLayer(64, 2, 256, batch_first=True).eval().cuda()
    return lambda x: layer(x.view(-1, 16, 64) / 100)


@pytest.mark.gpu
@pytest.mark.parametrize(
    ("make", "in_parts"), [(lambda: sums, False), (lambda: sums, True), (encoder, False)]
)
@torch.no_grad()
def test_a_fitted_module_serves_a_users_graphs_at_other_shapes(make, in_parts, cut_every, fitted):
    cut_every(12 if in_parts else 10_000)
    module = trtrules.convert(model := make(), [draw(4)], max_batch_size=512)
    inputs, captured = [draw(rows) for rows in (512, 1, 4, 300, 2)], []
    for x in inputs:
        module(x)
    for x in inputs:
        if not contexts.GRAPHS_SHARE_CONTEXTS:
            module(x)
        with torch.cuda.graph(graph := torch.cuda.CUDAGraph()):
            captured.append((graph, x, module(x)))
    for graph, x, result in captured * 2:
        x.copy_(draw(len(x)))
        graph.replay()
        for found in (result, module(x)):
            torch.testing.assert_close(found, model(x), rtol=1e-4, atol=1e-4)


@pytest.mark.gpu
def test_a_network_that_tensorrt_cannot_size_gets_the_most_that_it_may_need(fitted):
    def model(x):
        def resized(x):
            return nn.functional.interpolate(x.transpose(2, 3), scale_factor=2.0)

        return torch.cond(x.sum() > 0, resized, lambda x: resized(-x), [x])

    x = torch.rand(3, 2, 4, 5, device="cuda")
    module = trtrules.convert(model, [x[:2]], max_batch_size=4, mend_seconds=0)
    assert all(torch.equal(module(each), model(each)) for each in (x, -x[:1]))


@pytest.mark.gpu
@pytest.mark.parametrize(("in_parts", "general"), [(False, False), (True, False), (False, True)])
def test_a_workspace_grows_with_the_shapes_and_earlier_graphs_stay_right(
    in_parts, general, cut_every, fitted
):
    cut_every(12 if in_parts else 10_000)
    sizes = []
    module = trtrules.convert(sums, [draw(4)], max_batch_size=4096, general_kernels=general)
    for rows in (4, 4096, 4):
        for x in [draw(rows) for _ in range(2 * executor.CALLS_PER_SHAPE)]:
            torch.cuda.empty_cache()
            assert torch.equal(module(x), sums(x))
        sizes.append(workspace_of(module).memory.nbytes)
    assert 20 * sizes[0] < sizes[1] == sizes[2]


@pytest.mark.gpu
def test_modules_that_share_a_workspace_take_turns_across_threads_and_streams():
    modules = [trtrules.convert(sums, [draw(rows)]) for rows in (512, 256)]
    modules[1](draw(256))
    modules[1].share_workspace(modules[0])
    for module, rows in zip(modules, (512, 256)):
        module.prepare([[draw(rows)]])

    def work(module, rows):
        with torch.cuda.stream(torch.cuda.Stream()):
            inputs = [draw(rows) for _ in range(50)]
            return all(map(torch.equal, [*map(module, inputs)], map(sums, inputs)))

    with ThreadPoolExecutor(2) as pool:
        assert all(pool.map(work, modules, (512, 256)))
    assert workspace_of(modules[0]) is workspace_of(modules[1])


@pytest.mark.gpu
def test_a_graph_that_does_not_fit_is_given_up(monkeypatch):
    def full(*_):
        raise torch.OutOfMemoryError("CUDA out of memory")

    module = trtrules.convert(sums, [draw(4)])
    monkeypatch.setattr(executor.Executor, "_keep_graph", full)
    assert all(torch.equal(module(x), sums(x)) for x in [draw(4) for _ in range(80)])
    assert not module._root.executor._replays
