# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from typing import Literal
from trtrules.generated import helpers
from trtrules.generated.tables import BOOL, FLOAT32, INTEGER
from trtrules.ir import static
from trtrules.ir.builder import Builder
from trtrules.ir.registry import converter
from trtrules.ir.roles import Number, Operand, Results, Scalar, Tensor
from trtrules.promotion import join, join_or_float

from ..plans import (
    ANY_COMPLEX64_IN_OPMATH_FP16_FOLLOW,
    ANY_IN_COMMON_FP16_FOLLOW,
    FLOAT_COMPLEX64_IN_OPMATH_FP16_FLOAT,
    NUMBER_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    NUMBER_COMPLEX64_IN_OPMATH_FP16_FLOAT,
    NUMBER_COMPLEX64_IN_OPMATH_FP16_FOLLOW,
    NUMBER_IN_OPMATH_FP16_FLOAT,
)


# rules/ops/arithmetic.yaml: abs
@converter(
    "abs",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=[
        "torch.abs",
        "torch.absolute",
        "torch.Tensor.abs",
        "torch.Tensor.absolute",
        "aten.abs",
        "aten.absolute",
        "torch.Tensor.__abs__",
    ],
    inplace=["torch.Tensor.abs_", "torch.Tensor.absolute_", "aten.abs_", "aten.absolute_"],
)
def convert_abs(g: Builder, input: Tensor) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    T = plan.common
    # input if T.bool else abs(input)
    return g.result(plan, input if T == BOOL else g.abs(input))


# rules/ops/arithmetic.yaml: add
@converter(
    "add",
    ANY_COMPLEX64_IN_OPMATH_FP16_FOLLOW,
    binds=["torch.add", "torch.Tensor.add", "aten.add", "torch.Tensor.__add__"],
    reflected=["torch.Tensor.__radd__"],
    inplace=["torch.Tensor.add_", "aten.add_", "torch.Tensor.__iadd__"],
    quantizes={
        "layer": "SUM",
        "activations": ["input", "other"],
        "weight": "",
        "axis": 0,
        "after": "CONVOLUTION",
    },
)
def convert_add(g: Builder, input: Operand, other: Operand, *, alpha: Number = 1) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_OPMATH_FP16_FOLLOW, join(input, other))
    input, other = g.operands(plan, input, other, wide=True)
    T = plan.common
    if T == BOOL:
        # input | other & alpha
        return g.result(plan, g.logical_or(input, g.logical_and(other, alpha)))
    # plus_scaled(input, other, alpha)
    return g.result(plan, helpers.plus_scaled(g, input, other, alpha))


# rules/ops/arithmetic.yaml: div
@converter(
    "div",
    FLOAT_COMPLEX64_IN_OPMATH_FP16_FLOAT,
    binds=[
        "torch.div",
        "torch.divide",
        "torch.true_divide",
        "torch.Tensor.div",
        "torch.Tensor.divide",
        "torch.Tensor.true_divide",
        "aten.div",
        "aten.divide",
        "aten.true_divide",
        "torch.Tensor.__truediv__",
    ],
    inplace=[
        "torch.Tensor.div_",
        "torch.Tensor.divide_",
        "torch.Tensor.true_divide_",
        "aten.div_",
        "aten.divide_",
        "aten.true_divide_",
        "torch.Tensor.__itruediv__",
    ],
)
def convert_div(
    g: Builder, input: Operand, other: Operand, *, rounding_mode: None = None
) -> Results:
    plan = g.plan(FLOAT_COMPLEX64_IN_OPMATH_FP16_FLOAT, join_or_float(input, other))
    input, other = g.operands(plan, input, other, wide=True)
    # quotient(input, other)
    return g.result(plan, helpers.quotient(g, input, other))


