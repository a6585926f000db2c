"""Gives a decoder's step of one token an engine of its own, beside the one for its prompts."""

from __future__ import annotations

from dataclasses import replace

from ..shapes.inputs import shapes_of
from ..shapes.ranges import Space
from ..trace.paths import Coverage
from ..trace.tracing import Traced, TracedPath


def step_paths(traced: Traced) -> list[TracedPath]:
    """A path for just the smallest shapes, if a stateful model is given and tuned at those."""
    given = traced.model.examples
    smallest = shapes_of(given.tensors)
    is_tuned = all(p.min_shape == p.opt_shape == shape for p, shape in zip(given.ports, smallest))
    for path in traced.paths if given.state and is_tuned else ():
        space = path.coverage.space
        if space.has(smallest) and space.end(1) != smallest:
            varying = [(axis, low) for axis, (low, high) in space.ranges.items() if low < high]
            where = ["And", *(["Equality", ["axis", *axis], low] for axis, low in varying)]
            ports = [replace(port, max_shape=port.min_shape) for port in space.ports]
            step = Coverage(path.coverage.captured, Space(ports, space.equal, where))
            return [replace(path, coverage=step)]
    return []
