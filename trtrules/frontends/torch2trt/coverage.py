"""Shows that one trace holds at every shape of the range, and finds where the model raises."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple
from unittest.mock import patch

import torch

from ... import lines
from ...eager.model import Eager
from ...eager.state_check import FindPaths
from ...errors import ConversionError, DeclaredRefusal
from ...ir.sizes import Atom, Extent, Size
from ...ir.values import Value
from ...ir.walks import ancestry
from ...runtime import domains
from ...runtime.domains import Formula
from ...shapes import inputs
from ...shapes.inputs import Shapes
from ...shapes.ranges import Axis, Space
from ...shapes.solver import Condition, Region, TooManyPaths, cover, formula_of, guard_of, hull
from ...trace import fidelity, tracing
from ...trace.model import Examples
from .numbers import Comparison
from .session import ModelRaises, Session, Trace
from .tracer import keys_of
from .trees import leaves
from .users import UsersCalls

# More traces are worth their time where export cannot take the model over.
_FEW_PATHS, _MOST_PATHS = 32, 256
_TESTS = {
    **{"eq": "Equality", "ne": "Unequality", "lt": "StrictLessThan", "le": "LessThan"},
    **{"gt": "StrictGreaterThan", "ge": "GreaterThan"},
}
_OPERATIONS = {"floor_div": "FloorDiv", "larger": "Max", "smaller": "Min"}
_ADVICE = "narrow min_shapes and max_shapes (check_sizes=False turns this off)"


@dataclass
class _Path:
    conditions: list[Condition]
    raises: bool = False


def _line_of_change(first: Trace, other: Trace) -> str:
    for old, new in ((first, other), (other, first)):
        known = set(ancestry(leaves(old.results, Value)))
        for value in ancestry(leaves(new.results, Value), known):
            if value.data is None and value.site and (line := value.site.line()):
                return f"\n  at {line}"
    return ""


def _condition(formula: Formula, axes: list[Axis], place: lines.Place, answer: bool) -> Condition:
    numbers = tuple(leaves(formula, int))
    test = partial(domains.evaluate, formula)
    return Condition(frozenset(axes), test, numbers, place, answer=answer, formula=formula)


class _Paths:
    """Traces the model again wherever one of its comparisons of sizes has another answer."""

    def __init__(self, session: Session, first: Trace) -> None:
        self.session, self.first = session, first
        self.space = Space(session.ports)
        self.varying = [axis for axis, (low, high) in self.space.ranges.items() if low < high]
        self.example = inputs.shapes_of(session.eager.examples)
        self._traces: dict[Shapes, Trace | ModelRaises] = {self.example: first}

    def _axis(self, atom: Atom) -> Axis:
        """Raises ValueError for an axis of a converter's result, which no formula gives."""
        return self.session.sources.index(atom.operands[0]), atom.operands[1]

    def _formula(self, size: Extent | Atom) -> Formula:
        if isinstance(size, Size):
            terms = [[factor, *map(self._formula, atoms)] for atoms, factor in size.terms.items()]
            products = [each[1:] if each[0] == 1 and each[1:] else each for each in terms]
            sums = [["Mul", *each] if each[1:] else each[0] for each in products]
            return ["Add", *sums] if sums[1:] else sums[0]
        if not isinstance(size, Atom):
            return size
        if size.operation == "axis":
            return ["axis", *self._axis(size)]
        return [_OPERATIONS[size.operation], *map(self._formula, size.operands)]

    def _fixed(self, axes: list[Axis], shapes: Shapes, place: lines.Place) -> Iterator[Condition]:
        for p, a in axes:
            yield _condition(["Equality", ["axis", p, a], shapes[p][a]], [(p, a)], place, True)

    def _conditions(self, found: list[Comparison], shapes: Shapes) -> Iterator[Condition]:
        """A comparison that has no formula holds at least where the axes behind it are as now."""
        for each in found:
            axes, formula = self.varying, None
            with suppress(ValueError, KeyError):
                axes = sorted(map(self._axis, each.axes))
                if each.gap is not None:
                    number = each.gap.terms.get((), 0)
                    formula = [
                        _TESTS[each.test.__name__],
                        self._formula(each.gap - number),
                        -number,
                    ]
            if formula:
                yield _condition(formula, axes, each.place, each.answer)
            else:
                yield from self._fixed(axes, shapes, each.place)

    def _compared(self, shapes: Shapes) -> Trace | ModelRaises:
        first, has_checks = self.first, self.session.g.checks.found
        given = inputs.resampled(self.session.eager.examples, shapes)
        runs = self.session.eager.has_answer(given)  # the check of state goes by such runs, too
        try:
            other = self.session.trace(given)
        except ModelRaises as failure:
            if not runs:
                return failure
            where = f"\n  {failure}"
        except ConversionError as error:
            where = f"\n  {error}"
        else:
            is_same = keys_of(first.results) == keys_of(other.results)
            is_same &= first.nesting == other.nesting
            if is_same and (first.calls == other.calls or not has_checks):
                return other
            where = _line_of_change(first, other)
        raise DeclaredRefusal(
            f"the model does something else at {inputs.shown(self.space.ports, shapes)} than at "
            "the example's shapes: it branches or loops on a size, or freezes one, as int(n) and "
            f"len(x) do. Write n and x.shape[0], or {_ADVICE}{where}"
        )

    def at(self, shapes: Shapes) -> Trace | ModelRaises:
        if shapes not in self._traces:
            self._traces[shapes] = self._compared(shapes)
        return self._traces[shapes]

    def _path_in(self, each_alone: bool, region: Region) -> _Path:
        """Traces in a region. That is a real run, so it takes small shapes if it can."""
        for shapes in (region.nearest(self.example), region.at(0), region.at(0.5)):
            trace = self.at(shapes)
            if each_alone:
                conditions = self._fixed(self.varying, shapes, ())
            elif trace.comparisons is not None:
                conditions = self._conditions(trace.comparisons, shapes)
            else:
                continue
            return _Path([*conditions], isinstance(trace, ModelRaises))
        raise DeclaredRefusal(f"at {inputs.shown(self.space.ports, shapes)}, {trace}\n  {_ADVICE}")

    def regions(self, most: int, each_alone: bool = False) -> tuple[list[Region], list[Region]]:
        """Gives the regions in which the trace holds, and those in which the model raises."""
        found = list(cover(self.space, [], partial(self._path_in, each_alone), most))
        return [r for path, r in found if not path.raises], [r for path, r in found if path.raises]


