"""Splits float32 weights into parts that TF32 holds, for rules/helpers/exact_products.yaml."""

from __future__ import annotations

import torch

from ..router import Router, primitive
from ..values import Value

_DROPPED_BITS = 13


def to_tf32(data: torch.Tensor, largest: float = 1e34) -> torch.Tensor:
    """Rounds the elements below `largest` to TF32. It makes one copy, as a weight can be large."""
    bits = (data.view(torch.int32) + (1 << _DROPPED_BITS - 1)).bitwise_and_(-(1 << _DROPPED_BITS))
    is_safe = (data < largest).logical_and_(data > -largest)
    return torch.where(is_safe, bits.view(torch.float32), data, out=bits.view(torch.float32))


@primitive
def weight_parts(g: Router, weight: Value, largest: float) -> tuple[Value, Value, Value | None]:
    assert weight.data is not None, "it takes a weight"
    high = to_tf32(weight.data, largest)
    low = (weight.data - high).nan_to_num_(0)
    finite = high if high.isfinite().all() else high.nan_to_num(0, 0, 0)
    parts = g.derived(high, weight), g.derived(finite, weight)
    return *parts, g.derived(low, weight) if weight.is_refitted or low.any() else None


@primitive
def fine_and_coarse(g: Router, weight: Value, bits: int) -> tuple[Value, Value]:
    assert weight.data is not None, "it takes a weight"
    sizes = weight.data.double().abs()
    largest = sizes.amax(tuple(range(1, weight.ndim)), keepdim=True)
    step = torch.exp2(largest.frexp().exponent.double() - bits)
    coarse = (weight.data.sign() * ((sizes / step).ceil() - 1) * step).float()
    return g.derived(weight.data - coarse, weight), g.derived(coarse, weight)
