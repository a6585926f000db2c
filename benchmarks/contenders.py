"""Each way to run a workload, as an expert would. Imports happen before the clock starts."""

from __future__ import annotations

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import torch

from tests.models import OneResult

from .workloads import Workload

TUNE_SECONDS = 45
Prepare = Callable[[Workload], Callable[..., Any]]


def trtrules(**options: Any) -> Prepare:
    from trtrules import convert

    return lambda w: convert(w.module, w.example, w.min_shapes, None, w.max_shapes, **options)


def _dynamic(contender: Callable[[], Prepare]) -> Prepare:
    prepare = contender()
    return lambda w: prepare(w.with_ranges())


def eager() -> Prepare:
    return lambda w: w.module


def compiled() -> Prepare:
    import torch._inductor.compile_fx  # noqa: F401

    def prepare(w: Workload) -> Any:
        return torch.compile(w.module, mode="reduce-overhead", dynamic=w.min_shapes and True)

    return prepare


def _dims(w: Workload) -> Any:
    if not (w.min_shapes and w.max_shapes):
        return None
    ranges = enumerate(zip(w.min_shapes[0], w.max_shapes[0]))
    dims = {at: torch.export.Dim(f"size_{at}", min=a, max=b) for at, (a, b) in ranges if a < b}
    return {"tensors": (dims,) * len(w.example)} if isinstance(w.module, OneResult) else [dims]


def torch_tensorrt() -> Prepare:
    import torch_tensorrt

    def prepare(w: Workload) -> Any:
        program = torch.export.export(w.module, tuple(w.example), dynamic_shapes=_dims(w))
        inputs: Any = w.example
        if w.min_shapes and w.max_shapes:
            inputs = [
                torch_tensorrt.Input(min_shape=a, opt_shape=t.shape, max_shape=b, dtype=t.dtype)
                for a, t, b in zip(w.min_shapes, w.example, w.max_shapes)
            ]
        torch_tensorrt.runtime.set_cudagraphs_mode(not w.min_shapes)
        # By default, a graph of fewer than five ops would be left to PyTorch.
        return torch_tensorrt.dynamo.compile(program, arg_inputs=inputs, min_block_size=1)

    return prepare


def _replayed(run: Callable[..., torch.Tensor], example: list[torch.Tensor]) -> Callable[..., Any]:
    inputs, graph = [tensor.clone() for tensor in example], torch.cuda.CUDAGraph()
    run(*inputs)  # only a warm context can be captured
    with torch.cuda.graph(graph):
        output = run(*inputs)

    def replay(*tensors: torch.Tensor, keep: Any = run) -> torch.Tensor:
        for own, tensor in zip(inputs, tensors):
            own.copy_(tensor)
        graph.replay()
        return output.clone()

    return replay


def onnx() -> Prepare:
    import onnxscript  # noqa: F401

    from trtrules.backend import LOGGER, new_network, trt
    from trtrules.build.emitters.dtypes import TORCH_DTYPES

    def build(w: Workload) -> Any:
        builder = trt.Builder(LOGGER)
        network, config = new_network(builder), builder.create_builder_config()
        parser = trt.OnnxParser(network, LOGGER)
        with tempfile.TemporaryDirectory() as folder:
            path = str(Path(folder) / "model.onnx")
            # Export takes a size of 1 for a fixed one.
            given = [torch.cat([x, x]) if w.min_shapes and len(x) == 1 else x for x in w.example]
            torch.onnx.export(w.module, tuple(given), path, dynamic_shapes=_dims(w), verbose=False)
            if not parser.parse_from_file(path):
                raise RuntimeError(str(parser.get_error(0)))
            if w.min_shapes and w.max_shapes:
                profile = builder.create_optimization_profile()
                for at, (a, t, b) in enumerate(zip(w.min_shapes, w.example, w.max_shapes)):
                    profile.set_shape(network.get_input(at).name, a, tuple(t.shape), b)
                config.add_optimization_profile(profile)
            plan = builder.build_serialized_network(network, config)
        if plan is None:
            raise RuntimeError(LOGGER.take_errors())
        return plan

    def prepare(w: Workload) -> Any:
        runtime = trt.Runtime(LOGGER)
        engine = runtime.deserialize_cuda_engine(build(w))
        config = engine.create_runtime_config()
        is_replayed = len({tuple(x.shape for x in call) for call in w.calls}) == 1
        if is_replayed:  # or the graph would hold the kernels that serve any shape
            strategy = trt.DynamicShapesKernelSpecializationStrategy.EAGER
            config.dynamic_shapes_kernel_specialization_strategy = strategy
        context = engine.create_execution_context(config)
        *names, result = (engine.get_tensor_name(at) for at in range(engine.num_io_tensors))
        dtype = TORCH_DTYPES[engine.get_tensor_dtype(result)]

        def run(*tensors: torch.Tensor, keep: Any = (runtime, engine, config)) -> torch.Tensor:
            for name, tensor in zip(names, tensors):
                if w.min_shapes:
                    context.set_input_shape(name, tuple(tensor.shape))
                context.set_tensor_address(name, tensor.data_ptr())
            output = torch.empty(
                tuple(context.get_tensor_shape(result)), dtype=dtype, device="cuda"
            )
            context.set_tensor_address(result, output.data_ptr())
            context.execute_async_v3(torch.cuda.current_stream().cuda_stream)
            return output

        return _replayed(run, w.example) if is_replayed else run

    return prepare


CONTENDERS: dict[str, Callable[[], Prepare]] = {
    "trtrules": trtrules,
    "eager": eager,
    "torch.compile": compiled,
    "Torch-TensorRT": torch_tensorrt,
    "ONNX": onnx,
    "trtrules, tuned": partial(trtrules, tune=True, fallback=True, tune_seconds=TUNE_SECONDS),
    "trtrules, dynamic": partial(_dynamic, trtrules),
    "ONNX, dynamic": partial(_dynamic, onnx),
}
