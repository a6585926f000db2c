"""Refuses a shape range that goes beyond the one path of its model that an ExportedProgram has."""

from __future__ import annotations

from dataclasses import replace

from ...engine.interface import Port
from .. import inputs
from ..dims import Axes
from ..eager import Eager
from ..examples import Examples
from ..exported import Exported
from ..spaces import Space
from .paths import Paths

_LEAST_TRACED = 2


def _lifted(port: Port, axes: Axes) -> Port:
    """Export takes each Dim for 2 or more, so its conditions say nothing of smaller sizes."""
    least = [_LEAST_TRACED * axis.dim[1] + axis.dim[2] if axis and axis.dim else 0 for axis in axes]
    low, high = (tuple(map(max, least, end)) for end in (port.min_shape, port.max_shape))
    dims = tuple(dim if a < b else None for dim, a, b in zip(port.dims, low, high))
    return replace(port, min_shape=low, max_shape=high, dims=dims)


def check_validity(program: Exported, given: Examples) -> None:
    """The conditions are traced as a model is, which finds any shape at which one fails."""
    for position, port in enumerate(given.ports):
        program.check_range(position, port.name, port.min_shape, port.max_shape)
    ports = [*map(_lifted, given.ports, program.axes)]
    space = Space(ports)
    shapes = space.nearest(inputs.shapes_of(given.tensors))
    blanks = [*map(inputs.empty_like, given.tensors, shapes)]
    paths = Paths(Eager(program.require, lambda tensors: (tensors, {}), blanks), ports)
    paths.serve(paths.paths[0], space)
