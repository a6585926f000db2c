"""Puts a scheme's pairs of quantize and dequantize around the ops that it names."""

from __future__ import annotations

from functools import partial
from typing import Any

import torch
from torch.fx import Node

from ..ir.builder import Builder
from ..ir.values import Site, Value
from ..plan.quantization.scheme import Scheme
from ..trace.origins import line_of
from .interpreter import Interpreter


class Quantizing(Interpreter):
    """Runs quantized ops in float32, since TensorRT-RTX 1.4 gives infinities with half scales."""

    def __init__(self, g: Builder, scheme: Scheme) -> None:
        super().__init__(g)
        self._scheme = scheme

    def _pair(self, x: Value, scale: torch.Tensor, axis: int, levels: str) -> Value:
        return self.g.fake_quantize(x, self.g.tensor(scale), axis, levels)

    def _converted(self, node: Node, args: Any, kwargs: Any) -> Any:
        if not (place := self._scheme.place_of(node)):
            return super()._converted(node, args, kwargs)
        g, dtype = self.g, node.meta["val"].dtype
        g.site = site = Site("quantize", place.name, partial(line_of, node), g.origin)
        wide = [g.cast(x, torch.float32) if isinstance(x, Value) else x for x in args]
        operands = self._scheme.operands(place, wide, self._pair, lambda weight: weight.data)
        made = super()._converted(node, operands, kwargs)
        g.site = site
        if g.settings.fp16_mode and dtype == torch.float32:  # so that later ops follow in float16
            made = g.cast(made, torch.float16)
        made, g.site = g.cast(made, dtype), None
        return made
