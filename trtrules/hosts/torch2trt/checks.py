"""Finds what one eager run cannot show: frozen sizes, and branches on sizes."""

from __future__ import annotations

import warnings
from dataclasses import dataclass

import torch

from ...errors import ConversionError, DeclaredRefusal
from ...network.values import Value
from ...network.walks import ancestry
from .. import inputs
from ..inputs import Shapes
from ..regions import Condition, Region, TooManyPaths, cover
from ..spaces import Space
from .session import Session, Trace
from .trees import leaves

MOST_PATHS, MOST_GUESSES = 32, 8


@dataclass
class _Path:
    conditions: list[Condition]


def _first_change(first: Trace, other: Trace) -> str | None:
    """Equal values are one value, so two traces agree when their results are the same objects."""
    keys = [
        [leaf if isinstance(leaf, Value) else repr(leaf) for leaf in trace.results]
        for trace in (first, other)
    ]
    if keys[0] == keys[1] and first.nesting == other.nesting:
        return None
    for old, new in ((first, other), (other, first)):
        known = set(ancestry(leaves(old.results, Value)))
        for value in ancestry(leaves(new.results, Value), known):
            if value.data is None and value.site and (line := value.site.line()):
                return f"\n  at {line}"
    return ""


class _Retracer:
    def __init__(self, session: Session, first: Trace) -> None:
        self.session, self.first = session, first
        self.example = inputs.shapes_of(session.eager.examples)
        # What each trace assumed, or None where the model itself fails.
        self.traced: dict[Shapes, list[Condition] | None] = {self.example: first.conditions}
        self.branching: list[Shapes] = []

    def at(self, shapes: Shapes) -> list[Condition] | None:
        if shapes not in self.traced:
            tensors = inputs.resampled(self.session.eager.examples, shapes)
            runs = self.session.eager.has_answer(tensors)
            self.traced[shapes] = self._compared(tensors) if runs else None
        return self.traced[shapes]

    def _compared(self, tensors: list[torch.Tensor]) -> list[Condition]:
        shapes, frozen = inputs.shapes_of(tensors), True
        try:
            other = self.session.trace(tensors)
            where, frozen = _first_change(self.first, other), other.calls == self.first.calls
        except ConversionError as error:
            where = f"\n  {error}"
        if where is None:
            return other.conditions
        if not frozen and torch.cuda.is_available():
            self.branching.append(shapes)
            return other.conditions
        raise DeclaredRefusal(
            f"the model does something else at {inputs.shown(self.session.ports, shapes)} than at "
            "the example's shapes: it branches or loops on a size, or freezes one, as int(n), "
            "len(x) and 0.5 * n do. Write n, x.shape[0] and n * 0.5, narrow min_shapes and "
            f"max_shapes, or use trtrules.convert (check_sizes=False turns this off){where}"
        )

    def path_in(self, region: Region) -> _Path:
        """A trace is a real run, so it is made at small shapes if it can be."""
        for shapes in (region.nearest(self.example), region.at(0), region.at(0.5)):
            if (conditions := self.at(shapes)) is not None:
                return _Path(conditions)
        return _Path(region.conditions)  # the model fails there


def check_sizes(session: Session, first: Trace) -> list[Shapes]:
    """Traces again at other shapes. Gives those at which a branch remains to be tried on a GPU."""
    retracer, space = _Retracer(session, first), Space(session.ports)
    # A frozen size leaves no condition, so the sizes that the code mentions are tried as well.
    reach = session.eager.snapshot.reach
    mentioned = reach.numbers()[::-1] if reach.mentions("len", "int") else []
    guesses = space.beside(retracer.example, mentioned)[:MOST_GUESSES]
    for shapes in (space.end(0), space.end(1), *guesses):
        retracer.at(shapes)
    try:
        list(cover(space, [_Path(first.conditions)], retracer.path_in, MOST_PATHS))
    except TooManyPaths:
        warnings.warn(
            f"the model branches on sizes in over {MOST_PATHS} ways, and only so many were checked",
            stacklevel=2,
        )
    failing = [shapes for shapes, conditions in retracer.traced.items() if conditions is None]
    if failing and len(failing) == len(retracer.traced) - 1:
        warnings.warn(
            f"the model itself fails at {inputs.shown(session.ports, failing[0])}, so no other "
            "shapes than the example's were checked",
            stacklevel=2,
        )
    return retracer.branching