@contextmanager
def _exportable(users: UsersCalls) -> Iterator[None]:
    divided = patch.object(torch.SymInt, "__divmod__", lambda a, b: (a // b, a % b), create=True)
    with users.exportable(), divided:
        yield


def _exported(
    session: Session, given: Examples, users: UsersCalls
) -> tuple[Space, list[Region], bool, FindPaths]:
    """Gives the shapes at which no op raises, the paths among them, whether any op does, and a
    function that finds the paths of a later call.

    Export knows the conditions of each op on its operands' sizes, and rules take them for granted.
    """

    def find(later: Eager) -> list[Shapes]:
        with _exportable(users):
            return [shapes for each in coverages for shapes in fidelity.on_each_path(each, later)]

    with _exportable(users):
        paths = tracing.paths_of(session.eager.module, given, as_one=False)
    first, *others = coverages = [path.coverage for path in paths]
    session.eager.traced |= paths[0].eager.traced  # which shows what the model computes from sizes
    space = first.space
    regions = [region for each in coverages for region in each.regions]
    if others:
        where = domains.joined("Or", [each.space.where for each in coverages])
        space = Space(hull(space, regions).ports, space.equal, where)
    return space, regions, bool(first.failing), find


class Covered(NamedTuple):
    space: Space
    regions: Sequence[Region] = ()
    find: FindPaths | None = None  # as `state_check.check` takes it


def covered(session: Session, first: Trace, given: Examples, users: UsersCalls) -> Covered:
    """Gives the shapes at which the model has a result, and its paths' regions among them.

    It refuses unless the first trace holds in all of those.
    """
    paths = _Paths(session, first)
    space = paths.space
    if not paths.varying:
        return Covered(space)
    try:
        working, failing = paths.regions(_MOST_PATHS if users.names else _FEW_PATHS)
    except TooManyPaths as stop:
        raise DeclaredRefusal(
            "the model branches on a size, or freezes one, as int(n) and len(x) do, in too many "
            f"ways to trace; write n and x.shape[0], or {_ADVICE}{lines.at(stop.cause.place)}"
        ) from None
    for side in (0, 1):  # compiled code may read a size unseen
        paths.at(space.end(side))
    try:
        exported, regions, has_warned, find = _exported(session, given, users)
    except ConversionError as error:
        if Region(space).count > _MOST_PATHS:
            raise DeclaredRefusal(
                f"the range has over {_MOST_PATHS} shapes, and export cannot tell at which of them "
                f"an op raises; {_ADVICE}\n{error}"
            ) from None
        working, failing = paths.regions(2 * _MOST_PATHS, each_alone=True)
        guard = guard_of(space, working, failing)
        return Covered(Space(hull(space, working).ports, where=guard), working)
    for region in regions:  # export sees branches that the tracer cannot, as on is_contiguous()
        paths.at(region.nearest(paths.example))
    own = formula_of(working) if failing and has_warned else guard_of(space, working, failing)
    where = domains.joined("And", [exported.where, own])
    return Covered(Space(exported.ports, exported.equal, where), working, find)
