"""Makes inputs of the weights that an engine reads where the model keeps them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import torch

from ..errors import DeclaredRefusal
from ..runtime import live
from ..torch_private.tensors import storage_id
from .router import Router
from .values import Value


def _view(weight: torch.Tensor) -> tuple[Any, ...]:
    return storage_id(weight), weight.storage_offset(), weight.shape, weight.stride(), weight.dtype


def refusal(name: str) -> DeclaredRefusal:
    return DeclaredRefusal(
        f"the trace has read the values of '{name}' in Python, so an engine would not see new "
        "ones; pass freezing=True"
    )


class LiveWeights:
    def __init__(self, g: Router, weights: Mapping[str, torch.Tensor]) -> None:
        self._g = g
        self._names = {_view(x): name for name, x in reversed([*weights.items()])}
        self._owners = {view[0]: name for view, name in self._names.items()}
        self._values: dict[str, Value] = {}
        self.sources: dict[Value, torch.Tensor] = {}

    def value_of(self, weight: torch.Tensor) -> Value | None:
        if not self._names or weight.layout != torch.strided:
            return None
        if (name := self._names.get(_view(weight))) is None:
            if storage_id(weight) in self._owners and weight.numel():
                raise refusal(self._owners[storage_id(weight)])
            return None
        if name not in self._values:
            bound, order = live.as_bound(weight), live.axis_order(weight)
            source = self._g.source(live.PREFIX + name, bound.dtype, [*bound.shape])
            self.sources[source] = bound
            self._values[name] = self._g.permute(source, [*map(order.index, range(len(order)))])
        return self._values[name]
