"""Evaluates the layers of a TensorRT network with PyTorch, in the order that its outputs need."""

from __future__ import annotations

import itertools
from collections import ChainMap, defaultdict
from collections.abc import MutableMapping
from typing import Any

import torch

from ..backend import trt
from ..build.emitters.dtypes import TORCH_DTYPES
from ..generated.tables import TARGETS
from ..ir.primitives.tf32_parts import to_tf32
from .layers import LAYERS

_CLASSES = {name.lower(): getattr(trt, name) for name in dir(trt) if name.endswith("Layer")}
_OF_LOOPS = ("TRIP_LIMIT", "ITERATOR", "RECURRENCE", "LOOP_OUTPUT")
_PRODUCTS = ("MATRIX_MULTIPLY", "CONVOLUTION", "DECONVOLUTION")

Tensors = MutableMapping[str, torch.Tensor]  # by name


def _sources(layer: Any) -> list[str | None]:
    tensors = (layer.get_input(slot) for slot in range(layer.num_inputs))
    return [None if tensor is None else tensor.name for tensor in tensors]


def _results(layer: Any) -> list[str]:
    return [layer.get_output(slot).name for slot in range(layer.num_outputs)]


def _store(layer: Any, made: Any, values: Tensors) -> None:
    """Stores a layer's results, and checks their dtypes and static sizes against TensorRT's."""
    for slot, tensor in enumerate(made if isinstance(made, tuple) else [made]):
        output = layer.get_output(slot)
        shape = tuple(output.shape)
        fits = len(shape) == tensor.ndim and all(a in (-1, b) for a, b in zip(shape, tensor.shape))
        dtype = trt.int8 if output.dtype == trt.int4 else output.dtype  # PyTorch cannot hold int4
        if not fits or TORCH_DTYPES[dtype] != tensor.dtype:
            raise AssertionError(
                f"{layer.name} is {output.dtype}{shape} in TensorRT, "
                f"but evaluates to {tensor.dtype}{tuple(tensor.shape)}"
            )
        values[output.name] = tensor


class _Network:
    def __init__(self, emitter: Any) -> None:
        self.emitter = emitter
        # A layer's kind is read before it gets its class: an activation's `type` is its function.
        self.makers: dict[str, tuple[str, Any]] = {}
        self.loops: dict[str, dict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
        self.conditions: dict[str, str] = {}
        self.users: dict[str | None, list[str]] = defaultdict(list)
        for layer in emitter.network:
            self._add(layer.type.name, layer)
        for parts in self.loops.values():  # a loop's results depend on all that enters it
            for layer in (*parts["TRIP_LIMIT"], *parts["RECURRENCE"]):
                for source, result in itertools.product(_sources(layer), parts["LOOP_OUTPUT"]):
                    self.users[source] += _results(result)

    def _add(self, kind: str, layer: Any) -> None:
        name = kind.replace("CONDITIONAL", "IF_CONDITIONAL").replace("_", "").lower()
        layer.__class__ = _CLASSES[f"i{name}layer"]
        sources = _sources(layer)
        if kind in _OF_LOOPS:
            self.loops[layer.loop.name][kind].append(layer)
        elif kind == "CONDITION":
            self.conditions[layer.conditional.name] = layer.get_input(0).name
        elif kind == "CONDITIONAL_OUTPUT":
            sources.append(self.conditions[layer.conditional.name])
        self.makers |= dict.fromkeys(_results(layer), (kind, layer))
        for source in sources:
            self.users[source] += _results(layer)

    def value(self, name: str, values: Tensors) -> torch.Tensor:
        pending = [name]
        while pending:
            if pending[-1] in values:
                pending.pop()
                continue
            kind, layer = self.makers[pending[-1]]
            if kind == "LOOP_OUTPUT":
                self._run_loop(self.loops[layer.loop.name], values)
            elif kind == "CONDITIONAL_OUTPUT":
                slot = 0 if self.value(self.conditions[layer.conditional.name], values) else 1
                _store(layer, self._operand(layer, slot, values), values)
            elif missing := [x for x in _sources(layer) if x is not None and x not in values]:
                pending += missing
            else:
                self._run_layer(kind, layer, values)
        return values[name]

    def _operand(self, layer: Any, slot: int, values: Tensors) -> torch.Tensor:
        return self.value(layer.get_input(slot).name, values)

    def _is_dequantized(self, name: Any) -> bool:
        """Whether a tensor is dequantized. A product of two such runs quantized, not in TF32."""
        kind, layer = self.makers.get(name, (None, None))
        return kind == "DEQUANTIZE" or (
            kind == "SHUFFLE" and self._is_dequantized(_sources(layer)[0])
        )

    def _run_layer(self, kind: str, layer: Any, values: Tensors) -> None:
        operands: list[Any] = [None if name is None else values[name] for name in _sources(layer)]
        operands += self.emitter.weights.get(layer.name, ())
        rounds = kind in _PRODUCTS and "tf32_forced" in TARGETS[self.emitter.target].faults
        if rounds and not all(map(self._is_dequantized, _sources(layer)[:2])):
            operands[:2] = [to_tf32(x) if x.dtype == torch.float32 else x for x in operands[:2]]
        _store(layer, LAYERS[kind](layer, *operands), values)

    def _inside(self, parts: dict[str, list[Any]]) -> set[str]:
        """Gives the names of a loop's tensors that change from one step to the next."""
        ends = {name for layer in parts["LOOP_OUTPUT"] for name in _results(layer)}
        pending = [name for x in (*parts["ITERATOR"], *parts["RECURRENCE"]) for name in _results(x)]
        found: set[str] = set()
        while pending:
            if (name := pending.pop()) not in found and name not in ends:
                found.add(name)
                pending += self.users[name]
        return found

    def _run_loop(self, parts: dict[str, list[Any]], values: Tensors) -> None:
        (limit,), inside = parts["TRIP_LIMIT"], self._inside(parts)
        states = [self._operand(layer, 0, values) for layer in parts["RECURRENCE"]]
        stacks: dict[Any, list[torch.Tensor]] = {
            layer: [] for layer in parts["LOOP_OUTPUT"] if layer.kind != trt.LoopOutput.LAST_VALUE
        }
        for number in itertools.count():
            step = ChainMap({}, values)
            for layer, state in zip(parts["RECURRENCE"], states):
                _store(layer, state, step)
            going = self._operand(limit, 0, step)
            if not (going if limit.kind == trt.TripLimit.WHILE else number < going):
                break
            for layer in parts["ITERATOR"]:
                _store(layer, self._operand(layer, 0, values)[number], step)
            for layer, stack in stacks.items():
                stack.append(self._operand(layer, 0, step))
            states = [self._operand(layer, 1, step) for layer in parts["RECURRENCE"]]
            # What no step changes is computed only once.
            values.update((name, x) for name, x in step.maps[0].items() if name not in inside)
        for layer in parts["LOOP_OUTPUT"]:
            made = torch.stack(stacks[layer]) if layer in stacks else self._operand(layer, 0, step)
            _store(layer, made, values)


def run_network(emitter: Any, inputs: Tensors) -> dict[str, torch.Tensor]:
    """Evaluates an emitted network, and gives its outputs by name."""
    network, values = _Network(emitter), dict(inputs)
    names = (emitter.network.get_output(slot).name for slot in range(emitter.network.num_outputs))
    return {name: network.value(name, values) for name in names}
