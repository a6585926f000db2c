"""Evaluates the layers of a TensorRT network with PyTorch on the CPU, where no engine can run."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Callable
from typing import Any

import torch

from ..backend import trt
from ..emitters.dtypes import TORCH_DTYPES
from ..engine.module import TRTModule
from ..generated.tables import TARGETS
from ..network.ports import bound_dtype
from ..network.primitives.tf32_parts import to_tf32
from .layers import LAYERS

_CLASSES = {name.lower(): getattr(trt, name) for name in dir(trt) if name.endswith("Layer")}
_BEGIN_LOOP = ("TRIP_LIMIT", "ITERATOR", "RECURRENCE")
_PRODUCTS = ("MATRIX_MULTIPLY", "CONVOLUTION", "DECONVOLUTION")

Tensors = dict[str, torch.Tensor]
# A layer's kind is read before it gets its own class: an activation's `type` is its function.
Step = tuple[str, Any]


def _sources(layer: Any) -> list[str | None]:
    tensors = (layer.get_input(slot) for slot in range(layer.num_inputs))
    return [None if tensor is None else tensor.name for tensor in tensors]


def _is_ready(layer: Any, values: Tensors) -> bool:
    return all(name is None or name in values for name in _sources(layer))


def _store(layer: Any, made: Any, values: Any) -> None:
    """Each result's dtype and fixed sizes are held against what TensorRT says of them."""
    for slot, tensor in enumerate(made if isinstance(made, tuple) else [made]):
        output = layer.get_output(slot)
        shape = tuple(output.shape)
        fits = len(shape) == tensor.ndim and all(a in (-1, b) for a, b in zip(shape, tensor.shape))
        if not fits or TORCH_DTYPES[output.dtype] != tensor.dtype:
            raise AssertionError(
                f"{layer.name} is {output.dtype}{shape} in TensorRT, "
                f"but evaluates to {tensor.dtype}{tuple(tensor.shape)}"
            )
        values[output.name] = tensor


def _run_layer(emitter: Any, kind: str, layer: Any, values: Any) -> None:
    operands: list[Any] = [None if name is None else values[name] for name in _sources(layer)]
    operands += emitter.weights.get(layer.name, ())
    if kind in _PRODUCTS and "tf32_forced" in TARGETS[emitter.target].faults:
        operands[:2] = [to_tf32(x) if x.dtype == torch.float32 else x for x in operands[:2]]
    _store(layer, LAYERS[kind](layer, *operands), values)


def _run_loop(emitter: Any, loop: list[Step], values: Tensors) -> list[Any]:
    """The tensors of each step. Those after the last step hold the final states."""
    (_, limit), *body = loop
    count = int(values[limit.get_input(0).name])
    history: list[Any] = []
    for step in range(count + 1):
        current = ChainMap({}, values)
        for kind, layer in body:
            first = layer.get_input(0).name
            if kind == "RECURRENCE":
                state = history[-1][layer.get_input(1).name] if step else values[first]
                _store(layer, state, current)
            elif kind == "ITERATOR" and step < count:
                _store(layer, values[first][step], current)
            elif step < count:
                _run_layer(emitter, kind, layer, current)
        history.append(current)
    return history


def run_network(emitter: Any, inputs: Tensors) -> list[torch.Tensor]:
    network, values = emitter.network, dict(inputs)
    loop: list[Step] = []
    histories: dict[str, list[Any]] = {}  # by the name of each tensor within a loop
    late: list[Step] = []  # torch2trt's converters add some operands after their layer
    conditions: dict[str, str] = {}  # by the name of each conditional
    for layer in network:
        kind = layer.type.name
        name = kind.replace("CONDITIONAL", "IF_CONDITIONAL").replace("_", "").lower()
        layer.__class__ = _CLASSES[f"i{name}layer"]
        if kind == "CONDITION":
            conditions[layer.conditional.name] = layer.get_input(0).name
        elif kind == "CONDITIONAL_OUTPUT":  # both sides have been evaluated
            slot = 0 if values[conditions[layer.conditional.name]] else 1
            _store(layer, values[layer.get_input(slot).name], values)
        elif kind == "LOOP_OUTPUT":
            if loop:
                history, loop = _run_loop(emitter, loop, values), []
                histories |= dict.fromkeys(history[0].maps[0], history)
            name, is_last = layer.get_input(0).name, layer.kind == trt.LoopOutput.LAST_VALUE
            history = histories[name]
            made = history[-1][name] if is_last else torch.stack([t[name] for t in history[:-1]])
            _store(layer, made, values)
        elif kind in _BEGIN_LOOP or (loop and not _is_ready(layer, values)):
            loop.append((kind, layer))
        else:
            late.append((kind, layer))
            while step := next((s for s in late if _is_ready(s[1], values)), None):
                late.remove(step)
                _run_layer(emitter, *step, values)
    return [values[network.get_output(slot).name] for slot in range(network.num_outputs)]


def _as(tensor: torch.Tensor, dtype: torch.dtype) -> torch.Tensor:
    return tensor.view(dtype) if tensor.dtype.itemsize == dtype.itemsize else tensor.to(dtype)


def evaluate(module: TRTModule, *args: Any, **kwargs: Any) -> Any:
    """What calling the module would give, from its network."""
    interface = module._interface
    tensors = interface.tensors(args, kwargs)
    interface.check(tensors)
    known = {p.name: _as(t.cpu(), bound_dtype(p.dtype)) for p, t in zip(interface.inputs, tensors)}
    for emitter in module._emitters:
        network = emitter.network
        names = [network.get_input(slot).name for slot in range(network.num_inputs)]
        with torch.no_grad(), torch.autocast("cpu", enabled=False):
            outputs = run_network(emitter, {name: known[name] for name in names})
        known |= {network.get_output(slot).name: tensor for slot, tensor in enumerate(outputs)}
    pairs = [(port, known[port.name]) for port in interface.outputs]
    return interface.results.join([int(t) if p.is_size else _as(t, p.dtype) for p, t in pairs])


def runner(module: TRTModule) -> Callable[..., Any]:
    """The engine itself where there is a GPU, and else its network on the CPU."""
    return module if torch.cuda.is_available() else lambda *a, **k: evaluate(module, *a, **k)


def device() -> str:
    return "cuda" if torch.cuda.is_available() else "cpu"
