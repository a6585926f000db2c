"""Covers the shape range with a model's paths, and holds their graphs against each other."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

import torch

from ...engine.interface import Port
from ...errors import ConversionError, DeclaredRefusal
from ...torch_private import pytree
from .. import inputs, lines
from ..agreement import Leaves
from ..eager import Budget, Eager, NoAnswer
from ..inputs import Shapes, Tensors
from ..regions import Condition, Region, TooManyPaths, cover, takes
from ..spaces import Axis, Space
from .capture import Captured, capture
from .guards import Assumptions
from .replay import replay
from .sameness import Mismatch, mismatch

# A model is traced until its paths hold this many nodes in all, and at least so many times.
_MOST_NODES, _NODES_PER_TRACE, _FEWEST_TRACES = 20_000, 30, 32
# When the example's graph does not serve all shapes, the widest few of some others are tried.
_PATHS_TO_CHOOSE_FROM, _OTHER_GRAPHS = 12, 3
MOST_ENGINES, _TRACES_PER_ENGINE = 32, 3
_SHAPES_PER_REGION, _MOST_NUMBERS = 64, 8
# Where a path takes this many times the example's work, only these values are tried on it.
_COSTLY = 100
_AT_COSTLY_SHAPES = ("values like the examples'", "the examples' values, shuffled", "large values")
_ADVICE = "narrow min_shapes and max_shapes, or keep the size in arithmetic and tensor ops"


@dataclass(eq=False)
class Path:
    conditions: list[Condition]
    captured: Captured | None
    failure: ConversionError | None = None


@dataclass
class Coverage:
    captured: Captured  # the graph that holds at every shape
    space: Space
    # A region for each other path. The model runs in these, and fails at the shapes left over.
    regions: list[Region] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    failing_end: str | None = None


class PathsDiffer(DeclaredRefusal):
    """No one graph serves all shapes."""


def _numbers(*graphs: Captured | None) -> list[float]:
    """Those that only one of the graphs mentions, on which it may do something special."""
    found = [
        {
            leaf
            for node in (each.graph.graph.nodes if each else ())
            for leaf in pytree.tree_leaves((node.args, node.kwargs))
            if type(leaf) in (int, float) and abs(leaf) < 1e30
        }
        for each in graphs
    ]
    return sorted(found[0] ^ found[1], key=abs)[-_MOST_NUMBERS:]


def _is_within_an_op(base: Path, shapes: Shapes, how: Mismatch) -> bool:
    """PyTorch itself spells some calls differently by size, such as an assignment to a slice."""
    failing = [each for each in base.conditions if not each.holds_at(shapes)]
    places = {each.place for each in failing if each.place}
    return how.place in places and not any(each.is_models for each in failing)


def _fails_at(ports: Sequence[Port], end: Shapes, error: BaseException | None) -> str:
    cause = str(error).strip().partition("\n")[0]
    return (
        f"the model itself fails at {inputs.shown(ports, end)}, an end of the shape range: "
        f"{cause}\n  change min_shapes or max_shapes"
    )


def failing_end(eager: Eager, coverage: Coverage) -> str | None:
    """The likely cause of a failed build, since TensorRT needs the sizes to fit at both ends."""
    smallest = coverage.space.end(0)
    if coverage.failing_end or smallest == inputs.shapes_of(eager.examples):
        return coverage.failing_end
    try:
        eager.answer(inputs.resampled(eager.examples, smallest))
    except NoAnswer as error:
        return _fails_at(coverage.space.ports, smallest, error)
    return None


class Paths:
    def __init__(self, eager: Eager, ports: Sequence[Port], keeps_casts: bool = False) -> None:
        self.eager, self.ports, self.keeps_casts = eager, ports, keeps_casts
        self.example = inputs.shapes_of(eager.examples)
        assumptions = Assumptions(ports, self.example, keeps_casts)
        first = capture(eager, eager.examples, assumptions)
        self.paths = [Path(assumptions.conditions(), first)]
        nodes = len(first.graph.graph.nodes) + _NODES_PER_TRACE
        self.most = max(_MOST_NODES // nodes, _FEWEST_TRACES)

    def _trace(self, region: Region) -> Path:
        """In the middle of the region, where a model is least likely to have a special case."""
        shapes = region.at(0.5)
        assumptions = Assumptions(self.ports, shapes, self.keeps_casts, region.fixed_axes())
        blanks = [inputs.empty_like(*pair) for pair in zip(self.eager.examples, shapes)]
        try:
            captured = capture(self.eager, blanks, assumptions)
        except ConversionError as failure:
            return Path(assumptions.conditions(), None, failure)
        return Path(assumptions.conditions(), captured)

    def _cover(self, space: Space) -> Iterator[tuple[Path, Region]]:
        return cover(space, self.paths, self._trace, self.most)

    def _fork(self, base: Path, shapes: Shapes, otherwise: lines.Place = ()) -> str:
        """The line at which the model leaves a path, at shapes outside it."""
        failing = [each for each in base.conditions if not each.holds_at(shapes)]
        asked = [each.place for each in failing if each.is_models and each.place]
        return lines.at(next(filter(None, [*asked, otherwise, *(c.place for c in failing)]), ()))

    def _agree_at_example(self, base: Captured, path: Path, numbers: list[float]) -> bool:
        """A graph mostly runs off its path too, so most values can be tried where that is cheap."""
        if not path.captured:
            return False
        try:
            for _, given in inputs.awkward(self.eager.examples, self.example, numbers):
                if self._departure(path.captured, given, replay(base, self.eager, given)):
                    return False
        except NoAnswer:
            return False
        return True

    def _trials(
        self, base: Captured, path: Path, regions: list[Region]
    ) -> Iterator[tuple[str, Tensors]]:
        """All kinds of values near the example, and as far as is affordable, other shapes too."""
        budget = Budget(self.eager, (path.captured or base).element_counts, scale=16)
        numbers, examples = _numbers(base, path.captured), self.eager.examples
        nearest = regions[0].nearest(self.example)
        trials = inputs.awkward(examples, nearest, numbers)
        work, usual = (sum(base.element_counts(shapes)) for shapes in (nearest, self.example))
        is_costly = work > _COSTLY * usual and not budget.take(nearest)
        if is_costly and self._agree_at_example(base, path, numbers):
            trials = (trial for trial in trials if trial[0] in _AT_COSTLY_SHAPES)
        yield from trials
        for region in regions:
            for seed, shapes in enumerate(region.spread(_SHAPES_PER_REGION)):
                if seed < 2 and shapes != nearest and budget.take(shapes):
                    trials = inputs.awkward(examples, shapes, numbers)
                    yield from itertools.takewhile(lambda _, at=shapes: budget.take(at), trials)  # type: ignore[misc]
                elif budget.take(shapes):
                    yield "values of both signs", inputs.signed(examples, shapes, seed)

    def _departure(self, graph: Captured, given: Tensors, expected: Leaves) -> str | None:
        try:
            actual = replay(graph, self.eager, given)
        except NoAnswer as error:
            is_memory = isinstance(error.__cause__, torch.OutOfMemoryError)
            return None if is_memory else f"that path fails: {str(error).splitlines()[0]}"
        found = self.eager.difference(actual, given, expected)
        return found.how if found else None

    def _search(self, base: Path, path: Path, region: Region, how: Mismatch) -> bool:
        """Refuses if some values tell the two apart. False if the model runs on none."""
        assert base.captured
        runs = False
        regions = [how.region, region] if how.region else [region]
        for values, given in self._trials(base.captured, path, regions):
            with suppress(NoAnswer):
                expected, runs, shapes = self.eager.answer(given), True, inputs.shapes_of(given)
                if departure := self._departure(base.captured, given, expected):
                    raise PathsDiffer(
                        "the model branches or loops on a size, or makes a Python int of one, and "
                        f"gives another result at {inputs.shown(self.ports, shapes)} than the "
                        f"example's path does (on {values}, {departure}); {_ADVICE}"
                        + self._fork(base, shapes, how.place)
                    )
        return runs

    def _runs_in(self, region: Region) -> bool:
        nearest = region.nearest(self.example)
        return self.eager.has_answer(inputs.resampled(self.eager.examples, nearest))

    def _admit(self, coverage: Coverage, base: Path, path: Path, region: Region) -> None:
        nearest = region.nearest(self.example)
        shown = inputs.shown(self.ports, nearest)
        if path.captured is None:
            if not self._runs_in(region):
                return
            if isinstance(path.failure, DeclaredRefusal):
                raise DeclaredRefusal(f"at {shown}, where it branches on a size, {path.failure}")
        how = mismatch(coverage.captured, path.captured, region) if path.captured else Mismatch()
        if how and not self._search(base, path, region, how):
            return
        coverage.regions.append(region)
        if how and not _is_within_an_op(base, nearest, how):
            coverage.doubts.append(
                f"the model takes another path at {shown}. No values were found on which the "
                "paths differ, so one engine serves both" + self._fork(base, nearest, how.place)
            )

    def serve(self, base: Path, space: Space) -> Coverage:
        """Refuses unless the base's graph serves every shape of the space."""
        assert base.captured
        coverage, own = Coverage(base.captured, space), []
        try:
            for path, region in self._cover(space):
                own.append(region) if path is base else self._admit(coverage, base, path, region)
        except TooManyPaths as stop:
            cause = "the shape range holds too many paths to trace them all"
            if stop.cause.is_models:
                raise PathsDiffer(
                    f"the model branches on a size, or makes a Python int of one, and {cause}; "
                    + _ADVICE
                    + lines.at(stop.cause.place)
                ) from None
            coverage.doubts.append(
                f"{cause}. Those that were traced agree" + lines.at(stop.cause.place)
            )
        self._check_ends(coverage, own + coverage.regions)
        return coverage

    def _check_ends(self, coverage: Coverage, working: list[Region]) -> None:
        """Notes an end of the range at which export fails, and refuses an axis that cannot vary."""
        space = coverage.space
        for end in (space.end(0), space.end(1)):
            path = next((path for path in self.paths if takes(path, end)), None)
            if path and path.failure and not any(each.nearest(end) == end for each in working):
                coverage.failing_end = _fails_at(self.ports, end, path.failure.__cause__)
        ends = [region.at(side) for region in working for side in (0, 0.5, 1)]
        for (position, axis), (low, high) in space.ranges.items():
            is_stuck = high > max(low, 1) and len({end[position][axis] for end in ends}) == 1
            if is_stuck and coverage.failing_end and not coverage.doubts:
                raise ConversionError(coverage.failing_end)

    def apart(self, space: Space) -> list[Coverage]:
        """One for each graph, over the shapes at which the model takes a path with that graph."""
        found: dict[Path, list[Region]] = {}
        self.most = max(self.most, _TRACES_PER_ENGINE * MOST_ENGINES)
        try:
            for path, region in self._cover(space):
                if path.captured is None:
                    if self._runs_in(region):
                        shown = inputs.shown(self.ports, region.nearest(self.example))
                        raise DeclaredRefusal(
                            f"at {shown}, where it branches on a size, {path.failure}"
                        )
                    continue
                alike = (p for p in found if not mismatch(p.captured, path.captured, region))  # type: ignore[arg-type]
                found.setdefault(path if path in found else next(alike, path), []).append(region)
                if len(found) > MOST_ENGINES:
                    raise TooManyPaths(region.cause)  # type: ignore[arg-type]
        except TooManyPaths as stop:
            raise DeclaredRefusal(
                "the model branches or loops on a size, or makes a Python int of one, and takes "
                f"more than {MOST_ENGINES} paths, each of which needs an engine; {_ADVICE}"
                + lines.at(stop.cause.place)
            ) from None
        return [
            Coverage(path.captured, _hull(space, regions), regions)  # type: ignore[arg-type]
            for path, regions in found.items()
            if any(map(self._runs_in, regions))
        ]

    def first_alone(self, equal: Sequence[Sequence[Axis]]) -> Coverage:
        """The example's graph, over just the shapes at which it holds and those axes are equal."""
        first = self.paths[0]
        assert first.captured
        space = Space(self.ports, [*equal, *first.captured.assumptions.equal_axes()])
        if not first.conditions:
            return Coverage(first.captured, space)
        region = functools.reduce(Region.where, first.conditions, Region(space))
        return Coverage(first.captured, _hull(space, [region]), [region])

    def others(self, space: Space) -> list[Path]:
        """The paths that hold in the most shapes. The example may be a special case of one."""
        counts: dict[Path, float] = {}
        count = min(max(self.most // 16, _OTHER_GRAPHS + 1), _PATHS_TO_CHOOSE_FROM)
        with suppress(TooManyPaths):
            for path, region in itertools.islice(self._cover(space), count):
                if path.captured and path is not self.paths[0]:
                    counts[path] = counts.get(path, 0) + region.count
        return sorted(counts, key=lambda path: -counts[path])[:_OTHER_GRAPHS]


def _hull(space: Space, regions: Sequence[Region]) -> Space:
    ends = [region.ends() for region in regions]
    lows = space.shapes({axis: min(each[axis][0] for each in ends) for axis in space.ranges})
    highs = space.shapes({axis: max(each[axis][1] for each in ends) for axis in space.ranges})
    ports = [replace(p, min_shape=a, max_shape=b) for p, a, b in zip(space.ports, lows, highs)]
    return Space(ports, space.equal, ["Or", *(region.formula() for region in regions)])
