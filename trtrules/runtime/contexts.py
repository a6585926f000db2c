"""A module's loaded engines, and their execution contexts."""

from __future__ import annotations

import math
import weakref
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any

import torch
from torch.utils.weak import WeakIdKeyDictionary

from ..backend import IS_RTX, LOGGER, NO_CAUSE, trt
from . import cuda_graphs, machine
from .interface import Interface
from .kernels import Kernels
from .workspace import Workspace

ALIGNMENT = 256
# Given the default stream, standard TensorRT may wait for the whole card.
AVOIDS_DEFAULT_STREAM = not IS_RTX
# NVIDIA asks for a warm context for each CUDA graph. TensorRT-RTX gives right values without.
GRAPHS_SHARE_CONTEXTS = IS_RTX
# Standard TensorRT has the same kernels for all shapes of a range.
SPECIALIZES = IS_RTX
# Scratch memory of more bytes than this is fitted to the present shapes.
LARGE_SCRATCH = 64 << 20
Shapes = tuple[tuple[int, ...], ...]
_COPIES = WeakIdKeyDictionary()


@dataclass(eq=False)
class Plans:
    """One network's serialized engines, which run in turn, with all that loading them needs."""

    interface: Interface
    plans: list[torch.Tensor]
    weights: dict[str, torch.Tensor] = field(default_factory=dict)  # which they take as inputs
    built_on: str | None = None  # the system and the card
    # The kernels of an earlier load, or of a like network, which need not be compiled again.
    compiled: bytes = field(default=b"", kw_only=True, repr=False)


def _failure(what: str) -> RuntimeError:
    errors = LOGGER.take_errors()
    is_full = "outofmemory" in errors.lower().replace(" ", "")
    return (torch.OutOfMemoryError if is_full else RuntimeError)(
        f"TensorRT could not {what}: {errors or NO_CAUSE}"
    )


def _outlast(raw: Any, needs: Any) -> None:
    """Keeps `needs` until TensorRT's object is gone, whose threads may use them to the last."""
    weakref.finalize(raw, id, needs).atexit = False


class Engine:
    def __init__(self, runtime: Any, plan: torch.Tensor, built_on: str | None = None) -> None:
        # Up to TensorRT 10.12, an ndarray in place of a memoryview crashes Python 3.12.
        self.raw = runtime.deserialize_cuda_engine(plan.numpy().data)
        if self.raw is None:
            raise _failure(f"load the engine{machine.difference_from(built_on)}")
        _outlast(self.raw, runtime)
        self._sized = weakref.WeakSet[Any]()  # contexts
        names = [self.raw.get_tensor_name(at) for at in range(self.raw.num_io_tensors)]
        self.inputs = [n for n in names if self.raw.get_tensor_mode(n) == trt.TensorIOMode.INPUT]
        self.outputs = [name for name in names if name not in self.inputs]
        self.dynamic = [n for n in self.inputs if -1 in tuple(self.raw.get_tensor_shape(n))]

    def most_bytes(self, input_name: str) -> int:
        shape = tuple(self.raw.get_tensor_shape(input_name))
        if -1 in shape:
            shape = self.raw.get_tensor_profile_shape(input_name, 0)[-1]
        return self.bytes_of(input_name, shape)

    def bytes_of(self, name: str, shape: Sequence[int]) -> int:
        return math.prod(shape) * self.raw.get_tensor_dtype(name).itemsize

    def scratch_bytes(self, context: Any) -> int:
        """At the context's present shapes, or else at any. TensorRT-RTX cannot size every network.

        Once sized, a context must be sized at each new shape, or its tensors overlap with no error.
        """
        most = self.raw.device_memory_size_v2
        if most <= LARGE_SCRATCH or not self.dynamic:
            return most
        fitted = context.update_device_memory_size_for_shapes()
        if not (errors := LOGGER.take_errors()):
            self._sized.add(context)
            return fitted or most
        if context in self._sized:
            raise RuntimeError(f"TensorRT could not size its memory for these shapes: {errors}")
        return most

    def _config(self, specialize: str, kernels: Kernels | None) -> Any:
        ours = trt.ExecutionContextAllocationStrategy.USER_MANAGED
        if kernels is None:
            return ours
        config = self.raw.create_runtime_config()
        config.set_execution_context_allocation_strategy(ours)
        strategies = trt.DynamicShapesKernelSpecializationStrategy
        config.dynamic_shapes_kernel_specialization_strategy = getattr(strategies, specialize)
        config.set_runtime_cache(kernels.raw)
        return config

    def new_context(self, specialize: str, kernels: Kernels | None, needs: list[Any]) -> Any:
        config = self._config(specialize, kernels)
        raw = self.raw.create_execution_context(config)
        if raw is None:
            raise _failure("make an execution context")
        # It would else be the engine's level, whose details slow each launch.
        raw.nvtx_verbosity = trt.ProfilingVerbosity.LAYER_NAMES_ONLY
        _outlast(raw, (config, needs))
        return raw


