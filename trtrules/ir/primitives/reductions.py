"""Reductions and running sums."""

from __future__ import annotations

import math
from functools import partial
from typing import Any

from ..meanings import REDUCTIONS
from ..router import PRIMITIVES, Router, primitive
from ..sizes import interval
from ..static import axes as axes_in
from ..values import Bounds, Value, joint_bounds


def _sum_bounds(x: Value, axes: Any) -> Bounds | None:
    if x.dtype.is_floating_point:
        return None
    most = interval(math.prod(x.shape[axis] for axis in axes))[1]
    return min(x.bounds[0], 0) * most, max(x.bounds[1], 0) * most


def _reduce(name: str, g: Router, x: Value, dims: Any = None, keepdim: bool = False) -> Value:
    axes = list(axes_in(x, dims))
    if not axes:
        return x
    shape = [1 if a in axes else n for a, n in enumerate(x.shape) if keepdim or a not in axes]
    bounds = None if name == "reduce_prod" else joint_bounds(x)
    bounds = _sum_bounds(x, axes) if name == "reduce_sum" else bounds
    return g.node(name, {"x": x, "dims": axes, "keepdim": bool(keepdim)}, x.dtype, shape, bounds)


PRIMITIVES.update({name: partial(_reduce, name) for name in REDUCTIONS})


@primitive
def running_sum(g: Router, x: Value, dim: int) -> Value:
    if not x.ndim:
        return x
    arguments = {"x": x, "dim": dim % x.ndim}
    return g.node("running_sum", arguments, x.dtype, x.shape, _sum_bounds(x, [dim]))
