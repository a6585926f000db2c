"""The shapes that calls can have: the range of each axis, and the relations between axes."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ..runtime import domains
from ..runtime.interface import Port
from .inputs import Shapes

# The most axes that are varied one at a time, which takes time in the square of their number.
_MOST_ALONE = 64

Axis = tuple[int, int]  # an input's position, and one of its axes
# Axes that vary together. Each is `scale * n + offset` for one whole n, with its own two numbers.
Tie = dict[Axis, tuple[int, int]]


def _joined(first: Tie, a: Axis, second: Tie, b: Axis) -> Tie:
    """Merges two ties, given that axis `a` of one is equal to axis `b` of the other."""
    step = math.lcm(first[a][0], second[b][0])
    both = first[a], second[b]
    start = next(n for n in range(step) if not any((n - shift) % by for by, shift in both))
    return {
        axis: (scale * step // by, scale * (start - shift) // by + offset)
        for tie, (by, shift) in zip((first, second), both)
        for axis, (scale, offset) in tie.items()
    }


class Space:
    """A set of shapes: the ports' ranges and Dims, with the axes of each group equal."""

    def __init__(
        self,
        ports: Sequence[Port],
        groups: Sequence[Sequence[Axis]] = (),
        where: domains.Formula = True,
    ) -> None:
        """`where` is a guard that limits it further, to the shapes of one path."""
        self.ports, self.where = ports, where
        self.axes = [(p, a) for p, port in enumerate(ports) for a in range(len(port.min_shape))]
        self._ties: dict[Axis, Tie] = {axis: {axis: (1, 0)} for axis in self.axes}
        named: dict[str, Tie] = {}
        for position, port in enumerate(ports):
            for at, dim in enumerate(port.dims):
                if dim:
                    self._ties[position, at] = named.setdefault(dim[0], {})
                    named[dim[0]][position, at] = dim[1:]
        for a, b in ((group[0], other) for group in groups for other in group[1:]):
            if self._ties[a] is not self._ties[b]:
                tie = _joined(self._ties[a], a, self._ties[b], b)
                self._ties |= dict.fromkeys(tie, tie)
        self._firsts = {axis: min(tie) for axis, tie in self._ties.items()}
        alike: dict[Any, list[Axis]] = {}
        for axis in self.axes:
            alike.setdefault((self._firsts[axis], self._ties[axis][axis]), []).append(axis)
        self.equal = [group for group in alike.values() if len(group) > 1]
        self.ranges = {a: self.range_of(a) for a in self.axes if self._firsts[a] == a}

    def first_of(self, axis: Axis) -> Axis:
        """The first of the axes that this one is tied to. Its size decides theirs."""
        return self._firsts[axis]

    def step_of(self, axis: Axis) -> int:
        return self._ties[axis][axis][0]

    def size_of(self, axis: Axis, first: Any) -> Any:
        """An axis's size from that of its first axis, which is rounded down to a valid one."""
        tie = self._ties[axis]
        (by, shift), (scale, offset) = tie[self._firsts[axis]], tie[axis]
        if by == scale == 1:
            return first if shift == offset else first + (offset - shift)
        return (first - shift) // by * scale + offset

    def range_of(self, axis: Axis) -> tuple[int, int]:
        tie = self._ties[axis]
        rows = [(self.ports[p], a, *numbers) for (p, a), numbers in tie.items()]
        low = max(-((offset - port.min_shape[a]) // scale) for port, a, scale, offset in rows)
        high = min((port.max_shape[a] - offset) // scale for port, a, scale, offset in rows)
        scale, offset = tie[axis]
        return low * scale + offset, high * scale + offset

    def shapes(self, sizes: dict[Axis, int]) -> Shapes:
        """All shapes, from the sizes of the first axes."""
        return tuple(
            tuple(
                self.size_of((p, a), sizes[self._firsts[p, a]]) for a in range(len(port.min_shape))
            )
            for p, port in enumerate(self.ports)
        )

    def nearest(self, shapes: Shapes) -> Shapes:
        rows = self.ranges.items()
        return self.shapes(
            {(p, a): min(max(shapes[p][a], low), high) for (p, a), (low, high) in rows}
        )

    def beside(self, example: Shapes, sizes: Sequence[int]) -> list[Shapes]:
        """Varies the example: each axis alone, and then all axes, set to each of these sizes."""
        usual = {(p, a): example[p][a] for p, a in self.ranges}
        found = []
        for size in sizes:
            axes = [axis for axis, (low, high) in self.ranges.items() if low <= size <= high]
            alone = axes[:: len(axes) // _MOST_ALONE + 1]
            for chosen in (*([axis] for axis in alone), axes):
                found.append(self.shapes(usual | dict.fromkeys(chosen, size)))
        return [shapes for shapes in dict.fromkeys(found) if shapes != example]

    def has(self, shapes: Shapes) -> bool:
        return self.nearest(shapes) == shapes and domains.holds(self.where, shapes)

    def end(self, side: int) -> Shapes:
        """The smallest shapes for 0, and the largest for 1."""
        return self.shapes({axis: ends[side] for axis, ends in self.ranges.items()})

    def narrowed_ports(self) -> list[Port]:
        """The ports, with their ranges narrowed to the shapes that keep the ties."""
        best = self.nearest(tuple(port.opt_shape for port in self.ports))
        rows = zip(self.ports, self.end(0), best, self.end(1))
        return [replace(p, min_shape=a, opt_shape=b, max_shape=c) for p, a, b, c in rows]

    def tied_alike(self, example: Shapes) -> Space | None:
        """Also ties the same axis of inputs whose example and range agree. None if none do."""
        alike: dict[Any, list[Axis]] = {}
        varying = [(axis, ends) for axis, ends in self.ranges.items() if ends[0] < ends[1]]
        for (position, axis), ends in varying:
            alike.setdefault((axis, example[position][axis], ends), []).append((position, axis))
        if len(alike) == len(varying):
            return None
        return Space(self.ports, [*self.equal, *alike.values()], self.where)

    def with_offsets(self, groups: Sequence[dict[Axis, int]]) -> Space | None:
        """Also ties each group's axes at these offsets. None if the user has tied them all."""
        dims = [list(port.dims or [None] * len(port.min_shape)) for port in self.ports]
        free = [group for group in groups if not any(dims[p][a] for p, a in group)]
        for group in free:
            first, start = min(group.items(), key=lambda item: item[::-1])
            name = f"{self.ports[first[0]].name}.shape[{first[1]}]"
            for (position, axis), offset in group.items():
                dims[position][axis] = name, 1, offset - start
        ports = [replace(p, dims=tuple(d)) if any(d) else p for p, d in zip(self.ports, dims)]
        return Space(ports, self.equal) if free else None
