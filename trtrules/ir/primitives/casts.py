"""Casts, which also keep uint8, int8 and int16 in range while they travel as int32."""

from __future__ import annotations

import torch

from ...generated.tables import PARTS
from ..router import DETOURS, Router, primitive
from ..values import HALVES, SMALL_INTEGERS, Value, check_tensor, dtype_bounds
from ..widening import fits


def _wrapped(g: Router, x: Value, dtype: torch.dtype) -> Value:
    """An int32 tensor, brought into the range of a small integer as C does it."""
    low, high = dtype_bounds(dtype)
    span = high - low + 1
    if x.bounds[0] < 0 or x.bounds[1] >= span:
        x = g.sub(x, g.mul(g.floor_div(x, span), span))
    if low:
        x = g.select(g.greater(x, high), g.sub(x, span), x)
    return g.node("wrapped", {"x": x}, dtype, x.shape)


@primitive
def cast(g: Router, x: Value, dtype: torch.dtype) -> Value:
    if x.dtype == dtype:
        return x
    if x.data is not None:
        return g.derived(x.data.to(dtype), x)
    if dtype.is_complex:
        check_tensor(dtype, x.ndim)
        return g.paired(cast(g, x, PARTS[dtype]), 0)
    if x.dtype.is_complex:
        real, imaginary = (cast(g, part, dtype) for part in (g.real_part(x), g.imaginary_part(x)))
        return g.logical_or(real, imaginary) if dtype == torch.bool else real
    if dtype in SMALL_INTEGERS and not fits(x, dtype):
        x = cast(g, x, torch.int32)
        if not fits(x, dtype):
            return _wrapped(g, x, dtype)
    if dtype in HALVES and not (x.dtype.is_floating_point or fits(x, dtype)):
        x = cast(g, x, torch.float32)  # PyTorch rounds twice here
    is_integer = not (x.dtype.is_floating_point or dtype.is_floating_point)
    bounds = x.bounds if is_integer else None
    return g.node("cast", {"x": x, "dtype": dtype}, dtype, x.shape, bounds)


@primitive
def handed_over(g: Router, x: Value, name: str) -> Value:
    return g.node_even_if_empty("handed_over", {"x": x, "name": name}, x.dtype, x.shape)


@primitive
def as_bytes(g: Router, x: Value, name: str) -> Value:
    return g.node_even_if_empty("as_bytes", {"x": x, "name": name}, x.dtype, x.shape)


@primitive
def handed_over_as_it_is(g: Router, x: Value, name: str) -> Value:
    return g.node("handed_over_as_it_is", {"x": x, "name": name}, x.dtype, x.shape)


@primitive
def unfolded(g: Router, weight: Value) -> Value:
    return g.node("unfolded", {"weight": weight}, weight.dtype, weight.shape)


@primitive
def with_general_kernels(g: Router, x: Value) -> Value:
    return g.node("with_general_kernels", {"x": x}, x.dtype, x.shape)


@primitive
def barrier(g: Router, x: Value, kind: str, anchor: Value | None = None) -> Value:
    """Its entry in rules/primitives/ says what each kind becomes."""
    return DETOURS["barrier"](g, x, kind, anchor)
