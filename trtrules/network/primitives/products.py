"""The matrix product and softmax layers."""

from __future__ import annotations

import math
from functools import reduce
from typing import TYPE_CHECKING, Any

import torch
import torch.nn.functional as F

from ... import backend
from ...backend import trt
from ..emit import Emitter
from ..sizes import Extent, broadcast, interval, same
from ..values import MOST_AXES, Value
from . import tf32
from .casts import HALVES, PRODUCTS
from .elementwise import aligned, zeroed
from .layout import unpermuted, unshaped
from .table import primitive

if TYPE_CHECKING:
    from ..builder import Builder

_WIDE = 4096
_LONGEST_HALF_SUM = 1024


def _add_matmul(emitter: Emitter, operands: list[Any], transposed: bool) -> Any:
    plain = trt.MatrixOperation.NONE
    second = trt.MatrixOperation.TRANSPOSE if transposed else plain
    return emitter.network.add_matrix_multiply(operands[0], plain, operands[1], second)


PRODUCTS.add(_add_matmul)


def _shape(a: Value, b: Value) -> list[Extent]:
    return [*broadcast(a.shape[:-2], b.shape[:-2]), a.shape[-2], b.shape[-1]]


def _layer(g: Builder, a: Value, b: Value) -> Value:
    shape = _shape(a, b)
    # A linear layer's weight is given to TensorRT as it lies in memory, which saves a copy.
    transposed = b.data is not None and not b.data.is_contiguous() and b.data.mT.is_contiguous()
    if transposed:
        b = g.permute(b, [*range(b.ndim - 2), -1, -2])

    def fold(left: torch.Tensor, right: torch.Tensor) -> torch.Tensor:
        return left @ (right.mT if transposed else right)

    return g.node(_add_matmul, aligned(g, a, b), (transposed,), a.dtype, shape, fold=fold)


def _in_runs(g: Builder, a: Value, b: Value, longest: int = tf32.LONGEST_SUM) -> Value:
    """The sum is cut into runs, which are a batch of products, and added up outside the layer."""
    depth, shape = a.shape[-1], _shape(a, b)
    count = tf32.runs(interval(depth)[1], longest, shape)
    if count == 1 or len(shape) == MOST_AXES:
        return _layer(g, a, b)
    length = (depth + count - 1) // count
    missing = count * length - depth
    a = g.pad(a, [0] * a.ndim, [0] * (a.ndim - 1) + [missing], 0)
    b = g.pad(b, [0] * b.ndim, [0] * (b.ndim - 2) + [missing, 0], 0)
    rows = a.shape[:-1] if b.ndim > 2 else [math.prod(a.shape[:-1])]
    a = g.permute(g.reshape(a, [*rows, count, length]), [*range(len(rows) - 1), -2, -3, -1])
    b = g.reshape(b, [*b.shape[:-2], count, length, b.shape[-1]])
    total = g.reduce_sum(g.cast(_layer(g, a, b), torch.float32), [-3])
    return g.reshape(g.cast(total, a.dtype), shape)


def _is_thin(a: Value, b: Value) -> bool:
    """TensorRT-RTX makes such a product a plain sum, and rounds each term to the dtype."""
    thin = same(b.shape[-1], 1) or (same(a.shape[-2], 1) and b.data is None)
    return (thin or interval(a.shape[-1])[1] <= 4) and max(a.ndim, b.ndim) < MOST_AXES


def _crossed(g: Builder, a: Value, b: Value) -> tuple[Value, Value]:
    return g.reshape(a, [*a.shape, 1]), g.reshape(b, [*b.shape[:-2], 1, *b.shape[-2:]])


def _zeroed_rows(g: Builder, a: Value) -> tuple[Value, Value] | None:
    """If whole rows of `a` were set to zero: which ones, and `a` without that."""
    source, order = unpermuted(unshaped(a))
    if (parts := zeroed(source)) is None:
        return None
    mask, other = (g.permute(part, order) for part in parts)
    for axis in reversed(range(other.ndim)):
        if not same(mask.shape[axis], 1):
            break
        if same(math.prod(other.shape[axis:]), a.shape[-1]):
            rows = g.expand(mask, [*other.shape[:axis], *mask.shape[axis:]])
            return g.reshape(rows, [*a.shape[:-1], 1]), g.reshape(other, a.shape)
    return None


@primitive
def matmul(g: Builder, a: Value, b: Value) -> Value:
    if b.ndim == 1:
        column = matmul(g, a, g.reshape(b, [*b.shape, 1]))
        return g.reshape(column, column.shape[:-1])
    if a.ndim == 1:
        row = matmul(g, g.reshape(a, [1, *a.shape]), b)
        return g.reshape(row, row.shape[:-2] + row.shape[-1:])
    if same(a.shape[-1], 0):
        return g.expand(g.constant(0, a.dtype), _shape(a, b))
    if a.data is not None and b.data is not None:
        return _layer(g, a, b)
    # Attention zeroes the queries that see no key. Before its projection that takes a kernel of
    # its own, and afterwards it joins the next one.
    parts = _zeroed_rows(g, a) if a.dtype in HALVES else None
    if parts and b.data is not None and b.shape[-1] <= b.shape[-2] and b.data.isfinite().all():
        rows, other = parts
        return g.select(rows, 0, matmul(g, other, b))
    # Within a loop, TensorRT-RTX takes minutes to build such a sum.
    if backend.IS_RTX and _is_thin(a, b) and not g.in_loop:
        terms = g.mul(*(g.cast(x, torch.float32) for x in _crossed(g, a, b)))
        return g.cast(g.reduce_sum(terms, [-2]), a.dtype)
    if tf32.needs_splitting(g, "matmul", a.dtype):
        *small, largest = tf32.terms(g, a, b, a.shape[-1])
        return reduce(g.add, [*(_layer(g, *pair) for pair in small), _in_runs(g, *largest)])
    is_long = b.data is not None and b.shape[-2] > _LONGEST_HALF_SUM
    if backend.IS_RTX and g.fp16_mode and a.dtype == torch.float16 and is_long:
        return _in_runs(g, a, b, _LONGEST_HALF_SUM)  # the layer would add them all up in float16
    if backend.IS_RTX and b.data is not None and b.shape[-1] > _WIDE and b.shape[-1] % 8:
        # Such as a vocabulary: with aligned rows, its product takes little over half the time.
        padded = F.pad(b.data.mT, (0, 0, 0, -b.data.shape[-1] % 64)).mT
        shape = _shape(a, b)
        return g.strided(_layer(g, a, g.tensor(padded)), [0] * len(shape), shape, [1] * len(shape))
    return _layer(g, a, b)


def _add_softmax(emitter: Emitter, operands: list[Any], axis: int) -> Any:
    layer = emitter.network.add_softmax(operands[0])
    layer.axes = 1 << axis
    return layer


@primitive
def softmax(g: Builder, x: Value, dim: int) -> Value:
    if x.ndim < 2:  # the layer wants two axes
        return g.reshape(softmax(g, g.reshape(x, [1, -1]), 1), x.shape)
    return g.node(
        _add_softmax, [x], (dim % x.ndim,), x.dtype, x.shape, fold=lambda t: t.softmax(dim)
    )
