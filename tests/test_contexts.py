"""The lives of TensorRT's contexts, and their memory. Mocks stand for the card and its contexts."""

import weakref
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
import torch

from trtrules.backend import LOGGER, trt
from trtrules.runtime import calls, contexts, cuda_graphs, executor, kernels

LARGE = 2 * contexts.LARGE_SCRATCH
HAS_GC = 1 << 14  # among a type's flags


class Raw:
    """As TensorRT's objects do, it ends before anything learns of that by a weak reference."""

    def __init__(self, name, ended):
        self.name, self.ended, self.bound = name, ended, {}

    def __del__(self):
        self.ended.append(self.name)

    def set_tensor_address(self, name, address):
        self.bound[name] = address
        return True

    def set_device_memory(self, start, size):
        self.scratch = range(start, start + size)


def engine_with(raw, **fields):
    engine = contexts.Engine.__new__(contexts.Engine)
    vars(engine).update({"raw": raw, "dynamic": [], **fields})
    return engine


def context_of(ended, inputs=(), outputs=()):
    raw = SimpleNamespace(
        create_execution_context=lambda _: Raw("context", ended), device_memory_size_v2=1000
    )
    engine = engine_with(
        raw, inputs=inputs, outputs=outputs, _config=lambda *_: Raw("config", ended)
    )
    loaded = SimpleNamespace(
        engines=[engine], kernels=Raw("kernels", ended), weights={}, between={}, most_bytes=0
    )
    ports = [[SimpleNamespace(name=name) for name in names] for names in (inputs, outputs)]
    return contexts.Context(loaded, SimpleNamespace(inputs=ports[0], outputs=ports[1]), "LAZY")


def test_a_context_ends_before_its_settings_and_kernels():
    context_of(ended := [])
    assert ended[0] == "context" and sorted(ended[1:]) == ["config", "kernels"]
    # The garbage collector would clear the weak references of one that it tracks too early.
    assert not trt.IExecutionContext.__flags__ & HAS_GC


def test_each_empty_tensor_has_an_address_of_its_own():
    context = context_of([], ["a", "b"], ["c", "d"])
    workspace = Mock(at_least=lambda size, _: torch.empty(size, dtype=torch.uint8))
    memory = context.lend(((0,), (0,)), workspace)
    context.bind([0, 0, 4096, 0])
    (raw,) = context.raws
    spare = {raw.bound[name] for name in "abd"}
    assert raw.bound["c"] == 4096 and len(spare) == 3
    assert raw.scratch.stop <= min(spare) and max(spare) < memory.data_ptr() + len(memory)


def sizing(*sizes):
    """A context that gives these in turn. For None it logs an error."""
    LOGGER.take_errors()
    answers = (size or LOGGER.log(trt.ILogger.ERROR, "CHECK failed") or 0 for size in sizes)
    return Mock(**{"update_device_memory_size_for_shapes.side_effect": answers})


def dynamic_engine(most):
    raw = SimpleNamespace(device_memory_size_v2=most)
    return engine_with(raw, dynamic=["x"], _sized=weakref.WeakSet())


@pytest.mark.parametrize(
    ("most", "sizes", "expected"), [(LARGE, [512], 512), (LARGE, [None], LARGE), (4096, [], 4096)]
)
def test_large_scratch_memory_is_fitted_where_tensorrt_can(most, sizes, expected):
    assert dynamic_engine(most).scratch_bytes(sizing(*sizes)) == expected
    assert not LOGGER.take_errors()


def test_a_context_never_runs_with_the_sizes_of_other_shapes():
    engine, context = dynamic_engine(LARGE), sizing(512, 1024, None)
    assert [engine.scratch_bytes(context) for _ in range(2)] == [512, 1024]
    with pytest.raises(RuntimeError, match="could not size its memory.*CHECK failed"):
        engine.scratch_bytes(context)
    assert engine.scratch_bytes(sizing(None)) == LARGE


@pytest.mark.parametrize("answer", [False, True])
def test_rtx_is_asked_before_a_capture(answer):
    context = contexts.Context.__new__(contexts.Context)
    context.raws = [Mock(**{"is_stream_capturable.return_value": answer})]
    assert context.enqueue_captured(7) == context.raws[0].execute_async_v3.called == answer


@pytest.fixture
def running(monkeypatch):
    """An executor of standard TensorRT, after a call. A stream's number names its capture."""
    monkeypatch.setattr(executor, "GRAPHS_SHARE_CONTEXTS", False)
    monkeypatch.setattr(cuda_graphs, "capture_id", int)
    made = executor.Executor.__new__(executor.Executor)
    vars(made).update(
        _calls={size: calls.Call(((size,),), [], 0) for size in range(8)},
        _direct=Mock(warm_shapes=((2,),)),
        _replays={},
        _given_away={},
        _shared=None,
        _stream=Mock(),
        _failed_captures=0,
        _graphs=True,
        interface=Mock(checks=[]),
    )
    return made


@pytest.mark.parametrize("key", [3, "new"])
def test_a_users_graph_is_refused_a_context_that_is_not_warm(running, key):
    with pytest.raises(RuntimeError, match="once at these shapes just before each capture"):
        running._run_captured(key, [], 0)


def test_one_warm_context_serves_all_calls_of_one_graph_and_no_other_graph(running):
    context = running._direct
    for _ in range(2):
        running._run_captured(2, [], 1)
    assert context.run.call_count == 2
    with pytest.raises(RuntimeError, match="a warm context for each CUDA graph"):
        running._run_captured(2, [], 2)


def test_a_users_graph_is_told_that_it_cannot_hold_an_engine(running):
    (context := running._direct).is_capturable.return_value = False
    with pytest.raises(RuntimeError, match=r"cannot hold this engine at \(\(2,\),\)"):
        running._run_captured(2, [], 1)
    assert not context.run.called


def test_a_failed_capture_gives_up_its_shapes_and_only_several_give_up_all(running):
    running._record = Mock(side_effect=RuntimeError("could not make an execution context"))
    for size in range(executor.MOST_FAILED_CAPTURES):
        assert running.may_capture
        for _ in range(2):
            running._capture(running._calls[size], [], None, 0)
    assert running._record.call_count == executor.MOST_FAILED_CAPTURES and not running.may_capture


def test_kernels_that_were_compiled_last_are_stored_at_the_end(monkeypatch, tmp_path):
    monkeypatch.setenv("TRTRULES_CACHE", str(tmp_path))
    engine, plans = Mock(), [torch.ones(4, dtype=torch.uint8)]
    loaded = kernels.Kernels(engine, plans, b"")
    loaded.raw.serialize.return_value = memoryview(bytearray(b"specialised"))
    kernels.store_all()
    monkeypatch.setattr(kernels, "_LOADED", weakref.WeakValueDictionary())
    kernels.Kernels(engine, plans, b"").raw.deserialize.assert_called_once_with(b"specialised")