class Context:
    """One of TensorRT's contexts for each engine.

    A workspace holds their scratch memory, the tensors between them, and a place for each empty
    input or output, since TensorRT wants an address of its own for that too.
    """

    def __init__(self, loaded: Loaded, interface: Interface, specialize: str) -> None:
        self.needs: list[Any] = [loaded]  # what must outlive it
        self.raws = [x.new_context(specialize, loaded.kernels, self.needs) for x in loaded.engines]
        self._stages = list(zip(self.raws, loaded.engines))
        self._interface, self._loaded = interface, loaded
        positions = {p.name: at for at, p in enumerate((*interface.inputs, *interface.outputs))}
        self._port_count = len(interface.inputs) + len(interface.outputs)
        self._bindings = [
            (raw.set_tensor_address, name, positions[name])
            for raw, engine in self._stages
            for name in (*engine.inputs, *engine.outputs)
            if name in positions
        ]
        self._bind_by_name({name: weight.data_ptr() for name, weight in loaded.weights.items()})
        self._shapes: Shapes | None = None
        self._between: list[int] = []  # the bytes of each tensor between engines
        self._ends: list[int] = []  # of the scratch memory, and of each of those
        self._start = 0  # of the workspace that is lent, or 0
        self.warm_shapes: Shapes | None = None  # its shapes, if it has run since they were set

    def reshape(self, shapes: Shapes) -> None:
        if shapes == self._shapes:
            return
        self._shapes = self.warm_shapes = None
        known = {port.name: shape for port, shape in zip(self._interface.inputs, shapes)}
        for raw, engine in self._stages:
            if not all(raw.set_input_shape(name, known[name]) for name in engine.dynamic):
                raise _failure(f"take the shapes {shapes}")
            if raw is not self.raws[-1]:
                known |= zip(engine.outputs, self._shapes_of(raw, engine.outputs, shapes))
        between = (engine.bytes_of(x, known[x]) for x, engine in self._loaded.between.items())
        self._shapes, self._start, self._between = shapes, 0, [*between]

    def lend(self, shapes: Shapes, workspace: Workspace) -> torch.Tensor:
        """Sets the shapes, and gives the memory in which the next run works."""
        self.reshape(shapes)
        if not self._start:
            scratch = max(engine.scratch_bytes(raw) for raw, engine in self._stages)
            self._ends = [*accumulate(map(aligned, [scratch, *self._between]))]
        size = self._ends[-1] + ALIGNMENT * self._port_count
        memory = workspace.at_least(size, self._loaded.most_bytes)
        if (start := memory.data_ptr()) != self._start:
            for raw in self.raws:
                raw.set_device_memory(start, self._ends[0])
            self._bind_by_name({x: start + end for x, end in zip(self._loaded.between, self._ends)})
            self._start, self.warm_shapes = start, None
        return memory

    @staticmethod
    def _shapes_of(raw: Any, names: Sequence[str], shapes: Shapes) -> Shapes:
        found = [raw.get_tensor_shape(name) for name in names]
        if any(shape.__len__() < 0 or min(shape, default=0) < 0 for shape in found):
            raise ValueError(f"the model's sizes do not fit at {shapes}: {LOGGER.take_errors()}")
        return tuple(map(tuple, found))

    def output_shapes(self, shapes: Shapes) -> Shapes:
        self.reshape(shapes)
        makers = {name: raw for raw, engine in self._stages for name in engine.outputs}
        names = (port.name for port in self._interface.outputs)
        return tuple(self._shapes_of(makers[name], [name], shapes)[0] for name in names)

    def _bind_by_name(self, fixed: dict[str, int]) -> None:
        for raw, engine in self._stages:
            for name in fixed.keys() & {*engine.inputs, *engine.outputs}:
                if not raw.set_tensor_address(name, fixed[name]):
                    raise _failure(f"bind {name}")

    def _enqueue(self, stream: int) -> bool:
        if stream or not AVOIDS_DEFAULT_STREAM:
            return all(raw.execute_async_v3(stream) for raw in self.raws)
        default = torch.cuda.current_stream()
        spare = cuda_graphs.spare_stream(default.device)
        spare.wait_stream(default)
        enqueued = self._enqueue(spare.cuda_stream)
        default.wait_stream(spare)
        return enqueued

    def is_capturable(self, stream: int) -> bool:
        """Only TensorRT-RTX can be asked beforehand whether a graph can hold its work."""
        return not IS_RTX or all(raw.is_stream_capturable(stream) for raw in self.raws)

    def enqueue_captured(self, stream: int) -> bool:
        return self.is_capturable(stream) and self._enqueue(stream)

    def bind(self, addresses: Sequence[int]) -> None:
        for bind, name, position in self._bindings:
            address = addresses[position] or self._start + self._ends[-1] + ALIGNMENT * position
            if not bind(name, address):
                raise _failure(f"bind {name}")

    def run(
        self, shapes: Shapes, addresses: Sequence[int], stream: int, workspace: Workspace
    ) -> None:
        self.lend(shapes, workspace)
        self.bind(addresses)
        if not self._enqueue(stream):
            raise _failure(f"run the engine at {shapes}")
        self.warm_shapes = shapes


