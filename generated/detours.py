# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from typing import Literal
from trtrules.generated import helpers
from trtrules.generated.tables import (
    ANY,
    COMPLEX64,
    FLOAT,
    INT32,
    INT64,
    INT8,
    INTEGER,
    INTEGRAL,
    NUMBER,
)
from trtrules.ir import static
from trtrules.ir.builder import Builder
from trtrules.ir.roles import Dim, Operand, Results, Typed
from trtrules.ir.router import detour


# rules/primitives/barriers.yaml: barrier
@detour
def barrier(
    g: Builder,
    x: Operand,
    kind: Literal[
        "fusion", "indexing", "recomputation", "cast_merging", "aliasing", "precomputation"
    ],
    anchor: Operand | None = None,
) -> Results:
    x, anchor = g.alike(x, anchor)
    T = g.dtype_of(x, anchor)
    if kind == "indexing":
        first = static.index([*[static.same(size, 1) for size in x.shape[:-1]], False], False)
        # take(x, iota(x.shape[first]), first)
        return g.take(x, g.iota(x.shape[first]), first)
    if kind == "recomputation":
        # lower = x if x.ndim < limit('axes') else reshape(x, [x.shape[0] * x.shape[1]] + x.shape[2:])
        lower = (
            x
            if x.ndim < g.facts.limit("axes")
            else g.reshape(x, [x.shape[0] * x.shape[1]] + x.shape[2:])
        )
        # reshape(reduce_sum(select(iota(8) == 0, lower[..., None], 0), [-1]), x.shape)
        return g.reshape(
            g.reduce_sum(g.select(g.equal(g.iota(8), 0), g.getitem(lower, (..., None)), 0), [-1]),
            x.shape,
        )
    if T == COMPLEX64:
        static.refuse("this kind of barrier takes no complex numbers")
    if kind == "aliasing":
        # larger(x, x)
        return g.larger(x, x)
    if T in INTEGRAL:
        static.refuse("this kind of barrier takes only floats")
    if kind == "fusion":
        # select(isnan(x), nan, x)
        return g.select(g.isnan(x), static.nan, x)
    if kind == "cast_merging":
        # larger(x, -1e+30)
        return g.larger(x, -1e30)
    if anchor is None:
        # unfolded(x)
        return g.unfolded(x)
    # select(isnan(anchor) & (anchor < 0), 0, x)
    return g.select(g.logical_and(g.isnan(anchor), g.less(anchor, 0)), 0, x)


# rules/primitives/networks.yaml: dequantize
@detour
def dequantize(g: Builder, x: Typed[INT8], scale: Operand, axis: Dim) -> Results:
    T = g.dtype_of(scale)
    # cast(x, T) * along(scale, x, axis)
    return g.mul(g.cast(x, T), helpers.along(g, scale, x, axis))


# rules/primitives/elementwise.yaml: div
@detour
def div(g: Builder, a: Operand, b: Operand) -> Results:
    a, b = g.alike(a, b)
    T = g.dtype_of(a, b)
    if T in NUMBER:
        static.refuse("there is no exact rewrite for real numbers")
    # complex_quotient(a, b)
    return helpers.complex_quotient(g, a, b)


# rules/primitives/elementwise.yaml: equal
@detour
def equal(g: Builder, a: Operand, b: Operand) -> Results:
    a, b = g.alike(a, b)
    T = g.dtype_of(a, b)
    if T in ANY:
        static.refuse("there is no exact rewrite for real numbers")
    # (real_part(a) == real_part(b)) & (imaginary_part(a) == imaginary_part(b))
    return g.logical_and(
        g.equal(g.real_part(a), g.real_part(b)), g.equal(g.imaginary_part(a), g.imaginary_part(b))
    )


