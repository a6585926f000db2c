"""Splits float32 tensors into parts that TF32 holds exactly."""

from __future__ import annotations

import math
from collections.abc import Sequence

import torch

from ...tensor_types import bound_dtype
from ..router import Router
from ..sizes import Extent, interval
from ..values import Value
from ..widening import narrowed

DROPPED_BITS = 13
LONGEST_SUM = 64
_LONGEST_IN_SIX = 32
_COARSE_BITS = 5
_MOST_PARTIAL_SUMS = 1 << 28
_LARGEST_SPLIT = 1e34  # beyond it, the split itself would overflow
_STORED = ("source", "matmul", "convolve")
_MOST_SEARCHED = 128
# A tensor in TF32; the same with 0 for infinities and NaN; and its rest, if there is any.
Parts = tuple[Value, Value, Value | None]


def to_tf32(data: torch.Tensor) -> torch.Tensor:
    """It works in place on one copy, since a weight can be large."""
    bits = (data.view(torch.int32) + (1 << DROPPED_BITS - 1)).bitwise_and_(-(1 << DROPPED_BITS))
    is_safe = (data < _LARGEST_SPLIT).logical_and_(data > -_LARGEST_SPLIT)
    return torch.where(is_safe, bits.view(torch.float32), data, out=bits.view(torch.float32))


def _high_part(g: Router, x: Value) -> Value:
    """Veltkamp's split, written so that a fused multiply-add leaves it as it is."""
    lifted = g.add(g.mul(x, 1 << DROPPED_BITS), x)
    return g.sub(lifted, g.sub(lifted, x))


def _split(g: Router, x: Value) -> Parts:
    if x.data is not None:
        high = to_tf32(x.data)
        low = (x.data - high).nan_to_num_(0)
        finite = high if high.isfinite().all() else high.nan_to_num(0, 0, 0)
        has_rest = x.is_refitted or low.any()
        return g.derived(high, x), g.derived(finite, x), g.derived(low, x) if has_rest else None
    is_safe = g.less(g.abs(x), _LARGEST_SPLIT)
    if narrowed(x).dtype in (torch.bool, torch.float16, torch.bfloat16):
        return x, g.select(is_safe, x, 0), None
    rounded = _high_part(g, x)
    parts = (rounded, x), (rounded, 0), (g.sub(x, rounded), 0)
    whole, finite_part, rest = (g.select(is_safe, *pair) for pair in parts)
    return whole, finite_part, rest


def _nearest_stored(x: Value) -> Value | None:
    """The nearest tensor before x that is in memory anyway, and has an element to be cut out."""
    reached = [x]
    for value in reached:
        is_stored = value.primitive in _STORED and not value.regions
        is_bytes = bound_dtype(value.dtype) == torch.uint8  # which no slice layer takes
        if is_stored and not is_bytes and interval(math.prod(value.shape))[0]:
            return value
        new = [each for each in value.inputs if each not in reached]
        reached += new[: _MOST_SEARCHED - len(reached)]
    return None


def _split_late(g: Router, weight: Value, x: Value) -> Parts:
    """The parts as the engine computes them at each call, just before their product with x."""
    is_safe = g.facts.peak(weight) < _LARGEST_SPLIT
    if not is_safe or not (stored := _nearest_stored(x)):
        return _split(g, weight)
    ones = [1] * stored.ndim
    first = g.cast(g.reshape(g.strided(stored, [0] * stored.ndim, ones, ones), [1, 1, 1]), x.dtype)
    # Behind a choice that never goes the other way, TensorRT cannot make constants of the parts.
    weight = g.select(g.logical_and(g.isnan(first), g.less(first, 0)), 0, weight)
    high = _high_part(g, weight)
    return high, high, g.sub(weight, high)


def count_of_runs(count: int, longest: int, results: Sequence[Extent]) -> int:
    """Into how many runs a sum of `count` items is cut, as far as memory allows.

    Tensor cores add with truncation, so their error grows with the length of a sum.
    """
    room = _MOST_PARTIAL_SUMS // max(interval(math.prod(results))[1], 1)
    return max(min(-(-count // longest), room), 1)


def partial_products(
    g: Router, a: Value, b: Value, depth: Extent, is_split_late: bool = False
) -> list[tuple[Value, Value]]:
    """The three or six pairs whose TF32 products add up to that of a and b, the largest last.

    Three leave each term about two bits short. Only a long sum's own rounding hides that.
    """
    a_high, a_finite, a_low = _split(g, a)
    b_high, b_finite, b_low = _split_late(g, b, a) if is_split_late else _split(g, b)
    pairs: list[tuple[Value | None, Value | None]] = []
    if interval(depth)[1] <= _LONGEST_IN_SIX:
        (_, a_low, a_last), (_, b_low, b_last) = (
            _split(g, low) if low else (None, None, None) for low in (a_low, b_low)
        )
        pairs = [(a_finite, b_last), (a_last, b_finite), (a_low, b_low)]
    pairs += [(a_finite, b_low), (a_low, b_finite), (a_high, b_high)]
    return [(p, q) for p, q in pairs if p and q]


def coarse_and_fine(g: Router, x: Value, weight: Value) -> list[tuple[Value, Value]]:
    """Splits one product into two, by a coarse weight of a few bits and by the small rest.

    Tensor cores truncate their sums, which shrinks every result, and through a stack of batch
    norms that adds up. Sums of coarse products need so few bits that they are seldom truncated.
    Each filter has its own step. The rest is never 0, so it is the one that carries infinities.
    """
    if weight.data is None or not weight.data.numel() or not weight.data.isfinite().all():
        return [(x, weight)]
    sizes = weight.data.double().abs()
    largest = sizes.amax(tuple(range(1, weight.ndim)), keepdim=True)
    step = torch.exp2(largest.frexp().exponent.double() - _COARSE_BITS)
    coarse = (weight.data.sign() * ((sizes / step).ceil() - 1) * step).float()
    finite = g.select(g.less(g.abs(x), math.inf), x, 0)
    return [(x, g.derived(weight.data - coarse, weight)), (finite, g.derived(coarse, weight))]
