"""The promises of a call, with and without CUDA graphs. All of it needs a GPU."""

import ctypes
import gc
import os
from concurrent.futures import ThreadPoolExecutor

import pytest
import torch

import trtrules
from trtrules.runtime import contexts, cuda_graphs, executor

pytestmark = pytest.mark.gpu


def short(x):
    return x * 3 + 1


def long(x):
    """Many kernels, so that a graph with buffers of its own pays. Exact on integers."""
    for _ in range(40):
        x = x.cumsum(1, dtype=torch.int32) % 101
    return x


def draw(rows=4):
    return torch.randint(0, 100, (rows, 64), dtype=torch.int32, device="cuda")


@pytest.fixture(params=[short, long])
def model(request):
    return request.param


@pytest.fixture(
    params=["static", "dynamic", "static in parts", "dynamic in parts", "dynamic and general"]
)
def module(model, request, cut_every):
    if "parts" in request.param:
        cut_every(1 if model is short else 12)
    return trtrules.convert(
        model,
        [draw()],
        max_batch_size=8 if "dynamic" in request.param else None,
        general_kernels="general" in request.param,
    )


def sizes(module):
    port = module._root.interface.inputs[0]
    return range(port.min_shape[0], port.max_shape[0] + 1)


def test_results_are_never_overwritten(model, module):
    inputs = [draw(rows) for _ in range(12) for rows in sizes(module)]
    results = [module(x) for x in inputs]
    assert all(torch.equal(result, model(x)) for x, result in zip(inputs, results))


def test_a_replayed_graph_sees_new_values(model, module):
    x = draw()
    for _ in range(3 * executor.CALLS_PER_ADDRESSES):
        module(x)
    assert module._root.executor._replays
    for _ in range(3):
        assert torch.equal(module(x.copy_(draw())), model(x))
    with pytest.raises(TypeError, match="input_0"):
        module(x.float())


def test_a_launch_that_seemed_slow_still_earns_a_graph_without_copies(monkeypatch):
    monkeypatch.setattr(executor, "COPY_LAUNCH", 1e-9)
    monkeypatch.setattr(executor, "COPIES_MATTER", float("inf"))
    module, x = trtrules.convert(short, [draw()]), draw()
    kept = [(module(other), short(other)) for other in (draw(), draw(), draw())]
    assert [bool(replay.inputs) for replay in module._root.executor._replays.values()] == [True]
    for _ in range(3 * executor.CALLS_PER_ADDRESSES):
        module(x)
    assert not all(replay.inputs for replay in module._root.executor._replays.values())
    assert torch.equal(module(x.copy_(draw())), short(x))
    assert all(torch.equal(*pair) for pair in kept)


def test_a_large_output_is_written_where_the_caller_gets_it():
    def model(x):
        return short(x).reshape(-1)[:4, None] + torch.arange(1 << 20, device=x.device)

    module, inputs = trtrules.convert(model, [draw()]), [draw() for _ in range(40)]
    kept = module(inputs[0])
    for x in inputs * 3:
        module(x)
    replays = module._root.executor._replays.items()
    assert any(addresses and replay.inputs for (_, addresses), replay in replays)
    for x in inputs:
        assert torch.equal(module(x).cpu(), model(x.cpu()))
    assert torch.equal(kept, model(inputs[0]))


def test_it_runs_on_the_callers_stream(model, module):
    for stream in [torch.cuda.Stream(), torch.cuda.Stream()] * 6:
        with torch.cuda.stream(stream):
            x = draw()
            torch.cuda._sleep(2_000_000)  # an engine on another stream would read x too early
            assert torch.equal(module(x.add_(7)), model(x))


def test_threads_with_streams_of_their_own(model, module):
    def work(thread):
        with torch.cuda.stream(torch.cuda.Stream() if thread else None):
            inputs = [draw(sizes(module)[n % len(sizes(module))]) for n in range(40)]
            results = [module(x) for x in inputs]
            return all(torch.equal(result, model(x)) for x, result in zip(inputs, results))

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(work, range(4)))


