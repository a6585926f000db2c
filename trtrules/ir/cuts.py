"""Chooses where to split a long graph, since TensorRT's build time is quadratic in its length."""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence

from ..generated.tables import TENSORRT
from .sizes import interval, never_shrinks
from .values import Value
from .walks import layer_ancestry, layer_operands

MOST_OPS, PART_OPS = TENSORRT["unsplit_ops"], TENSORRT["part_ops"]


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


def cuts(sources: Sequence[Value], outputs: Sequence[Value]) -> list[list[Value]]:
    """For each cut in turn, the values that are made before it and are needed after it."""
    ops = _ops(sources, outputs)
    if len(ops) <= MOST_OPS:
        return []
    last_use = {x: at for at, op in enumerate(ops) for value in op for x in layer_operands(value)}
    live: dict[Value, float] = {}
    found: list[list[Value]] = []
    best: tuple[float, int, list[Value]] | None = None
    start = 0
    for at, op in enumerate(ops[:-PART_OPS]):  # the last op gives all outputs
        live |= {value: _cost(value) for value in op if last_use.get(value, at) > at}
        for operand in (x for value in op for x in layer_operands(value) if last_use[x] == at):
            live.pop(operand, None)
        if at - start >= PART_OPS and (cost := sum(live.values())) < (best or (math.inf,))[0]:
            best = cost, at, list(live)
        if best and at - start >= 2 * PART_OPS:
            _, start, crossing = best
            found.append(crossing)
            best = None
    return found + ([best[2]] if best else [])
