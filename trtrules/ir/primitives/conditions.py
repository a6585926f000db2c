"""What the conditions of an op's `raises` are made of. Each gives a 0-dim mask."""

from __future__ import annotations

import math
import operator

import torch

from ..checks import any_true, either
from ..comparisons import compared
from ..extremes import extremes
from ..router import Router, primitive
from ..sizes import Extent, decide, same
from ..values import Value
from ..walks import before


def _is_run(x: Value) -> bool:
    """Whether x is a constant or a range, whose bounds are among its elements."""
    return x.data is not None or before(x, "reshape", "permute").primitive == "iota"


def _as_offset(g: Router, index: Value) -> tuple[Value, Extent, Extent]:
    """Splits `offset + range` into the offset and the range's bounds, or gives (index, 0, 0)."""
    whole = before(index, "reshape", "permute")
    for offset, run in (whole.inputs, whole.inputs[::-1]) if whole.primitive == "add" else ():
        if _is_run(run) and same(math.prod(offset.shape), 1):
            return g.reshape(offset, []), *extremes(run)
    return index, 0, 0


@primitive
def any_outside(g: Router, index: Value, start: Extent, end: Extent) -> Value:
    low, high = extremes(index)
    below = not (decide(operator.ge, low, start) or decide(operator.ge, index.bounds[0], start))
    above = not (decide(operator.lt, high, end) or decide(operator.lt, index.bounds[1], end))
    has_any = compared(operator.gt, math.prod(index.shape), 0)
    if has_any is False or not (below or above):
        return any_true(g, False)
    if _is_run(index):
        beyond = compared(operator.lt, low, start) | compared(operator.ge, high, end)
        return any_true(g, has_any & beyond)
    x, least, most = _as_offset(g, g.cast(index, torch.int64))
    masks = [g.less(x, start - least)] if below else []
    masks += [g.greater(x, end - 1 - most)] if above else []
    found = any_true(g, either(g, masks))
    return found if x.ndim else g.logical_and(found, any_true(g, has_any))


@primitive
def known_within(g: Router, index: Value, start: Extent, end: Extent) -> Value:
    if index.data is None:
        index.extremes = start, end - 1
    return index
