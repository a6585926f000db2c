"""Computes only the rows of a batch of texts that are needed, packed together as one text."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import torch

from .meanings import ELEMENTWISE
from .padded_places import Places
from .router import Router
from .sizes import Extent, same
from .values import Value, mapped
from .walks import ancestry

_VIEWS = ("reshape", "permute")  # which would move the packed axis


class Packer:
    """`rows` is the length of the packed text. It must be at least the number of needed places."""

    def __init__(self, g: Router, places: Places, needed: Value, rows: Extent) -> None:
        self._g, self._places, self._rows = g, places, rows
        flat = g.reshape(needed, [count := math.prod(places.shape)])
        # A place that is not needed gets a copy of the last needed one, which is of its own text.
        slots = g.smaller(g.sub(g.running_sum(g.cast(flat, torch.int32), 0), 1), rows - 1)
        self._slots = g.reshape(slots, places.shape)
        spare = g.expand(g.constant(0, torch.int32), [rows + 1])
        every = g.cast(g.iota(count), torch.int32)
        origins = g.put_along(spare, g.select(flat, slots, rows), every, 0)
        self._origins = g.reshape(g.strided(origins, [0], [rows], [1]), [1, rows])
        self._packed: dict[Value, Value] = {}
        self._whole: dict[Value, Value] = {}

    def _as_packed(self, x: Value) -> Value:
        g, shape = self._g, self._places.shape
        if x in self._packed or same(math.prod(x.shape[:-1]), 1):
            return self._packed.get(x) or self._as_whole(x)
        whole = g.expand(self._as_whole(x), [*shape, x.shape[-1]])
        return g.take(g.reshape(whole, [math.prod(shape), x.shape[-1]]), self._origins, 0)

    def _as_whole(self, x: Value) -> Value:
        if x in self._packed:
            rows = self._g.reshape(self._packed[x], [self._rows, x.shape[-1]])
            return self._g.take(rows, self._slots, 0)
        return self._whole.get(x, x)

    def _stays_packed(self, x: Value) -> bool:
        places = self._places
        if x.ndim != 3 or places.partial.get(x) != (0, 1) or x.primitive in _VIEWS:
            return False
        has_packed = any(each in self._packed for each in x.inputs)
        return places.is_row_product(x) or (has_packed and x not in places.masking)

    def _on_packed(self, x: Value) -> Value:
        shape, arguments = [1, self._rows, x.shape[2]], dict(x.arguments)
        has_rows = x.primitive in ELEMENTWISE or x.primitive == "concat"
        first = next(iter(arguments))  # the others are weights or options
        for name in arguments if has_rows else [first]:
            arguments[name] = mapped(self._as_packed, arguments[name])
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