# rules/ops/arithmetic.yaml: div.rounding
@converter(
    "div.rounding",
    NUMBER_IN_OPMATH_FP16_FLOAT,
    binds=[
        "torch.div",
        "torch.divide",
        "torch.Tensor.div",
        "torch.Tensor.divide",
        "aten.div",
        "aten.divide",
    ],
    inplace=["torch.Tensor.div_", "torch.Tensor.divide_", "aten.div_", "aten.divide_"],
    raises=True,
)
def convert_div_rounding(
    g: Builder, input: Operand, other: Operand, *, rounding_mode: Literal["trunc", "floor"]
) -> Results:
    plan = g.plan(NUMBER_IN_OPMATH_FP16_FLOAT, join(input, other))
    input = g.operands(plan, input)
    other = g.operands(plan, other, wide=True)
    T = plan.common
    if g.settings.check_values:
        # T.integer and divides_by_zero(input, other)
        g.checks.raises(
            "RuntimeError",
            "an integer is divided by zero",
            T in INTEGER and helpers.divides_by_zero(g, input, other),
        )
    if rounding_mode == "floor":
        # floor_quotient(input, other, T)
        return g.result(plan, helpers.floor_quotient(g, input, other, T))
    if rounding_mode == "trunc" and T in INTEGER:
        # input / other
        return g.result(plan, g.div(input, other))
    # trunc(rounded(quotient(input, other), T if number(other) is None else float32))
    return g.result(
        plan,
        helpers.trunc(
            g,
            helpers.rounded(
                g, helpers.quotient(g, input, other), T if static.number(other) is None else FLOAT32
            ),
        ),
    )


# rules/ops/arithmetic.yaml: floor_divide
@converter(
    "floor_divide",
    NUMBER_IN_OPMATH_FP16_FLOAT,
    binds=[
        "torch.floor_divide",
        "torch.Tensor.floor_divide",
        "aten.floor_divide",
        "torch.Tensor.__floordiv__",
    ],
    reflected=["torch.Tensor.__rfloordiv__"],
    inplace=["torch.Tensor.floor_divide_", "aten.floor_divide_", "torch.Tensor.__ifloordiv__"],
    raises=True,
)
def convert_floor_divide(g: Builder, input: Operand, other: Operand) -> Results:
    plan = g.plan(NUMBER_IN_OPMATH_FP16_FLOAT, join(input, other))
    input = g.operands(plan, input)
    other = g.operands(plan, other, wide=True)
    T = plan.common
    if g.settings.check_values:
        # T.integer and divides_by_zero(input, other)
        g.checks.raises(
            "RuntimeError",
            "an integer is divided by zero",
            T in INTEGER and helpers.divides_by_zero(g, input, other),
        )
    # floor_quotient(input, other, T)
    return g.result(plan, helpers.floor_quotient(g, input, other, T))


# rules/ops/arithmetic.yaml: fmod
@converter(
    "fmod",
    NUMBER_IN_OPMATH_FP16_FLOAT,
    binds=["torch.fmod", "torch.Tensor.fmod", "aten.fmod"],
    inplace=["torch.Tensor.fmod_", "aten.fmod_"],
    raises=True,
)
def convert_fmod(g: Builder, input: Operand, other: Operand) -> Results:
    plan = g.plan(NUMBER_IN_OPMATH_FP16_FLOAT, join(input, other))
    input, other = g.operands(plan, input, other)
    T = plan.common
    if g.settings.check_values:
        # T.integer and divides_by_zero(input, other)
        g.checks.raises(
            "RuntimeError",
            "an integer is divided by zero",
            T in INTEGER and helpers.divides_by_zero(g, input, other),
        )
    # fmod(input, other)
    return g.result(plan, helpers.fmod(g, input, other))


# rules/ops/arithmetic.yaml: maximum
@converter(
    "maximum",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=["torch.maximum", "torch.Tensor.maximum", "aten.maximum"],
)
def convert_maximum(g: Builder, input: Tensor, other: Tensor) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input, other))
    input, other = g.operands(plan, input, other)
    # maximum(input, other)
    return g.result(plan, helpers.maximum(g, input, other))


# rules/ops/arithmetic.yaml: minimum
@converter(
    "minimum",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=["torch.minimum", "torch.Tensor.minimum", "aten.minimum"],
)
def convert_minimum(g: Builder, input: Tensor, other: Tensor) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input, other))
    input, other = g.operands(plan, input, other)
    # minimum(input, other)
    return g.result(plan, helpers.minimum(g, input, other))


