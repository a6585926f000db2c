"""Finds shapes at which guards hold, and covers the shape range with a model's paths."""

from __future__ import annotations

import functools
import heapq
import itertools
import math
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol, TypeVar

import numpy as np

from .. import lines
from ..ir.varying import MOST_POINTS
from ..lines import Place
from ..runtime import domains
from ..runtime.domains import Formula
from .inputs import Shapes
from .ranges import Axis, Space

Sizes = Callable[[Axis], Any]  # gives an axis's size, or an array of them
# Enough to find shapes in most regions. Only a region that seems empty is searched further.
_FEW_POINTS = 1 << 12
# A sliver is a path that covers almost none of its region. After this many, the search gives up.
_MOST_SLIVERS = 8


@dataclass(frozen=True, eq=False)
class Condition:
    """A guard: something that a trace assumed of the inputs' sizes."""

    axes: frozenset[Axis]
    test: Callable[[Sizes], Any]
    numbers: tuple[int, ...] = ()  # those that it mentions
    place: Place = ()
    is_models: bool = True  # the model's code asked, and not one of PyTorch's ops
    answer: bool = True
    formula: Formula = None  # of the test, if it can be stored

    def negated(self) -> Condition:
        return replace(self, answer=not self.answer)

    def holds(self, sizes: Sizes) -> Any:
        with np.errstate(all="ignore"):
            return np.asarray(self.test(sizes), dtype=bool) == self.answer

    def holds_at(self, shapes: Shapes) -> bool:
        return bool(self.holds(lambda axis: np.int64(shapes[axis[0]][axis[1]])))


