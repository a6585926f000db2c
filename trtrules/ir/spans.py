"""The least and the most that a tensor can hold, through floats too, unless a NaN arises.

So a size that rests on these needs a check.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from .sizes import interval
from .values import Value, mapped
from .walks import ancestry

Span = tuple[float, float]
_ANY: Span = -math.inf, math.inf
_MOST_READ = 2**16


def _joint(spans: Iterable[Span]) -> Span:
    lows, highs = zip(*spans)
    return min(lows), max(highs)


def _product(a: Span, b: Span) -> Span:
    return _joint((x * y, x * y) if x and y else (0, 0) for x in a for y in b)


def _rounded(x: Span, **_: Any) -> Span:
    return float(np.floor(x[0])), float(np.ceil(x[1]))


_SAME = "reshape permute strided trimmed untrimmed take take_along reduce_larger reduce_smaller"
_RULES: dict[str, Callable[..., Span]] = {
    **dict.fromkeys([*_SAME.split(), "reduce_mean"], lambda x, **_: x),
    **dict.fromkeys(["round", "floor", "ceil"], _rounded),
    **dict.fromkeys(["sigmoid", "softmax"], lambda **_: (0, 1)),
    **dict.fromkeys(["tanh", "sin", "cos", "sign"], lambda x: (-1, 1)),
    "cast": lambda x, dtype: x if dtype.is_floating_point else _rounded(x),
    "add": lambda a, b: (a[0] + b[0], a[1] + b[1]),
    "sub": lambda a, b: (a[0] - b[1], a[1] - b[0]),
    "mul": _product,
    "div": lambda a, b: _product(a, (1 / b[1], 1 / b[0])) if b[0] > 0 else _ANY,
    "larger": lambda a, b: (max(a[0], b[0]), max(a[1], b[1])),
    "smaller": lambda a, b: (min(a[0], b[0]), min(a[1], b[1])),
    "relu": lambda x: (max(x[0], 0), max(x[1], 0)),
    "neg": lambda x: (-x[1], -x[0]),
    "abs": lambda x: (0, max(-x[0], x[1])),
    "exp": lambda x: (0, math.exp(x[1]) if x[1] < 64 else math.inf),
    "select": lambda mask, a, b: _joint([a, b]),
    "concat": lambda xs, axis: _joint(xs),
    "put_along": lambda x, updates, **_: _joint([x, updates]),
}


def _span(x: Value, known: dict[Value, Span]) -> Span:
    if x.data is not None:
        # A large weight is seldom behind a size, and takes long to read.
        is_read = 0 < x.data.numel() <= _MOST_READ and not (x.is_refitted or x.dtype.is_complex)
        return (float(x.data.min()), float(x.data.max())) if is_read else _ANY
    if x.primitive == "select" and x.inputs[0].primitive == "isnan":  # which passes a NaN on
        return known[x.inputs[2]]
    if x.primitive in ("reduce_sum", "running_sum"):
        dims = x.arguments.get("dims") or [x.arguments["dim"]]
        count = interval(math.prod(x.inputs[0].shape[dim] for dim in dims))[1]
        return _product(known[x.inputs[0]], (0, count))
    rule = _RULES.get(x.primitive)
    return rule(**mapped(known.get, x.arguments)) if rule else _ANY


def span(value: Value) -> Span:
    known: dict[Value, Span] = {}
    for x in ancestry([value]):
        low, high = _span(x, known)
        least, most = _ANY if x.dtype.is_floating_point or x.dtype.is_complex else x.bounds
        # A NaN, as from inf - inf, loses both comparisons.
        known[x] = low if low > least else least, high if high < most else most
    return known[value]