# rules/primitives/reductions.yaml: matmul
@detour
def matmul(g: Builder, a: Operand, b: Operand) -> Results:
    a, b = g.alike(a, b)
    T = g.dtype_of(a, b)
    if T == COMPLEX64:
        # (p, q), (r, s) = (parts_of(a), parts_of(b))
        (p, q), (r, s) = (helpers.parts_of(g, a), helpers.parts_of(g, b))
        # paired(p @ r - q @ s, p @ s + q @ r)
        return g.paired(
            g.sub(g.matmul(p, r), g.matmul(q, s)), g.add(g.matmul(p, s), g.matmul(q, r))
        )
    if T in FLOAT:
        static.refuse("there is no exact rewrite for floats")
    # rows = a[None] if a.ndim == 1 else a
    rows = g.getitem(a, None) if a.ndim == 1 else a
    # columns = b[:, None] if b.ndim == 1 else b
    columns = g.getitem(b, (slice(None, None), None)) if b.ndim == 1 else b
    # total = reduce_sum(rows[..., None] * columns[..., None, :, :], [-2])
    total = g.reduce_sum(
        g.mul(
            g.getitem(rows, (..., None)),
            g.getitem(columns, (..., None, slice(None, None), slice(None, None))),
        ),
        [-2],
    )
    # total = total[..., 0, :] if a.ndim == 1 else total
    total = g.getitem(total, (..., 0, slice(None, None))) if a.ndim == 1 else total
    # total[..., 0] if b.ndim == 1 else total
    return g.getitem(total, (..., 0)) if b.ndim == 1 else total


# rules/primitives/elementwise.yaml: mul
@detour
def mul(g: Builder, a: Operand, b: Operand) -> Results:
    a, b = g.alike(a, b)
    T = g.dtype_of(a, b)
    if T in NUMBER:
        static.refuse("there is no exact rewrite for real numbers")
    # (p, q), (r, s) = (parts_of(a), parts_of(b))
    (p, q), (r, s) = (helpers.parts_of(g, a), helpers.parts_of(g, b))
    # paired(p * r - q * s, p * s + q * r)
    return g.paired(g.sub(g.mul(p, r), g.mul(q, s)), g.add(g.mul(p, s), g.mul(q, r)))


# rules/primitives/elementwise.yaml: neg
@detour
def neg(g: Builder, x: Operand) -> Results:
    T = g.dtype_of(x)
    # 0 - x if T.integer else x * -1
    return g.sub(0, x) if T in INTEGER else g.mul(x, -1)


# rules/primitives/networks.yaml: quantize
@detour
def quantize(g: Builder, x: Operand, scale: Operand, axis: Dim) -> Results:
    x, scale = g.alike(x, scale)
    # cast(quantization_levels(x, scale, constant(0, int32), axis, -128, 127), int8)
    return g.cast(
        helpers.quantization_levels(g, x, scale, g.constant(0, INT32), axis, -128, 127), INT8
    )


# rules/primitives/elementwise.yaml: reciprocal
@detour
def reciprocal(g: Builder, x: Operand) -> Results:
    T = g.dtype_of(x)
    if T in FLOAT:
        static.refuse("there is no exact rewrite for real numbers")
    # 1 / x
    return g.div(1, x)


# rules/primitives/reductions.yaml: running_sum
@detour
def running_sum(g: Builder, x: Operand, dim: Dim) -> Results:
    if x.ndim:
        for step in static.range(
            static.bit_length(static.max(static.bounds(x.shape[dim])[1] - 1, 0))
        ):
            # x = x + shifted(x, 2 ** step, dim, 0)
            x = g.add(x, helpers.shifted(g, x, static.power(2, step), dim, 0))
    return x


# rules/primitives/reductions.yaml: top_positions
@detour
def top_positions(g: Builder, x: Operand, count: int, largest: bool) -> Results:
    T = g.dtype_of(x)
    if not T == INT64:
        static.refuse("only int64 can be ordered by halves")
    # high = x // 2 ** 32
    high = g.floor_div(x, 2**32)
    # by_low = stable_order(cast(x - high * 2 ** 32 - 2 ** 31, int32), largest)
    by_low = helpers.stable_order(
        g, g.cast(g.sub(g.sub(x, g.mul(high, 2**32)), 2**31), INT32), largest
    )
    # by_high = stable_order(take_along(cast(high, int32), by_low, -1), largest)
    by_high = helpers.stable_order(g, g.take_along(g.cast(high, INT32), by_low, -1), largest)
    # take_along(by_low, by_high[..., :count], -1)
    return g.take_along(by_low, g.getitem(by_high, (..., slice(None, count))), -1)