@pytest.mark.parametrize("warm_calls", [1, 12])
def test_capture_in_the_users_own_graph(model, module, warm_calls):
    x, graph = draw(), torch.cuda.CUDAGraph()
    for _ in range(warm_calls):
        module(x)
    with torch.cuda.graph(graph):
        result = module(x + 1) * 2
    for rows in sizes(module):
        other = draw(rows)
        assert torch.equal(module(other), model(other))
        x.copy_(draw())
        graph.replay()
        assert torch.equal(result, model(x + 1) * 2)


@pytest.mark.parametrize("is_warmed_again", [True, False])
def test_several_of_the_users_graphs(model, module, is_warmed_again, monkeypatch):
    monkeypatch.setattr(executor, "GRAPHS_SHARE_CONTEXTS", not is_warmed_again)
    inputs = [draw(rows) for rows in (sizes(module)[0], sizes(module)[-1], sizes(module)[0])]
    for x in inputs:
        module(x)
    captured = []
    for x in inputs:
        if is_warmed_again:
            module(x)
        with torch.cuda.graph(graph := torch.cuda.CUDAGraph()):
            captured.append((graph, x, module(x)))
    shares = module._root.executor._shared  # then a call that warms may be a replay
    given_away = {*module._root.executor._given_away.values()}
    assert not is_warmed_again or shares or len(given_away) == len(inputs)
    for graph, x, result in captured * 2:
        x.copy_(draw(len(x)))
        graph.replay()
        assert torch.equal(result, model(x))


@pytest.mark.parametrize("shares_contexts", [True, False])
def test_two_calls_in_one_graph_of_the_users(model, module, shares_contexts, monkeypatch):
    monkeypatch.setattr(executor, "GRAPHS_SHARE_CONTEXTS", shares_contexts)
    x, y = draw(sizes(module)[0]), draw(sizes(module)[0])
    module(x)
    with torch.cuda.graph(graph := torch.cuda.CUDAGraph()):
        results = module(x), module(y)
    for each in (x, y):
        each.copy_(draw(len(each)))
    graph.replay()
    assert all(map(torch.equal, results, (model(x), model(y))))


def test_a_module_that_returns_a_size_can_be_captured():
    x, graph = draw(5), torch.cuda.CUDAGraph()
    module = trtrules.convert(lambda x: (short(x), x.shape[0] * 2), [draw()], max_batch_size=8)
    module(x)
    with torch.cuda.graph(graph):
        result, size = module(x)
    x.copy_(draw(5))
    graph.replay()
    assert size == 10 and torch.equal(result, short(x))


def test_after_prepare_nothing_is_captured(model, module, monkeypatch):
    module.prepare([[draw(rows)] for rows in sizes(module)[:4]])
    assert model is short or len(module._root.executor._replays) >= len(sizes(module)[:4])
    monkeypatch.setattr(cuda_graphs, "capture", None)
    for x in [draw(rows) for rows in sizes(module)] * 2 * executor.CALLS_PER_ADDRESSES:
        assert torch.equal(module(x), model(x))


def test_prepare_leaves_the_state_as_it_was():
    total = draw()
    first = total.clone()
    module = trtrules.convert(lambda x: total.add_(x) * 2, [draw()], stateful=True)
    module.prepare([[draw()]])
    x = draw()
    assert torch.equal(module(x), (first + x) * 2)


def test_standard_tensorrts_way_around_the_default_stream_keeps_its_order(monkeypatch):
    monkeypatch.setenv("TRTRULES_CUDA_GRAPHS", "0")
    monkeypatch.setattr(contexts, "AVOIDS_DEFAULT_STREAM", True)
    module = trtrules.convert(long, [draw()])
    for x in (draw(), draw()):
        torch.cuda._sleep(2_000_000)
        assert torch.equal(module(x.add_(7)), long(x))


def test_inference_mode_first(model, module):
    with torch.inference_mode():
        for _ in range(12):
            module(draw())
    x = draw()
    assert torch.equal(module(x), model(x))


