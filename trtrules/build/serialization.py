"""Builds a network into a serialized engine."""

from __future__ import annotations

import tempfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch

from ..backend import LOGGER, NO_CAUSE, new_network, trt
from ..errors import ConversionError, EngineFault
from ..ir.values import Value
from ..runtime.interface import Port
from ..tensor_types import bound_dtype
from . import assertions, timings
from .emitters import Emitter
from .emitters.dtypes import TRT_DTYPES
from .interruption import interruptibly
from .split import Part

# With more bytes of weights than this, an engine is built into a file.
LARGE = 1 << 29


class BuildFailure(EngineFault):
    """TensorRT took every layer, and then gave no engine."""


@dataclass(frozen=True)
class Config:
    """TensorRT's own settings for a build."""

    tf32: bool = False
    max_workspace_size: int | None = None
    optimization_level: int | None = None
    one_stream: bool = False


def add_input(emitter: Emitter, port: Port, source: Value) -> Any:
    shape = tuple(low if low == high else -1 for low, high in zip(port.min_shape, port.max_shape))
    tensor = emitter.network.add_input(port.name, TRT_DTYPES[bound_dtype(port.dtype)], shape)
    emitter.adopt(source, tensor)
    return tensor


def mark_output(emitter: Emitter, port: Port, value: Value) -> None:
    tensor = emitter.tensor(value)
    tensor.name = port.name
    emitter.network.mark_output(tensor)


def output_shapes(emitter: Emitter, ports: Sequence[Port]) -> dict[str, list[int]]:
    """Gives the shapes of those ports that are outputs here, as far as TensorRT can tell."""
    tensors = map(emitter.network.get_output, range(emitter.network.num_outputs))
    names = {port.name for port in ports}
    found = {}
    for tensor in (tensor for tensor in tensors if tensor.name in names):
        with suppress(RuntimeError, ValueError):  # the build then fails, with the cause
            found[tensor.name] = list(tensor.shape)
    return found


def emit(builder: Any, part: Part, target: str) -> Emitter:
    emitter = Emitter(new_network(builder), target)
    inputs = [add_input(emitter, port, source) for source, port in part.inputs.items()]
    # Told which axes are equal, TensorRT needs no broadcast at run time.
    for number, axes in enumerate(part.equal):
        for position, axis in axes:
            if inputs[position].shape[axis] == -1:
                inputs[position].set_dimension_name(axis, f"size_{number}")
    for value, port in part.outputs.items():
        mark_output(emitter, port, value)
    assertions.add(emitter, part.inputs, part.guard)
    return emitter


def _through_a_file(builder: Any, network: Any, config: Any) -> np.ndarray | None:
    """Builds into a file, so that the engine and the builder's weights are not both in memory."""
    failures: list[OSError] = []

    class Writer(trt.IStreamWriter):
        def write(self, data: bytes) -> int:
            try:
                return file.write(data)
            except OSError as error:  # TensorRT would swallow it
                failures.append(error)
                return -1

    with tempfile.TemporaryFile() as file:
        built = builder.build_serialized_network_to_stream(network, config, Writer())
        if failures:
            raise ConversionError(f"cannot write the engine in {tempfile.tempdir}: {failures[0]}")
        file.seek(0)
        return np.fromfile(file, np.uint8) if built else None


def build(
    builder: Any, emitter: Emitter, inputs: Sequence[Port], options: Config, config: Any = None
) -> torch.Tensor:
    """The engine's bytes."""
    config = config or builder.create_builder_config()
    (config.set_flag if options.tf32 else config.clear_flag)(trt.BuilderFlag.TF32)
    if hasattr(trt.BuilderFlag, "STRICT_NANS"):  # since 10.6; it keeps 0 * x and x - x as they are
        config.set_flag(trt.BuilderFlag.STRICT_NANS)
    config.profiling_verbosity = trt.ProfilingVerbosity.DETAILED  # it keeps the layers' metadata
    if options.one_stream:
        config.max_aux_streams = 0
    if options.max_workspace_size is not None:
        config.set_memory_pool_limit(trt.MemoryPoolType.WORKSPACE, options.max_workspace_size)
    if options.optimization_level is not None:
        config.builder_optimization_level = options.optimization_level
    if any(port.min_shape != port.max_shape for port in inputs):
        profile = builder.create_optimization_profile()
        for port in inputs:
            profile.set_shape(port.name, port.min_shape, port.opt_shape, port.max_shape)
        config.add_optimization_profile(profile)
        # Since 10.10. Without it, small shapes need the scratch memory of the largest.
        if resizing := getattr(trt.PreviewFeature, "RUNTIME_ACTIVATION_RESIZE_10_10", None):
            config.set_preview_feature(resizing, True)
    weights = sum(data.nbytes for held in emitter.weights.values() for data in held)

    def serialized() -> tuple[Any, str]:
        if weights > LARGE and hasattr(builder, "build_serialized_network_to_stream"):
            plan = _through_a_file(builder, emitter.network, config)
        else:
            plan = builder.build_serialized_network(emitter.network, config)
        return plan, LOGGER.take_errors()  # which are kept for each thread

    with timings.kept(config):
        plan, in_build = interruptibly(serialized, config)
    errors = "\n".join(filter(None, [LOGGER.take_errors(), in_build]))
    if plan is None:
        raise BuildFailure(f"TensorRT could not build the engine: {errors or NO_CAUSE}")
    return torch.frombuffer(plan, dtype=torch.uint8)
