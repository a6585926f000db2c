# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from trtrules.generated import helpers
from trtrules.generated.tables import BOOL, FLOAT, INT64
from trtrules.ir import static
from trtrules.ir.builder import Builder
from trtrules.ir.registry import converter
from trtrules.ir.roles import Fill, Like, Mask, Operand, Results, Tensor
from trtrules.promotion import join

from ..plans import (
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    ANY_COMPLEX64_IN_COMMON_TO_BOOL_FP16_FLOAT,
    ANY_IN_COMMON_FP16_FOLLOW,
    ANY_IN_COMMON_TO_BOOL_FP16_FLOAT,
    INT64_IN_COMMON_FP16_FLOAT,
)


# rules/ops/compare.yaml: clamp
@converter(
    "clamp",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=[
        "torch.clamp",
        "torch.clip",
        "torch.Tensor.clamp",
        "torch.Tensor.clip",
        "aten.clamp",
        "aten.clip",
    ],
    inplace=["torch.Tensor.clamp_", "torch.Tensor.clip_", "aten.clamp_", "aten.clip_"],
)
def convert_clamp(
    g: Builder, input: Tensor, min: Operand | None = None, max: Operand | None = None
) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input, min, max))
    input, min, max = g.operands(plan, input, min, max)
    # floored = input if min is None else maximum(input, min)
    floored = input if min is None else helpers.maximum(g, input, min)
    # floored if max is None else minimum(floored, max)
    return g.result(plan, floored if max is None else helpers.minimum(g, floored, max))


# rules/ops/compare.yaml: clamp_max
@converter(
    "clamp_max",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=["torch.clamp_max", "torch.Tensor.clamp_max", "aten.clamp_max"],
    inplace=["torch.Tensor.clamp_max_", "aten.clamp_max_"],
)
def convert_clamp_max(g: Builder, input: Tensor, max: Operand) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input, max))
    input, max = g.operands(plan, input, max)
    # minimum(input, max)
    return g.result(plan, helpers.minimum(g, input, max))


# rules/ops/compare.yaml: clamp_min
@converter(
    "clamp_min",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=["torch.clamp_min", "torch.Tensor.clamp_min", "aten.clamp_min"],
    inplace=["torch.Tensor.clamp_min_", "aten.clamp_min_"],
)
def convert_clamp_min(g: Builder, input: Tensor, min: Operand) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input, min))
    input, min = g.operands(plan, input, min)
    # maximum(input, min)
    return g.result(plan, helpers.maximum(g, input, min))


# rules/ops/compare.yaml: eq
@converter(
    "eq",
    ANY_COMPLEX64_IN_COMMON_TO_BOOL_FP16_FLOAT,
    binds=["torch.eq", "torch.Tensor.eq", "aten.eq", "torch.Tensor.__eq__"],
    inplace=["torch.Tensor.eq_", "aten.eq_"],
)
def convert_eq(g: Builder, input: Operand, other: Operand) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_TO_BOOL_FP16_FLOAT, join(input, other))
    input, other = g.operands(plan, input, other)
    # input == other
    return g.result(plan, g.equal(input, other))


# rules/ops/compare.yaml: ge
@converter(
    "ge",
    ANY_IN_COMMON_TO_BOOL_FP16_FLOAT,
    binds=[
        "torch.ge",
        "torch.greater_equal",
        "torch.Tensor.ge",
        "torch.Tensor.greater_equal",
        "aten.ge",
        "aten.greater_equal",
        "torch.Tensor.__ge__",
    ],
    inplace=["torch.Tensor.ge_", "torch.Tensor.greater_equal_", "aten.ge_", "aten.greater_equal_"],
)
def convert_ge(g: Builder, input: Operand, other: Operand) -> Results:
    plan = g.plan(ANY_IN_COMMON_TO_BOOL_FP16_FLOAT, join(input, other))
    input, other = g.operands(plan, input, other)
    # input >= other
    return g.result(plan, helpers.greater_equal(g, input, other))


# rules/ops/compare.yaml: gt
@converter(
    "gt",
    ANY_IN_COMMON_TO_BOOL_FP16_FLOAT,
    binds=[
        "torch.gt",
        "torch.greater",
        "torch.Tensor.gt",
        "torch.Tensor.greater",
        "aten.gt",
        "aten.greater",
        "torch.Tensor.__gt__",
    ],
    inplace=["torch.Tensor.gt_", "torch.Tensor.greater_", "aten.gt_", "aten.greater_"],
)
def convert_gt(g: Builder, input: Operand, other: Operand) -> Results:
    plan = g.plan(ANY_IN_COMMON_TO_BOOL_FP16_FLOAT, join(input, other))
    input, other = g.operands(plan, input, other)
    # input > other
    return g.result(plan, g.greater(input, other))


