"""Primitives that move elements without looking at them."""

from __future__ import annotations

import math
import operator
from collections.abc import Sequence

from ..router import Router, primitive
from ..sizes import Extent, decide, is_fixed, same, smaller
from ..values import Value, joint_bounds


def _inferred(old: Sequence[Extent], others: Sequence[Extent]) -> Extent:
    """The size that -1 stands for. Equal sizes cancel first, which keeps it simple."""
    left, divisors = list(old), []
    for size in others:
        match = next((i for i, n in enumerate(left) if same(n, size) and not same(n, 0)), None)
        if match is None:
            divisors.append(size)
        else:
            del left[match]
    return math.prod(left) // math.prod(divisors)


@primitive
def reshape(g: Router, x: Value, shape: Sequence[Extent]) -> Value:
    known = [n for n in shape if not (isinstance(n, int) and n == -1)]
    shape = [_inferred(x.shape, known) if isinstance(n, int) and n == -1 else n for n in shape]
    if same(x.shape, shape):
        return x
    return g.node("reshape", {"x": x, "shape": shape}, x.dtype, shape, joint_bounds(x))


@primitive
def permute(g: Router, x: Value, order: Sequence[int]) -> Value:
    order = [axis % x.ndim for axis in order] if x.ndim else []
    if order == list(range(x.ndim)):
        return x
    shape = [x.shape[axis] for axis in order]
    return g.node("permute", {"x": x, "order": order}, x.dtype, shape, joint_bounds(x))


@primitive
def strided(
    g: Router, x: Value, start: Sequence[Extent], size: Sequence[Extent], step: Sequence[Extent]
) -> Value:
    if same(size, x.shape) and same(start, [0] * x.ndim) and same(step, [1] * x.ndim):
        return x
    arguments = {"x": x, "start": list(start), "size": list(size), "step": list(step)}
    return g.node("strided", arguments, x.dtype, size, joint_bounds(x))


@primitive
def expand(g: Router, x: Value, shape: Sequence[Extent]) -> Value:
    x = g.reshape(x, [1] * (len(shape) - x.ndim) + x.shape)
    shape = [old if isinstance(n, int) and n == -1 else n for old, n in zip(x.shape, shape)]
    steps = [
        1 if same(old, new) or decide(operator.ne, old, 1) else smaller(abs(old - 1), 1)
        for old, new in zip(x.shape, shape)
    ]
    return strided(g, x, [0] * x.ndim, shape, steps)


@primitive
def pad(
    g: Router, x: Value, before: Sequence[Extent], after: Sequence[Extent], value: Value
) -> Value:
    size = [n + left + right for n, left, right in zip(x.shape, before, after)]
    if same([*before, *after], [0] * (2 * x.ndim)):
        return x
    if any(same(n, 0) for n in x.shape):
        return g.expand(value, size)
    arguments = {"x": x, "before": [*before], "after": [*after], "value": g.reshape(value, [])}
    return g.node("pad", arguments, x.dtype, size, joint_bounds(x, value))


@primitive
def concat(g: Router, xs: Sequence[Value], axis: int) -> Value:
    xs = [x for x in xs if not same(x.shape, [0])] or xs[:1]  # PyTorch skips these at any rank
    axis %= xs[0].ndim
    xs = [x for x in xs if not same(x.shape[axis], 0)] or xs[:1]
    if len(xs) == 1:
        return xs[0]
    shape = [next(filter(is_fixed, sizes), sizes[0]) for sizes in zip(*(x.shape for x in xs))]
    shape[axis] = sum(x.shape[axis] for x in xs)
    return g.node("concat", {"xs": list(xs), "axis": axis}, xs[0].dtype, shape, joint_bounds(*xs))
