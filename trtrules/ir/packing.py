"""Computes the rows of a batch of texts as those of one long text: all of them, or the needed."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any

import torch

from .meanings import ELEMENTWISE
from .padded_places import is_row_product, moved_axis
from .router import Router
from .sizes import Extent, same
from .values import Value, mapped
from .walks import ancestry

_VIEWS = ("reshape", "permute")


@dataclass(frozen=True)
class Rows:
    """How a tensor of [batch, length, width] becomes one of [1, count, width], and back."""

    shape: list[Extent]  # the batch size and the length
    count: Extent
    packed: Callable[[Value], Value]
    unpacked: Callable[[Value], Value]


def all_rows(g: Router, shape: list[Extent]) -> Rows:
    count = math.prod(shape)
    return Rows(
        shape,
        count,
        lambda x: g.reshape(x, [1, count, x.shape[-1]]),
        lambda x: g.reshape(x, [*shape, x.shape[-1]]),
    )


def needed_rows(g: Router, needed: Value, count: Extent) -> Rows:
    """`count` must be at least the number of needed places, and at most that of all."""
    flat = g.reshape(needed, [every := math.prod(needed.shape)])
    # A place that is not needed gets a copy of the last needed one, which is of its own text.
    slots = g.smaller(g.sub(g.running_sum(g.cast(flat, torch.int32), 0), 1), count - 1)
    # TensorRT scatters no more elements than the target has. The last takes those not needed.
    spare, places = g.expand(g.constant(0, torch.int32), [every + 1]), g.iota(every)
    origins = g.put_along(spare, g.select(flat, slots, every), g.cast(places, torch.int32), 0)
    origins = g.reshape(g.strided(origins, [0], [count], [1]), [1, count])
    return Rows(
        needed.shape,
        count,
        lambda x: g.take(g.reshape(x, [every, x.shape[-1]]), origins, 0),
        lambda x: g.take(g.reshape(x, [count, x.shape[-1]]), g.reshape(slots, needed.shape), 0),
    )


class Packer:
    """Packs each product of rows with a weight, and all that follows it row by row."""

    def __init__(self, g: Router, rows: Rows, left_whole: Collection[Value] = ()) -> None:
        self._g, self._rows, self._left_whole = g, rows, left_whole
        self._packed: dict[Value, Value] = {}
        self._whole: dict[Value, Value] = {}

    def _as_packed(self, x: Value) -> Value:
        if x in self._packed or same(math.prod(x.shape[:-1]), 1):
            return self._packed.get(x) or self._as_whole(x)
        return self._rows.packed(
            self._g.expand(self._as_whole(x), [*self._rows.shape, x.shape[-1]])
        )

    def _as_whole(self, x: Value) -> Value:
        return self._rows.unpacked(self._packed[x]) if x in self._packed else self._whole.get(x, x)

    def _stays_packed(self, x: Value) -> bool:
        if x.ndim != 3 or x.primitive in _VIEWS or x in self._left_whole:
            return False
        moved = {(moved_axis(x, y, 0), moved_axis(x, y, 1)) for y in x.inputs if y in self._packed}
        return is_row_product(x, self._rows.shape) or moved == {(0, 1)}

    def _on_packed(self, x: Value) -> Value:
        shape, arguments = [1, self._rows.count, x.shape[2]], dict(x.arguments)
        has_rows = x.primitive in ELEMENTWISE or x.primitive == "concat"
        for at, name in enumerate(arguments):  # after the first come weights, if not more rows
            convert = self._as_packed if has_rows or not at else self._as_whole
            arguments[name] = mapped(convert, arguments[name])
        if x.primitive == "strided":
            arguments["size"] = shape
        return self._g.node(x.primitive, arguments, x.dtype, shape, x.known_bounds)

    def packed(self, roots: Sequence[Any]) -> list[Any]:
        g = self._g
        for x in ancestry(root for root in roots if isinstance(root, Value)):
            g.site = x.site
            if self._stays_packed(x):
                self._packed[x] = self._on_packed(x)
            elif any(each in self._packed or each in self._whole for each in x.inputs):
                arguments = mapped(self._as_whole, x.arguments)
                self._whole[x] = g.node(x.primitive, arguments, x.dtype, x.shape, x.known_bounds)
        g.site = None
        return [mapped(self._as_whole, root) for root in roots]
