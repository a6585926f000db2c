"""Chooses where to split a graph: for a mend, or as build time is quadratic in its length."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Sequence

from ..generated.tables import TENSORRT
from .sizes import interval, never_shrinks
from .values import Value
from .walks import layer_ancestry, layer_operands

MOST_OPS, PART_OPS = TENSORRT["unsplit_ops"], TENSORRT["part_ops"]
MOST_LAYERS, PART_LAYERS = TENSORRT["unsplit_layers"], TENSORRT["part_layers"]


def _ops(sources: Sequence[Value], outputs: Sequence[Value]) -> list[list[Value]]:
    """Groups the values by op, leaving out those that depend only on constants and sizes."""
    reached, values = set(sources), []
    for value in layer_ancestry(outputs, reached):
        if value.primitive != "shape_of" and not reached.isdisjoint(layer_operands(value)):
            reached.add(value)
            values.append(value)
    return [list(op) for _, op in itertools.groupby(values, lambda value: value.site)]


def _cost(value: Value) -> float:
    """The bytes to pass between two parts, or infinity if the value cannot be an engine's input.

    Its sizes must grow with the model's, so that its shape range follows from theirs.
    """
    is_in_region = value.regions or "closes" in value.arguments
    # A quantize layer's int8 cannot be an engine's output, and a pair must stay with its product.
    is_quantized = value.primitive in ("quantize", "fake_quantize")
    if is_in_region or is_quantized or not all(map(never_shrinks, value.shape)):
        return math.inf
    return value.dtype.itemsize * math.prod(interval(size)[1] for size in value.shape)


def _crossings(ops: list[list[Value]]) -> Iterator[dict[Value, float]]:
    """After each op but the last, which gives all outputs: what later ones need, with its cost."""
    last_use = {x: at for at, op in enumerate(ops) for value in op for x in layer_operands(value)}
    live: dict[Value, float] = {}
    for at, op in enumerate(ops[:-1]):
        live |= {value: _cost(value) for value in op if last_use.get(value, at) > at}
        for operand in (x for value in op for x in layer_operands(value) if last_use[x] == at):
            live.pop(operand, None)
        yield live


def _cheapest(ops: list[list[Value]]) -> dict[int, list[Value]]:
    """The cuts of a long graph, by the op that each follows."""
    found: dict[int, list[Value]] = {}
    best: tuple[float, int, list[Value]] | None = None
    start, layers = 0, [*itertools.accumulate(map(len, ops))]

    def parts_between(first: int, last: int) -> float:
        return max((last - first) / PART_OPS, (layers[last] - layers[first]) / PART_LAYERS)

    for at, live in enumerate(_crossings(ops)):
        if parts_between(at, len(ops) - 1) < 1:
            break
        if (
            parts_between(start, at) >= 1
            and (cost := sum(live.values())) < (best or (math.inf,))[0]
        ):
            best = cost, at, list(live)
        if best and parts_between(start, at) >= 2:
            _, start, found[best[1]] = best
            best = None
    return found | ({best[1]: best[2]} if best else {})


def _chosen(ops: list[list[Value]]) -> Iterator[tuple[int, list[Value]]]:
    """The cuts after the ops that get this alternative, where one is possible."""
    for at, (op, live) in enumerate(zip(ops, _crossings(ops))):
        is_chosen = (site := op[0].site) is not None and "cut" in site.origin.alternatives
        if is_chosen and not live.keys().isdisjoint(op) and sum(live.values()) < math.inf:
            yield at, list(live)


def cuts(sources: Sequence[Value], outputs: Sequence[Value]) -> list[list[Value]]:
    """For each cut in turn, the values that are made before it and are needed after it."""
    ops = _ops(sources, outputs)
    is_long = len(ops) > MOST_OPS or sum(map(len, ops)) > MOST_LAYERS
    found = _cheapest(ops) if is_long else {}
    found.update(_chosen(ops))
    return [found[at] for at in sorted(found)]
