# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from trtrules.generated import helpers
from trtrules.generated.tables import BOOL, FLOAT, INT32, INT64, UINT8
from trtrules.ir import static
from trtrules.ir.builder import Builder
from trtrules.ir.registry import converter
from trtrules.ir.roles import DType, Dim, Dims, Mask, Results, Tensor, Typed
from trtrules.promotion import join, join_or_int64

from ..plans import (
    ANY_COMPLEX64_IN_OPMATH_FP16_FLOAT,
    ANY_IN_COMMON_FP16_FOLLOW,
    ANY_IN_COMMON_TO_BOOL_FP16_FLOAT,
    ANY_IN_OPMATH_FP16_FLOAT,
    BOOL_IN_COMMON_FP16_FLOAT,
    FLOAT_COMPLEX64_IN_OPMATH_FP16_FLOAT,
    NUMBER_IN_COMMON_TO_INT64_FP16_FLOAT,
    UINT8_IN_COMMON_FP16_FLOAT,
)


# rules/ops/reductions.yaml: _is_all_true
@converter(
    "_is_all_true",
    BOOL_IN_COMMON_FP16_FLOAT,
    binds=["aten._is_all_true"],
)
def convert__is_all_true(g: Builder, input: Mask) -> Results:
    plan = g.plan(BOOL_IN_COMMON_FP16_FLOAT, BOOL)
    # reduce_all(input)
    return g.result(plan, helpers.reduce_all(g, input))


# rules/ops/reductions.yaml: all.byte
@converter(
    "all.byte",
    UINT8_IN_COMMON_FP16_FLOAT,
    binds=["torch.all", "torch.Tensor.all", "aten.all"],
)
def convert_all_byte(
    g: Builder, input: Typed[UINT8], dim: Dims | None = None, keepdim: bool = False
) -> Results:
    plan = g.plan(UINT8_IN_COMMON_FP16_FLOAT, UINT8)
    # cast(truth(input) if dim == [] else reduce_all(input, dim, keepdim), uint8)
    return g.result(
        plan,
        g.cast(
            helpers.truth(g, input) if dim == [] else helpers.reduce_all(g, input, dim, keepdim),
            UINT8,
        ),
    )


# rules/ops/reductions.yaml: all
@converter(
    "all",
    ANY_IN_COMMON_TO_BOOL_FP16_FLOAT,
    binds=["torch.all", "torch.Tensor.all", "aten.all"],
)
def convert_all(
    g: Builder, input: Tensor, dim: Dims | None = None, keepdim: bool = False
) -> Results:
    plan = g.plan(ANY_IN_COMMON_TO_BOOL_FP16_FLOAT, join(input))
    input = g.operands(plan, input)
    # truth(input) if dim == [] else reduce_all(input, dim, keepdim)
    return g.result(
        plan, helpers.truth(g, input) if dim == [] else helpers.reduce_all(g, input, dim, keepdim)
    )


# rules/ops/reductions.yaml: amax
@converter(
    "amax",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=["torch.amax", "torch.Tensor.amax", "aten.amax"],
    raises=True,
)
def convert_amax(
    g: Builder, input: Tensor, dim: Dims | None = None, keepdim: bool = False
) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    if g.settings.check_values:
        # dim and reduced_length(input, dim) == 0
        g.checks.raises(
            "IndexError",
            "the axis is empty",
            dim and static.compared(helpers.reduced_length(g, input, dim), "eq", 0),
        )
        # not dim and prod(input.shape) == 0
        g.checks.raises(
            "RuntimeError",
            "the tensor is empty",
            not dim and static.compared(static.prod(input.shape), "eq", 0),
        )
    # reduce_max(input, dim, keepdim)
    return g.result(plan, helpers.reduce_max(g, input, dim, keepdim))


# rules/ops/reductions.yaml: amin
@converter(
    "amin",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=["torch.amin", "torch.Tensor.amin", "aten.amin"],
    raises=True,
)
def convert_amin(
    g: Builder, input: Tensor, dim: Dims | None = None, keepdim: bool = False
) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    if g.settings.check_values:
        # dim and reduced_length(input, dim) == 0
        g.checks.raises(
            "IndexError",
            "the axis is empty",
            dim and static.compared(helpers.reduced_length(g, input, dim), "eq", 0),
        )
        # not dim and prod(input.shape) == 0
        g.checks.raises(
            "RuntimeError",
            "the tensor is empty",
            not dim and static.compared(static.prod(input.shape), "eq", 0),
        )
    # reduce_min(input, dim, keepdim)
    return g.result(plan, helpers.reduce_min(g, input, dim, keepdim))


