"""Runs an engine on the caller's stream, by replaying a CUDA graph where that is faster."""

from __future__ import annotations

import copy
import os
import threading
import time
from collections.abc import Sequence
from functools import partial
from typing import Any

import torch

from ..torch_private.cuda import current_card, current_stream_handle, keep_card_busy
from . import cuda_graphs
from .calls import FEW_INPUTS, Call, Replay, bindable
from .contexts import GRAPHS_SHARE_CONTEXTS, SPECIALIZES, Context, Loaded, Plans
from .gate import Gate
from .shared_graphs import SharedGraphs
from .workspace import Workspace

MOST_SHAPES = 1024
MOST_GRAPHS, MOST_SHARING_GRAPHS = 32, 512  # with a context each, and with one for all
# A graph needs a context of its own, so a shape or a set of addresses must recur so often first.
CALLS_PER_SHAPE = 8
CALLS_PER_ADDRESSES = 32
# Once there are MOST_GRAPHS, one is evicted only after this many calls that did not use it.
IDLE_CALLS = 4096
# One shape may be too large for a graph, but after so many the engine is taken to allow none.
MOST_FAILED_CAPTURES = 4
# What it costs to copy one tensor in or out of a graph's buffers, in seconds, and per byte.
COPY_LAUNCH, COPY_BYTE = 15e-6, 1e-12
# If a launch costs under this many times its copies, also capture a graph that does not copy.
COPIES_MATTER = 10
# An output of this many bytes takes longer to copy than a copy takes to launch.
LARGE = COPY_LAUNCH / COPY_BYTE
SPECIALISED = " with its specialised kernels"  # names that twin in messages
_NAN_BYTE = 0xFF  # in every float dtype
_QUEUEING_CYCLES = 4_000_000  # about 2 ms, in which a few hundred kernels are launched