# rules/ops/arithmetic.yaml: mul
@converter(
    "mul",
    ANY_COMPLEX64_IN_OPMATH_FP16_FOLLOW,
    binds=[
        "torch.mul",
        "torch.multiply",
        "torch.Tensor.mul",
        "torch.Tensor.multiply",
        "aten.mul",
        "aten.multiply",
        "torch.Tensor.__mul__",
    ],
    reflected=["torch.Tensor.__rmul__"],
    inplace=[
        "torch.Tensor.mul_",
        "torch.Tensor.multiply_",
        "aten.mul_",
        "aten.multiply_",
        "torch.Tensor.__imul__",
    ],
)
def convert_mul(g: Builder, input: Operand, other: Operand) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_OPMATH_FP16_FOLLOW, join(input, other))
    input, other = g.operands(plan, input, other, wide=True)
    T = plan.common
    if T == BOOL:
        # input & other
        return g.result(plan, g.logical_and(input, other))
    # input * other
    return g.result(plan, g.mul(input, other))


# rules/ops/arithmetic.yaml: neg
@converter(
    "neg",
    NUMBER_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=[
        "torch.neg",
        "torch.negative",
        "torch.Tensor.neg",
        "torch.Tensor.negative",
        "aten.neg",
        "aten.negative",
        "torch.Tensor.__neg__",
    ],
    inplace=["torch.Tensor.neg_", "torch.Tensor.negative_", "aten.neg_", "aten.negative_"],
)
def convert_neg(g: Builder, input: Tensor) -> Results:
    plan = g.plan(NUMBER_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # -input
    return g.result(plan, g.neg(input))


# rules/ops/arithmetic.yaml: positive
@converter(
    "positive",
    NUMBER_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.positive", "torch.Tensor.positive", "aten.positive", "torch.Tensor.__pos__"],
)
def convert_positive(g: Builder, input: Tensor) -> Results:
    plan = g.plan(NUMBER_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    return g.result(plan, input)


# rules/ops/arithmetic.yaml: pow
@converter(
    "pow",
    NUMBER_IN_OPMATH_FP16_FLOAT,
    binds=["torch.pow", "torch.Tensor.pow", "aten.pow", "torch.Tensor.__pow__"],
    reflected=["torch.Tensor.__rpow__"],
    inplace=["torch.Tensor.pow_", "aten.pow_", "torch.Tensor.__ipow__"],
)
def convert_pow(g: Builder, input: Operand, exponent: Operand) -> Results:
    plan = g.plan(NUMBER_IN_OPMATH_FP16_FLOAT, join(input, exponent))
    input, exponent = g.operands(plan, input, exponent)
    T = plan.common
    if T in INTEGER:
        # input ** exponent
        return g.result(plan, helpers.pow(g, input, exponent))
    # float_pow(input, exponent) if number(exponent) in (0.5, -0.5) and (not has_plain_number()) else input ** exponent
    return g.result(
        plan,
        (
            g.float_pow(input, exponent)
            if static.number(exponent) in (0.5, -0.5) and (not g.facts.has_plain_number())
            else helpers.pow(g, input, exponent)
        ),
    )


# rules/ops/arithmetic.yaml: rdiv
@converter(
    "rdiv",
    FLOAT_COMPLEX64_IN_OPMATH_FP16_FLOAT,
    binds=["torch.Tensor.__rtruediv__"],
)
def convert_rdiv(g: Builder, input: Tensor, other: Scalar) -> Results:
    plan = g.plan(FLOAT_COMPLEX64_IN_OPMATH_FP16_FLOAT, join_or_float(input, other))
    input = g.operands(plan, input)
    T = plan.common
    # rounded(reciprocal(input), T) * other
    return g.result(plan, g.mul(helpers.rounded(g, g.reciprocal(input), T), other))


# rules/ops/arithmetic.yaml: remainder
@converter(
    "remainder",
    NUMBER_IN_OPMATH_FP16_FLOAT,
    binds=["torch.remainder", "torch.Tensor.remainder", "aten.remainder", "torch.Tensor.__mod__"],
    reflected=["torch.Tensor.__rmod__"],
    inplace=["torch.Tensor.remainder_", "aten.remainder_", "torch.Tensor.__imod__"],
    raises=True,
)
def convert_remainder(g: Builder, input: Operand, other: Operand) -> Results:
    plan = g.plan(NUMBER_IN_OPMATH_FP16_FLOAT, join(input, other))
    input, other = g.operands(plan, input, other)
    T = plan.common
    if g.settings.check_values:
        # T.integer and divides_by_zero(input, other)
        g.checks.raises(
            "RuntimeError",
            "an integer is divided by zero",
            T in INTEGER and helpers.divides_by_zero(g, input, other),
        )
    # input % other
    return g.result(plan, helpers.mod(g, input, other))


# rules/ops/arithmetic.yaml: rsub
@converter(
    "rsub",
    NUMBER_COMPLEX64_IN_OPMATH_FP16_FOLLOW,
    binds=["torch.rsub", "aten.rsub"],
)
def convert_rsub(g: Builder, input: Operand, other: Operand, alpha: Number = 1) -> Results:
    plan = g.plan(NUMBER_COMPLEX64_IN_OPMATH_FP16_FOLLOW, join(input, other))
    input = g.operands(plan, input)
    other = g.operands(plan, other, wide=True)
    # other - input if same(alpha, 1) else plus_scaled(other, input, -alpha)
    return g.result(
        plan,
        (
            g.sub(other, input)
            if static.same(alpha, 1)
            else helpers.plus_scaled(g, other, input, -alpha)
        ),
    )


# rules/ops/arithmetic.yaml: sign
@converter(
    "sign",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=["torch.sign", "torch.Tensor.sign", "aten.sign"],
    inplace=["torch.Tensor.sign_", "aten.sign_"],
)
def convert_sign(g: Builder, input: Tensor) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    T = plan.common
    if T == BOOL:
        return g.result(plan, input)
    if T in INTEGER:
        # sign(input)
        return g.result(plan, g.sign(input))
    # select(isnan(input), 0, sign(input))
    return g.result(plan, g.select(g.isnan(input), 0, g.sign(input)))


# rules/ops/arithmetic.yaml: square
@converter(
    "square",
    NUMBER_COMPLEX64_IN_OPMATH_FP16_FLOAT,
    binds=["torch.square", "torch.Tensor.square", "aten.square"],
    inplace=["torch.Tensor.square_", "aten.square_"],
)
def convert_square(g: Builder, input: Tensor, *, exponent: Scalar = 2) -> Results:
    plan = g.plan(NUMBER_COMPLEX64_IN_OPMATH_FP16_FLOAT, join(input, exponent))
    input = g.operands(plan, input)
    # input * input
    return g.result(plan, g.mul(input, input))


# rules/ops/arithmetic.yaml: sub
@converter(
    "sub",
    NUMBER_COMPLEX64_IN_OPMATH_FP16_FOLLOW,
    binds=[
        "torch.sub",
        "torch.subtract",
        "torch.Tensor.sub",
        "torch.Tensor.subtract",
        "aten.sub",
        "aten.subtract",
        "torch.Tensor.__sub__",
    ],
    reflected=["torch.Tensor.__rsub__"],
    inplace=[
        "torch.Tensor.sub_",
        "torch.Tensor.subtract_",
        "aten.sub_",
        "aten.subtract_",
        "torch.Tensor.__isub__",
    ],
)
def convert_sub(g: Builder, input: Operand, other: Operand, *, alpha: Number = 1) -> Results:
    plan = g.plan(NUMBER_COMPLEX64_IN_OPMATH_FP16_FOLLOW, join(input, other))
    input, other = g.operands(plan, input, other, wide=True)
    # input - other if same(alpha, 1) else plus_scaled(input, other, -alpha)
    return g.result(
        plan,
        (
            g.sub(input, other)
            if static.same(alpha, 1)
            else helpers.plus_scaled(g, input, other, -alpha)
        ),
    )
