# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from trtrules.generated import helpers
from trtrules.generated.tables import (
    BFLOAT16,
    BOOL,
    FLOAT16,
    FLOAT32,
    INT16,
    INT32,
    INT64,
    INT8,
    UINT8,
)
from trtrules.network.builder import Builder
from trtrules.network.plans import Plan, Plans
from trtrules.network.registry import converter
from trtrules.network.roles import Dim, Fill, Results, Tensor
from trtrules.promotion import join

# rules/ops/ranks.yaml: kthvalue
_KTHVALUE = Plans(
    {
        UINT8: Plan(UINT8, UINT8),
        INT8: Plan(INT8, INT8),
        INT16: Plan(INT16, INT16),
        INT32: Plan(INT32, INT32),
        INT64: Plan(INT64, INT64),
        FLOAT16: Plan(FLOAT16, FLOAT16),
        BFLOAT16: Plan(BFLOAT16, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="follow",
)


@converter(
    "kthvalue",
    _KTHVALUE,
    binds=["torch.kthvalue", "torch.Tensor.kthvalue", "aten.kthvalue"],
    open_ties=True,
)
def convert_kthvalue(
    g: Builder, input: Tensor, k: int, dim: Dim = -1, keepdim: bool = False
) -> Results:
    plan = g.plan(_KTHVALUE, join(input))
    input = g.operands(plan, input)
    # of_rank(input, constant(k - 1, int64), dim, keepdim)
    return g.results(
        plan, helpers.of_rank(g, input, g.constant(k - 1, INT64), dim, keepdim), plan.result, INT64
    )


# rules/ops/ranks.yaml: median
_MEDIAN = Plans(
    {
        UINT8: Plan(UINT8, UINT8),
        INT8: Plan(INT8, INT8),
        INT16: Plan(INT16, INT16),
        INT32: Plan(INT32, INT32),
        INT64: Plan(INT64, INT64),
        FLOAT16: Plan(FLOAT16, FLOAT16),
        BFLOAT16: Plan(BFLOAT16, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="follow",
)


@converter(
    "median",
    _MEDIAN,
    binds=["torch.median", "torch.Tensor.median", "aten.median"],
)
def convert_median(g: Builder, input: Tensor) -> Results:
    plan = g.plan(_MEDIAN, join(input))
    input = g.operands(plan, input)
    # median_of_all(input, False)
    return g.result(plan, helpers.median_of_all(g, input, False))


# rules/ops/ranks.yaml: median.dim
_MEDIAN_DIM = Plans(
    {
        UINT8: Plan(UINT8, UINT8),
        INT8: Plan(INT8, INT8),
        INT16: Plan(INT16, INT16),
        INT32: Plan(INT32, INT32),
        INT64: Plan(INT64, INT64),
        FLOAT16: Plan(FLOAT16, FLOAT16),
        BFLOAT16: Plan(BFLOAT16, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="follow",
)


@converter(
    "median.dim",
    _MEDIAN_DIM,
    binds=["torch.median", "torch.Tensor.median", "aten.median"],
    open_ties=True,
)
def convert_median_dim(g: Builder, input: Tensor, dim: Dim, keepdim: bool = False) -> Results:
    plan = g.plan(_MEDIAN_DIM, join(input))
    input = g.operands(plan, input)
    # median_of(input, dim, keepdim, False)
    return g.results(plan, helpers.median_of(g, input, dim, keepdim, False), plan.result, INT64)


# rules/ops/ranks.yaml: mode
_MODE = Plans(
    {
        BOOL: Plan(BOOL, BOOL),
        UINT8: Plan(UINT8, UINT8),
        INT8: Plan(INT8, INT8),
        INT16: Plan(INT16, INT16),
        INT32: Plan(INT32, INT32),
        INT64: Plan(INT64, INT64),
        FLOAT16: Plan(FLOAT16, FLOAT16),
        BFLOAT16: Plan(BFLOAT16, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="follow",
)


@converter(
    "mode",
    _MODE,
    binds=["torch.mode", "torch.Tensor.mode", "aten.mode"],
    open_ties=True,
)
def convert_mode(g: Builder, input: Tensor, dim: Dim = -1, keepdim: bool = False) -> Results:
    plan = g.plan(_MODE, join(input))
    input = g.operands(plan, input)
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
_NANMEDIAN = Plans(
    {
        UINT8: Plan(UINT8, UINT8),
        INT8: Plan(INT8, INT8),
        INT16: Plan(INT16, INT16),
        INT32: Plan(INT32, INT32),
        INT64: Plan(INT64, INT64),
        FLOAT16: Plan(FLOAT16, FLOAT16),
        BFLOAT16: Plan(BFLOAT16, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="follow",
)


@converter(
    "nanmedian",
    _NANMEDIAN,
    binds=["torch.nanmedian", "torch.Tensor.nanmedian", "aten.nanmedian"],
)
def convert_nanmedian(g: Builder, input: Tensor) -> Results:
    plan = g.plan(_NANMEDIAN, join(input))
    input = g.operands(plan, input)
    # median_of_all(input, True)
    return g.result(plan, helpers.median_of_all(g, input, True))


# rules/ops/ranks.yaml: nanmedian.dim
_NANMEDIAN_DIM = Plans(
    {
        UINT8: Plan(UINT8, UINT8),
        INT8: Plan(INT8, INT8),
        INT16: Plan(INT16, INT16),
        INT32: Plan(INT32, INT32),
        INT64: Plan(INT64, INT64),
        FLOAT16: Plan(FLOAT16, FLOAT16),
        BFLOAT16: Plan(BFLOAT16, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="follow",
)


@converter(
    "nanmedian.dim",
    _NANMEDIAN_DIM,
    binds=["torch.nanmedian", "torch.Tensor.nanmedian", "aten.nanmedian"],
    open_ties=True,
)
def convert_nanmedian_dim(g: Builder, input: Tensor, dim: Dim, keepdim: bool = False) -> Results:
    plan = g.plan(_NANMEDIAN_DIM, join(input))
    input = g.operands(plan, input)
    # median_of(input, dim, keepdim, True)
    return g.results(plan, helpers.median_of(g, input, dim, keepdim, True), plan.result, INT64)


# rules/ops/ranks.yaml: nanquantile
_NANQUANTILE = Plans(
    {
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="float",
)


@converter(
    "nanquantile",
    _NANQUANTILE,
    binds=["torch.nanquantile", "torch.Tensor.nanquantile", "aten.nanquantile"],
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
    plan = g.plan(_NANQUANTILE, join(input))
    input, q = g.operands(plan, input, q)
    # quantiles_of(input, q, dim, keepdim, interpolation, True)
    return g.result(plan, helpers.quantiles_of(g, input, q, dim, keepdim, interpolation, True))


# rules/ops/ranks.yaml: quantile
_QUANTILE = Plans(
    {
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="float",
)


@converter(
    "quantile",
    _QUANTILE,
    binds=["torch.quantile", "torch.Tensor.quantile", "aten.quantile"],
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
    plan = g.plan(_QUANTILE, join(input))
    input, q = g.operands(plan, input, q)
    # quantiles_of(input, q, dim, keepdim, interpolation, False)
    return g.result(plan, helpers.quantiles_of(g, input, q, dim, keepdim, interpolation, False))