class Executor:
    """Calls share a workspace, so each is ordered after the last, whichever stream that used."""

    def __init__(
        self, built: Plans, gate: Plans | None, device: torch.device, workspace: Workspace
    ) -> None:
        interface = built.interface.of_engine
        self.interface, self.device, self._index = interface, device, device.index
        self._workspace = workspace
        self._calls: dict[Any, Call] = {}
        self._replays: dict[Any, Replay] = {}
        self._clock = 0
        self._threads: set[int] = set()
        self._capturable = os.environ.get("TRTRULES_CUDA_GRAPHS") != "0" and not interface.waits
        self._graphs = self._capturable  # whether a call may capture one now
        # The position of the input in whose memory each such output lies.
        self._overwritten = interface.overwritten
        # These inputs are never copied, so their addresses are part of a call's key.
        self._pinned = interface.pinned
        self._others = sorted({*range(len(interface.inputs))} - {*interface.in_place_inputs})
        # These outputs are read or copied at once, so a graph's own buffers serve.
        failure = [len(interface.outputs) - 1] if interface.checks else []
        self._passing = frozenset([*interface.new_contents.values(), *failure])
        self._static = not interface.varies
        self._static &= all(position >= interface.given_count for position in self._pinned)
        shares = GRAPHS_SHARE_CONTEXTS and interface.varies and not interface.specializes
        self._shared = SharedGraphs(device) if shares and not self._pinned else None
        self._results = interface.outputs[: len(interface.outputs) - len(failure)]
        self._finishes = any(p.is_size or p.dtype == torch.int16 for p in self._results)
        self._failed_captures = 0
        self._given_away: dict[tuple[int, Call], Context] = {}  # by the user's capture
        with torch.cuda.device(device):
            self._loaded = Loaded(built)
            self._direct: Context | None = self._loaded.new_context()  # for calls with no graph
            self._stream = torch.cuda.current_stream()
            self._gate = gate and Gate(gate, interface)
        self._handle = self._stream.cuda_stream
        self.engines = [engine.raw for engine in self._loaded.engines]
        self.kernels = self._loaded.kernels

    def run(
        self, tensors: Sequence[Any], prepares: bool = False, captures: bool = True
    ) -> list[Any]:
        """With `prepares`, a call gets its graph as soon as its launch has been timed.

        Without `captures` it gets none, since a program's graph is to hold it.
        """
        if current_card() != self._index:
            with torch.cuda.device(self.device):
                return self.run(tensors, prepares, captures)
        try:
            key, tensors = self._keyed(tensors)
        except (AttributeError, TypeError):
            key = None
        with (workspace := self._workspace).lock:
            stream = current_stream_handle(self._index)
            if torch.cuda.is_current_stream_capturing():
                with cuda_graphs.relaxed():  # TensorRT sizes its memory for new shapes
                    call, outputs = self._run_captured(key, tensors, stream)
                del outputs[len(self._results) :]
            else:
                call = self._calls.get(key) or self._first_call(key, tensors)
                if not stream == self._handle == workspace.handle:
                    self._follow(torch.cuda.current_stream())
                if self._gate:
                    self._gate.launch(tensors, self._stream, workspace)
                outputs = self._run(call, tensors, stream, captures)
                if self.interface.checks:
                    self.interface.raise_for(self._failure(outputs.pop()))
                if prepares:
                    self._prepare(call, tensors, stream)
        return self._finished(call, outputs) if self._finishes else outputs

    def _keyed(self, tensors: Sequence[Any]) -> tuple[Any, Sequence[Any]]:
        """Gives a call's key, and its tensors with the pinned ones where an engine can take them.

        Of inputs that stay in place, such as weights, only the addresses are part of the key.
        """
        staying = self.interface.in_place_inputs
        others = [tensors[position] for position in self._others] if staying else tensors
        key: Any = tuple([(t.shape, t.dtype, t.device, t.layout, type(t)) for t in others])
        if not self._pinned:
            return key, tensors
        given = tuple([tensors[position].data_ptr() for position in self._pinned])
        if staying and (key, given) in self._calls:
            return (key, given), tensors
        tensors = [bindable(t) if at in self._pinned else t for at, t in enumerate(tensors)]
        bound = tuple([tensors[position].data_ptr() for position in self._pinned])
        return ((key, given) if bound == given else (key, bound, "copied")), tensors

    def _failure(self, output: torch.Tensor) -> int:
        """Gives the number of the failed check, or 0. With no gate, it waits for the engine."""
        return self._gate.failure() if self._gate else int(output.view(-1)[0])

    def _before_launch(self) -> None:
        """An engine that writes in place must not run on inputs that fail its checks."""
        if self._gate and self._overwritten:
            self.interface.raise_for(self._gate.failure())

    def _finished(self, call: Call, outputs: list[Any]) -> list[Any]:
        """Reads sizes as ints. That waits for the GPU, so those that shapes decide are kept."""
        for at, port in enumerate(self._results):
            if not port.is_size:
                outputs[at] = outputs[at].to(port.dtype)
            elif at in call.sizes:
                outputs[at] = call.sizes[at]
            elif torch.cuda.is_current_stream_capturing():
                cause = "depends on values" if port.by_values else "needs one call at these shapes"
                raise RuntimeError(f"a CUDA graph cannot give the size {port.name}, which {cause}")
            else:
                outputs[at] = int(outputs[at])
                if not port.by_values:
                    call.sizes[at] = outputs[at]
        return outputs

    @property
    def may_capture(self) -> bool:
        return self._graphs

    def stop_capturing(self) -> None:
        """Captures no new graph. Those that exist go on being replayed."""
        self._graphs = False
        self._stream.synchronize()  # or the next call would wait for the preparing ones

    def _prepare(self, call: Call, tensors: Sequence[Any], stream: int) -> None:
        is_due = self._capturable and call.count > 1 and (call, None) not in self._replays
        if is_due and call.launch_seconds > 2 * call.copy_seconds:
            self._capture(call, [*map(bindable, tensors)], None, stream, is_asked=True)

    def twins(self) -> dict[str, Executor]:
        """For a test: an executor for each kind of kernel that calls can get. It makes no graph.

        TensorRT-RTX serves a new shape with general kernels, and then compiles specialised ones.
        """
        if self.interface.varies and SPECIALIZES and self.interface.specializes:
            return {"": self._twin("NONE"), SPECIALISED: self._twin("EAGER")}
        return {"": self._twin(None)}  # TensorRT never frees all of a context's memory

    def with_own_context(self, workspace: Workspace) -> Executor:
        """A twin with specialised kernels and no gate, for one shape."""
        twin = self._twin("EAGER")
        twin._gate, twin._shared, twin._given_away, twin._workspace = None, None, {}, workspace
        return twin

    def profiled_twin(self, profilers: Sequence[Any]) -> Executor:
        """Has a profiler for each engine."""
        twin = self.with_own_context(Workspace())
        for raw, profiler in zip(twin._context().raws, profilers):
            raw.profiler = profiler
        return twin

    def _twin(self, specialize: str | None) -> Executor:
        """It has a workspace of its own. With no `specialize`, it borrows this one's context."""
        twin = copy.copy(self)
        twin._calls, twin._replays, twin._graphs = {}, {}, False
        twin._workspace = Workspace()
        with torch.cuda.device(self.device):
            twin._direct = twin._loaded.new_context(specialize) if specialize else self._context()
        return twin

    def run_as_test(self, tensors: Sequence[Any], as_graph: bool) -> list[Any]:
        """Runs a call so that a race shows. With `as_graph` it is a replay, where that can be."""
        with torch.cuda.device(self.device):
            key, tensors = self._keyed(tensors)
            call = self._calls.get(key) or self._first_call(key, tensors)
            if as_graph and self._capturable and (call, None) not in self._replays:
                stream = current_stream_handle(self._index)
                self._capture(call, [*map(bindable, tensors)], None, stream, is_asked=True)
            # A kernel that reads too early would else find the last call's values, which are right.
            if replay := self._replays.get((call, None)):
                replay.workspace.fill_(_NAN_BYTE)
            else:
                self._context().lend(call.shapes, self._workspace).fill_(_NAN_BYTE)
            for buffer in (x for each in self._replays.values() for x in each.outputs.values()):
                buffer.zero_()
            # Kernels overlap only if they are queued before the card gets to them.
            keep_card_busy(_QUEUEING_CYCLES)
        outputs = self.run(tensors)
        self._workspace.memory = None  # PyTorch runs next
        # The state's new contents lie in a graph's buffers, and must outlast the next test.
        return [x.clone() if at in self._passing else x for at, x in enumerate(outputs)]

    def work_in(self, workspace: Workspace) -> None:
        """Drops the graphs, which hold the old one."""
        with self._workspace.lock:
            self._stream.synchronize()
            self._workspace, self._calls, self._replays = workspace, {}, {}

    def profile(self, profiler: Any) -> None:
        """Attaches a profiler, and gives up graphs, whose replays it would not see."""
        with self._workspace.lock, torch.cuda.device(self.device):
            self._stream.synchronize()
            self._graphs = self._capturable = False
            self._replays.clear()
            for raw in self._context().raws:
                raw.profiler = profiler

    def _first_call(self, key: Any, tensors: Sequence[Any]) -> Call:
        self.interface.check(tensors)
        for position, tensor in enumerate(tensors):
            if tensor.device != self.device:
                label = self.interface.label(position)
                raise ValueError(f"{label} is on {tensor.device}, but the engine on {self.device}")
        shapes = tuple(tuple(tensor.shape) for tensor in tensors)
        dtypes = [
            torch.int32 if p.dtype == torch.int16 else p.dtype for p in self.interface.outputs
        ]
        # empty_like is the cheapest way to allocate, and gives these a dense layout.
        like = [
            torch.empty((), dtype=dtype, device=self.device).expand(shape)
            for dtype, shape in zip(dtypes, self._context().output_shapes(shapes))
        ]
        taken = [tensor for at, tensor in enumerate(tensors) if at not in self._pinned]
        uncopied = self._passing | self._overwritten.keys()
        given = [tensor for at, tensor in enumerate(like) if at not in uncopied]
        copies = COPY_LAUNCH * (min(len(taken), FEW_INPUTS) + (1 if self._shared else len(given)))
        copies += COPY_BYTE * sum(tensor.nbytes for tensor in taken + given)
        if len(self._calls) >= MOST_SHAPES:
            replayed = {call for call, _ in self._replays}
            self._calls = {k: call for k, call in self._calls.items() if call in replayed}
        call = self._calls[key] = Call(shapes, like, copies)
        if any(tensor.nbytes >= LARGE for tensor in given):
            call.copied = {at for at, x in enumerate(tensors) if x.nbytes < LARGE} - self._pinned
        return call

    def _context(self) -> Context:
        if self._direct is None:
            if self._given_away and torch.cuda.is_current_stream_capturing():
                # To make and warm a new one would spoil the capture.
                return next(reversed(self._given_away.values()))
            self._direct = self._loaded.new_context()
        return self._direct

    def _taken_context(self) -> Context:
        context, self._direct = self._context(), None
        return context

    def _follow(self, stream: torch.cuda.Stream) -> None:
        stream.wait_stream(self._stream)
        self._workspace.follow(stream)
        replays = self._replays.values()
        for tensor in (*(each.workspace for each in replays), *self._loaded.weights.values()):
            tensor.record_stream(stream)
        own = (x for each in replays for x in (*each.inputs.values(), *each.outputs.values()))
        for buffer in self._shared.blocks if self._shared else own:
            buffer.record_stream(stream)
        self._stream, self._handle = stream, stream.cuda_stream

    def _outputs(self, call: Call, inputs: Sequence[torch.Tensor]) -> list[torch.Tensor]:
        return [
            inputs[self._overwritten[at]] if at in self._overwritten else torch.empty_like(like)
            for at, like in enumerate(call.like)
        ]

    def _run(
        self, call: Call, tensors: Sequence[Any], stream: int, captures: bool
    ) -> list[torch.Tensor]:
        self._clock += 1
        if self._graphs:
            self._threads.add(threading.get_ident())
        buffered = self._replays.get((call, None))
        if buffered and self._shared:
            self._replay(buffered, tensors, stream)
            outputs = self._outputs(call, ())
            launch = partial(self._launch, call, stream=stream)
            if not self._shared.deliver(buffered, call, outputs, launch):
                self._shared, self._replays = None, {}
            return outputs
        if buffered and not call.copied and call.launch_seconds > COPIES_MATTER * call.copy_seconds:
            made = self._replay(buffered, tensors, stream).items()
            outputs = [buffer if at in self._passing else buffer.clone() for at, buffer in made]
            for at, position in self._overwritten.items():
                outputs.insert(at, tensors[position])
            return outputs
        inputs = [bindable(tensor) for tensor in tensors]
        outputs = self._outputs(call, inputs)
        addresses = tuple([tensor.data_ptr() for tensor in inputs + outputs])
        if replay := self._replays.get((call, call.kept(addresses) if call.copied else addresses)):
            self._replay(replay, inputs, stream)
            return outputs
        if buffered:
            for at, buffer in self._replay(buffered, inputs, stream).items():
                outputs[at].copy_(buffer)
        else:
            self._launch(call, addresses, stream)
        if self._graphs and captures:
            self._consider_graph(call, inputs, addresses, stream)
        return outputs

    def _replay(
        self, replay: Replay, tensors: Sequence[Any], stream: int
    ) -> dict[int, torch.Tensor]:
        replay.last_call = self._clock
        replay.fill(tensors)
        self._before_launch()
        replay.graph.launch(stream)
        return replay.outputs

    def _launch(self, call: Call, addresses: Sequence[int], stream: int) -> None:
        self._before_launch()
        context, start = self._context(), time.perf_counter()
        context.run(call.shapes, addresses, stream, self._workspace)
        call.launch_seconds = min(call.launch_seconds, time.perf_counter() - start)
        call.first_call = call.first_call if call.count else self._clock
        call.count += 1

    def _consider_graph(
        self, call: Call, inputs: list[torch.Tensor], addresses: tuple[int, ...], stream: int
    ) -> None:
        # A capture fails another thread's torch.cuda.synchronize(). During the first call the
        # module's other threads are held by the lock; later, nothing is known of them.
        if len(self._threads) > 1:
            self._graphs = False
        elif self._shared:
            if call.launch_seconds > 2 * call.copy_seconds and self._has_room():
                self._capture(call, inputs, None, stream)
        elif self._static and call.count == 1:
            self._launch(call, addresses, stream)  # the first launch also loads kernels
            if call.launch_seconds > 2 * call.copy_seconds:
                self._capture(call, inputs, None, stream)
        elif call.launch_seconds > 2 * call.copy_seconds and (call, None) not in self._replays:
            if call.count >= CALLS_PER_SHAPE or (call.count > 1 and self._outlived(call)):
                self._capture(call, inputs, None, stream)
        else:
            if len(call.addresses) > MOST_GRAPHS:
                call.addresses.clear()
            call.addresses[kept := call.kept(addresses)] += 1
            if call.addresses[kept] >= CALLS_PER_ADDRESSES:
                self._capture(call, inputs, kept, stream)

    def _outlived(self, call: Call) -> Call | None:
        """Finds an earlier call at these shapes whose pinned inputs are no longer in use."""
        for (other, addresses), replay in self._replays.items():
            if not addresses and other.shapes == call.shapes and replay.last_call < call.first_call:
                return other
        return None

    def _has_room(self) -> bool:
        if len(self._replays) >= (MOST_SHARING_GRAPHS if self._shared else MOST_GRAPHS):
            key, coldest = min(self._replays.items(), key=lambda item: item[1].last_call)
            if self._clock - coldest.last_call < IDLE_CALLS:
                return False
            self._stream.synchronize()
            del self._replays[key]
        return True

    def _capture(
        self, call: Call, inputs: list[Any], addresses: Any, stream: int, is_asked: bool = False
    ) -> None:
        """A graph is optional, so a failure, such as a lack of memory, only gives it up."""
        try:
            if call.may_capture:
                self._record(call, inputs, addresses, stream, is_asked)
        except RuntimeError:
            self._stream.synchronize()  # its context may be running, and is about to be dropped
            call.may_capture = False
            self._failed_captures += 1
            if self._failed_captures >= MOST_FAILED_CAPTURES:
                self._graphs = self._capturable = False

    def _record(
        self, call: Call, inputs: list[Any], addresses: Any, stream: int, is_asked: bool
    ) -> None:
        """Captures a graph for the caller's `addresses`, and with buffers of its own for the rest.

        Running a call again does no harm: an overwritten input gets the same content once more.
        """
        if self._shared:
            buffers = self._shared.bind(
                context := self._context(), call, inputs, stream, self._workspace
            )
            return self._keep_graph((call, None), context, *buffers)
        other = None if addresses else self._outlived(call)
        if not (other or is_asked or self._has_room()):
            return
        copied = call.copied if addresses else {*range(len(inputs))} - self._pinned
        with torch.inference_mode(False):  # so that calls outside that mode can write to them
            copies = {at: inputs[at].detach().clone() for at in sorted(copied)}
            inputs = [copies.get(at, tensor) for at, tensor in enumerate(inputs)]
            outputs = [] if addresses else self._outputs(call, inputs)
        if other:  # a new context would take long
            self._stream.synchronize()
            context, other.count = self._replays.pop((other, None)).context, 0
        elif self._static and not addresses:  # no later call needs the direct context
            context = self._taken_context()
        else:
            context = self._loaded.new_context("EAGER")
        made = {at: buffer for at, buffer in enumerate(outputs) if at not in self._overwritten}
        bound = [buffer.data_ptr() for buffer in inputs + outputs]
        bound += addresses[len(inputs) :] if addresses else ()
        # Only a warm context can be captured.
        context.run(call.shapes, bound, stream, self._workspace)
        self._keep_graph((call, addresses), context, copies, made)
        if self.kernels and self.interface.varies:
            self.kernels.store()  # that run has compiled this shape's

    def _keep_graph(self, key: Any, context: Context, inputs: Any, outputs: Any) -> None:
        if not (graph := cuda_graphs.capture(context.enqueue_captured)):
            raise RuntimeError("a CUDA graph cannot hold this call")
        memory = context.lend(key[0].shapes, self._workspace)
        self._replays[key] = Replay(graph, context, memory, inputs, outputs, self._clock)

    def _run_captured(self, key: Any, tensors: Sequence[Any], stream: int) -> tuple[Call, Any]:
        """Runs within the user's capture, which keeps a context and gets its own workspace."""
        if self.interface.checks and not self.interface.outputs[-1].voids:
            raise RuntimeError(
                "a CUDA graph cannot raise, and no result of this module could show that a check "
                "has failed; return a float, int32 or int64 tensor, or convert the model with "
                "check_values=False"
            )
        capture, call = cuda_graphs.capture_id(stream), self._calls.get(key)
        if not (call and (context := self._given_away.get((capture, call)))):
            call, context = self._context_to_give(call, key, tensors)
            self._given_away[capture, call] = context
        if context.warm_shapes == call.shapes and not context.is_capturable(stream):
            raise RuntimeError(
                f"TensorRT says that a CUDA graph cannot hold this engine at {call.shapes}, "
                "since it allocates memory or waits for the GPU as it runs"
            )
        inputs = [bindable(tensor) for tensor in tensors]
        outputs = self._outputs(call, inputs)
        context.run(call.shapes, [x.data_ptr() for x in inputs + outputs], stream, Workspace())
        return call, outputs

    def _context_to_give(
        self, call: Call | None, key: Any, tensors: Sequence[Any]
    ) -> tuple[Call, Context]:
        graphed = [each for each in self._replays if each[0] is call]
        is_warm = graphed or (call and self._direct and self._direct.warm_shapes == call.shapes)
        if not (is_warm or GRAPHS_SHARE_CONTEXTS):
            raise RuntimeError(
                "TensorRT needs a warm context for each CUDA graph; call the module once at "
                "these shapes just before each capture"
            )
        call = call or self._first_call(key, tensors)
        if self._shared or not graphed:
            return call, self._taken_context()
        replay = self._replays.pop(graphed[0])
        # The replay may still be running.
        replay.context.needs += [replay.graph, replay.workspace, replay.inputs, replay.outputs]
        return call, replay.context
