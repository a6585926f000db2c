"""Walks a lowered graph, and has each value's emitter add its layer."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Callable, MutableMapping
from typing import Any, TypeVar

import torch

from ...backend import LOGGER, NO_CAUSE, trt
from ...errors import ConversionError
from ...ir.values import Value
from ...ir.walks import layer_ancestry
from .dtypes import weights

# Each takes the Emitter, its operands' ITensors and its settings, and gives a layer or an ITensor.
EMITTERS: dict[str, Callable[..., Any]] = {}
Function = TypeVar("Function", bound=Callable[..., Any])


def emits(*primitives: str) -> Callable[[Function], Function]:
    def register(function: Function) -> Function:
        EMITTERS.update(dict.fromkeys(primitives, function))
        return function

    return register


class Emitter:
    """Adds a value's layers when it is first asked for, so that dead values cost nothing."""

    def __init__(self, network: Any, target: str) -> None:
        self.network, self.target = network, target
        # Each layer's weights, by its name. TensorRT does not copy them, or return bfloat16 ones.
        self.weights: dict[str, list[torch.Tensor]] = {}
        # The state that the emitters of each open loop or branch share, by its number.
        self.regions: dict[int, dict[Any, Any]] = {}
        self.makers: dict[int, Value] = {}  # by the position of each layer
        self._tensors: MutableMapping[Value, Any] = {}
        self._held: list[torch.Tensor] = []

    def hold(self, data: torch.Tensor) -> Any:
        """Makes TensorRT weights for the layer being added, and keeps their memory alive."""
        self._held.append(data.detach().cpu().contiguous())
        return weights(self._held[-1])

    def adopt(self, value: Value, tensor: Any) -> None:
        self._tensors[value] = tensor

    def tensor(self, value: Value) -> Any:
        for needed in layer_ancestry([value], self._tensors):
            if needed.regions <= self.regions.keys():  # or else the node that closes them adds it
                add = self._add_region if "closes" in needed.arguments else self._add
                self._tensors[needed] = add(needed)
        return self._tensors[value]

    def _add_region(self, closer: Value) -> Any:
        """Adds a loop or branch. Its tensors are local, since another may hold equal values."""
        outer = self._tensors, self.regions
        self._tensors = ChainMap({}, self._tensors)
        self.regions = self.regions | {closer.arguments["closes"]: {}}
        try:
            return self._add(closer)
        finally:
            self._tensors, self.regions = outer

    def _add(self, value: Value) -> Any:
        assert value.layer
        operands = [self._tensors.get(x) or self.tensor(x) for x in value.layer.operands]
        settings, first = value.layer.settings, self.network.num_layers
        try:
            made, cause = EMITTERS[value.primitive](self, *operands, **settings), NO_CAUSE
        except (TypeError, ValueError, OverflowError):  # the bindings list their signatures
            plain = {name: each for name, each in settings.items() if not torch.is_tensor(each)}
            made, cause = None, f"it cannot take the settings {plain}"
        if made is None:
            cause = f"TensorRT refused a layer: {LOGGER.take_errors() or cause}"
            raise ConversionError(value.site.explain(cause) if value.site else cause)
        for at in range(first, self.network.num_layers):
            self.makers.setdefault(at, value)  # the values within a region have theirs already
        if not isinstance(made, trt.ILayer):
            return made
        made.name = f"{value.site.op if value.site else 'io'}#{first}"
        if self._held:
            self.weights[made.name], self._held = self._held, []
        return made.get_output(made.num_outputs - 1)  # TopK has its positions last
