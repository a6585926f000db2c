"""Replays a stretch of a program, its engines and PyTorch's ops together, as one CUDA graph."""

from __future__ import annotations

import threading
import weakref
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import Any

import torch

from ..torch_private import pytree
from ..torch_private.cuda import allocating_in, release_pool
from ..torch_private.tensors import copy_all
from . import cuda_graphs
from .executor import CALLS_PER_SHAPE, MOST_GRAPHS, MOST_SHAPES, Executor
from .program import Runner, refs_in
from .workspace import Workspace

Leaf = Any  # an `Engines` of the tree
Run = Callable[[Leaf, Sequence[Any]], list[Any]]


@dataclass
class _Replay:
    graph: cuda_graphs.Graph
    executors: Mapping[Leaf, Executor]  # whose contexts it needs
    inputs: list[torch.Tensor]
    outputs: list[Any]


def _runs_unattended(leaf: Leaf) -> bool:
    """Whether the host need not look at anything while or after an engine runs."""
    return not (leaf.interface.waits or any(port.by_values for port in leaf.interface.outputs))


def stretches_of(runner: Runner, segments: Sequence[Leaf]) -> list[Stretch]:
    """Divides a program into the stretches that a graph can hold, and those between them."""

    def replays(at: int) -> bool:
        step = runner.program.steps[at]
        return _runs_unattended(segments[step.target]) if step.is_engine else step.replays

    groups = groupby(range(len(runner.program.steps)), replays)
    return [Stretch(runner, segments, [*span], can) for can, span in groups]


class Stretch:
    def __init__(
        self, runner: Runner, segments: Sequence[Leaf], span: list[int], can: bool
    ) -> None:
        self._runner, self._segments, self._span = runner, segments, span
        program, steps = runner.program, [runner.program.steps[at] for at in span]
        engines = {segments[step.target]: step.args for step in steps if step.is_engine}
        self.leaves = [*engines]
        # An engine alone has graphs of its own.
        self.may_capture = can and bool(engines) and sum(step.computes for step in steps) > 1
        own = {program.input_count + at for at in span}
        taken = {*refs_in([(step.args, step.kwargs) for step in steps])} - own
        # Inputs that stay where they are, such as weights, are not copied.
        pinned = {args[at].number for leaf, args in engines.items() for at in leaf.interface.pinned}
        self._pinned, self._copied = sorted(taken & pinned), sorted(taken - pinned)
        later = [(step.args, step.kwargs) for step in program.steps[span[-1] + 1 :]]
        self._given = sorted(own.intersection(refs_in([program.results, later])))
        self._least_calls = CALLS_PER_SHAPE if any(x.interface.varies for x in engines) else 2
        self._counts, self._replays = Counter[Any](), dict[Any, _Replay]()
        self._threads: set[int] = set()
        self._turns = Workspace()  # its graphs work in one pool of memory
        self._pool: Any = None
        self._stream: torch.cuda.Stream | None = None  # of the captures

    def _steps(self, values: list[Any], home: torch.device, run: Run) -> None:
        def engine(at: int, given: Sequence[Any]) -> list[Any]:
            return self._segments[at].outputs(given, run)

        self._runner.run_steps(self._runner.program, self._span, values, home, engine)

    def run(self, values: list[Any], home: torch.device, run: Run, prepares: bool) -> None:
        """Fills in the values that later steps need."""
        if not (self.may_capture or self._replays):
            return self._steps(values, home, run)
        leaves = pytree.tree_leaves([values[number] for number in self._copied])
        key = self._key(leaves, [values[number] for number in self._pinned])
        with self._turns.lock:
            if key not in self._replays and self._awaits_graph(leaves, home):
                self._counts[key] += 1
                if self._counts[key] >= (2 if prepares else self._least_calls):
                    self._capture(key, values, home)
                run = lambda leaf, given: leaf.run(given, captures=False)  # noqa: E731
            if replay := self._replays.get(key):
                return self._replay(replay, [*filter(torch.is_tensor, leaves)], values)
        return self._steps(values, home, run)

    @staticmethod
    def _key(copied: list[Any], pinned: list[torch.Tensor]) -> Any:
        described = [
            (x.shape, x.stride(), x.dtype, x.device) if torch.is_tensor(x) else repr(x)
            for x in copied
        ]
        return *described, *[(x.data_ptr(), x.shape, x.stride()) for x in pinned]

    def _awaits_graph(self, copied: list[Any], home: torch.device) -> bool:
        """None is captured after `prepare`, or once a second thread has called."""
        self._threads.add(threading.get_ident())
        if len(self._counts) > MOST_SHAPES:
            self._counts.clear()
        if len(self._threads) > 1 or len(self._replays) >= MOST_GRAPHS:
            return False
        # A graph takes no tensor from the host, and would hold a float that never comes again.
        fits = all(x.device == home if torch.is_tensor(x) else type(x) is not float for x in copied)
        executors = filter(None, (leaf.executor for leaf in self.leaves))
        return self.may_capture and fits and all(x.may_capture for x in executors)

    def _replay(self, replay: _Replay, tensors: list[torch.Tensor], values: list[Any]) -> None:
        stream = torch.cuda.current_stream()
        if stream.cuda_stream != self._turns.handle:
            self._turns.follow(stream)
            for buffer in (x for each in self._replays.values() for x in each.inputs):
                buffer.record_stream(stream)
        copy_all(replay.inputs, tensors)
        replay.graph.launch(stream.cuda_stream)
        outputs = pytree.tree_map_only(torch.Tensor, torch.clone, replay.outputs)
        for number, output in zip(self._given, outputs):
            values[number] = output
        for step in self._span:
            self._runner.program.free(values, step)

    def _capture(self, key: Any, values: list[Any], home: torch.device) -> None:
        """An op that waits for the GPU ends all capturing, and so does a lack of memory."""
        self.may_capture = False
        with suppress(RuntimeError), torch.inference_mode(False), torch.no_grad():
            workspace = Workspace()  # to warm them. The graph has its own.
            own = {leaf: leaf.loaded().with_own_context(workspace) for leaf in self.leaves}
            given = {number: values[number] for number in self._copied}
            copies = pytree.tree_map_only(torch.Tensor, torch.clone, given)
            buffered = [copies.get(number, value) for number, value in enumerate(values)]
            steps = partial(self._steps, home=home, run=lambda leaf, x: own[leaf].run(x))
            if graph := self._recorded(steps, buffered, home):
                workspace.memory = None
                inputs = [*filter(torch.is_tensor, pytree.tree_leaves([*copies.values()]))]
                self._replays[key] = _Replay(graph, own, inputs, [buffered[n] for n in self._given])
                self.may_capture = True

    def _recorded(
        self, steps: Callable[[list[Any]], None], values: list[Any], home: torch.device
    ) -> cuda_graphs.Graph | None:
        def enqueue(handle: int) -> bool:
            steps(values)
            return True

        self._pool = self._pool or torch.cuda.graph_pool_handle()
        self._stream = stream = self._stream or cuda_graphs.new_stream(home)
        stream.wait_stream(torch.cuda.current_stream())
        with torch.cuda.stream(stream):
            try:
                steps([*values])  # libraries set themselves up for each stream
            finally:
                stream.synchronize()
            with allocating_in(self._pool, home.index):
                weakref.finalize(self, release_pool, self._pool, home.index).atexit = False
                return cuda_graphs.capture_on(stream.cuda_stream, enqueue)
