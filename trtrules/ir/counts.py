"""Data-dependent sizes ("counts"). A tensor with one is padded to its upper bound ("room")."""

from __future__ import annotations

import math
from typing import Any

import torch

from ..errors import Refusal
from .checks import Checks
from .router import Router
from .sizes import Atom, Extent, Size, from_atom, interval, is_counted, larger, smaller
from .values import Value

MOST_ROOM = 2**31 - 1  # TensorRT's limit on the elements of a tensor


class DataDependentSize(Refusal):
    """For a front end that cannot follow such sizes."""


def _atom_end(atom: Atom, side: int) -> Extent:
    if not is_counted(whole := from_atom(atom)):
        return whole
    first, second = atom.operands
    if atom.operation == "count" and side:
        return second
    if atom.operation in ("larger", "smaller"):
        pick = larger if atom.operation == "larger" else smaller
        return pick(_end(first, side), _end(second, side))
    if atom.operation == "floor_div" and not is_counted(second) and interval(second)[0] > 0:
        return _end(first, side) // second
    return (atom.low, atom.high)[side]


def _end(size: Extent, side: int) -> Extent:
    """The lower (side 0) or upper (side 1) bound of a size, in terms of the inputs' sizes."""
    if not isinstance(size, Size):
        return size
    total: Extent = 0
    for atoms, factor in size.terms.items():
        term, end = Size({atoms: factor}), side if factor > 0 else 1 - side
        is_monotone = len(atoms) == 1 or (end and all(atom.low >= 0 for atom in atoms))
        if is_monotone or not is_counted(term):
            total += factor * math.prod(_atom_end(atom, end) for atom in atoms)
        else:
            total += interval(term)[side]
    return total


def has_room(size: Extent) -> bool:
    return not is_counted(size) or interval(_end(size, 1))[1] <= MOST_ROOM


def room(size: Any) -> Any:
    """The upper bound of a size, or of each in a list, in terms of the inputs' sizes."""
    if isinstance(size, list | tuple):
        return [room(item) for item in size]
    if not is_counted(size):
        return size
    if not has_room(size):
        raise Refusal(
            "a size depends on a value that has no known limit, and an engine must leave room "
            "for it; state one with the option size_limit, or in the model with .clamp(max=...) or "
            "torch._check(size <= ...)"
        )
    return larger(_end(size, 1), 0)


class Counts:
    """The data-dependent sizes of one graph."""

    def __init__(self, g: Router, checks: Checks) -> None:
        self._g, self._checks = g, checks
        self.are_allowed = True
        self.sizes: dict[Value, Extent] = {}

    def size_from(self, count: Value, most: Extent | None = None) -> Extent:
        """Makes a size of a 0-dim integer tensor, which is known to be at most `most`."""
        if count.data is not None:
            return int(count.data)
        if not self.are_allowed:
            raise DataDependentSize("the size of its result depends on values")
        if count not in self.sizes:
            low, high = count.bounds
            limit = high if most is None else smaller(room(most), high)
            ends = low if most is None else max(low, 0), interval(limit)[1]
            name = f"count_{len(self.sizes)}"
            self.sizes[count] = from_atom(Atom(name, *ends, "count", (count, limit)))
        return self.sizes[count]

    def limited_size(self, count: Value, most: Extent, advice: str) -> Extent:
        """As `size_from`, but adds a run-time check that the tensor is at most `most`."""
        if count.data is not None:
            return int(count.data)
        g, most = self._g, room(most)
        count = g.cast(count, torch.int64)
        if count.bounds[1] > interval(most)[0]:
            where = f"the result of {g.site.op}" if g.site else "a result"
            line = f"\n  at {g.site.line()}" if g.site and g.site.line() else ""
            message = f"{where} is longer than {most}; {advice}{line}"
            self._checks.forbid(g.greater(count, most), message)
        return self.size_from(g.larger(g.smaller(count, most), 0), most)
