"""Traces a model until its paths cover the shape range, and groups them by their graphs."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from .. import lines, progress
from ..eager.model import Eager, NoAnswer
from ..errors import ConversionError, DeclaredRefusal, first_line
from ..runtime.interface import Port
from ..shapes import inputs
from ..shapes.inputs import Shapes
from ..shapes.ranges import Axis, Space
from ..shapes.solver import Condition, Region, TooManyPaths, cover, hull, takes
from .capture import Captured, capture
from .graph_equal import mismatch
from .guards import Assumptions
from .loops.watch import Loops, Unrolled

# A model may be traced until its graphs have this many nodes in all, and at least so many times.
_MOST_NODES, _NODES_PER_TRACE, _FEWEST_TRACES = 20_000, 30, 32
# If the example's graph does not serve all shapes, the widest 3 of up to 12 others are tried.
_PATHS_TO_CHOOSE_FROM, _OTHER_GRAPHS = 12, 3
MOST_ENGINES, _TRACES_PER_ENGINE = 32, 3
_ADVICE = "narrow min_shapes and max_shapes, or keep the size in arithmetic and tensor ops"


@dataclass(eq=False)
class Path:
    conditions: list[Condition]
    captured: Captured | None
    failure: ConversionError | None = None


@dataclass(frozen=True)
class Coverage:
    """One graph, and the shapes at which it computes what the model does."""

    captured: Captured
    space: Space
    regions: list[Region] = field(default_factory=list)  # one for each path that it serves
    failing: list[Region] = field(default_factory=list)  # where in the range the model raises
    failing_end: str | None = None


class PathsDiffer(DeclaredRefusal):
    """No one graph serves all shapes."""


def _fails_at(ports: Sequence[Port], end: Shapes, error: BaseException | None) -> str:
    return (
        f"the model itself fails at {inputs.shown(ports, end)}, an end of the shape range: "
        f"{first_line(error)}\n  change min_shapes or max_shapes"
    )


def failing_end(eager: Eager, coverage: Coverage) -> str | None:
    """Says if the model fails at an end of the range, which is a likely cause of a failed build."""
    smallest = coverage.space.end(0)
    if coverage.failing_end or smallest == inputs.shapes_of(eager.examples):
        return coverage.failing_end
    try:
        eager.answer(inputs.resampled(eager.examples, smallest))
    except NoAnswer as error:
        return _fails_at(coverage.space.ports, smallest, error)
    return None


def _too_many(cause: Condition | None) -> PathsDiffer:
    is_ops = cause and not cause.is_models
    what = "one of PyTorch's ops depends" if is_ops else "the model branches or loops"
    return PathsDiffer(
        f"{what} on a size, or makes a Python int of one, and takes more than {MOST_ENGINES} "
        f"paths, each of which must be traced; {_ADVICE}{lines.at(cause.place if cause else ())}"
    )


def _no_loop(unrolled: Unrolled) -> DeclaredRefusal:
    return DeclaredRefusal(
        f"the model loops over a size, and that cannot be a loop of the engine: {unrolled.cause}. "
        f"Change that, or narrow min_shapes and max_shapes to {MOST_ENGINES} lengths, each of "
        f"which then gets an engine{lines.at(unrolled.place)}"
    )


def _fixes_a_size(cause: Condition | None) -> bool:
    is_equality = cause and cause.answer and cause.formula[0] == "Equality"
    return bool(is_equality and cause.is_models and len(cause.axes) == 1)  # type: ignore[union-attr]


class Paths:
    def __init__(self, eager: Eager, ports: Sequence[Port], keeps_casts: bool = False) -> None:
        self.eager, self.ports, self.keeps_casts = eager, ports, keeps_casts
        self.example = inputs.shapes_of(eager.examples)
        assumptions = Assumptions(ports, self.example, keeps_casts)
        self.first = capture(eager, eager.examples, assumptions)
        if (unrolled := assumptions.loops.unrolled) and unrolled.lengths > MOST_ENGINES:
            raise _no_loop(unrolled)
        self.paths = [Path(assumptions.conditions(), self.first)]
        nodes = len(self.first.graph.graph.nodes) + _NODES_PER_TRACE
        self.most = max(_MOST_NODES // nodes, _FEWEST_TRACES)

    def _trace(self, region: Region) -> Path:
        """Traces in the middle of a region, where a model is least likely to have a special case.

        A model that has fixed a size may loop over it, so that one is traced near the example.
        """
        shapes = region.nearest(self.example) if _fixes_a_size(region.cause) else region.at(0.5)
        progress.report(f"Exporting the model again, at {inputs.shown(self.ports, shapes)}")
        assumptions = Assumptions(self.ports, shapes, self.keeps_casts, region.fixed_axes())
        assumptions.loops = Loops(self.first.assumptions.loops)
        blanks = [inputs.empty_like(*pair) for pair in zip(self.eager.examples, shapes)]
        try:
            captured = capture(self.eager, blanks, assumptions)
        except ConversionError as failure:
            return Path(assumptions.conditions(), None, failure)
        return Path(assumptions.conditions(), captured)

    def _cover(self, space: Space) -> Iterator[tuple[Path, Region]]:
        return cover(space, self.paths, self._trace, self.most)

    def _model_raises(self, path: Path, shapes: Shapes) -> bool:
        """Whether the model fails here. Export's success shows nothing for an empty tensor."""
        has_emptied = any(0 in shape and 0 not in own for shape, own in zip(shapes, self.example))
        if path.captured and not has_emptied:
            return False
        return not self.eager.has_answer(inputs.resampled(self.eager.examples, shapes))

    def working(self, space: Space, failing: list[Region]) -> Iterator[tuple[Path, Region]]:
        """Yields each path that has a graph, with a region. `failing` gains the other regions."""
        try:
            for path, region in self._cover(space):
                nearest = region.nearest(self.example)
                if self._model_raises(path, nearest):
                    failing.append(region)
                elif path.captured:
                    yield path, region
                else:
                    shown = inputs.shown(self.ports, nearest)
                    cause = f"at {shown}, where it branches on a size, {path.failure}"
                    raise DeclaredRefusal(cause)
        except TooManyPaths as stop:
            raise _too_many(stop.cause) from None

    def _differing(self, base: Path, region: Region, place: lines.Place = ()) -> PathsDiffer:
        """The refusal for a region with another graph, with the line at which the paths part."""
        shapes = region.nearest(self.example)
        failing = [each for each in base.conditions if not each.holds_at(shapes)]
        asked = [each.place for each in failing if each.is_models]
        return PathsDiffer(
            "the model branches or loops on a size, or makes a Python int of one, and runs other "
            f"ops at {inputs.shown(self.ports, shapes)}, which one engine cannot hold too; "
            + _ADVICE
            + lines.at(next(filter(None, [*asked, place, *(c.place for c in failing)]), ()))
        )

    def serve(self, base: Path, space: Space) -> Coverage:
        """The base's graph for the whole space. Refuses unless it equals that of every path."""
        assert base.captured
        regions, failing = list[Region](), list[Region]()
        for path, region in self.working(space, failing):
            if path is not base and (how := mismatch(base.captured, path.captured, region)):  # type: ignore[arg-type]
                raise self._differing(base, region, how.place)
            regions.append(region)
        return self.whole(base.captured, space, regions, failing)

    def served(self, *spaces: Space) -> Coverage:
        """One graph for the first of the spaces that has one. The example's graph is preferred."""
        refusals = []
        for is_first in (True, False):
            for space in spaces:
                for base in self.paths[:1] if is_first else self._others(space):
                    try:
                        return self.serve(base, space)
                    except DeclaredRefusal as refusal:
                        refusals.append(refusal)
        raise refusals[len(spaces) - 1]

    def whole(
        self, graph: Captured, space: Space, regions: list[Region], failing: list[Region]
    ) -> Coverage:
        """The coverage of a graph that serves all paths. Refuses an axis that cannot vary."""
        guarded = hull(space, regions) if failing else space
        failure = None
        for end in (space.end(0), space.end(1)):
            path = next((path for path in self.paths if takes(path, end)), None)
            if path and path.failure and not guarded.has(end):
                failure = _fails_at(self.ports, end, path.failure.__cause__)
        ends = [region.at(side) for region in regions for side in (0, 0.5, 1)]
        for (position, axis), (low, high) in space.ranges.items():
            is_stuck = high > max(low, 1) and len({end[position][axis] for end in ends}) == 1
            if is_stuck and failure:
                raise ConversionError(failure)
        return Coverage(graph, guarded, regions, failing, failure)

    def apart(self, space: Space) -> list[Coverage]:
        """A coverage for each distinct graph, with the shapes at which the model takes it."""
        found: dict[Path, list[Region]] = {}
        failing: list[Region] = []
        self.most = max(self.most, _TRACES_PER_ENGINE * MOST_ENGINES)
        for path, region in self.working(space, failing):
            alike = (p for p in found if not mismatch(p.captured, path.captured, region))  # type: ignore[arg-type]
            found.setdefault(path if path in found else next(alike, path), []).append(region)
            if len(found) > MOST_ENGINES:
                raise _too_many(region.cause)
        return [Coverage(p.captured, hull(space, x), x, failing) for p, x in found.items()]  # type: ignore[arg-type]

    def first_alone(self, equal: Sequence[Sequence[Axis]]) -> Coverage:
        """The example's graph, over just the shapes at which it holds and those axes are equal."""
        space = Space(self.ports, [*equal, *self.first.assumptions.equal_axes()])
        if not (conditions := self.paths[0].conditions):
            return Coverage(self.first, space)
        region = Region(space).where_all(conditions)
        return Coverage(self.first, hull(space, [region]), [region])

    def _others(self, space: Space) -> list[Path]:
        """Other candidates for the one graph: the paths that hold at the most shapes."""
        counts: dict[Path, float] = {}
        count = min(max(self.most // 16, _OTHER_GRAPHS + 1), _PATHS_TO_CHOOSE_FROM)
        with suppress(TooManyPaths):
            for path, region in itertools.islice(self._cover(space), count):
                if path.captured and path is not self.paths[0]:
                    counts[path] = counts.get(path, 0) + region.count
        return sorted(counts, key=lambda path: -counts[path])[:_OTHER_GRAPHS]
