"""Products with all of float32's bits, from layers that use TF32. docs/precision.md says how."""

from __future__ import annotations

import math
import operator
from collections.abc import Sequence
from functools import reduce
from typing import Any

import torch

from ..router import Router, primitive
from ..sizes import Extent, interval
from ..values import MOST_AXES, Value
from .products import product_shape
from .tf32_parts import LONGEST_SUM, coarse_and_fine, count_of_runs, partial_products

# A large product has longer runs than others, since their sums cost it more than its terms do.
_LONGEST_STACKED_SUM = 128
_MOST_SLICES = 48
_LEAST_SHARED_WEIGHTS = 1 << 16


def _runs(g: Router, x: Value, count: int, length: Extent) -> Value:
    """[..., rows, depth] as [..., count, rows, length], with zeros at the end."""
    none = [0] * x.ndim
    x = g.pad(x, none, [*none[1:], count * length - x.shape[-1]], 0)
    return g.permute(g.reshape(x, [*x.shape[:-1], count, length]), [*range(x.ndim - 2), -2, -3, -1])


def _as_rows(g: Router, a: Value, b: Value) -> Value:
    return a if b.ndim > 2 else g.reshape(a, [math.prod(a.shape[:-1]), a.shape[-1]])


def _mirrored(g: Router, x: Value) -> Value:
    return g.permute(x, [*range(x.ndim - 2), -1, -2])


def _narrowed(g: Router, x: Value, axis: int, start: Extent, length: Extent) -> Value:
    starts: list[Extent] = [0] * x.ndim
    shape = list(x.shape)
    starts[axis], shape[axis] = start, length
    return g.strided(x, starts, shape, [1] * x.ndim)


def _added_up(g: Router, sums: Value) -> Value:
    """TensorRT-RTX adds slices several times as fast as it reduces an axis other than the last."""
    if (count := operator.index(sums.shape[-3])) > _MOST_SLICES:
        return g.reduce_sum(sums, [-3])
    return reduce(g.add, [_narrowed(g, sums, -3, at, 1) for at in range(count)])


@primitive
def product_in_runs(g: Router, a: Value, b: Value, longest: int) -> Value:
    """The sum is cut into runs, which are a batch of products, and added up outside the layer."""
    depth, shape = a.shape[-1], product_shape(a, b)
    count = count_of_runs(interval(depth)[1], longest, shape)
    if count == 1 or len(shape) == MOST_AXES:
        return g.matmul(a, b)
    length = (depth + count - 1) // count
    a = _runs(g, _as_rows(g, a, b), count, length)
    b = g.pad(b, [0] * b.ndim, [0] * (b.ndim - 2) + [count * length - depth, 0], 0)
    b = g.reshape(b, [*b.shape[:-2], count, length, b.shape[-1]])
    total = g.reduce_sum(g.cast(g.matmul(a, b), torch.float32), [-3])
    return g.reshape(g.cast(total, a.dtype), shape)


@primitive
def product_of_parts(g: Router, a: Value, b: Value) -> Value:
    *small, (high, weight) = partial_products(g, a, b, a.shape[-1])
    is_large = weight.data is not None and weight.data.numel() >= _LEAST_SHARED_WEIGHTS
    if is_large and small and small[-1][1] is weight:
        # As more rows of one product, both parts of `a` take one copy of the weight.
        both = product_in_runs(g, g.concat([small.pop()[0], high], -2), weight, LONGEST_SUM)
        rows = a.shape[-2]
        last = [_narrowed(g, both, -2, start, rows) for start in (0, rows)]
    else:
        last = [product_in_runs(g, high, weight, LONGEST_SUM)]
    if len(small) > 2:  # TensorRT-RTX has added up six products of a dynamic size wrongly
        left, right = zip(*small)
        small = [(g.concat(left, -1), g.concat(right, -2))]
    return reduce(g.add, [*(g.matmul(*pair) for pair in small), *last])


@primitive
def product_of_stacked_parts(g: Router, x: Value, weight: Value, is_split_late: bool) -> Value:
    """Each run has its small terms first, so that the large ones do not cut their bits off."""
    depth, shape = operator.index(weight.shape[0]), product_shape(x, weight)
    count = count_of_runs(depth, _LONGEST_STACKED_SUM, shape)
    length = math.ceil(depth / count / 8) * 8  # the fast kernels need aligned rows
    a, b = (
        _runs(g, each, count, length) for each in (_as_rows(g, x, weight), _mirrored(g, weight))
    )
    pairs = partial_products(g, a, b, depth, is_split_late)
    left, right = (g.concat(side, -1) for side in zip(*pairs))
    return g.reshape(_added_up(g, g.matmul(left, _mirrored(g, right))), shape)


def _stacked(g: Router, parts: Sequence[Value], groups: int) -> Value:
    """Joined along the channels, group by group."""
    lead, count, *rest = parts[0].shape
    grouped = [g.reshape(part, [lead, groups, count // groups, *rest]) for part in parts]
    return g.reshape(g.concat(grouped, 2), [lead, count * len(parts), *rest])


def _convolution_in_runs(
    g: Router, x: Value, weight: Value, terms: int, result: Value, options: dict[str, Any]
) -> Value:
    """The input channels are cut into runs, which are groups, and added up outside the layer."""
    _, depth, *kernel = map(operator.index, weight.shape)
    (batch, channels, *sizes), groups = result.shape, options["groups"]
    longest = max(LONGEST_SUM // 2 // math.prod(kernel), 8)
    most = count_of_runs(depth, min(longest, max(depth // terms, 1)), result.shape)
    # If there is room, no run holds two terms.
    count = max((n % terms == 0, n) for n in range(1, most + 1) if depth % n == 0)[1]
    if count == 1:
        return g.convolve(x, weight, None, **options)
    each = channels // groups
    weight = g.permute(g.reshape(weight, [groups, each, count, -1]), [0, 2, 1, 3])
    weight = g.reshape(weight, [-1, depth // count, *kernel])
    runs = g.convolve(x, weight, None, **options | {"groups": groups * count})
    runs = g.reshape(runs, [batch, groups, count, each, *sizes])
    return g.reshape(g.reduce_sum(runs, [2]), result.shape)


@primitive
def convolution_of_parts(g: Router, convolution: Value) -> Value:
    """It is one layer on the channels of all parts, which avoids the fault summed_convolutions."""
    options = dict(convolution.arguments)
    x, weight, bias = (options.pop(name) for name in ("x", "weight", "bias"))
    # Zeros, as between a transposed layer's inputs, can make a sum much shorter than it seems.
    depth = 1 if weight.data is None else math.prod(weight.shape[1:])
    *small, largest = partial_products(g, x, weight, depth)
    inputs, weights = zip(*small, *coarse_and_fine(g, *largest))
    x, weight = _stacked(g, inputs, options["groups"]), _stacked(g, weights, 1)
    made = _convolution_in_runs(g, x, weight, len(inputs), convolution, options)
    return made if bias is None else g.add(made, g.reshape(bias, [-1] + [1] * (x.ndim - 2)))
