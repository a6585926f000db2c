# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from trtrules.generated import helpers
from trtrules.generated.tables import FLOAT, INTEGER
from trtrules.ir import static
from trtrules.ir.builder import Builder
from trtrules.ir.registry import converter
from trtrules.ir.roles import Results, Tensor
from trtrules.promotion import join, join_or_float

from ..plans import (
    FLOAT_COMPLEX64_IN_OPMATH_FP16_FLOAT,
    FLOAT_IN_OPMATH_FP16_FLOAT,
    FLOAT_IN_OPMATH_FP16_FOLLOW,
    NUMBER_IN_COMMON_FP16_FOLLOW,
    NUMBER_IN_OPMATH_FP16_FOLLOW,
)


# rules/ops/math.yaml: acos
@converter(
    "acos",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=[
        "torch.acos",
        "torch.arccos",
        "torch.Tensor.acos",
        "torch.Tensor.arccos",
        "aten.acos",
        "aten.arccos",
    ],
    inplace=["torch.Tensor.acos_", "torch.Tensor.arccos_", "aten.acos_", "aten.arccos_"],
)
def convert_acos(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input))
    input = g.operands(plan, input)
    # acos(input)
    return g.result(plan, g.acos(input))


# rules/ops/math.yaml: acosh
@converter(
    "acosh",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=[
        "torch.acosh",
        "torch.arccosh",
        "torch.Tensor.acosh",
        "torch.Tensor.arccosh",
        "aten.acosh",
        "aten.arccosh",
    ],
    inplace=["torch.Tensor.acosh_", "torch.Tensor.arccosh_", "aten.acosh_", "aten.arccosh_"],
)
def convert_acosh(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input))
    input = g.operands(plan, input)
    # acosh(input)
    return g.result(plan, g.acosh(input))


# rules/ops/math.yaml: asin
@converter(
    "asin",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=[
        "torch.asin",
        "torch.arcsin",
        "torch.Tensor.asin",
        "torch.Tensor.arcsin",
        "aten.asin",
        "aten.arcsin",
    ],
    inplace=["torch.Tensor.asin_", "torch.Tensor.arcsin_", "aten.asin_", "aten.arcsin_"],
)
def convert_asin(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input))
    input = g.operands(plan, input)
    # asin(input)
    return g.result(plan, g.asin(input))


# rules/ops/math.yaml: asinh
@converter(
    "asinh",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=[
        "torch.asinh",
        "torch.arcsinh",
        "torch.Tensor.asinh",
        "torch.Tensor.arcsinh",
        "aten.asinh",
        "aten.arcsinh",
    ],
    inplace=["torch.Tensor.asinh_", "torch.Tensor.arcsinh_", "aten.asinh_", "aten.arcsinh_"],
)
def convert_asinh(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input))
    input = g.operands(plan, input)
    # asinh(input)
    return g.result(plan, g.asinh(input))


# rules/ops/math.yaml: atan
@converter(
    "atan",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=[
        "torch.atan",
        "torch.arctan",
        "torch.Tensor.atan",
        "torch.Tensor.arctan",
        "aten.atan",
        "aten.arctan",
    ],
    inplace=["torch.Tensor.atan_", "torch.Tensor.arctan_", "aten.atan_", "aten.arctan_"],
)
def convert_atan(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input))
    input = g.operands(plan, input)
    # atan(input)
    return g.result(plan, g.atan(input))


# rules/ops/math.yaml: atanh
@converter(
    "atanh",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=[
        "torch.atanh",
        "torch.arctanh",
        "torch.Tensor.atanh",
        "torch.Tensor.arctanh",
        "aten.atanh",
        "aten.arctanh",
    ],
    inplace=["torch.Tensor.atanh_", "torch.Tensor.arctanh_", "aten.atanh_", "aten.arctanh_"],
)
def convert_atanh(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input))
    input = g.operands(plan, input)
    # atanh(input)
    return g.result(plan, g.atanh(input))


# rules/ops/math.yaml: ceil
@converter(
    "ceil",
    NUMBER_IN_COMMON_FP16_FOLLOW,
    binds=["torch.ceil", "torch.Tensor.ceil", "aten.ceil"],
    inplace=["torch.Tensor.ceil_", "aten.ceil_"],
)
def convert_ceil(g: Builder, input: Tensor) -> Results:
    plan = g.plan(NUMBER_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    T = plan.common
    # ceil(input) if T.float else input
    return g.result(plan, g.ceil(input) if T in FLOAT else input)


# rules/ops/math.yaml: cos
@converter(
    "cos",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.cos", "torch.Tensor.cos", "aten.cos"],
    inplace=["torch.Tensor.cos_", "aten.cos_"],
)
def convert_cos(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input))
    input = g.operands(plan, input)
    # cos(input)
    return g.result(plan, g.cos(input))


