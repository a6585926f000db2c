"""Chooses the shapes that calls may have, and as few graphs as will serve them all."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from torch.fx.experimental.symbolic_shapes import GuardOnDataDependentSymNode

from ..eager.model import Eager
from ..errors import ConversionError, DeclaredRefusal
from ..runtime.interface import Port
from ..shapes.ranges import Space
from .merging import merged
from .paths import Coverage, Paths, PathsDiffer


def _spaces(paths: Paths) -> tuple[list[Space], Space]:
    """The spaces to try, from the widest, and the one in which the example's equal axes are tied.

    A model may branch only where, say, a mask has another shape than its ids. A narrower space
    refuses such calls, and then needs one graph.
    """
    ports, conditions = paths.ports, paths.paths[0].conditions
    equal = paths.first.assumptions.equal_axes()
    asked = [each.axes for each in conditions if each.is_models and len(each.axes) > 1]
    needed = [group for group in equal if not any(axes <= set(group) for axes in asked)]
    across = [group for group in equal if group in needed or len(dict(group)) == len(group)]
    spaces = [Space(ports, needed)] + [Space(ports, across)] * (across != needed)
    offsets = [g for g in paths.first.assumptions.offset_axes() if len(dict(g.keys())) == len(g)]
    spaces += filter(None, [spaces[-1].with_offsets(offsets)])
    return [*spaces, *filter(None, [spaces[-1].tied_alike(paths.example)])], Space(ports, equal)


def _narrowed(paths: Paths, coverage: Coverage, tied: Space) -> Coverage:
    """Ties the axes that the model compares, if it fails wherever they differ."""
    others = (shapes for region in coverage.regions for shapes in region.spread(4))
    if len(tied.ranges) < len(coverage.space.ranges) and all(map(tied.has, others)):
        return paths.served(tied)
    return coverage


def _with_fewest_graphs(paths: Paths, spaces: Sequence[Space]) -> tuple[Space, list[Coverage]]:
    """The widest space that has no more graphs than the narrowest does, and its graphs."""
    fewest = paths.apart(spaces[-1])
    for space in spaces[:-1]:
        with suppress(DeclaredRefusal):
            if len(found := paths.apart(space)) <= len(fewest):
                return space, found
    return spaces[-1], fewest


def _covered(paths: Paths, as_one: bool) -> list[Coverage]:
    spaces, tied = _spaces(paths)
    try:
        return [_narrowed(paths, paths.served(*spaces), tied)]
    except PathsDiffer:
        space, apart = _with_fewest_graphs(paths, spaces)
        if whole := merged(paths, space, as_one):
            return [whole]
        if as_one:
            raise
        return apart


def _first_paths(eager: Eager, ports: Sequence[Port]) -> Paths:
    try:
        return Paths(eager, ports)
    except DeclaredRefusal as refusal:
        if isinstance(refusal.__cause__, GuardOnDataDependentSymNode):  # as for int(x.max())
            with suppress(ConversionError):
                return Paths(eager, ports, keeps_casts=True)
        raise


def covered(eager: Eager, ports: Sequence[Port], as_one: bool = True) -> list[Coverage]:
    """Exports the model until its graphs cover the range. Each coverage becomes an engine.

    If int() or float() fixes a size, that is tried as a dynamic one. Some models need a real int.
    """
    paths = _first_paths(eager, ports)
    first = paths.first.assumptions
    if not paths.keeps_casts and any(each.guards.has_cast for each in (first, *first.others)):
        with suppress(ConversionError):
            return _covered(Paths(eager, ports, keeps_casts=True), as_one)
    return _covered(paths, as_one)