# rules/ops/compare.yaml: isfinite
@converter(
    "isfinite",
    ANY_IN_COMMON_TO_BOOL_FP16_FLOAT,
    binds=["torch.isfinite", "torch.Tensor.isfinite", "aten.isfinite"],
)
def convert_isfinite(g: Builder, input: Tensor) -> Results:
    plan = g.plan(ANY_IN_COMMON_TO_BOOL_FP16_FLOAT, join(input))
    input = g.operands(plan, input)
    T = plan.common
    if T in FLOAT:
        # abs(input) < inf
        return g.result(plan, g.less(g.abs(input), static.inf))
    # filled(input.shape, True, bool)
    return g.result(plan, helpers.filled(g, input.shape, True, BOOL))


# rules/ops/compare.yaml: isinf
@converter(
    "isinf",
    ANY_IN_COMMON_TO_BOOL_FP16_FLOAT,
    binds=["torch.isinf", "torch.Tensor.isinf", "aten.isinf"],
)
def convert_isinf(g: Builder, input: Tensor) -> Results:
    plan = g.plan(ANY_IN_COMMON_TO_BOOL_FP16_FLOAT, join(input))
    input = g.operands(plan, input)
    T = plan.common
    if T in FLOAT:
        # isinf(input)
        return g.result(plan, g.isinf(input))
    # filled(input.shape, False, bool)
    return g.result(plan, helpers.filled(g, input.shape, False, BOOL))


# rules/ops/compare.yaml: isnan
@converter(
    "isnan",
    ANY_IN_COMMON_TO_BOOL_FP16_FLOAT,
    binds=["torch.isnan", "torch.Tensor.isnan", "aten.isnan"],
)
def convert_isnan(g: Builder, input: Tensor) -> Results:
    plan = g.plan(ANY_IN_COMMON_TO_BOOL_FP16_FLOAT, join(input))
    input = g.operands(plan, input)
    T = plan.common
    if T in FLOAT:
        # isnan(input)
        return g.result(plan, g.isnan(input))
    # filled(input.shape, False, bool)
    return g.result(plan, helpers.filled(g, input.shape, False, BOOL))


# rules/ops/compare.yaml: le
@converter(
    "le",
    ANY_IN_COMMON_TO_BOOL_FP16_FLOAT,
    binds=[
        "torch.le",
        "torch.less_equal",
        "torch.Tensor.le",
        "torch.Tensor.less_equal",
        "aten.le",
        "aten.less_equal",
        "torch.Tensor.__le__",
    ],
    inplace=["torch.Tensor.le_", "torch.Tensor.less_equal_", "aten.le_", "aten.less_equal_"],
)
def convert_le(g: Builder, input: Operand, other: Operand) -> Results:
    plan = g.plan(ANY_IN_COMMON_TO_BOOL_FP16_FLOAT, join(input, other))
    input, other = g.operands(plan, input, other)
    # input <= other
    return g.result(plan, helpers.less_equal(g, input, other))


# rules/ops/compare.yaml: logical_and
@converter(
    "logical_and",
    ANY_IN_COMMON_TO_BOOL_FP16_FLOAT,
    binds=["torch.logical_and", "torch.Tensor.logical_and", "aten.logical_and"],
    inplace=["torch.Tensor.logical_and_", "aten.logical_and_"],
)
def convert_logical_and(g: Builder, input: Tensor, other: Tensor) -> Results:
    plan = g.plan(ANY_IN_COMMON_TO_BOOL_FP16_FLOAT, join(input, other))
    input, other = g.operands(plan, input, other)
    # truth(input) & truth(other)
    return g.result(plan, g.logical_and(helpers.truth(g, input), helpers.truth(g, other)))


# rules/ops/compare.yaml: logical_not
@converter(
    "logical_not",
    ANY_IN_COMMON_TO_BOOL_FP16_FLOAT,
    binds=["torch.logical_not", "torch.Tensor.logical_not", "aten.logical_not"],
    inplace=["torch.Tensor.logical_not_", "aten.logical_not_"],
)
def convert_logical_not(g: Builder, input: Tensor) -> Results:
    plan = g.plan(ANY_IN_COMMON_TO_BOOL_FP16_FLOAT, join(input))
    input = g.operands(plan, input)
    # ~truth(input)
    return g.result(plan, g.logical_not(helpers.truth(g, input)))