def memory():
    """This process's host and PyTorch bytes, and the card's."""
    gc.collect()
    torch.cuda.synchronize()
    free, total = torch.cuda.mem_get_info()
    with open("/proc/self/statm") as statm:
        host = int(statm.read().split()[1]) * os.sysconf("SC_PAGE_SIZE")
    return torch.tensor([host, torch.cuda.memory_allocated(), total - free]) / 2**20


def assert_flat(before, record_property):
    host, held, card = (memory() - before).tolist()
    record_property("mebibytes", f"host {host:.1f}, PyTorch {held:.1f}, card {card:.1f}")
    assert host < 32
    assert held < 1
    assert card < 8


@pytest.mark.alone
def test_memory_is_flat_over_calls(record_property):
    module = trtrules.convert(lambda x: x.softmax(1), [draw().float()], max_batch_size=256)
    inputs = [draw(rows).float() for rows in range(1, 257)]
    for count in (10_000, 10_000):  # the first round fills the bounded caches
        before = memory()
        for call in range(count):
            module(inputs[call % len(inputs)])
    assert_flat(before, record_property)


def linear():
    return torch.nn.Linear(1024, 2048).cuda().half(), torch.randn(8, 1024, device="cuda").half()


@pytest.mark.alone
def test_memory_is_flat_over_conversions(record_property, monkeypatch, tmp_path):
    monkeypatch.setenv("TRTRULES_CACHE", str(tmp_path))
    layer, x = linear()
    for count in (5, 50):
        before = memory()
        for _ in range(count):
            trtrules.convert(layer, [x])(x)
    assert_flat(before, record_property)


class Heap(ctypes.Structure):
    """glibc's struct mallinfo2."""

    _fields_ = [("fields", ctypes.c_size_t * 10)]


def heap_growth(step):
    """The MiB that 50 steps leave allocated."""
    usage = ctypes.CDLL(None).mallinfo2
    usage.restype, sizes = Heap, []
    for count in (5, 50):
        for _ in range(count):
            step()
        gc.collect()
        fields = usage().fields
        sizes.append((fields[4] + fields[7]) / 2**20)  # mapped, and in the arenas
    return sizes[1] - sizes[0]


def test_with_no_cache_a_conversion_keeps_only_what_tensorrt_keeps(record_property):
    layer, x = linear()
    engine = trtrules.convert(layer, [x]).engine
    theirs = heap_growth(engine.create_execution_context)
    ours = heap_growth(lambda: trtrules.convert(layer, [x])(x))
    record_property("mebibytes", f"conversions {ours:.1f}, TensorRT's contexts alone {theirs:.1f}")
    assert ours < theirs + 4


class Mixed(torch.nn.Module):
    """Its kernels are of several libraries, and it uses its sizes as values."""

    def __init__(self):
        super().__init__()
        self.conv = torch.nn.Conv1d(64, 64, 3, padding=1)
        self.layer = torch.nn.TransformerEncoderLayer(64, 2, 128, batch_first=True)

    def forward(self, x):
        places = torch.arange(x.shape[1], device=x.device)[:, None] / x.shape[1]
        return self.layer(self.conv(x.mT).mT + places.to(x.dtype))


@pytest.fixture
def general():
    x = torch.randn(2, 9, 64, device="cuda").half()
    model = Mixed().eval().half().cuda()
    module = trtrules.convert(model, [x], [(1, 2, 64)], None, [(4, 99, 64)], general_kernels=True)
    return module, [x.new_empty(rows, n, 64).normal_() for rows in (1, 4) for n in range(2, 100)]


def test_with_general_kernels_hundreds_of_shapes_get_a_graph_at_once(general, monkeypatch):
    module, calls = general
    launched = [module(x) for x in calls]
    assert len(module._root.executor._replays) == len(calls)
    monkeypatch.setattr(cuda_graphs, "capture", None)
    assert all(torch.equal(module(x), first) for x, first in zip(calls, launched))
    assert module._root.executor._shared


def test_a_graph_that_does_not_outlast_its_shapes_is_given_up(general, monkeypatch):
    module, calls = general
    first, _ = module(calls[0]), module(calls[9])
    monkeypatch.setattr(cuda_graphs.Graph, "launch", lambda *_: None)
    assert torch.equal(module(calls[0]), first) and not module._root.executor._replays
