# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from trtrules.generated import helpers
from trtrules.generated.tables import INT64
from trtrules.ir import static
from trtrules.ir.builder import Builder
from trtrules.ir.registry import converter
from trtrules.ir.roles import Dim, Fill, Results, Tensor
from trtrules.promotion import join

from ..plans import (
    ANY_IN_COMMON_FP16_FOLLOW,
    FLOAT32_IN_OPMATH_FP16_FLOAT,
    NUMBER_IN_COMMON_FP16_FOLLOW,
)


# rules/ops/ranks.yaml: kthvalue
@converter(
    "kthvalue",
    NUMBER_IN_COMMON_FP16_FOLLOW,
    binds=["torch.kthvalue", "torch.Tensor.kthvalue", "aten.kthvalue"],
    open_ties=True,
    raises=True,
)
def convert_kthvalue(
    g: Builder, input: Tensor, k: int, dim: Dim = -1, keepdim: bool = False
) -> Results:
    plan = g.plan(NUMBER_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    if g.settings.check_values:
        # axis_length(input, dim) == 0
        g.checks.raises(
            "IndexError",
            "the axis is empty",
            static.compared(helpers.axis_length(g, input, dim), "eq", 0),
        )
        # (k < 1) | (k > axis_length(input, dim))
        g.checks.raises(
            "RuntimeError",
            "k is out of range",
            static.compared(k, "lt", 1)
            | static.compared(k, "gt", helpers.axis_length(g, input, dim)),
        )
    # of_rank(input, constant(k - 1, int64), dim, keepdim)
    return g.results(
        plan, helpers.of_rank(g, input, g.constant(k - 1, INT64), dim, keepdim), plan.result, INT64
    )


# rules/ops/ranks.yaml: median
@converter(
    "median",
    NUMBER_IN_COMMON_FP16_FOLLOW,
    binds=["torch.median", "torch.Tensor.median", "aten.median"],
)
def convert_median(g: Builder, input: Tensor) -> Results:
    plan = g.plan(NUMBER_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # median_of_all(input, False)
    return g.result(plan, helpers.median_of_all(g, input, False))


# rules/ops/ranks.yaml: median.dim
@converter(
    "median.dim",
    NUMBER_IN_COMMON_FP16_FOLLOW,
    binds=["torch.median", "torch.Tensor.median", "aten.median"],
    open_ties=True,
    raises=True,
)
def convert_median_dim(g: Builder, input: Tensor, dim: Dim, keepdim: bool = False) -> Results:
    plan = g.plan(NUMBER_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    if g.settings.check_values:
        # axis_length(input, dim) == 0
        g.checks.raises(
            "IndexError",
            "the axis is empty",
            static.compared(helpers.axis_length(g, input, dim), "eq", 0),
        )
    # median_of(input, dim, keepdim, False)
    return g.results(plan, helpers.median_of(g, input, dim, keepdim, False), plan.result, INT64)


# rules/ops/ranks.yaml: mode
@converter(
    "mode",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=["torch.mode", "torch.Tensor.mode", "aten.mode"],
    open_ties=True,
    raises=True,
)
def convert_mode(g: Builder, input: Tensor, dim: Dim = -1, keepdim: bool = False) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    if g.settings.check_values:
        # axis_length(input, dim) == 0
        g.checks.raises(
            "IndexError",
            "the axis is empty",
            static.compared(helpers.axis_length(g, input, dim), "eq", 0),
        )
    # runs = run_numbers(sorted_along(as_rows(input, dim), -1)[0])
    runs = helpers.run_numbers(g, helpers.sorted_along(g, helpers.as_rows(g, input, dim), -1)[0])
    # ends = searched(runs, runs, True)
    ends = helpers.searched(g, runs, runs, True)
    # longest = index_of_extreme(ends - searched(runs, runs, False), -1, True, True)
    longest = helpers.index_of_extreme(
        g, g.sub(ends, helpers.searched(g, runs, runs, False)), -1, True, True
    )
    # of_rank(input, take_along(ends, longest, -1) - 1, dim, keepdim)
    return g.results(
        plan,
        helpers.of_rank(g, input, g.sub(g.take_along(ends, longest, -1), 1), dim, keepdim),
        plan.result,
        INT64,
    )


# rules/ops/ranks.yaml: nanmedian
@converter(
    "nanmedian",
    NUMBER_IN_COMMON_FP16_FOLLOW,
    binds=["torch.nanmedian", "torch.Tensor.nanmedian", "aten.nanmedian"],
)
def convert_nanmedian(g: Builder, input: Tensor) -> Results:
    plan = g.plan(NUMBER_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # median_of_all(input, True)
    return g.result(plan, helpers.median_of_all(g, input, True))


# rules/ops/ranks.yaml: nanmedian.dim
@converter(
    "nanmedian.dim",
    NUMBER_IN_COMMON_FP16_FOLLOW,
    binds=["torch.nanmedian", "torch.Tensor.nanmedian", "aten.nanmedian"],
    open_ties=True,
    raises=True,
)
def convert_nanmedian_dim(g: Builder, input: Tensor, dim: Dim, keepdim: bool = False) -> Results:
    plan = g.plan(NUMBER_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    if g.settings.check_values:
        # axis_length(input, dim) == 0
        g.checks.raises(
            "IndexError",
            "the axis is empty",
            static.compared(helpers.axis_length(g, input, dim), "eq", 0),
        )
    # median_of(input, dim, keepdim, True)
    return g.results(plan, helpers.median_of(g, input, dim, keepdim, True), plan.result, INT64)


# rules/ops/ranks.yaml: nanquantile
@converter(
    "nanquantile",
    FLOAT32_IN_OPMATH_FP16_FLOAT,
    binds=["torch.nanquantile", "torch.Tensor.nanquantile", "aten.nanquantile"],
    raises=True,
)
def convert_nanquantile(
    g: Builder,
    input: Tensor,
    q: Fill,
    dim: Dim | None = None,
    keepdim: bool = False,
    *,
    interpolation: str = "linear",
) -> Results:
    plan = g.plan(FLOAT32_IN_OPMATH_FP16_FLOAT, join(input))
    input, q = g.operands(plan, input, q)
    if g.settings.check_values:
        # prod(input.shape) == 0
        g.checks.raises(
            "RuntimeError",
            "the tensor is empty",
            static.compared(static.prod(input.shape), "eq", 0),
        )
        # ~((q >= 0) & (q <= 1))
        g.checks.raises(
            "RuntimeError",
            "q is not between 0 and 1",
            g.logical_not(
                g.logical_and(helpers.greater_equal(g, q, 0), helpers.less_equal(g, q, 1))
            ),
        )
    # quantiles_of(input, q, dim, keepdim, interpolation, True)
    return g.result(plan, helpers.quantiles_of(g, input, q, dim, keepdim, interpolation, True))


# rules/ops/ranks.yaml: quantile
@converter(
    "quantile",
    FLOAT32_IN_OPMATH_FP16_FLOAT,
    binds=["torch.quantile", "torch.Tensor.quantile", "aten.quantile"],
    raises=True,
)
def convert_quantile(
    g: Builder,
    input: Tensor,
    q: Fill,
    dim: Dim | None = None,
    keepdim: bool = False,
    *,
    interpolation: str = "linear",
) -> Results:
    plan = g.plan(FLOAT32_IN_OPMATH_FP16_FLOAT, join(input))
    input, q = g.operands(plan, input, q)
    if g.settings.check_values:
        # prod(input.shape) == 0
        g.checks.raises(
            "RuntimeError",
            "the tensor is empty",
            static.compared(static.prod(input.shape), "eq", 0),
        )
        # ~((q >= 0) & (q <= 1))
        g.checks.raises(
            "RuntimeError",
            "q is not between 0 and 1",
            g.logical_not(
                g.logical_and(helpers.greater_equal(g, q, 0), helpers.less_equal(g, q, 1))
            ),
        )
    # quantiles_of(input, q, dim, keepdim, interpolation, False)
    return g.result(plan, helpers.quantiles_of(g, input, q, dim, keepdim, interpolation, False))
