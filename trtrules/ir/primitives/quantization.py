"""Quantize and dequantize, by which TensorRT knows where it may compute in int8."""

from __future__ import annotations

import torch

from ..router import DETOURS, Router, primitive
from ..sizes import is_counted
from ..values import Value
from ..walks import before


def _suits_layer(x: Value, scale: Value) -> bool:
    has_scale = scale.data is not None and bool((scale.data > 0).all())
    return x.ndim > 0 and has_scale and not is_counted(x.shape)


@primitive
def quantize(g: Router, x: Value, scale: Value, axis: int) -> Value:
    # TensorRT quantizes an activation by one scale only.
    if x.data is not None or scale.shape not in ([], [1]) or not _suits_layer(x, scale):
        return DETOURS["quantize"](g, x, scale, axis)
    arguments = {"x": x, "scale": scale, "axis": axis % x.ndim}
    narrow = g.node("quantize", arguments, torch.int8, x.shape)
    # Every other layer expects an int8 value to be held as int32.
    return g.node("held_as", {"x": narrow, "dtype": torch.int32}, torch.int8, x.shape)


@primitive
def dequantize(g: Router, x: Value, scale: Value, axis: int) -> Value:
    is_quantized = x.primitive == "held_as" and x.inputs[0].primitive == "quantize"
    if not _suits_layer(x, scale) or not (is_quantized or x.data is not None):
        return DETOURS["dequantize"](g, x, scale, axis)
    narrow = x.inputs[0] if is_quantized else g.node("int8_weight", {"x": x}, x.dtype, x.shape)
    arguments = {"x": narrow, "scale": scale, "axis": axis % x.ndim}
    return g.node("dequantize", arguments, scale.dtype, x.shape)


@primitive
def fake_quantize(g: Router, x: Value, scale: Value, axis: int, levels: str) -> Value:
    arguments = {"x": x, "scale": scale, "axis": axis if scale.ndim else 0, "levels": levels}
    return g.node("fake_quantize", arguments, x.dtype, x.shape)


def is_quantized(x: Value) -> bool:
    return before(x, "permute", "reshape").primitive in ("fake_quantize", "dequantize")