# rules/ops/compare.yaml: logical_or
@converter(
    "logical_or",
    ANY_IN_COMMON_TO_BOOL_FP16_FLOAT,
    binds=["torch.logical_or", "torch.Tensor.logical_or", "aten.logical_or"],
    inplace=["torch.Tensor.logical_or_", "aten.logical_or_"],
)
def convert_logical_or(g: Builder, input: Tensor, other: Tensor) -> Results:
    plan = g.plan(ANY_IN_COMMON_TO_BOOL_FP16_FLOAT, join(input, other))
    input, other = g.operands(plan, input, other)
    # truth(input) | truth(other)
    return g.result(plan, g.logical_or(helpers.truth(g, input), helpers.truth(g, other)))


# rules/ops/compare.yaml: logical_xor
@converter(
    "logical_xor",
    ANY_IN_COMMON_TO_BOOL_FP16_FLOAT,
    binds=["torch.logical_xor", "torch.Tensor.logical_xor", "aten.logical_xor"],
    inplace=["torch.Tensor.logical_xor_", "aten.logical_xor_"],
)
def convert_logical_xor(g: Builder, input: Tensor, other: Tensor) -> Results:
    plan = g.plan(ANY_IN_COMMON_TO_BOOL_FP16_FLOAT, join(input, other))
    input, other = g.operands(plan, input, other)
    # truth(input) ^ truth(other)
    return g.result(plan, g.logical_xor(helpers.truth(g, input), helpers.truth(g, other)))


# rules/ops/compare.yaml: lt
@converter(
    "lt",
    ANY_IN_COMMON_TO_BOOL_FP16_FLOAT,
    binds=[
        "torch.lt",
        "torch.less",
        "torch.Tensor.lt",
        "torch.Tensor.less",
        "aten.lt",
        "aten.less",
        "torch.Tensor.__lt__",
    ],
    inplace=["torch.Tensor.lt_", "torch.Tensor.less_", "aten.lt_", "aten.less_"],
)
def convert_lt(g: Builder, input: Operand, other: Operand) -> Results:
    plan = g.plan(ANY_IN_COMMON_TO_BOOL_FP16_FLOAT, join(input, other))
    input, other = g.operands(plan, input, other)
    # input < other
    return g.result(plan, g.less(input, other))


# rules/ops/compare.yaml: masked_fill
@converter(
    "masked_fill",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.masked_fill", "torch.Tensor.masked_fill", "aten.masked_fill"],
    inplace=["torch.Tensor.masked_fill_", "aten.masked_fill_"],
)
def convert_masked_fill(g: Builder, input: Tensor, mask: Mask, value: Fill) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input, value = g.operands(plan, input, value)
    # select(mask, value, input)
    return g.result(plan, g.select(mask, value, input))


# rules/ops/compare.yaml: ne
@converter(
    "ne",
    ANY_COMPLEX64_IN_COMMON_TO_BOOL_FP16_FLOAT,
    binds=[
        "torch.ne",
        "torch.not_equal",
        "torch.Tensor.ne",
        "torch.Tensor.not_equal",
        "aten.ne",
        "aten.not_equal",
        "torch.Tensor.__ne__",
    ],
    inplace=["torch.Tensor.ne_", "torch.Tensor.not_equal_", "aten.ne_", "aten.not_equal_"],
)
def convert_ne(g: Builder, input: Operand, other: Operand) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_TO_BOOL_FP16_FLOAT, join(input, other))
    input, other = g.operands(plan, input, other)
    # input != other
    return g.result(plan, helpers.not_equal(g, input, other))


# rules/ops/compare.yaml: where
@converter(
    "where",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.where", "aten.where"],
)
def convert_where(g: Builder, condition: Mask, input: Operand, other: Operand) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input, other))
    input, other = g.operands(plan, input, other)
    # select(condition, input, other)
    return g.result(plan, g.select(condition, input, other))


# rules/ops/compare.yaml: where.places
@converter(
    "where.places",
    INT64_IN_COMMON_FP16_FLOAT,
    binds=["torch.where", "aten.where"],
)
def convert_where_places(g: Builder, condition: Like) -> Results:
    plan = g.plan(INT64_IN_COMMON_FP16_FLOAT, INT64)
    # unraveled(true_places(truth(condition)), condition.shape or [1])
    return g.result(
        plan,
        helpers.unraveled(g, g.true_places(helpers.truth(g, condition)), condition.shape or [1]),
    )


# rules/ops/compare.yaml: where.method
@converter(
    "where.method",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.Tensor.where"],
)
def convert_where_method(g: Builder, input: Tensor, condition: Mask, other: Operand) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input, other))
    input, other = g.operands(plan, input, other)
    # select(condition, input, other)
    return g.result(plan, g.select(condition, input, other))