def aligned(size: int) -> int:
    return max(math.ceil(size / ALIGNMENT), 1) * ALIGNMENT


def _on_card(weight: torch.Tensor) -> torch.Tensor:
    """Gives a weight's copy on the current card, which all engines that take it share."""
    copies, card = (
        _COPIES.setdefault(weight, weakref.WeakValueDictionary()),
        torch.cuda.current_device(),
    )
    if (found := copies.get(card)) is None:
        found = copies[card] = weight.cuda()
    return found


class Loaded:
    """One network's engines and weights on the card."""

    def __init__(self, built: Plans) -> None:
        machine.check_card(built.interface.precisions)
        self._interface = interface = built.interface.of_engine
        self.weights = {name: _on_card(weight) for name, weight in built.weights.items()}
        self._runtime = trt.Runtime(LOGGER)
        self.engines = [Engine(self._runtime, plan, built.built_on) for plan in built.plans]
        # Standard TensorRT compiles its kernels when it builds.
        self.kernels = Kernels(self.engines[0].raw, built.plans, built.compiled) if IS_RTX else None
        given = {*self.weights, *(port.name for port in (*interface.inputs, *interface.outputs))}
        # The tensors that one engine gives to another, each with an engine that takes it.
        self.between = {x: each for each in self.engines for x in each.inputs if x not in given}
        sizes = [engine.most_bytes(name) for name, engine in self.between.items()]
        scratch = max(engine.raw.device_memory_size_v2 for engine in self.engines)
        self.most_bytes = sum(map(aligned, [scratch, *sizes]))  # of workspace

    def new_context(self, specialize: str = "LAZY") -> Context:
        """`specialize` says when TensorRT-RTX compiles kernels that fit one shape."""
        allowed = specialize if self._interface.specializes else "NONE"
        context = Context(self, self._interface, allowed)
        if self.kernels:
            self.kernels.store()
        return context