# rules/ops/reductions.yaml: any.byte
@converter(
    "any.byte",
    UINT8_IN_COMMON_FP16_FLOAT,
    binds=["torch.any", "torch.Tensor.any", "aten.any"],
)
def convert_any_byte(
    g: Builder, input: Typed[UINT8], dim: Dims | None = None, keepdim: bool = False
) -> Results:
    plan = g.plan(UINT8_IN_COMMON_FP16_FLOAT, UINT8)
    # cast(truth(input) if dim == [] else reduce_any(input, dim, keepdim), uint8)
    return g.result(
        plan,
        g.cast(
            helpers.truth(g, input) if dim == [] else helpers.reduce_any(g, input, dim, keepdim),
            UINT8,
        ),
    )


# rules/ops/reductions.yaml: any
@converter(
    "any",
    ANY_IN_COMMON_TO_BOOL_FP16_FLOAT,
    binds=["torch.any", "torch.Tensor.any", "aten.any"],
)
def convert_any(
    g: Builder, input: Tensor, dim: Dims | None = None, keepdim: bool = False
) -> Results:
    plan = g.plan(ANY_IN_COMMON_TO_BOOL_FP16_FLOAT, join(input))
    input = g.operands(plan, input)
    # truth(input) if dim == [] else reduce_any(input, dim, keepdim)
    return g.result(
        plan, helpers.truth(g, input) if dim == [] else helpers.reduce_any(g, input, dim, keepdim)
    )


# rules/ops/reductions.yaml: argmax
@converter(
    "argmax",
    NUMBER_IN_COMMON_TO_INT64_FP16_FLOAT,
    binds=["torch.argmax", "torch.Tensor.argmax", "aten.argmax"],
    raises=True,
)
def convert_argmax(
    g: Builder, input: Tensor, dim: Dim | None = None, keepdim: bool = False
) -> Results:
    plan = g.plan(NUMBER_IN_COMMON_TO_INT64_FP16_FLOAT, join(input))
    input = g.operands(plan, input)
    if g.settings.check_values:
        # reduced_length(input, dim) == 0
        g.checks.raises(
            "IndexError",
            "there is no element to choose",
            static.compared(helpers.reduced_length(g, input, dim), "eq", 0),
        )
    # index_of_extreme(input, dim, keepdim, True)
    return g.result(plan, helpers.index_of_extreme(g, input, dim, keepdim, True))


# rules/ops/reductions.yaml: argmin
@converter(
    "argmin",
    NUMBER_IN_COMMON_TO_INT64_FP16_FLOAT,
    binds=["torch.argmin", "torch.Tensor.argmin", "aten.argmin"],
    raises=True,
)
def convert_argmin(
    g: Builder, input: Tensor, dim: Dim | None = None, keepdim: bool = False
) -> Results:
    plan = g.plan(NUMBER_IN_COMMON_TO_INT64_FP16_FLOAT, join(input))
    input = g.operands(plan, input)
    if g.settings.check_values:
        # reduced_length(input, dim) == 0
        g.checks.raises(
            "IndexError",
            "there is no element to choose",
            static.compared(helpers.reduced_length(g, input, dim), "eq", 0),
        )
    # index_of_extreme(input, dim, keepdim, False)
    return g.result(plan, helpers.index_of_extreme(g, input, dim, keepdim, False))


# rules/ops/reductions.yaml: cumsum
@converter(
    "cumsum",
    ANY_COMPLEX64_IN_OPMATH_FP16_FLOAT,
    binds=["torch.cumsum", "torch.Tensor.cumsum", "aten.cumsum"],
    inplace=["torch.Tensor.cumsum_", "aten.cumsum_"],
)
def convert_cumsum(g: Builder, input: Tensor, dim: Dim, *, dtype: DType | None = None) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_OPMATH_FP16_FLOAT, dtype or join_or_int64(input))
    input = g.operands(plan, input)
    T = plan.common
    # truth(running_sum(cast(input, int32), dim)) if T.bool else running_sum(input, dim)
    return g.result(
        plan,
        (
            helpers.truth(g, g.running_sum(g.cast(input, INT32), dim))
            if T == BOOL
            else g.running_sum(input, dim)
        ),
    )


# rules/ops/reductions.yaml: max
@converter(
    "max",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=["torch.max", "torch.Tensor.max", "aten.max"],
    raises=True,
)
def convert_max(g: Builder, input: Tensor) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    if g.settings.check_values:
        # prod(input.shape) == 0
        g.checks.raises(
            "RuntimeError",
            "the tensor is empty",
            static.compared(static.prod(input.shape), "eq", 0),
        )
    # reduce_max(input)
    return g.result(plan, helpers.reduce_max(g, input))


# rules/ops/reductions.yaml: max.other
@converter(
    "max.other",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=["torch.max", "torch.Tensor.max", "aten.max"],
)
def convert_max_other(g: Builder, input: Tensor, other: Tensor) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input, other))
    input, other = g.operands(plan, input, other)
    # maximum(input, other)
    return g.result(plan, helpers.maximum(g, input, other))


