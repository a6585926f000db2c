"""Gathers and scatters. Indices must lie within the axis, and not be negative."""

from __future__ import annotations

from ..router import Router, primitive
from ..sizes import interval, same
from ..values import Value, joint_bounds


@primitive
def take(g: Router, x: Value, index: Value, axis: int) -> Value:
    axis %= x.ndim
    shape = x.shape[:axis] + index.shape + x.shape[axis + 1 :]
    return g.node("take", {"x": x, "index": index, "axis": axis}, x.dtype, shape, joint_bounds(x))


@primitive
def take_along(g: Router, x: Value, index: Value, axis: int) -> Value:
    if any(same(n, 0) for n in index.shape):
        return g.expand(g.constant(0, x.dtype), index.shape)
    axis %= x.ndim
    size = [*index.shape[:axis], x.shape[axis], *index.shape[axis + 1 :]]
    x = g.strided(x, [0] * x.ndim, size, [1] * x.ndim)
    arguments = {"x": x, "index": index, "axis": axis}
    return g.node("take_along", arguments, x.dtype, index.shape, joint_bounds(x))


@primitive
def put_along(g: Router, x: Value, index: Value, updates: Value, axis: int) -> Value:
    if any(same(n, 0) for n in index.shape):
        return x
    axis %= x.ndim
    # The engine runs on after a failed check, and must not write outside the tensor.
    if index.bounds[0] < 0 or index.bounds[1] >= interval(x.shape[axis])[0]:
        index = g.larger(g.smaller(index, x.shape[axis] - 1), 0)
    arguments = {"x": x, "index": index, "updates": g.expand(updates, index.shape), "axis": axis}
    return g.node("put_along", arguments, x.dtype, x.shape, joint_bounds(x, updates))


@primitive
def overwritten_rows(g: Router, cache: Value, rows: Value, start: Value) -> Value:
    arguments = {"cache": cache, "rows": rows, "start": start}
    return g.node("overwritten_rows", arguments, cache.dtype, cache.shape)
