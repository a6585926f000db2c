"""Python subscripts, basic and advanced, and reading a tensor through one."""

from __future__ import annotations

import math
import operator
from dataclasses import dataclass, field
from typing import Any

import torch

from ...errors import Refusal
from ..checks import any_true, either
from ..comparisons import compared
from ..router import Router, primitive
from ..sizes import Extent, Size, broadcast, decide, larger, smaller
from ..static import is_mask
from ..values import Value

Span = tuple[Extent, Extent, Extent]  # start, count and step


def _position(index: Extent, length: Extent) -> Extent:
    """Wraps a negative index, also when its sign is known only at run time."""
    negative = decide(operator.lt, index, 0)
    return index + length * (smaller(larger(-index, 0), 1) if negative is None else negative)


def _span(g: Router, part: slice, length: Extent) -> Span:
    start, stop, step = (
        g.facts.size_from(bound) if isinstance(bound, Value) else bound
        for bound in (part.start, part.stop, 1 if part.step is None else part.step)
    )
    low, high = (0, length) if step > 0 else (-1, length - 1)
    first, last = (
        default if bound is None else smaller(larger(_position(bound, length), low), high)
        for bound, default in zip((start, stop), (low, high) if step > 0 else (high, low))
    )
    distance, stride = (last - first, step) if step > 0 else (first - last, -step)
    return first, larger((distance + stride - 1) // stride, 0), step


def _spelt_out(g: Router, index: Any, rank: int) -> list[Any]:
    """Expands a subscript to cover every axis. A constant mask becomes its positions."""
    if isinstance(index, list) and len(index) < 32:  # PyTorch reads some short lists as tuples
        index = index if all(isinstance(item, int | Size) for item in index) else tuple(index)
    items: list[Any] = []
    for item in index if isinstance(index, tuple) else (index,):
        if isinstance(item, list | tuple):
            flags = bool(item) and all(isinstance(flag, bool) for flag in item)
            item = g.constant(item, torch.bool if flags else torch.int64)
        elif isinstance(item, bool):
            item = g.constant(item, torch.bool)
        known = is_mask(item) and item.data is not None and item.ndim
        items += map(g.tensor, item.data.nonzero(as_tuple=True)) if known else [item]
    used = sum(i.ndim if is_mask(i) else i is not None and i is not ... for i in items)
    at = next((i for i, item in enumerate(items) if item is ...), len(items))
    return items[:at] + [slice(None)] * (rank - used) + items[at + 1 :]


@dataclass
class Selection:
    """A subscript as a slice of every axis, then a reshape, and then tensors that index that."""

    spans: list[Span] = field(default_factory=list)
    shape: list[Extent] = field(default_factory=list)
    indices: dict[int, Value] = field(default_factory=dict)  # by axis of `shape`
    masks: list[tuple[int, Value]] = field(default_factory=list)  # each with its first axis
    # Each integer, and its axis's size.
    picks: list[tuple[Extent, Extent]] = field(default_factory=list)

    def region(self, g: Router, x: Value) -> Value:
        x = g.strided(x, *map(list, zip(*self.spans))) if self.spans else x
        return g.reshape(x, self.shape)

    def unmask(self, g: Router) -> None:
        """Makes each mask the positions of its true elements, as PyTorch does."""
        for first, mask in self.masks:
            if not mask.ndim:
                raise Refusal("a 0-dim mask adds an axis whose size depends on its value")
            places = g.true_places(mask)
            for axis, length in reversed(list(enumerate(mask.shape))):
                rest = g.floor_div(places, larger(length, 1)) if axis else None
                own = g.sub(places, g.mul(rest, length)) if rest else places
                self.indices[first + axis], places = g.larger(own, 0) if rest else own, rest
        self.masks, self.indices = [], dict(sorted(self.indices.items()))

    def order(self) -> tuple[list[int], int]:
        """Gives a permutation that makes the indexed axes adjacent, and where they then start."""
        axes, every = list(self.indices), list(range(len(self.shape)))
        if axes == every[axes[0] : axes[0] + len(axes)]:
            return every, axes[0]
        if len({bool(index.ndim) for index in self.indices.values()}) > 1:
            raise Refusal(
                "Python and ATen place the result of a 0-dim index apart from another index "
                "differently; index in two steps"
            )
        return axes + [axis for axis in every if axis not in axes], 0

    def flat_index(self, g: Router) -> Value:
        """Combines the indices into one, for the indexed axes flattened."""
        flat = g.constant(0, torch.int64)
        for axis, index in self.indices.items():
            index, length = g.cast(index, torch.int64), self.shape[axis]
            if index.bounds[0] < 0:
                index = g.select(g.less(index, 0), g.add(index, length), index)
            flat = g.add(g.mul(flat, length), index) if axis > min(self.indices) else index
        return flat


def selection(g: Router, x: Value, index: Any) -> Selection:
    found = Selection()
    for item in _spelt_out(g, index, x.ndim):
        parts = [item]
        if is_mask(item):
            found.masks.append((len(found.shape), g.cast(item, torch.bool)))
            parts = [slice(None)] * item.ndim
        elif isinstance(item, Value):
            found.indices[len(found.shape)], parts = item, [slice(None)]
        for part in parts:
            if part is None:
                found.shape.append(1)
            elif isinstance(part, slice):
                found.spans.append(_span(g, part, x.shape[len(found.spans)]))
                found.shape.append(found.spans[-1][1])
            else:
                found.picks.append((part, x.shape[len(found.spans)]))
                found.spans.append((_position(part, x.shape[len(found.spans)]), 1, 1))
    return found


def merged(g: Router, x: Value, first: int, count: int) -> Value:
    """Flattens `count` axes from `first` on into one."""
    last = first + count
    return g.reshape(x, [*x.shape[:first], math.prod(x.shape[first:last]), *x.shape[last:]])


@primitive
def getitem(g: Router, x: Value, index: Any) -> Value:
    chosen = selection(g, x, index)
    chosen.unmask(g)
    x = chosen.region(g, x)
    if not chosen.indices:
        return x
    order, first = chosen.order()
    x = merged(g, g.permute(x, order), first, len(chosen.indices))
    return g.take(x, chosen.flat_index(g), first)


@primitive
def reaches_outside(g: Router, x: Value, index: Any) -> Value:
    chosen = selection(g, x, index)
    found = [
        g.any_outside(at, -chosen.shape[axis], chosen.shape[axis])
        for axis, at in chosen.indices.items()
    ]
    if len(found) > 1:  # an index that is broadcast with an empty one is never read
        count = math.prod(broadcast(*(at.shape for at in chosen.indices.values())))
        found = [g.logical_and(either(g, found), any_true(g, compared(operator.gt, count, 0)))]
    for at, length in chosen.picks:
        beyond = compared(operator.lt, at, -length) | compared(operator.ge, at, length)
        found.append(any_true(g, beyond))
    return either(g, found)
