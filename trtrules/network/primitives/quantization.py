"""The quantize and dequantize layers, by which TensorRT knows where it may compute in int8."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import torch

from ...backend import trt
from ..emit import Emitter
from ..values import Value
from .casts import add_cast
from .table import primitive

if TYPE_CHECKING:
    from ..builder import Builder


def _add_quantize(emitter: Emitter, operands: list[Any], axis: int) -> Any:
    layer = emitter.network.add_quantize(*operands, trt.int8)
    layer.axis = axis
    return layer


def _add_dequantize(emitter: Emitter, operands: list[Any], axis: int) -> Any:
    layer = emitter.network.add_dequantize(*operands, trt.float32)
    layer.axis = axis
    return layer


def _add_int8_constant(emitter: Emitter, operands: list[Any], value: Any) -> Any:
    return emitter.network.add_constant(tuple(value.shape), emitter.hold(value.data))


def is_narrow(value: Value) -> bool:
    """Whether the network holds it as real int8, and not as int32."""
    return value.add is _add_quantize


def _suits_layer(x: Value, scale: Value) -> bool:
    return x.ndim > 0 and scale.data is not None and bool((scale.data > 0).all())


def _rewrites() -> Any:
    from ...generated import rewrites  # which imports the builder

    return rewrites


@primitive
def quantize(g: Builder, x: Value, scale: Value, axis: int) -> Value:
    if x.data is not None or not _suits_layer(x, scale):
        return _rewrites().quantize(g, x, scale, axis)
    # Every other layer expects an int8 value to be held as int32.
    narrow = g.node(_add_quantize, [x, scale], (axis % x.ndim,), torch.int8, x.shape)
    return g.node(add_cast, [narrow], (torch.int32,), torch.int8, x.shape)


@primitive
def dequantize(g: Builder, x: Value, scale: Value, axis: int) -> Value:
    is_quantized = x.add is add_cast and is_narrow(x.inputs[0])
    if not _suits_layer(x, scale) or not (is_quantized or x.data is not None):
        return _rewrites().dequantize(g, x, scale, axis)
    narrow = x.inputs[0] if is_quantized else g.node(_add_int8_constant, [], (x,), x.dtype, x.shape)
    return g.node(_add_dequantize, [narrow, scale], (axis % x.ndim,), scale.dtype, x.shape)
