"""The matrix product, softmax, and attention as one layer."""

from __future__ import annotations

from ..router import Router, primitive
from ..sizes import Extent, broadcast, same
from ..values import Value


def _product_shape(a: Value, b: Value) -> list[Extent]:
    return [*broadcast(a.shape[:-2], b.shape[:-2]), a.shape[-2], b.shape[-1]]


@primitive
def matmul(g: Router, a: Value, b: Value) -> Value:
    if b.ndim == 1:
        column = matmul(g, a, g.reshape(b, [*b.shape, 1]))
        return g.reshape(column, column.shape[:-1])
    if a.ndim == 1:
        row = matmul(g, g.reshape(a, [1, *a.shape]), b)
        return g.reshape(row, row.shape[:-2] + row.shape[-1:])
    if same(a.shape[-1], 0):
        return g.expand(g.constant(0, a.dtype), _product_shape(a, b))
    return g.node("matmul", {"a": a, "b": b}, a.dtype, _product_shape(a, b))


@primitive
def attend_causally(g: Router, query: Value, key: Value, value: Value) -> Value:
    arguments = {"query": query, "key": key, "value": value}
    return g.node("attend_causally", arguments, query.dtype, query.shape)


@primitive
def softmax(g: Router, x: Value, dim: int) -> Value:
    return g.node("softmax", {"x": x, "dim": dim % max(x.ndim, 1)}, x.dtype, x.shape)
