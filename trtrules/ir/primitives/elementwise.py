"""The elementwise primitives, and the bounds of their integer results."""

from __future__ import annotations

import operator
from collections.abc import Callable
from functools import partial

import torch

from ..meanings import BINARY, UNARY
from ..router import PRIMITIVES, Router, primitive
from ..sizes import broadcast
from ..values import Bounds, Value, joint_bounds

_PREDICATES = ("equal", "less", "greater", "isinf", "isnan")
# Integer operations whose extremes lie at the ends of their operands' bounds.
_MONOTONE: dict[str, Callable[..., int]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "floor_div": operator.floordiv,
    "larger": max,
    "smaller": min,
    "neg": operator.neg,
    "relu": partial(max, 0),
}


def _bounds(name: str, *values: Value) -> Bounds | None:
    if name not in _MONOTONE or values[0].dtype.is_floating_point:
        return None
    if name == "floor_div" and values[1].bounds[0] <= 0:
        return None
    pairs = [(a, b) for a in values[0].bounds for b in values[-1].bounds]
    ends = [_MONOTONE[name](*pair[: len(values)]) for pair in pairs]
    return min(ends), max(ends)


def _binary(name: str, g: Router, a: Value, b: Value) -> Value:
    dtype = torch.bool if name in _PREDICATES else a.dtype
    return g.node(name, {"a": a, "b": b}, dtype, broadcast(a.shape, b.shape), _bounds(name, a, b))


def _unary(name: str, g: Router, x: Value) -> Value:
    dtype = torch.bool if name in _PREDICATES else x.dtype
    return g.node(name, {"x": x}, dtype, x.shape, _bounds(name, x))


PRIMITIVES.update({name: partial(_binary, name) for name in BINARY})
PRIMITIVES.update({name: partial(_unary, name) for name in UNARY})


@primitive
def select(g: Router, mask: Value, a: Value, b: Value) -> Value:
    shape = broadcast(mask.shape, a.shape, b.shape)
    return g.node("select", {"mask": mask, "a": a, "b": b}, a.dtype, shape, joint_bounds(a, b))
