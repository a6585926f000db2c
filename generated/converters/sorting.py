# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from trtrules.generated import helpers
from trtrules.generated.tables import INT64
from trtrules.ir import static
from trtrules.ir.builder import Builder
from trtrules.ir.registry import converter
from trtrules.ir.roles import Dim, Results, Tensor
from trtrules.promotion import join

from ..plans import (
    ANY_IN_COMMON_FP16_FOLLOW,
    ANY_IN_COMMON_TO_INT64_FP16_FLOAT,
    NUMBER_IN_COMMON_FP16_FOLLOW,
)


# rules/ops/sorting.yaml: argsort
@converter(
    "argsort",
    ANY_IN_COMMON_TO_INT64_FP16_FLOAT,
    binds=["torch.argsort", "torch.Tensor.argsort", "aten.argsort"],
    open_ties=True,
)
def convert_argsort(
    g: Builder, input: Tensor, dim: Dim = -1, descending: bool = False, *, stable: bool = False
) -> Results:
    plan = g.plan(ANY_IN_COMMON_TO_INT64_FP16_FLOAT, join(input))
    input = g.operands(plan, input)
    # sorted_along(input, dim, descending)[1]
    return g.result(plan, helpers.sorted_along(g, input, dim, descending)[1])


# rules/ops/sorting.yaml: msort
@converter(
    "msort",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=["torch.msort", "torch.Tensor.msort", "aten.msort"],
)
def convert_msort(g: Builder, input: Tensor) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # sorted_along(input, 0)[0]
    return g.result(plan, helpers.sorted_along(g, input, 0)[0])


# rules/ops/sorting.yaml: sort
@converter(
    "sort",
    ANY_IN_COMMON_FP16_FOLLOW,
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
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # sorted_along(input, dim, descending)
    return g.results(plan, helpers.sorted_along(g, input, dim, descending), plan.result, INT64)


# rules/ops/sorting.yaml: topk
@converter(
    "topk",
    NUMBER_IN_COMMON_FP16_FOLLOW,
    binds=["torch.topk", "torch.Tensor.topk", "aten.topk"],
    open_ties=True,
    raises=True,
)
def convert_topk(
    g: Builder, input: Tensor, k: int, dim: Dim = -1, largest: bool = True, sorted: bool = True
) -> Results:
    plan = g.plan(NUMBER_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    if g.settings.check_values:
        # (k < 0) | (k > axis_length(input, dim))
        g.checks.raises(
            "RuntimeError",
            "k is negative, or more than the axis has",
            static.compared(k, "lt", 0)
            | static.compared(k, "gt", helpers.axis_length(g, input, dim)),
        )
    # best(input, k, dim, largest, False)
    return g.results(plan, helpers.best(g, input, k, dim, largest, False), plan.result, INT64)
