# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from typing import Any
from trtrules.generated import helpers
from trtrules.generated.tables import INT64
from trtrules.ir import static
from trtrules.ir.builder import Builder
from trtrules.ir.registry import converter
from trtrules.ir.roles import DType, Dim, Dims, Floating, Number, Results, Tensor
from trtrules.promotion import join, join_or_float

from ..plans import FLOAT_IN_OPMATH_FP16_FLOAT


# rules/ops/distances.yaml: cdist
@converter(
    "cdist",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["aten.cdist", "aten._cdist_forward"],
    multiplies=True,
)
def convert_cdist(
    g: Builder, x1: Tensor, x2: Tensor, p: float = 2.0, compute_mode: int | None = None
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(x1, x2))
    x1, x2 = g.operands(plan, x1, x2)
    many = static.bounds(static.max(x1.shape[-2], x2.shape[-2]))[1] > 25
    if p == 2 and many and (compute_mode != 2):
        # squares = reduce_sum(x1 * x1, [-1], True) + mirrored(reduce_sum(x2 * x2, [-1], True))
        squares = g.add(
            g.reduce_sum(g.mul(x1, x1), [-1], True),
            helpers.mirrored(g, g.reduce_sum(g.mul(x2, x2), [-1], True)),
        )
        # sqrt(maximum(squares - 2 * (x1 @ mirrored(x2)), 0))
        return g.result(
            plan,
            g.sqrt(
                helpers.maximum(
                    g, g.sub(squares, g.mul(2, g.matmul(x1, helpers.mirrored(g, x2)))), 0
                )
            ),
        )
    # distance(unsqueeze(x1, -2) - unsqueeze(x2, -3), p)
    return g.result(
        plan,
        helpers.distance(g, g.sub(helpers.unsqueeze(g, x1, -2), helpers.unsqueeze(g, x2, -3)), p),
    )


# rules/ops/distances.yaml: cosine_similarity
@converter(
    "cosine_similarity",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=[
        "torch.cosine_similarity",
        "torch.nn.functional.cosine_similarity",
        "aten.cosine_similarity",
    ],
)
def convert_cosine_similarity(
    g: Builder, x1: Tensor, x2: Tensor, dim: Dim = 1, eps: float = 1e-08
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(x1, x2))
    x1, x2 = g.operands(plan, x1, x2)
    static.require((x1.ndim > 0) == (x2.ndim > 0), "only one operand has axes; expand the other")
    # sides = (expand(x1, (x1 * x2).shape), expand(x2, (x1 * x2).shape))
    sides = (g.expand(x1, g.mul(x1, x2).shape), g.expand(x2, g.mul(x1, x2).shape))
    # first, second = [side / maximum(p_norm(side, 2, [dim], True), eps) for side in sides]
    first, second = [
        g.div(side, helpers.maximum(g, helpers.p_norm(g, side, 2, [dim], True), eps))
        for side in sides
    ]
    # reduce_sum(first * second, [dim])
    return g.result(plan, g.reduce_sum(g.mul(first, second), [dim]))


# rules/ops/distances.yaml: dist
@converter(
    "dist",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.dist", "torch.Tensor.dist", "aten.dist"],
)
def convert_dist(g: Builder, input: Tensor, other: Tensor, p: Number = 2) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(input, other))
    input, other = g.operands(plan, input, other)
    T = plan.common
    # p_norm(rounded(input - other, T), p)
    return g.result(plan, helpers.p_norm(g, helpers.rounded(g, g.sub(input, other), T), p))


# rules/ops/distances.yaml: linalg_norm
@converter(
    "linalg_norm",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.linalg.norm", "aten.linalg_norm"],
    raises=True,
)
def convert_linalg_norm(
    g: Builder,
    input: Tensor,
    ord: Any | None = None,
    dim: Dims | None = None,
    keepdim: bool = False,
    *,
    dtype: DType | None = None,
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, dtype or join(input))
    input = g.operands(plan, input)
    if g.settings.check_values:
        # ord in ('nuc', 2, -2) and len(axes(input, dim)) > 1 and isnan(input)
        g.checks.raises(
            "LinAlgError",
            "a matrix holds a NaN",
            ord in ("nuc", 2, -2) and static.len(static.axes(input, dim)) > 1 and g.isnan(input),
        )
        # ord in ('nuc', 2, -2) and len(axes(input, dim)) > 1 and isinf(input)
        g.checks.raises(
            "limit",
            "a matrix is not finite",
            ord in ("nuc", 2, -2) and static.len(static.axes(input, dim)) > 1 and g.isinf(input),
        )
    if ord is None or static.len(static.axes(input, dim)) < 2:
        # p_norm(input, 2 if ord is None else ord, dim, keepdim)
        return g.result(plan, helpers.p_norm(g, input, 2 if ord is None else ord, dim, keepdim))
    # matrix_norm(input, ord, dim or [0, 1], keepdim)
    return g.result(plan, helpers.matrix_norm(g, input, ord, dim or [0, 1], keepdim))