def _thinned(side: np.ndarray, most: int, numbers: Sequence[int]) -> np.ndarray:
    """Samples about `most` sizes: the ends, those near the guards' numbers, and random ones."""
    if len(side) <= most:
        return side
    near = [at + step for at in np.searchsorted(side, numbers) for step in (0, 1, -1)]
    spread = np.random.default_rng(0).integers(len(side), size=most)
    order = np.clip([0, len(side) - 1, 1, *near[: most // 2], *spread], 0, len(side) - 1)
    return side[np.unique(order[:most])]


def _side(low: int, high: int, step: int) -> np.ndarray:
    last = (high - low) // step
    if last < 4 * MOST_POINTS:
        return np.arange(low, high + 1, step)
    spread = np.geomspace(MOST_POINTS, last - 1, 4096).astype(np.int64)
    return low + step * np.unique([*np.arange(MOST_POINTS), *spread, last])


@dataclass
class _Points:
    """Solutions for a group of axes that guards relate, from the smallest to the largest."""

    axes: list[Axis]
    rows: np.ndarray
    count: float  # of all such sizes, of which the rows may be a sample


class Region:
    """The shapes of a space at which some conditions hold."""

    def __init__(
        self,
        space: Space,
        sides: dict[Axis, np.ndarray] | None = None,
        cause: Condition | None = None,
        conditions: Sequence[Condition] = (),
    ) -> None:
        self.space, self.cause = space, cause  # the condition that set it apart from another path
        # The sizes left to each axis by the conditions on it alone.
        self._sides = sides or {
            axis: _side(*ends, space.step_of(axis)) for axis, ends in space.ranges.items()
        }
        self.conditions = list(conditions)

    def _axes(self, condition: Condition) -> set[Axis]:
        return {self.space.first_of(axis) for axis in condition.axes}

    @functools.cached_property
    def _joint(self) -> list[Condition]:
        return [condition for condition in self.conditions if len(self._axes(condition)) > 1]

    def where(self, condition: Condition) -> Region:
        sides, (axis, *others) = self._sides, self._axes(condition)
        if not others:
            side = sides[axis]
            holds = condition.holds(lambda each: self.space.size_of(each, side))
            sides = sides | {axis: side[np.broadcast_to(holds, side.shape)]}
        return Region(self.space, sides, self.cause, [*self.conditions, condition])

    def where_all(self, conditions: Iterable[Condition]) -> Region:
        return functools.reduce(Region.where, conditions, self)

    def fixed_axes(self) -> list[Axis]:
        """The axes to which the conditions have left one size."""
        first_of = self.space.first_of
        return [axis for axis in self.space.axes if len(self._sides[first_of(axis)]) == 1]

    def formula(self) -> Formula:
        return formula_of([self])

    def ends(self) -> dict[Axis, tuple[int, int]]:
        """The bounds of each axis that is the first of its tie."""
        sides = dict(self._sides)
        for part in self._parts:
            lengths = [len(sides[axis]) for axis in part.axes]
            if len(lengths) > 1 and math.prod(lengths) <= MOST_POINTS:
                places = np.nonzero(self._holding(part.axes, lengths)[1])
                sides |= {axis: sides[axis][at] for axis, at in zip(part.axes, places)}
        return {axis: (int(side.min()), int(side.max())) for axis, side in sides.items()}

    def _holding(self, axes: list[Axis], counts: Sequence[int]) -> tuple[list[Any], np.ndarray]:
        """Samples `counts` sizes of each axis, and gives them with a mask of the solutions."""
        conditions = [each for each in self._joint if self._axes(each) <= set(axes)]
        numbers = [abs(number) for each in conditions for number in each.numbers]
        sides = [_thinned(self._sides[a], count, numbers) for a, count in zip(axes, counts)]
        grid = dict(zip(axes, np.ix_(*sides)))
        mask = np.ones([len(side) for side in sides], bool)
        for condition in conditions:
            mask &= condition.holds(
                lambda at: self.space.size_of(at, grid[self.space.first_of(at)])
            )
        return sides, mask

    def _search(self, axes: list[Axis], counts: Sequence[int]) -> _Points:
        sides, mask = self._holding(axes, counts)
        found = np.flatnonzero(mask)
        count = len(found) / max(mask.size, 1) * math.prod(len(self._sides[a]) for a in axes)
        places = np.unravel_index(_thinned(found, _FEW_POINTS, ()), mask.shape)
        rows = np.stack([side[at] for side, at in zip(sides, places)], 1)
        return _Points(axes, rows[np.argsort((rows + 1.0).prod(1), kind="stable")], count)

    def _solve(self, axes: list[Axis]) -> _Points:
        """Searches all shapes up to MOST_POINTS, and beyond that each axis at samples of others."""
        lengths = [len(self._sides[axis]) for axis in axes]
        plans = [[max(round(_FEW_POINTS ** (1 / len(axes))), 2)] * len(axes)]
        if math.prod(lengths) <= MOST_POINTS:
            plans.append(lengths)
        elif len(axes) > 1:
            for whole, length in enumerate(lengths):
                rest = max(int((MOST_POINTS / length) ** (1 / (len(axes) - 1))), 1)
                plans.append([length if at == whole else rest for at in range(len(axes))])
        for counts in plans:
            if len((points := self._search(axes, counts)).rows):
                break
        return points

    @functools.cached_property
    def _parts(self) -> list[_Points]:
        """The solutions for each independent group of axes. None at all if the region is empty."""
        if not all(map(len, self._sides.values())):
            return []
        groups = [{axis} for axis in self._sides]
        for axes in map(self._axes, self._joint):
            joined = set().union(*(group for group in groups if group & axes))
            groups = [group for group in groups if not group & axes] + [joined]
        parts = [self._solve(sorted(group)) for group in groups]
        return parts if all(len(part.rows) for part in parts) else []

    @property
    def count(self) -> float:
        """About how many shapes it has, and 0 only if it has none."""
        if not self._sides:
            return 1
        return math.prod(part.count for part in self._parts) if self._parts else 0

    def _shapes(self, picks: Iterable[Any]) -> Shapes:
        """The shapes made of one row of each part."""
        rows = (zip(part.axes, part.rows[at].tolist()) for part, at in zip(self._parts, picks))
        return self.space.shapes(dict(itertools.chain(*rows)))

    def at(self, share: float) -> Shapes:
        """The smallest shapes for 0, and the largest for 1."""
        return self._shapes(round(share * (len(part.rows) - 1)) for part in self._parts)

    def nearest(self, shapes: Shapes) -> Shapes:
        gaps = (part.rows - [shapes[p][a] for p, a in part.axes] for part in self._parts)
        return self._shapes(np.abs(gap).sum(1).argmin() for gap in gaps)

    def spread(self, count: int) -> list[Shapes]:
        """The ends, and then all other shapes or a seeded sample of them."""
        if self.count <= count:
            picks: Any = itertools.product(*(range(len(part.rows)) for part in self._parts))
        else:
            lengths = [len(part.rows) for part in self._parts]
            picks = np.random.default_rng(0).integers(lengths, size=(count, len(lengths)))
        return list(dict.fromkeys([self.at(0), self.at(1), *map(self._shapes, picks)]))


class Traced(Protocol):
    conditions: list[Condition]


Path = TypeVar("Path", bound=Traced)


class TooManyPaths(Exception):
    def __init__(self, cause: Condition) -> None:
        self.cause = cause


def takes(path: Traced, shapes: Shapes) -> bool:
    return all(condition.holds_at(shapes) for condition in path.conditions)


def cover(
    space: Space, paths: list[Path], trace: Callable[[Region], Path], most: int
) -> Iterator[tuple[Path, Region]]:
    """Yields paths, each with a region in which it holds, until these make up the whole space.

    `paths` starts with the example's, and gains the new ones. `trace` makes one within a region.
    """
    order, slivers = itertools.count(), 0
    pending: list[tuple[float, int, Region]] = [(0, next(order), Region(space))]
    while pending:
        *_, whole = heapq.heappop(pending)
        middle = whole.at(0.5)
        path = next((p for p in paths if not whole.cause or takes(p, middle)), None)
        if path is None:
            if whole.cause and (len(paths) >= most or slivers >= _MOST_SLIVERS):
                raise TooManyPaths(whole.cause)
            paths.append(path := trace(whole))
        region = whole
        for condition in path.conditions:
            other = region.where(condition.negated())
            if other.count:
                other.cause = condition
                heapq.heappush(pending, (-other.count, next(order), other))
                region = region.where(condition)
        slivers += region.count * most < whole.count
        if region.count:
            yield path, region


def formula_of(regions: Sequence[Region]) -> Formula:
    """Two regions that differ only in their last answer are stated as one, without that test."""
    terms: list[list[tuple[Formula, bool]]] = []
    for region in regions:
        term = [(each.formula, each.answer) for each in region.conditions]
        while term and (sibling := [*term[:-1], (term[-1][0], not term[-1][1])]) in terms:
            terms.remove(sibling)
            term.pop()
        terms.append(term)
    stated = ([test if answer else domains.negated(test) for test, answer in x] for x in terms)
    return domains.joined("Or", [domains.joined("And", each) for each in stated])


def hull(space: Space, regions: Sequence[Region]) -> Space:
    """Narrows the ranges to the regions, since TensorRT needs the sizes to fit at both ends."""
    ends = [region.ends() for region in regions]
    lows = space.shapes({axis: min(each[axis][0] for each in ends) for axis in space.ranges})
    highs = space.shapes({axis: max(each[axis][1] for each in ends) for axis in space.ranges})
    ports = [replace(p, min_shape=a, max_shape=b) for p, a, b in zip(space.ports, lows, highs)]
    return Space(ports, space.equal, formula_of(regions))


def _has_inputs_alike(region: Region) -> bool:
    """Whether it has a shape at which inputs match as the examples do, like ids and mask."""
    alike = region.space.tied_alike(tuple(port.opt_shape for port in region.space.ports))
    return not alike or bool(Region(alike).where_all(region.conditions).count)


def guard_of(space: Space, working: Sequence[Region], failing: Sequence[Region]) -> Formula:
    """Gives the formula of the shapes at which the model has a result, and warns of others."""
    guard = formula_of(working) if failing else True
    if unexpected := [*filter(_has_inputs_alike, failing)]:
        place = next((each.cause.place for each in unexpected if each.cause), ())
        warnings.warn(
            "the model can take only a part of the shape range, and a call raises unless "
            f"{domains.shown(guard, [port.name for port in space.ports])}{lines.at(place)}",
            stacklevel=2,
        )
    return guard
