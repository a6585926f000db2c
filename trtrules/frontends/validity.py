"""Refuses a shape range with a shape at which an ExportedProgram's conditions fail."""

from __future__ import annotations

from dataclasses import replace

from ..eager.model import Eager
from ..errors import DeclaredRefusal
from ..runtime.interface import Port
from ..shapes import inputs
from ..shapes.dims import Axes
from ..shapes.ranges import Space
from ..trace.model import Examples
from ..trace.paths import Paths
from .exported import Exported

_LEAST_TRACED = 2
_STEPS_BEYOND = 16


def _lifted(port: Port, axes: Axes) -> Port:
    """Raises a port's range so that each Dim is 2 or more."""
    least = [_LEAST_TRACED * axis.dim[1] + axis.dim[2] if axis and axis.dim else 0 for axis in axes]
    low, high = (tuple(map(max, least, end)) for end in (port.min_shape, port.max_shape))
    dims = tuple(dim if a < b else None for dim, a, b in zip(port.dims, low, high))
    return replace(port, min_shape=low, max_shape=high, dims=dims)


def _widened(port: Port, axes: Axes) -> Port:
    """Widens a port to the program's own range, but at most `_STEPS_BEYOND` steps upwards."""
    low, high = list(port.min_shape), list(port.max_shape)
    for at, axis in enumerate(axes):
        if axis and axis.dim:
            beyond = high[at] + _STEPS_BEYOND * axis.dim[1]
            low[at], high[at] = axis.low or 0, min(beyond, axis.high or beyond)
    dims = tuple(axis.dim if axis else None for axis in axes)
    return _lifted(replace(port, min_shape=tuple(low), max_shape=tuple(high), dims=dims), axes)


def _failure(program: Exported, given: Examples, ports: list[Port]) -> DeclaredRefusal | None:
    """Searches the range for a shape at which a condition fails, by tracing the conditions."""
    space = Space(ports)
    shapes = space.nearest(inputs.shapes_of(given.tensors))
    blanks = [*map(inputs.empty_like, given.tensors, shapes)]
    try:
        paths = Paths(Eager(program.require, lambda tensors: (tensors, {}), blanks), ports)
        paths.serve(paths.paths[0], space)
    except DeclaredRefusal as refusal:
        return refusal
    return None


def check_validity(program: Exported, given: Examples) -> None:
    for position, port in enumerate(given.ports):
        program.check_range(position, port.name, port.min_shape, port.max_shape)
    if not (failure := _failure(program, given, given.ports)):
        return
    # Export assumes that each Dim is 2 or more, and may record conditions that say only that.
    # A failure is such an artifact if it vanishes from 2 up, also over the program's wider range.
    for changed in (_lifted, _widened):
        ports = [*map(changed, given.ports, program.axes)]
        if ports == given.ports or _failure(program, given, ports):
            raise failure