# rules/ops/distances.yaml: matrix_norm
@converter(
    "matrix_norm",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.linalg.matrix_norm", "aten.linalg_matrix_norm"],
    raises=True,
)
def convert_matrix_norm(
    g: Builder,
    input: Tensor,
    ord: Any = "fro",
    dim: Dims = (-2, -1),
    keepdim: bool = False,
    *,
    dtype: DType | None = None,
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, dtype or join(input))
    input = g.operands(plan, input)
    if g.settings.check_values:
        # ord in ('nuc', 2, -2) and isnan(input)
        g.checks.raises(
            "LinAlgError", "a matrix holds a NaN", ord in ("nuc", 2, -2) and g.isnan(input)
        )
        # ord in ('nuc', 2, -2) and isinf(input)
        g.checks.raises("limit", "a matrix is not finite", ord in ("nuc", 2, -2) and g.isinf(input))
    # matrix_norm(input, ord, dim, keepdim)
    return g.result(plan, helpers.matrix_norm(g, input, ord, dim, keepdim))


# rules/ops/distances.yaml: norm
@converter(
    "norm",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["aten.norm"],
)
def convert_norm(
    g: Builder,
    input: Tensor,
    p: Number | None = 2,
    dim: Dims | None = None,
    keepdim: bool = False,
    *,
    dtype: DType | None = None,
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, dtype or join(input))
    input = g.operands(plan, input)
    # p_norm(input, 2 if p is None else p, dim, keepdim)
    return g.result(plan, helpers.p_norm(g, input, 2 if p is None else p, dim, keepdim))


# rules/ops/distances.yaml: pairwise_distance
@converter(
    "pairwise_distance",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=[
        "torch.pairwise_distance",
        "torch.nn.functional.pairwise_distance",
        "aten.pairwise_distance",
    ],
)
def convert_pairwise_distance(
    g: Builder,
    x1: Floating,
    x2: Floating,
    p: float = 2.0,
    eps: float = 1e-06,
    keepdim: bool = False,
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(x1, x2))
    x1, x2 = g.operands(plan, x1, x2)
    # p_norm(x1 - x2 + eps, p, [-1], keepdim)
    return g.result(plan, helpers.p_norm(g, g.add(g.sub(x1, x2), eps), p, [-1], keepdim))


# rules/ops/distances.yaml: pdist
@converter(
    "pdist",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.pdist", "torch.nn.functional.pdist", "aten.pdist", "aten._pdist_forward"],
)
def convert_pdist(g: Builder, input: Tensor, p: float = 2.0) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(input))
    input = g.operands(plan, input)
    pairs = [
        (i, j) for i in static.range(input.shape[0]) for j in static.range(i + 1, input.shape[0])
    ]
    # first, second = [take(input, constant([pair[side] for pair in pairs], int64), 0) for side in (0, 1)]
    first, second = [
        g.take(input, g.constant([pair[side] for pair in pairs], INT64), 0) for side in (0, 1)
    ]
    # distance(first - second, p)
    return g.result(plan, helpers.distance(g, g.sub(first, second), p))


# rules/ops/distances.yaml: renorm
@converter(
    "renorm",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.renorm", "torch.Tensor.renorm", "aten.renorm"],
    inplace=["torch.Tensor.renorm_", "aten.renorm_"],
)
def convert_renorm(g: Builder, input: Tensor, p: Number, dim: Dim, maxnorm: Number) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(input))
    input = g.operands(plan, input)
    # length = p_norm(input, p, [at for at in range(input.ndim) if at != axis(input, dim)], True)
    length = helpers.p_norm(
        g, input, p, [at for at in static.range(input.ndim) if at != static.axis(input, dim)], True
    )
    # input * select(length > maxnorm, maxnorm / (length + 1e-07), 1)
    return g.result(
        plan,
        g.mul(input, g.select(g.greater(length, maxnorm), g.div(maxnorm, g.add(length, 1e-07)), 1)),
    )


# rules/ops/distances.yaml: vector_norm
@converter(
    "vector_norm",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.linalg.vector_norm", "aten.linalg_vector_norm"],
    raises=True,
)
def convert_vector_norm(
    g: Builder,
    input: Tensor,
    ord: Number = 2,
    dim: Dims | None = None,
    keepdim: bool = False,
    *,
    dtype: DType | None = None,
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, dtype or join(input))
    input = g.operands(plan, input)
    if g.settings.check_values:
        # (ord < 0 or ord == inf) and reduced_length(input, dim) == 0
        g.checks.raises(
            "RuntimeError",
            "this order has no value for an empty axis",
            (ord < 0 or ord == static.inf)
            and static.compared(helpers.reduced_length(g, input, dim), "eq", 0),
        )
    # p_norm(input, ord, dim, keepdim)
    return g.result(plan, helpers.p_norm(g, input, ord, dim, keepdim))
