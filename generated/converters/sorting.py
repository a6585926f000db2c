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
from trtrules.network.roles import Dim, Results, Tensor
from trtrules.promotion import join

# rules/ops/sorting.yaml: argsort
_ARGSORT = Plans(
    {
        BOOL: Plan(BOOL, INT64),
        UINT8: Plan(UINT8, INT64),
        INT8: Plan(INT8, INT64),
        INT16: Plan(INT16, INT64),
        INT32: Plan(INT32, INT64),
        INT64: Plan(INT64, INT64),
        FLOAT16: Plan(FLOAT16, INT64),
        BFLOAT16: Plan(BFLOAT16, INT64),
        FLOAT32: Plan(FLOAT32, INT64),
    },
    fp16="float",
)


@converter(
    "argsort",
    _ARGSORT,
    binds=["torch.argsort", "torch.Tensor.argsort", "aten.argsort"],
    open_ties=True,
)
def convert_argsort(
    g: Builder, input: Tensor, dim: Dim = -1, descending: bool = False, *, stable: bool = False
) -> Results:
    plan = g.plan(_ARGSORT, join(input))
    input = g.operands(plan, input)
    # sorted_along(input, dim, descending)[1]
    return g.result(plan, helpers.sorted_along(g, input, dim, descending)[1])


# rules/ops/sorting.yaml: msort
_MSORT = Plans(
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
    "msort",
    _MSORT,
    binds=["torch.msort", "torch.Tensor.msort", "aten.msort"],
)
def convert_msort(g: Builder, input: Tensor) -> Results:
    plan = g.plan(_MSORT, join(input))
    input = g.operands(plan, input)
    # sorted_along(input, 0)[0]
    return g.result(plan, helpers.sorted_along(g, input, 0)[0])


# rules/ops/sorting.yaml: sort
_SORT = Plans(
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
    "sort",
    _SORT,
    binds=["torch.sort", "torch.Tensor.sort", "aten.sort"],
    open_ties=True,
)
def convert_sort(
    g: Builder,
    input: Tensor,
    dim: Dim = -1,
    descending: bool = False,
    *,
    stable: bool | None = None,
) -> Results:
    plan = g.plan(_SORT, join(input))
    input = g.operands(plan, input)
    # sorted_along(input, dim, descending)
    return g.results(plan, helpers.sorted_along(g, input, dim, descending), plan.result, INT64)


# rules/ops/sorting.yaml: topk
_TOPK = Plans(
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
    "topk",
    _TOPK,
    binds=["torch.topk", "torch.Tensor.topk", "aten.topk"],
    open_ties=True,
)
def convert_topk(
    g: Builder, input: Tensor, k: int, dim: Dim = -1, largest: bool = True, sorted: bool = True
) -> Results:
    plan = g.plan(_TOPK, join(input))
    input = g.operands(plan, input)
    # best(input, k, dim, largest, False)
    return g.results(plan, helpers.best(g, input, k, dim, largest, False), plan.result, INT64)
