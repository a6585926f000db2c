# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from trtrules.generated import helpers
from trtrules.generated.tables import BOOL, INT32, INT64
from trtrules.ir import static
from trtrules.ir.builder import Builder
from trtrules.ir.registry import converter
from trtrules.ir.roles import DType, Dim, Results, Tensor
from trtrules.promotion import join, join_or_int64

from ..plans import (
    ANY_IN_COMMON_FP16_FOLLOW,
    FLOAT_IN_OPMATH_FP16_FLOAT,
    NUMBER_IN_OPMATH_FP16_FLOAT,
)


# rules/ops/cumulative.yaml: cummax
@converter(
    "cummax",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=["torch.cummax", "torch.Tensor.cummax", "aten.cummax"],
)
def convert_cummax(g: Builder, input: Tensor, dim: Dim) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    T = plan.common
    # x = cast(input, int32) if T.bool else input
    x = g.cast(input, INT32) if T == BOOL else input
    # (cast(running_extreme(x, dim, True), T), running_index(x, dim, True))
    return g.results(
        plan,
        (
            g.cast(helpers.running_extreme(g, x, dim, True), T),
            helpers.running_index(g, x, dim, True),
        ),
        plan.result,
        INT64,
    )


# rules/ops/cumulative.yaml: cummin
@converter(
    "cummin",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=["torch.cummin", "torch.Tensor.cummin", "aten.cummin"],
)
def convert_cummin(g: Builder, input: Tensor, dim: Dim) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    T = plan.common
    # x = cast(input, int32) if T.bool else input
    x = g.cast(input, INT32) if T == BOOL else input
    # (cast(running_extreme(x, dim, False), T), running_index(x, dim, False))
    return g.results(
        plan,
        (
            g.cast(helpers.running_extreme(g, x, dim, False), T),
            helpers.running_index(g, x, dim, False),
        ),
        plan.result,
        INT64,
    )


# rules/ops/cumulative.yaml: cumprod
@converter(
    "cumprod",
    NUMBER_IN_OPMATH_FP16_FLOAT,
    binds=["torch.cumprod", "torch.Tensor.cumprod", "aten.cumprod"],
    inplace=["torch.Tensor.cumprod_", "aten.cumprod_"],
)
def convert_cumprod(g: Builder, input: Tensor, dim: Dim, *, dtype: DType | None = None) -> Results:
    plan = g.plan(NUMBER_IN_OPMATH_FP16_FLOAT, dtype or join_or_int64(input))
    input = g.operands(plan, input)
    for reach in helpers.doublings(g, input, dim):
        # input = input * shifted(input, reach, dim, 1)
        input = g.mul(input, helpers.shifted(g, input, reach, dim, 1))
    return g.result(plan, input)


# rules/ops/cumulative.yaml: logcumsumexp
@converter(
    "logcumsumexp",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.logcumsumexp", "torch.Tensor.logcumsumexp", "aten.logcumsumexp"],
)
def convert_logcumsumexp(g: Builder, input: Tensor, dim: Dim) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(input))
    input = g.operands(plan, input)
    for reach in helpers.doublings(g, input, dim):
        # input = log_add_exp(input, shifted(input, reach, dim, -inf))
        input = helpers.log_add_exp(g, input, helpers.shifted(g, input, reach, dim, -static.inf))
    return g.result(plan, input)
