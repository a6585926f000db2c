# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from trtrules.generated import helpers
from trtrules.ir import static
from trtrules.ir.builder import Builder
from trtrules.ir.registry import converter
from trtrules.ir.roles import Dim, Fill, Results, Tensor
from trtrules.promotion import join, join_or_int64

from ..plans import (
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    ANY_IN_COMMON_FP16_FOLLOW,
    INT64_FLOAT16_BFLOAT16_FLOAT32_IN_OPMATH_FP16_FLOAT,
)


# rules/ops/diagonals.yaml: diag
@converter(
    "diag",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=["torch.diag", "torch.Tensor.diag", "aten.diag"],
)
def convert_diag(g: Builder, input: Tensor, diagonal: int = 0) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # as_diagonal(input, diagonal) if input.ndim == 1 else diagonal(input, diagonal)
    return g.result(
        plan,
        (
            helpers.as_diagonal(g, input, diagonal)
            if input.ndim == 1
            else helpers.diagonal(g, input, diagonal)
        ),
    )


# rules/ops/diagonals.yaml: diag_embed
@converter(
    "diag_embed",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.diag_embed", "torch.Tensor.diag_embed", "aten.diag_embed"],
)
def convert_diag_embed(
    g: Builder, input: Tensor, offset: int = 0, dim1: Dim = -2, dim2: Dim = -1
) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # moved(as_diagonal(input, offset), [-2, -1], [dim1, dim2])
    return g.result(
        plan, helpers.moved(g, helpers.as_diagonal(g, input, offset), [-2, -1], [dim1, dim2])
    )


# rules/ops/diagonals.yaml: diagflat
@converter(
    "diagflat",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=["torch.diagflat", "torch.Tensor.diagflat", "aten.diagflat"],
)
def convert_diagflat(g: Builder, input: Tensor, offset: int = 0) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # as_diagonal(flattened(input), offset)
    return g.result(plan, helpers.as_diagonal(g, helpers.flattened(g, input), offset))


# rules/ops/diagonals.yaml: diagonal
@converter(
    "diagonal",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=[
        "torch.diagonal",
        "torch.Tensor.diagonal",
        "aten.diagonal",
        "torch.diagonal_copy",
        "aten.diagonal_copy",
    ],
)
def convert_diagonal(
    g: Builder, input: Tensor, offset: int = 0, dim1: Dim = 0, dim2: Dim = 1
) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # diagonal(moved(input, [dim1, dim2], [-2, -1]), offset)
    return g.result(
        plan, helpers.diagonal(g, helpers.moved(g, input, [dim1, dim2], [-2, -1]), offset)
    )


# rules/ops/diagonals.yaml: diagonal_scatter
@converter(
    "diagonal_scatter",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=["torch.diagonal_scatter", "torch.Tensor.diagonal_scatter", "aten.diagonal_scatter"],
)
def convert_diagonal_scatter(
    g: Builder, input: Tensor, src: Fill, offset: int = 0, dim1: Dim = 0, dim2: Dim = 1
) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input))
    input, src = g.operands(plan, input, src)
    # moved(with_diagonal(moved(input, [dim1, dim2], [-2, -1]), offset, src), [-2, -1], [dim1, dim2])
    return g.result(
        plan,
        helpers.moved(
            g,
            helpers.with_diagonal(g, helpers.moved(g, input, [dim1, dim2], [-2, -1]), offset, src),
            [-2, -1],
            [dim1, dim2],
        ),
    )


# rules/ops/diagonals.yaml: fill_diagonal
@converter(
    "fill_diagonal",
    ANY_IN_COMMON_FP16_FOLLOW,
    inplace=["torch.Tensor.fill_diagonal_", "aten.fill_diagonal_"],
)
def convert_fill_diagonal(
    g: Builder, input: Tensor, fill_value: Fill, wrap: bool = False
) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input))
    input, fill_value = g.operands(plan, input, fill_value)
    # row = positions(input, 0) % (input.shape[1] + 1) if wrap else positions(input, 0)
    row = (
        helpers.mod(g, helpers.positions(g, input, 0), input.shape[1] + 1)
        if wrap
        else helpers.positions(g, input, 0)
    )
    # chosen = row == positions(input, 1)
    chosen = g.equal(row, helpers.positions(g, input, 1))
    for at in static.range(2, input.ndim):
        # chosen = chosen & (row == positions(input, at))
        chosen = g.logical_and(chosen, g.equal(row, helpers.positions(g, input, at)))
    # select(chosen, fill_value, input)
    return g.result(plan, g.select(chosen, fill_value, input))


# rules/ops/diagonals.yaml: linalg_diagonal
@converter(
    "linalg_diagonal",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=["torch.linalg.diagonal", "aten.linalg_diagonal"],
)
def convert_linalg_diagonal(
    g: Builder, input: Tensor, *, offset: int = 0, dim1: Dim = -2, dim2: Dim = -1
) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # diagonal(moved(input, [dim1, dim2], [-2, -1]), offset)
    return g.result(
        plan, helpers.diagonal(g, helpers.moved(g, input, [dim1, dim2], [-2, -1]), offset)
    )


# rules/ops/diagonals.yaml: trace
@converter(
    "trace",
    INT64_FLOAT16_BFLOAT16_FLOAT32_IN_OPMATH_FP16_FLOAT,
    binds=["torch.trace", "torch.Tensor.trace", "aten.trace"],
)
def convert_trace(g: Builder, input: Tensor) -> Results:
    plan = g.plan(INT64_FLOAT16_BFLOAT16_FLOAT32_IN_OPMATH_FP16_FLOAT, join_or_int64(input))
    input = g.operands(plan, input)
    # reduce_sum(diagonal(input, 0))
    return g.result(plan, g.reduce_sum(helpers.diagonal(g, input, 0)))


# rules/ops/diagonals.yaml: tril
@converter(
    "tril",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.tril", "torch.Tensor.tril", "aten.tril"],
    inplace=["torch.Tensor.tril_", "aten.tril_"],
)
def convert_tril(g: Builder, input: Tensor, diagonal: int = 0) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # select(diagonal_of(input.shape[-2], input.shape[-1]) > diagonal, 0, input)
    return g.result(
        plan,
        g.select(
            g.greater(helpers.diagonal_of(g, input.shape[-2], input.shape[-1]), diagonal), 0, input
        ),
    )


# rules/ops/diagonals.yaml: triu
@converter(
    "triu",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.triu", "torch.Tensor.triu", "aten.triu"],
    inplace=["torch.Tensor.triu_", "aten.triu_"],
)
def convert_triu(g: Builder, input: Tensor, diagonal: int = 0) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # select(diagonal_of(input.shape[-2], input.shape[-1]) < diagonal, 0, input)
    return g.result(
        plan,
        g.select(
            g.less(helpers.diagonal_of(g, input.shape[-2], input.shape[-1]), diagonal), 0, input
        ),
    )
