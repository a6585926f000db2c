"""Loops and branches. A region holds whatever depends on a node that `opens` it.

The node that `closes` a region is no tensor, and `result_of` gives each of its results.
The tensors of one region may differ in dtype, and come with their padding.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch

from ...errors import Refusal
from ..router import Router, primitive
from ..sizes import Extent, is_counted
from ..values import Value

Described = tuple[torch.dtype, list[Extent]]


def _closed(
    g: Router, name: str, region: int, given: dict[str, Any], results: Sequence[Described]
) -> list[Value]:
    g.open_regions -= {region}
    closer = g.node(name, given | {"closes": region}, results[0][0], [])
    return [
        g.node("result_of", {"x": closer, "number": number}, *described)
        for number, described in enumerate(results)
    ]


def _like(values: Sequence[Value]) -> list[Described]:
    return [(x.dtype, x.shape) for x in values]


@primitive
def step_of(g: Router, xs: Value) -> Value:
    if is_counted(xs.shape[0]):
        raise Refusal("it loops along an axis whose size depends on values")
    whole = g.untrimmed(xs)
    arguments = {"xs": whole, "opens": g.open_region()}
    step = g.node_even_if_empty("step_of", arguments, xs.dtype, whole.shape[1:])
    return g.trimmed(step, xs.shape[1:])


@primitive
def item_of(g: Router, step: Value, xs: Value) -> Value:
    step, whole = g.untrimmed(step), g.untrimmed(xs)
    arguments = {"step": step, "region": step.arguments["opens"], "xs": whole}
    item = g.node_even_if_empty("item_of", arguments, xs.dtype, whole.shape[1:])
    return g.trimmed(item, xs.shape[1:])


@primitive
def carried(g: Router, step: Value, initial: Sequence[Value]) -> list[Value]:
    step, states = g.untrimmed(step), []
    for number, x in enumerate(initial):
        arguments = {"step": step, "region": step.arguments["opens"], "initial": g.untrimmed(x)}
        shape = g.untrimmed(x).shape
        state = g.node_even_if_empty("carried", arguments | {"number": number}, x.dtype, shape)
        states.append(g.trimmed(state, x.shape))
    return states


def scanned(
    g: Router, step: Value, states: list[Value], updates: list[Value], stacked: list[Value]
) -> list[Value]:
    """Closes a loop over an axis. Gives each of `stacked` for all steps, then the final states."""
    length, region = step.arguments["xs"].shape[0], step.arguments["opens"]
    given = {"step": step, "states": states, "updates": updates, "stacked": stacked}
    results = [(x.dtype, [length, *x.shape]) for x in stacked] + _like(states)
    return _closed(g, "looped", region, given, results)


@primitive
def looped(g: Router, states: Sequence[Value], updates: Sequence[Value]) -> list[Value]:
    whole = [g.untrimmed(x) for x in states]
    new = [g.fitted(update, x.shape) for update, x in zip(updates, states)]
    sequence, *finals = scanned(g, whole[0].arguments["step"], whole, new, new[:1])
    shapes = [[sequence.shape[0], *states[0].shape], *(x.shape for x in states)]
    return [g.trimmed(*pair) for pair in zip([sequence, *finals], shapes)]


@primitive
def repeating(g: Router, initial: Sequence[Value]) -> list[Value]:
    region, states = g.open_region(), []
    needs_axis = g.facts.has_fault("host_constants_overlap")
    for number, x in enumerate(initial):
        first = g.reshape(x, [1]) if needs_axis and not x.ndim else x
        arguments = {"initial": first, "opens": region, "number": number}
        state = g.node_even_if_empty("repeating", arguments, x.dtype, first.shape)
        states.append(g.reshape(state, x.shape))
    return states


@primitive
def repeated_while(
    g: Router, going: Value, states: Sequence[Value], updates: Sequence[Value]
) -> list[Value]:
    going = g.reshape(going, [])
    # A 0-dim state may be a reshape of the node that the loop carries.
    nodes = [x.inputs[0] if x.primitive == "reshape" else x for x in states]
    updates = [x if x.ndim else g.reshape(x, node.shape) for x, node in zip(updates, nodes)]
    if g.facts.has_fault("loop_oversteps"):
        updates = [g.select(going, *pair) for pair in zip(updates, nodes)]
    given = {"going": going, "states": nodes, "updates": updates}
    finals = _closed(g, "repeated_while", nodes[0].arguments["opens"], given, _like(nodes))
    return [g.reshape(final, x.shape) for final, x in zip(finals, states)]


@primitive
def entered(g: Router, condition: Value, xs: Sequence[Value]) -> list[Value]:
    shared = {"condition": g.reshape(condition, []), "opens": g.open_region()}
    return [
        g.node_even_if_empty("entered", shared | {"x": x, "number": number}, x.dtype, x.shape)
        for number, x in enumerate(xs)
    ]


@primitive
def branched(
    g: Router, inside: Value, when_true: Sequence[Value], when_false: Sequence[Value]
) -> list[Value]:
    given = {"condition": inside.arguments["condition"], "results": [*when_true, *when_false]}
    return _closed(g, "branched", inside.arguments["opens"], given, _like(when_true))
