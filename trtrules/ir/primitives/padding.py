"""Tensors with a data-dependent size, which an engine holds padded to that size's upper bound.

The padding's values are undefined. rules/rewrites/padding.yaml keeps them out of results.
"""

from __future__ import annotations

import math
from collections.abc import Sequence

import torch

from ..counts import room
from ..router import Router, primitive
from ..sizes import Extent, is_counted, same
from ..values import Value, joint_bounds


@primitive
def untrimmed(g: Router, x: Value) -> Value:
    return x.inputs[0] if x.primitive == "trimmed" else x


@primitive
def fitted(g: Router, x: Value, shape: Sequence[Extent]) -> Value:
    x = untrimmed(g, x)
    missing = [new - old for new, old in zip(room(shape), x.shape)]
    return g.pad(x, [0] * x.ndim, missing, 0)


@primitive
def trimmed(g: Router, x: Value, shape: Sequence[Extent]) -> Value:
    x = fitted(g, x, shape)
    if not is_counted(shape):
        return x
    return g.node("trimmed", {"x": x, "shape": list(shape)}, x.dtype, shape, joint_bounds(x))


@primitive
def padded_for(g: Router, x: Value, shape: Sequence[Extent]) -> Value:
    """Pads x to broadcast with `shape`. A data-dependent size may be 1, so it is expanded first."""
    pairs = zip(x.shape, shape[len(shape) - x.ndim :])
    wanted = [1 if same(own, 1) else size for own, size in pairs]
    if is_counted([x.shape, wanted]) and not same(x.shape, wanted):
        x = g.expand(x, wanted)
    return fitted(g, x, wanted)


@primitive
def true_places(g: Router, mask: Value) -> Value:
    """Finds the true elements: each scatters its position to its rank, the rest to a spare slot."""
    flat = g.reshape(mask, [math.prod(mask.shape)])
    if flat.data is not None:
        return g.tensor(flat.data.nonzero()[:, 0])
    if is_counted(length := flat.shape[0]):
        flat = g.logical_and(untrimmed(g, flat), g.less(g.iota(room(length)), length))
    ones, most = g.cast(flat, torch.int32), room(length)
    rank = g.select(flat, g.sub(g.running_sum(ones, 0), 1), most)
    places = g.put_along(g.expand(g.constant(0, torch.int64), [most + 1]), rank, g.iota(most), 0)
    return trimmed(g, places, [g.facts.size_from(g.reduce_sum(ones), most)])
