"""Casts, which also keep uint8, int8 and int16 in range while they travel as int32."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import torch

from ...backend import IS_RTX
from ..emit import TRT_DTYPES, Emitter
from ..values import SMALL_INTEGERS, Value, dtype_bounds, stored
from .table import primitive

if TYPE_CHECKING:
    from ..builder import Builder

HALVES = (torch.float16, torch.bfloat16)
# Layers that give, in a half dtype, just what they give in float32 once that is rounded.
# Each maps a layer's `add` and its settings to the primitive.
ROUNDS_ONCE: dict[tuple[Any, tuple[Any, ...]], str] = {}
# The `add` of each layer that multiplies matrices, and of each that may be fused in after it.
PRODUCTS: set[Any] = set()
FUSABLE: set[Any] = set()
_MOST_FUSED = 16
_BELOW_ALL_INTEGERS = -1e30


def add_cast(emitter: Emitter, operands: list[Any], dtype: torch.dtype) -> Any:
    return emitter.network.add_cast(operands[0], TRT_DTYPES[dtype])


def _add_nothing(emitter: Emitter, operands: list[Any]) -> Any:
    return operands[0]


def _fits(value: Value, dtype: torch.dtype) -> bool:
    """Whether a cast keeps every element."""
    if value.dtype.is_floating_point:
        return value.dtype in HALVES and dtype == torch.float32
    most = round(2 / torch.finfo(dtype).eps) if dtype.is_floating_point else 0
    low, high = (-most, most) if most else dtype_bounds(dtype)
    return low <= value.bounds[0] and value.bounds[1] <= high


def _add_widening(emitter: Emitter, operands: list[Any], dtype: torch.dtype) -> Any:
    return add_cast(emitter, operands, dtype)


def narrowed(value: Value) -> Value:
    """The value before the casts that kept every element."""
    while value.add in (_add_widening, _add_nothing):
        value = value.inputs[0]
    return value


def _wrapped(g: Builder, x: Value, dtype: torch.dtype) -> Value:
    """An int32 tensor, brought into the range of a small integer as C does it."""
    low, high = dtype_bounds(dtype)
    span = high - low + 1
    if x.bounds[0] < 0 or x.bounds[1] >= span:
        x = g.sub(x, g.mul(g.floor_div(x, span), span))
    if low:
        x = g.select(g.greater(x, high), g.sub(x, span), x)
    return g.node(_add_wrapped, [x], (), dtype, x.shape)


def _add_wrapped(emitter: Emitter, operands: list[Any]) -> Any:
    return operands[0]


def _in_half(g: Builder, x: Value, dtype: torch.dtype) -> Value | None:
    """One float32 layer on halves, rounded to that half again, is the layer in the half."""
    name = ROUNDS_ONCE.get((x.add, x.settings))

    def is_half(operand: Value) -> bool:
        if operand.data is None:
            return narrowed(operand).dtype in (dtype, torch.bool)
        return torch.equal(operand.data.to(dtype).float(), operand.data)

    if name is None or not g.is_native(name, dtype) or not all(map(is_half, x.inputs)):
        return None
    operands = [cast(g, operand, dtype) for operand in x.inputs]
    if name != "mul":
        operands = [_rounded_apart(g, operand) for operand in operands]
    return getattr(g, name)(*operands)


def _rounded_apart(g: Builder, x: Value) -> Value:
    """A product of halves would be fused with the addition after it, and not be rounded."""
    if x.data is not None or ROUNDS_ONCE.get((x.add, x.settings)) != "mul":
        return x
    wide = g.mul(*(cast(g, operand, torch.float32) for operand in x.inputs))
    wide = fenced(g, wide) if x.dtype == torch.bfloat16 else wide
    return g.node(add_cast, [wide], (x.dtype,), x.dtype, x.shape)


def _follows_product(value: Value) -> bool:
    reached = {value}
    for _ in range(_MOST_FUSED):
        if any(x.add in PRODUCTS for x in reached):
            return True
        fused = (x for x in reached if x.add in FUSABLE or x.add in (add_cast, _add_widening))
        reached = {operand for x in fused for operand in x.inputs}
    return False


def fenced(g: Builder, x: Value) -> Value:
    """x, behind a layer that TensorRT-RTX does not fuse into a product's kernel.

    In 1.4, such a kernel that ends in a cast to bfloat16 may write float32, past its buffer's end.
    """
    if not (IS_RTX and _follows_product(x)):
        return x
    x = x if x.dtype.is_floating_point else cast(g, x, torch.float32)
    return g.select(g.isnan(x), math.nan, x)


@primitive
def cast(g: Builder, x: Value, dtype: torch.dtype) -> Value:
    if x.dtype == dtype:
        return x
    if x.data is not None:
        return g.tensor(x.data.to(dtype))
    # Out of range, a float converts to an integer in another way than an integer does.
    origin = narrowed(x)
    if origin is not x and (origin.dtype.is_floating_point or _fits(origin, dtype)):
        return cast(g, origin, dtype)
    if dtype.is_complex or dtype.itemsize == 1 and dtype.is_floating_point:
        return g.node(add_cast, [x], (dtype,), dtype, x.shape)  # which refuses it by name
    fits = _fits(x, dtype)
    bounds = x.bounds if fits and not x.dtype.is_floating_point else None
    if fits and stored(x.dtype) == stored(dtype):
        return g.node(_add_nothing, [x], (), dtype, x.shape, bounds=bounds)
    if dtype == torch.bool and IS_RTX and narrowed(x).dtype == torch.uint8:
        # 1.4 merges the casts around this one, and takes the byte for a bool as it is.
        return g.greater(narrowed(x), 0)
    if dtype in SMALL_INTEGERS and not fits:
        return _wrapped(g, cast(g, x, torch.int32), dtype)
    if dtype in HALVES and x.dtype == torch.float32 and (native := _in_half(g, x, dtype)):
        return native
    if dtype in HALVES and not (fits or x.dtype.is_floating_point):
        # PyTorch rounds twice here. TensorRT-RTX would merge adjacent casts, and not round at all.
        x = g.larger(cast(g, x, torch.float32), _BELOW_ALL_INTEGERS)
    elif dtype == torch.bfloat16:
        x = fenced(g, x)
    add = _add_widening if fits else add_cast
    return g.node(add, [x], (stored(dtype),), dtype, x.shape, bounds=bounds)