# rules/ops/reductions.yaml: max.dim
@converter(
    "max.dim",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=["torch.max", "torch.Tensor.max", "aten.max"],
    raises=True,
)
def convert_max_dim(g: Builder, input: Tensor, dim: Dim, keepdim: bool = False) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    if g.settings.check_values:
        # axis_length(input, dim) == 0
        g.checks.raises(
            "IndexError",
            "the axis is empty",
            static.compared(helpers.axis_length(g, input, dim), "eq", 0),
        )
    # (reduce_max(input, [dim], keepdim), index_of_extreme(input, dim, keepdim, True))
    return g.results(
        plan,
        (
            helpers.reduce_max(g, input, [dim], keepdim),
            helpers.index_of_extreme(g, input, dim, keepdim, True),
        ),
        plan.result,
        INT64,
    )


# rules/ops/reductions.yaml: mean
@converter(
    "mean",
    FLOAT_COMPLEX64_IN_OPMATH_FP16_FLOAT,
    binds=["torch.mean", "torch.Tensor.mean", "aten.mean"],
)
def convert_mean(
    g: Builder,
    input: Tensor,
    dim: Dims | None = None,
    keepdim: bool = False,
    *,
    dtype: DType | None = None,
) -> Results:
    plan = g.plan(FLOAT_COMPLEX64_IN_OPMATH_FP16_FLOAT, dtype or join(input))
    input = g.operands(plan, input)
    T = plan.common
    if T in FLOAT:
        # reduce_mean(input, dim, keepdim)
        return g.result(plan, g.reduce_mean(input, dim, keepdim))
    count = static.max(static.prod([input.shape[at] for at in static.axes(input, dim)]), 1)
    # paired(reduce_mean(real_part(input), dim, keepdim), reduce_sum(imaginary_part(input), dim, keepdim) / count)
    return g.result(
        plan,
        g.paired(
            g.reduce_mean(g.real_part(input), dim, keepdim),
            g.div(g.reduce_sum(g.imaginary_part(input), dim, keepdim), count),
        ),
    )


# rules/ops/reductions.yaml: min
@converter(
    "min",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=["torch.min", "torch.Tensor.min", "aten.min"],
    raises=True,
)
def convert_min(g: Builder, input: Tensor) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    if g.settings.check_values:
        # prod(input.shape) == 0
        g.checks.raises(
            "RuntimeError",
            "the tensor is empty",
            static.compared(static.prod(input.shape), "eq", 0),
        )
    # reduce_min(input)
    return g.result(plan, helpers.reduce_min(g, input))


# rules/ops/reductions.yaml: min.other
@converter(
    "min.other",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=["torch.min", "torch.Tensor.min", "aten.min"],
)
def convert_min_other(g: Builder, input: Tensor, other: Tensor) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input, other))
    input, other = g.operands(plan, input, other)
    # minimum(input, other)
    return g.result(plan, helpers.minimum(g, input, other))


# rules/ops/reductions.yaml: min.dim
@converter(
    "min.dim",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=["torch.min", "torch.Tensor.min", "aten.min"],
    raises=True,
)
def convert_min_dim(g: Builder, input: Tensor, dim: Dim, keepdim: bool = False) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    if g.settings.check_values:
        # axis_length(input, dim) == 0
        g.checks.raises(
            "IndexError",
            "the axis is empty",
            static.compared(helpers.axis_length(g, input, dim), "eq", 0),
        )
    # (reduce_min(input, [dim], keepdim), index_of_extreme(input, dim, keepdim, False))
    return g.results(
        plan,
        (
            helpers.reduce_min(g, input, [dim], keepdim),
            helpers.index_of_extreme(g, input, dim, keepdim, False),
        ),
        plan.result,
        INT64,
    )


# rules/ops/reductions.yaml: prod
@converter(
    "prod",
    ANY_IN_OPMATH_FP16_FLOAT,
    binds=["torch.prod", "torch.Tensor.prod", "aten.prod"],
)
def convert_prod(
    g: Builder,
    input: Tensor,
    dim: Dim | None = None,
    keepdim: bool = False,
    *,
    dtype: DType | None = None,
) -> Results:
    plan = g.plan(ANY_IN_OPMATH_FP16_FLOAT, dtype or join_or_int64(input))
    input = g.operands(plan, input)
    # reduce_prod(input, dim, keepdim)
    return g.result(plan, g.reduce_prod(input, dim, keepdim))


# rules/ops/reductions.yaml: sum
@converter(
    "sum",
    ANY_COMPLEX64_IN_OPMATH_FP16_FLOAT,
    binds=["torch.sum", "torch.Tensor.sum", "aten.sum"],
)
def convert_sum(
    g: Builder,
    input: Tensor,
    dim: Dims | None = None,
    keepdim: bool = False,
    *,
    dtype: DType | None = None,
) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_OPMATH_FP16_FLOAT, dtype or join_or_int64(input))
    input = g.operands(plan, input)
    # reduce_sum(input, dim, keepdim)
    return g.result(plan, g.reduce_sum(input, dim, keepdim))
