"""Bounds of integer tensors in terms of sizes, such as that `arange(n)` stays below `n`."""

from __future__ import annotations

import functools
import operator
from collections.abc import Callable, Sequence
from typing import Any

import torch

from .sizes import Extent, decide, interval, larger, same, smaller
from .values import Value, dtype_bounds

Extremes = tuple[Extent, Extent]
Of = Callable[[Value], Extremes]

_MOST_DEPTH = 24
# Each element of their result is one of their first operand.
_MOVING = ("reshape", "permute", "trimmed", "take", "take_along", "cast")


def _ends(pick: Callable[..., Extent], a: Extremes, b: Extremes) -> Extremes:
    return pick(a[0], b[0]), pick(a[1], b[1])


def _joint(of: Of, values: Sequence[Value]) -> Extremes:
    lows, highs = zip(*map(of, values))
    return functools.reduce(smaller, lows), functools.reduce(larger, highs)


def _product(of: Of, a: Value, b: Value) -> Extremes | None:
    if min(interval(of(x)[0])[0] for x in (a, b)) < 0:
        return None
    return of(a)[0] * of(b)[0], of(a)[1] * of(b)[1]


def _quotient(of: Of, a: Value, b: Value) -> Extremes | None:
    divisor, most = b.bounds
    return (of(a)[0] // divisor, of(a)[1] // divisor) if 0 < divisor == most else None


def _difference(of: Of, a: Value, b: Value) -> Extremes:
    if b.primitive == "mul":
        quotient, divisor = b.inputs
        is_remainder = quotient.primitive == "floor_div" and quotient.inputs == (a, divisor)
        if is_remainder and interval(of(divisor)[0])[0] > 0:
            return 0, of(divisor)[1] - 1
    return of(a)[0] - of(b)[1], of(a)[1] - of(b)[0]


def _sliced(of: Of, x: Value, start: Any, size: Any, step: Any) -> Extremes:
    """Bounds a slice, by one part of a concatenation if it lies within that, as in `nonzero`."""
    if x.primitive == "concat" and same(size[axis := x.arguments["axis"]], 1):
        end: Extent = 0
        for part in x.inputs:
            first, end = end, end + part.shape[axis]
            if decide(operator.le, first, start[axis]) and decide(operator.lt, start[axis], end):
                return of(part)
    return of(x)


_RULES: dict[str, Callable[..., Extremes | None]] = {
    "top_of_rows": lambda of, x, count, largest: (0, x.shape[1] - 1),
    "add": lambda of, a, b: (of(a)[0] + of(b)[0], of(a)[1] + of(b)[1]),
    "sub": _difference,
    "neg": lambda of, x: (-of(x)[1], -of(x)[0]),
    "abs": lambda of, x: (0, larger(-of(x)[0], of(x)[1])),
    "mul": _product,
    "floor_div": _quotient,
    "larger": lambda of, a, b: _ends(larger, of(a), of(b)),
    "smaller": lambda of, a, b: _ends(smaller, of(a), of(b)),
    "select": lambda of, mask, a, b: _joint(of, [a, b]),
    "strided": _sliced,
    "concat": lambda of, xs, axis: _joint(of, xs),
    "put_along": lambda of, x, index, updates, axis: _joint(of, [x, updates]),
    **dict.fromkeys(_MOVING, lambda of, x, **_: of(x)),
}


def extremes(value: Value) -> Extremes:
    """Gives the lower and upper bound of the elements, assuming that no check has failed."""
    known: dict[Value, Extremes] = {}

    def of(x: Value, depth: int) -> Extremes:
        if x not in known:
            known[x] = x.extremes or derived(x, depth) or x.bounds
        return known[x]

    def derived(x: Value, depth: int) -> Extremes | None:
        is_exact = x.primitive != "cast" or not x.inputs[0].dtype.is_floating_point
        if x.primitive not in _RULES or not is_exact or x.dtype == torch.bool or not depth:
            return None
        found = _RULES[x.primitive](functools.partial(of, depth=depth - 1), **x.arguments)
        least, most = dtype_bounds(x.dtype)
        wraps = not found or interval(found[0])[0] < least or interval(found[1])[1] > most
        return None if wraps else found

    return of(value, _MOST_DEPTH)
