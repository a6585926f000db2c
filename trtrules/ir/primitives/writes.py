"""Writing to a tensor through a Python subscript."""

from __future__ import annotations

import math
import operator
from collections.abc import Sequence
from typing import Any

import torch

from ..checks import any_true, either
from ..comparisons import compared
from ..router import Router, primitive
from ..sizes import Extent, broadcast, interval, is_counted, is_fixed, same
from ..values import Value
from .subscripts import Selection, Span, merged, selection


def _at_rank(g: Router, value: Value, rank: int) -> Value:
    """Adds or drops leading axes of length 1, as an assignment does."""
    shape = [1] * rank + value.shape
    return g.reshape(value, shape[len(shape) - rank :])


def _put(g: Router, x: Value, index: Value, updates: Value, axis: int) -> Value:
    """The reverse of `take`: the index's axes stand in `updates` where `axis` stands in x."""
    shape = x.shape[:axis] + index.shape + x.shape[axis + 1 :]
    updates = merged(g, g.expand(_at_rank(g, updates, len(shape)), shape), axis, index.ndim)
    index = g.reshape(index, [math.prod(index.shape)] + [1] * (x.ndim - axis - 1))
    return g.put_along(x, g.expand(index, updates.shape), updates, axis)


def _spliced(g: Router, x: Value, spans: Sequence[Span], region: Value, axis: int = 0) -> Value:
    """Writes the region into x at these slices, one axis at a time."""
    if axis == x.ndim:
        return region
    (start, count, step), length = spans[axis], x.shape[axis]

    def part(*bounds: Any) -> Value:
        return g.getitem(x, (*[slice(None)] * axis, slice(*bounds)))

    inner = _spliced(g, part(start, start + count * step, step), spans, region, axis + 1)
    if same(count, length):
        return inner
    if same(step, 1) or same(count, 1):
        parts = [part(start), inner, part(start + count, None)]
        if all(is_fixed(n := p.shape[axis]) or interval(n)[0] > 0 for p in parts):
            return g.concat(parts, axis)
    return _put(g, x, g.add(g.mul(g.iota(count), step), start), inner, axis)


def _indexed(g: Router, region: Value, chosen: Selection, value: Value) -> Value:
    order, first = chosen.order()
    region = g.permute(region, order)
    rows = merged(g, region, first, len(chosen.indices))
    rows = _put(g, rows, chosen.flat_index(g), value, first)
    return g.permute(g.reshape(rows, region.shape), [order.index(a) for a in range(len(order))])


def _masked(g: Router, region: Value, chosen: Selection, value: Value) -> Value:
    ((first, mask),) = chosen.masks
    rows, mask = merged(g, region, first, mask.ndim), merged(g, mask, 0, mask.ndim)
    value = _at_rank(g, value, rows.ndim)
    if same(value.shape[first], 0):
        return region
    if not same(value.shape[first], 1):  # the n-th true element gets the n-th value
        rank = g.sub(g.running_sum(g.cast(mask, torch.int32), 0), 1)
        value = g.take(value, g.larger(g.smaller(rank, value.shape[first] - 1), 0), first)
    mask = g.reshape(mask, mask.shape + [1] * (rows.ndim - first - 1))
    return g.reshape(g.select(mask, value, rows), region.shape)


@primitive
def setitem(g: Router, x: Value, index: Any, value: Value) -> Value:
    chosen = selection(g, x, index)
    if any(same(n, 0) for n in chosen.shape):
        return x
    if chosen.indices or len(chosen.masks) > 1:
        chosen.unmask(g)
    if chosen.masks or chosen.indices:
        region = (_masked if chosen.masks else _indexed)(g, chosen.region(g, x), chosen, value)
    else:
        region = g.expand(_at_rank(g, value, len(chosen.shape)), chosen.shape)
    return _spliced(g, x, chosen.spans, g.reshape(region, [span[1] for span in chosen.spans]))


def _selected_shape(g: Router, chosen: Selection) -> list[Extent]:
    chosen.unmask(g)
    if not chosen.indices:
        return chosen.shape
    order, first = chosen.order()
    shape = [chosen.shape[axis] for axis in order]
    indexed = broadcast(*(index.shape for index in chosen.indices.values()))
    return [*shape[:first], *indexed, *shape[first + len(chosen.indices) :]]


@primitive
def misfits(g: Router, x: Value, index: Any, value: Value) -> Value:
    if same(math.prod(value.shape), 1):
        return any_true(g, False)
    chosen = selection(g, x, index)
    if len(chosen.masks) == 1 and not chosen.indices:  # torch2trt has no data-dependent sizes
        ((first, mask),) = chosen.masks
        given = _at_rank(g, value, len(chosen.shape) - mask.ndim + 1).shape[first]
        count = g.reduce_sum(g.cast(mask, torch.int32))
        is_broadcast = any_true(g, compared(operator.eq, given, 1))
        return g.logical_not(g.logical_or(is_broadcast, g.equal(count, given)))
    pairs = zip(value.shape[::-1], _selected_shape(g, chosen)[::-1])
    differing = (
        compared(operator.ne, given, wanted) & compared(operator.ne, given, 1)
        for given, wanted in pairs
        if is_counted([given, wanted])
    )
    return either(g, (any_true(g, each) for each in differing))
