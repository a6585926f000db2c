"""What is quantized and by which scales, and that same quantization in PyTorch."""

from __future__ import annotations

import copy
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import torch
from torch.fx import Node

from ...eager.model import Eager
from ...errors import Refusal
from ...ir.levels import LEVELS, fake_quantize
from ...trace.capture import Captured
from ...trace.replay import nested_results, run_node
from .placement import Place


def scale_for(peak: torch.Tensor, levels: str) -> torch.Tensor:
    """The scale that maps `peak` to the largest level. All zeros get the scale 1."""
    scale = peak.float() / LEVELS[levels][2]
    return scale.where(scale >= torch.finfo(torch.float32).tiny, 1.0)


@dataclass
class Scheme:
    levels: str
    places: dict[Node, Place]
    scales: dict[str, float]  # of each quantized layer's activation
    in_floats: dict[str, str] = field(default_factory=dict)  # why each other layer is not

    def place_of(self, node: Node) -> Place | None:
        place = self.places.get(node)
        is_scaled = place and {place.name, place.needs or place.name} <= self.scales.keys()
        return place if is_scaled else None

    def operands(
        self, place: Place, args: list[Any], pair: Callable[..., Any], data_of: Callable[..., Any]
    ) -> list[Any]:
        """Quantizes and dequantizes an op's operands by `pair`. `data_of` reads a weight."""
        args = list(args)
        scale = torch.tensor(self.scales[place.name], dtype=torch.float32, device="cpu")
        args[place.activation] = pair(args[place.activation], scale, 0, self.levels)
        if place.weight is not None:
            if (data := data_of(args[place.weight])) is None:
                raise Refusal(f"the engine computes its weight; put '{place.name}' in unquantized")
            scale = scale_for(data.movedim(place.axis, 0).flatten(1).abs().amax(1), self.levels)
            args[place.weight] = pair(args[place.weight], scale, place.axis, self.levels)
        return args

    def run_node(self, node: Node, args: Any, kwargs: Any) -> Any:
        if not (place := self.place_of(node)):
            return run_node(node, args, kwargs)
        wide = [x.float() if torch.is_tensor(x) else x for x in args]
        made = run_node(node, self.operands(place, wide, fake_quantize, torch.detach), kwargs)
        return made.to(node.meta["val"].dtype)

    def simulated(self, eager: Eager, captured: Captured) -> Eager:
        """The model as PyTorch computes it with this quantization."""
        twin: Any = copy.copy(eager)
        twin.call = partial(nested_results, captured, apply=self.run_node)
        return twin
