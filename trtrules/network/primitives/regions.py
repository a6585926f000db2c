"""Loops and branches. A region holds whatever depends on the node that `opens` it.

The node that `closes` a region is no tensor, and `result_of` gives each of its results.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..router import Router, primitive
from ..sizes import Extent
from ..values import Value


def _closed(
    g: Router, name: str, opener: Value, given: dict[str, Any], shapes: Sequence[list[Extent]]
) -> list[Value]:
    region, dtype = opener.arguments["opens"], opener.dtype
    g.open_regions -= {region}
    closer = g.node(name, given | {"closes": region}, dtype, [])
    return [
        g.node("result_of", {"x": closer, "number": number}, dtype, shape)
        for number, shape in enumerate(shapes)
    ]


@primitive
def step_of(g: Router, xs: Value) -> Value:
    arguments = {"xs": xs, "opens": g.open_region()}
    return g.node_even_if_empty("step_of", arguments, xs.dtype, xs.shape[1:])


@primitive
def carried(g: Router, step: Value, initial: Sequence[Value]) -> list[Value]:
    shared = {"step": step, "region": step.arguments["opens"]}
    return [
        g.node_even_if_empty("carried", shared | {"initial": x, "number": at}, x.dtype, x.shape)
        for at, x in enumerate(initial)
    ]


@primitive
def looped(g: Router, states: Sequence[Value], updates: Sequence[Value]) -> list[Value]:
    step = states[0].arguments["step"]
    shapes = [[step.arguments["xs"].shape[0], *states[0].shape], *(x.shape for x in states)]
    return _closed(g, "looped", step, {"states": [*states], "updates": [*updates]}, shapes)


@primitive
def entered(g: Router, condition: Value, xs: Sequence[Value]) -> list[Value]:
    shared = {"condition": g.reshape(condition, []), "opens": g.open_region()}
    return [g.node_even_if_empty("entered", shared | {"x": x}, x.dtype, x.shape) for x in xs]


@primitive
def branched(
    g: Router, inside: Value, when_true: Sequence[Value], when_false: Sequence[Value]
) -> list[Value]:
    given = {"condition": inside.arguments["condition"], "results": [*when_true, *when_false]}
    return _closed(g, "branched", inside, given, [x.shape for x in when_true])