# rules/ops/math.yaml: cosh
@converter(
    "cosh",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.cosh", "torch.Tensor.cosh", "aten.cosh"],
    inplace=["torch.Tensor.cosh_", "aten.cosh_"],
)
def convert_cosh(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input))
    input = g.operands(plan, input)
    # cosh(input)
    return g.result(plan, g.cosh(input))


# rules/ops/math.yaml: erf
@converter(
    "erf",
    FLOAT_IN_OPMATH_FP16_FOLLOW,
    binds=["torch.erf", "torch.Tensor.erf", "torch.special.erf", "aten.erf", "aten.special_erf"],
    inplace=["torch.Tensor.erf_", "aten.erf_"],
)
def convert_erf(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FOLLOW, join_or_float(input))
    input = g.operands(plan, input)
    # erf(input)
    return g.result(plan, g.erf(input))


# rules/ops/math.yaml: exp
@converter(
    "exp",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.exp", "torch.Tensor.exp", "aten.exp"],
    inplace=["torch.Tensor.exp_", "aten.exp_"],
)
def convert_exp(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input))
    input = g.operands(plan, input)
    # exp(input)
    return g.result(plan, g.exp(input))


# rules/ops/math.yaml: exp2
@converter(
    "exp2",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=[
        "torch.exp2",
        "torch.Tensor.exp2",
        "torch.special.exp2",
        "aten.exp2",
        "aten.special_exp2",
    ],
    inplace=["torch.Tensor.exp2_", "aten.exp2_"],
)
def convert_exp2(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input))
    input = g.operands(plan, input)
    # float_pow(2, input)
    return g.result(plan, g.float_pow(2, input))


# rules/ops/math.yaml: expm1
@converter(
    "expm1",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=[
        "torch.expm1",
        "torch.Tensor.expm1",
        "torch.special.expm1",
        "aten.expm1",
        "aten.special_expm1",
    ],
    inplace=["torch.Tensor.expm1_", "aten.expm1_"],
)
def convert_expm1(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input))
    input = g.operands(plan, input)
    # expm1(input)
    return g.result(plan, helpers.expm1(g, input))


# rules/ops/math.yaml: floor
@converter(
    "floor",
    NUMBER_IN_COMMON_FP16_FOLLOW,
    binds=["torch.floor", "torch.Tensor.floor", "aten.floor"],
    inplace=["torch.Tensor.floor_", "aten.floor_"],
)
def convert_floor(g: Builder, input: Tensor) -> Results:
    plan = g.plan(NUMBER_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    T = plan.common
    # floor(input) if T.float else input
    return g.result(plan, g.floor(input) if T in FLOAT else input)


# rules/ops/math.yaml: frac
@converter(
    "frac",
    FLOAT_IN_OPMATH_FP16_FOLLOW,
    binds=["torch.frac", "torch.Tensor.frac", "aten.frac"],
    inplace=["torch.Tensor.frac_", "aten.frac_"],
)
def convert_frac(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # input - trunc(input)
    return g.result(plan, g.sub(input, helpers.trunc(g, input)))


# rules/ops/math.yaml: log
@converter(
    "log",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.log", "torch.Tensor.log", "aten.log"],
    inplace=["torch.Tensor.log_", "aten.log_"],
)
def convert_log(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input))
    input = g.operands(plan, input)
    # log(input)
    return g.result(plan, g.log(input))


# rules/ops/math.yaml: log10
@converter(
    "log10",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.log10", "torch.Tensor.log10", "aten.log10"],
    inplace=["torch.Tensor.log10_", "aten.log10_"],
)
def convert_log10(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input))
    input = g.operands(plan, input)
    # log(input) / log(10)
    return g.result(plan, g.div(g.log(input), static.log(10)))


# rules/ops/math.yaml: log1p
@converter(
    "log1p",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=[
        "torch.log1p",
        "torch.Tensor.log1p",
        "torch.special.log1p",
        "aten.log1p",
        "aten.special_log1p",
    ],
    inplace=["torch.Tensor.log1p_", "aten.log1p_"],
)
def convert_log1p(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input))
    input = g.operands(plan, input)
    # log1p(input)
    return g.result(plan, helpers.log1p(g, input))


# rules/ops/math.yaml: log2
@converter(
    "log2",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.log2", "torch.Tensor.log2", "aten.log2"],
    inplace=["torch.Tensor.log2_", "aten.log2_"],
)
def convert_log2(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input))
    input = g.operands(plan, input)
    # log(input) / log(2)
    return g.result(plan, g.div(g.log(input), static.log(2)))


