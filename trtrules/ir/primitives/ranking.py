"""The positions of the largest or smallest elements."""

from __future__ import annotations

import math

import torch

from ...errors import Refusal
from ..limits import limit
from ..router import Router, primitive
from ..sizes import Extent, interval
from ..values import Value


@primitive
def top_positions(g: Router, x: Value, count: Extent, largest: bool) -> Value:
    *batch, length = x.shape
    if interval(length)[1] <= 1:
        return g.expand(g.constant(0, torch.int64), [*batch, count])
    if (most := interval(count)[1]) > (top_k := limit(g.target, "top_k")) and x.data is None:
        raise Refusal(f"it picks {most} elements, and TensorRT's TopK stops at {top_k}")
    rows = g.reshape(x, [math.prod(batch), length])  # the layer wants two to four axes
    return g.cast(g.reshape(top_of_rows(g, rows, count, largest), [*batch, count]), torch.int64)


@primitive
def top_of_rows(g: Router, x: Value, count: Extent, largest: bool) -> Value:
    arguments = {"x": x, "count": count, "largest": bool(largest)}
    bounds = 0, interval(x.shape[1])[1] - 1
    return g.node("top_of_rows", arguments, torch.int32, [x.shape[0], count], bounds)