# rules/ops/math.yaml: reciprocal
@converter(
    "reciprocal",
    FLOAT_COMPLEX64_IN_OPMATH_FP16_FLOAT,
    binds=["torch.reciprocal", "torch.Tensor.reciprocal", "aten.reciprocal"],
    inplace=["torch.Tensor.reciprocal_", "aten.reciprocal_"],
)
def convert_reciprocal(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_COMPLEX64_IN_OPMATH_FP16_FLOAT, join_or_float(input))
    input = g.operands(plan, input)
    # reciprocal(input)
    return g.result(plan, g.reciprocal(input))


# rules/ops/math.yaml: round
@converter(
    "round",
    NUMBER_IN_OPMATH_FP16_FOLLOW,
    binds=[
        "torch.round",
        "torch.Tensor.round",
        "torch.special.round",
        "aten.round",
        "aten.special_round",
    ],
    inplace=["torch.Tensor.round_", "aten.round_"],
)
def convert_round(g: Builder, input: Tensor, *, decimals: int = 0) -> Results:
    plan = g.plan(NUMBER_IN_OPMATH_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    T = plan.common
    if T in INTEGER:
        return g.result(plan, input)
    scale = static.power(10.0, static.abs(decimals))
    # round(input * scale) / scale if decimals >= 0 else round(input / scale) * scale
    return g.result(
        plan,
        (
            g.div(g.round(g.mul(input, scale)), scale)
            if decimals >= 0
            else g.mul(g.round(g.div(input, scale)), scale)
        ),
    )


# rules/ops/math.yaml: rsqrt
@converter(
    "rsqrt",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.rsqrt", "torch.Tensor.rsqrt", "aten.rsqrt"],
    inplace=["torch.Tensor.rsqrt_", "aten.rsqrt_"],
)
def convert_rsqrt(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input))
    input = g.operands(plan, input)
    # reciprocal(sqrt(input))
    return g.result(plan, g.reciprocal(g.sqrt(input)))


# rules/ops/math.yaml: sin
@converter(
    "sin",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.sin", "torch.Tensor.sin", "aten.sin"],
    inplace=["torch.Tensor.sin_", "aten.sin_"],
)
def convert_sin(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input))
    input = g.operands(plan, input)
    # sin(input)
    return g.result(plan, g.sin(input))


# rules/ops/math.yaml: sinh
@converter(
    "sinh",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.sinh", "torch.Tensor.sinh", "aten.sinh"],
    inplace=["torch.Tensor.sinh_", "aten.sinh_"],
)
def convert_sinh(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input))
    input = g.operands(plan, input)
    # sinh(input)
    return g.result(plan, g.sinh(input))


# rules/ops/math.yaml: sqrt
@converter(
    "sqrt",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.sqrt", "torch.Tensor.sqrt", "aten.sqrt"],
    inplace=["torch.Tensor.sqrt_", "aten.sqrt_"],
)
def convert_sqrt(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input))
    input = g.operands(plan, input)
    # sqrt(input)
    return g.result(plan, g.sqrt(input))


# rules/ops/math.yaml: tan
@converter(
    "tan",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.tan", "torch.Tensor.tan", "aten.tan"],
    inplace=["torch.Tensor.tan_", "aten.tan_"],
)
def convert_tan(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input))
    input = g.operands(plan, input)
    # tan(input)
    return g.result(plan, g.tan(input))


# rules/ops/math.yaml: tanh
@converter(
    "tanh",
    FLOAT_IN_OPMATH_FP16_FOLLOW,
    binds=["torch.tanh", "torch.Tensor.tanh", "aten.tanh"],
    inplace=["torch.Tensor.tanh_", "aten.tanh_"],
)
def convert_tanh(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FOLLOW, join_or_float(input))
    input = g.operands(plan, input)
    # tanh(input)
    return g.result(plan, g.tanh(input))


# rules/ops/math.yaml: trunc
@converter(
    "trunc",
    NUMBER_IN_COMMON_FP16_FOLLOW,
    binds=[
        "torch.trunc",
        "torch.fix",
        "torch.Tensor.trunc",
        "torch.Tensor.fix",
        "aten.trunc",
        "aten.fix",
    ],
    inplace=["torch.Tensor.trunc_", "torch.Tensor.fix_", "aten.trunc_", "aten.fix_"],
)
def convert_trunc(g: Builder, input: Tensor) -> Results:
    plan = g.plan(NUMBER_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    T = plan.common
    # trunc(input) if T.float else input
    return g.result(plan, helpers.trunc(g, input) if T in FLOAT else input)
