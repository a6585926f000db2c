# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from trtrules.generated import helpers
from trtrules.generated.tables import (
    BFLOAT16,
    FLOAT,
    FLOAT16,
    FLOAT32,
    INT16,
    INT32,
    INT64,
    INT8,
    INTEGER,
    UINT8,
)
from trtrules.network import static
from trtrules.network.builder import Builder
from trtrules.network.plans import Plan, Plans
from trtrules.network.registry import converter
from trtrules.network.roles import Results, Tensor
from trtrules.promotion import join, join_or_float

# rules/ops/math.yaml: acos
_ACOS = Plans(
    {
        FLOAT16: Plan(FLOAT32, FLOAT16),
        BFLOAT16: Plan(FLOAT32, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="float",
)


@converter(
    "acos",
    _ACOS,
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
    plan = g.plan(_ACOS, join_or_float(input))
    input = g.operands(plan, input)
    # acos(input)
    return g.result(plan, g.acos(input))


# rules/ops/math.yaml: acosh
_ACOSH = Plans(
    {
        FLOAT16: Plan(FLOAT32, FLOAT16),
        BFLOAT16: Plan(FLOAT32, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="float",
)


@converter(
    "acosh",
    _ACOSH,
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
    plan = g.plan(_ACOSH, join_or_float(input))
    input = g.operands(plan, input)
    # acosh(input)
    return g.result(plan, g.acosh(input))


# rules/ops/math.yaml: asin
_ASIN = Plans(
    {
        FLOAT16: Plan(FLOAT32, FLOAT16),
        BFLOAT16: Plan(FLOAT32, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="float",
)


@converter(
    "asin",
    _ASIN,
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
    plan = g.plan(_ASIN, join_or_float(input))
    input = g.operands(plan, input)
    # asin(input)
    return g.result(plan, g.asin(input))


# rules/ops/math.yaml: asinh
_ASINH = Plans(
    {
        FLOAT16: Plan(FLOAT32, FLOAT16),
        BFLOAT16: Plan(FLOAT32, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="float",
)


@converter(
    "asinh",
    _ASINH,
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
    plan = g.plan(_ASINH, join_or_float(input))
    input = g.operands(plan, input)
    # asinh(input)
    return g.result(plan, g.asinh(input))


# rules/ops/math.yaml: atan
_ATAN = Plans(
    {
        FLOAT16: Plan(FLOAT32, FLOAT16),
        BFLOAT16: Plan(FLOAT32, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="float",
)


@converter(
    "atan",
    _ATAN,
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
    plan = g.plan(_ATAN, join_or_float(input))
    input = g.operands(plan, input)
    # atan(input)
    return g.result(plan, g.atan(input))


# rules/ops/math.yaml: atanh
_ATANH = Plans(
    {
        FLOAT16: Plan(FLOAT32, FLOAT16),
        BFLOAT16: Plan(FLOAT32, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="float",
)


@converter(
    "atanh",
    _ATANH,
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
    plan = g.plan(_ATANH, join_or_float(input))
    input = g.operands(plan, input)
    # atanh(input)
    return g.result(plan, g.atanh(input))


# rules/ops/math.yaml: ceil
_CEIL = Plans(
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
    "ceil",
    _CEIL,
    binds=["torch.ceil", "torch.Tensor.ceil", "aten.ceil"],
    inplace=["torch.Tensor.ceil_", "aten.ceil_"],
)
def convert_ceil(g: Builder, input: Tensor) -> Results:
    plan = g.plan(_CEIL, join(input))
    input = g.operands(plan, input)
    T = plan.common
    # ceil(input) if T.float else input
    return g.result(plan, g.ceil(input) if T in FLOAT else input)


# rules/ops/math.yaml: cos
_COS = Plans(
    {
        FLOAT16: Plan(FLOAT32, FLOAT16),
        BFLOAT16: Plan(FLOAT32, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="float",
)


@converter(
    "cos",
    _COS,
    binds=["torch.cos", "torch.Tensor.cos", "aten.cos"],
    inplace=["torch.Tensor.cos_", "aten.cos_"],
)
def convert_cos(g: Builder, input: Tensor) -> Results:
    plan = g.plan(_COS, join_or_float(input))
    input = g.operands(plan, input)
    # cos(input)
    return g.result(plan, g.cos(input))


# rules/ops/math.yaml: cosh
_COSH = Plans(
    {
        FLOAT16: Plan(FLOAT32, FLOAT16),
        BFLOAT16: Plan(FLOAT32, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="float",
)


@converter(
    "cosh",
    _COSH,
    binds=["torch.cosh", "torch.Tensor.cosh", "aten.cosh"],
    inplace=["torch.Tensor.cosh_", "aten.cosh_"],
)
def convert_cosh(g: Builder, input: Tensor) -> Results:
    plan = g.plan(_COSH, join_or_float(input))
    input = g.operands(plan, input)
    # cosh(input)
    return g.result(plan, g.cosh(input))


# rules/ops/math.yaml: erf
_ERF = Plans(
    {
        FLOAT16: Plan(FLOAT32, FLOAT16),
        BFLOAT16: Plan(FLOAT32, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="follow",
)


@converter(
    "erf",
    _ERF,
    binds=["torch.erf", "torch.Tensor.erf", "torch.special.erf", "aten.erf", "aten.special_erf"],
    inplace=["torch.Tensor.erf_", "aten.erf_"],
)
def convert_erf(g: Builder, input: Tensor) -> Results:
    plan = g.plan(_ERF, join_or_float(input))
    input = g.operands(plan, input)
    # erf(input)
    return g.result(plan, g.erf(input))


# rules/ops/math.yaml: exp
_EXP = Plans(
    {
        FLOAT16: Plan(FLOAT32, FLOAT16),
        BFLOAT16: Plan(FLOAT32, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="float",
)


@converter(
    "exp",
    _EXP,
    binds=["torch.exp", "torch.Tensor.exp", "aten.exp"],
    inplace=["torch.Tensor.exp_", "aten.exp_"],
)
def convert_exp(g: Builder, input: Tensor) -> Results:
    plan = g.plan(_EXP, join_or_float(input))
    input = g.operands(plan, input)
    # exp(input)
    return g.result(plan, g.exp(input))


# rules/ops/math.yaml: exp2
_EXP2 = Plans(
    {
        FLOAT16: Plan(FLOAT32, FLOAT16),
        BFLOAT16: Plan(FLOAT32, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="float",
)


@converter(
    "exp2",
    _EXP2,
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
    plan = g.plan(_EXP2, join_or_float(input))
    input = g.operands(plan, input)
    # float_pow(2, input)
    return g.result(plan, g.float_pow(2, input))


# rules/ops/math.yaml: expm1
_EXPM1 = Plans(
    {
        FLOAT16: Plan(FLOAT32, FLOAT16),
        BFLOAT16: Plan(FLOAT32, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="float",
)


@converter(
    "expm1",
    _EXPM1,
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
    plan = g.plan(_EXPM1, join_or_float(input))
    input = g.operands(plan, input)
    # expm1(input)
    return g.result(plan, helpers.expm1(g, input))


# rules/ops/math.yaml: floor
_FLOOR = Plans(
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
    "floor",
    _FLOOR,
    binds=["torch.floor", "torch.Tensor.floor", "aten.floor"],
    inplace=["torch.Tensor.floor_", "aten.floor_"],
)
def convert_floor(g: Builder, input: Tensor) -> Results:
    plan = g.plan(_FLOOR, join(input))
    input = g.operands(plan, input)
    T = plan.common
    # floor(input) if T.float else input
    return g.result(plan, g.floor(input) if T in FLOAT else input)


# rules/ops/math.yaml: frac
_FRAC = Plans(
    {
        FLOAT16: Plan(FLOAT32, FLOAT16),
        BFLOAT16: Plan(FLOAT32, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="follow",
)


@converter(
    "frac",
    _FRAC,
    binds=["torch.frac", "torch.Tensor.frac", "aten.frac"],
    inplace=["torch.Tensor.frac_", "aten.frac_"],
)
def convert_frac(g: Builder, input: Tensor) -> Results:
    plan = g.plan(_FRAC, join(input))
    input = g.operands(plan, input)
    # input - trunc(input)
    return g.result(plan, g.sub(input, helpers.trunc(g, input)))


# rules/ops/math.yaml: log
_LOG = Plans(
    {
        FLOAT16: Plan(FLOAT32, FLOAT16),
        BFLOAT16: Plan(FLOAT32, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="float",
)


@converter(
    "log",
    _LOG,
    binds=["torch.log", "torch.Tensor.log", "aten.log"],
    inplace=["torch.Tensor.log_", "aten.log_"],
)
def convert_log(g: Builder, input: Tensor) -> Results:
    plan = g.plan(_LOG, join_or_float(input))
    input = g.operands(plan, input)
    # log(input)
    return g.result(plan, g.log(input))


# rules/ops/math.yaml: log10
_LOG10 = Plans(
    {
        FLOAT16: Plan(FLOAT32, FLOAT16),
        BFLOAT16: Plan(FLOAT32, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="float",
)


@converter(
    "log10",
    _LOG10,
    binds=["torch.log10", "torch.Tensor.log10", "aten.log10"],
    inplace=["torch.Tensor.log10_", "aten.log10_"],
)
def convert_log10(g: Builder, input: Tensor) -> Results:
    plan = g.plan(_LOG10, join_or_float(input))
    input = g.operands(plan, input)
    # log(input) / log(10)
    return g.result(plan, g.div(g.log(input), static.log(10)))


# rules/ops/math.yaml: log1p
_LOG1P = Plans(
    {
        FLOAT16: Plan(FLOAT32, FLOAT16),
        BFLOAT16: Plan(FLOAT32, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="float",
)


@converter(
    "log1p",
    _LOG1P,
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
    plan = g.plan(_LOG1P, join_or_float(input))
    input = g.operands(plan, input)
    # log1p(input)
    return g.result(plan, helpers.log1p(g, input))


# rules/ops/math.yaml: log2
_LOG2 = Plans(
    {
        FLOAT16: Plan(FLOAT32, FLOAT16),
        BFLOAT16: Plan(FLOAT32, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="float",
)


@converter(
    "log2",
    _LOG2,
    binds=["torch.log2", "torch.Tensor.log2", "aten.log2"],
    inplace=["torch.Tensor.log2_", "aten.log2_"],
)
def convert_log2(g: Builder, input: Tensor) -> Results:
    plan = g.plan(_LOG2, join_or_float(input))
    input = g.operands(plan, input)
    # log(input) / log(2)
    return g.result(plan, g.div(g.log(input), static.log(2)))


# rules/ops/math.yaml: reciprocal
_RECIPROCAL = Plans(
    {
        FLOAT16: Plan(FLOAT32, FLOAT16),
        BFLOAT16: Plan(FLOAT32, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="float",
)


@converter(
    "reciprocal",
    _RECIPROCAL,
    binds=["torch.reciprocal", "torch.Tensor.reciprocal", "aten.reciprocal"],
    inplace=["torch.Tensor.reciprocal_", "aten.reciprocal_"],
)
def convert_reciprocal(g: Builder, input: Tensor) -> Results:
    plan = g.plan(_RECIPROCAL, join_or_float(input))
    input = g.operands(plan, input)
    # reciprocal(input)
    return g.result(plan, g.reciprocal(input))


# rules/ops/math.yaml: round
_ROUND = Plans(
    {
        UINT8: Plan(INT32, UINT8),
        INT8: Plan(INT32, INT8),
        INT16: Plan(INT32, INT16),
        INT32: Plan(INT32, INT32),
        INT64: Plan(INT64, INT64),
        FLOAT16: Plan(FLOAT32, FLOAT16),
        BFLOAT16: Plan(FLOAT32, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="follow",
)


@converter(
    "round",
    _ROUND,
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
    plan = g.plan(_ROUND, join(input))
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
_RSQRT = Plans(
    {
        FLOAT16: Plan(FLOAT32, FLOAT16),
        BFLOAT16: Plan(FLOAT32, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="float",
)


@converter(
    "rsqrt",
    _RSQRT,
    binds=["torch.rsqrt", "torch.Tensor.rsqrt", "aten.rsqrt"],
    inplace=["torch.Tensor.rsqrt_", "aten.rsqrt_"],
)
def convert_rsqrt(g: Builder, input: Tensor) -> Results:
    plan = g.plan(_RSQRT, join_or_float(input))
    input = g.operands(plan, input)
    # reciprocal(sqrt(input))
    return g.result(plan, g.reciprocal(g.sqrt(input)))


# rules/ops/math.yaml: sin
_SIN = Plans(
    {
        FLOAT16: Plan(FLOAT32, FLOAT16),
        BFLOAT16: Plan(FLOAT32, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="float",
)


@converter(
    "sin",
    _SIN,
    binds=["torch.sin", "torch.Tensor.sin", "aten.sin"],
    inplace=["torch.Tensor.sin_", "aten.sin_"],
)
def convert_sin(g: Builder, input: Tensor) -> Results:
    plan = g.plan(_SIN, join_or_float(input))
    input = g.operands(plan, input)
    # sin(input)
    return g.result(plan, g.sin(input))


# rules/ops/math.yaml: sinh
_SINH = Plans(
    {
        FLOAT16: Plan(FLOAT32, FLOAT16),
        BFLOAT16: Plan(FLOAT32, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="float",
)


@converter(
    "sinh",
    _SINH,
    binds=["torch.sinh", "torch.Tensor.sinh", "aten.sinh"],
    inplace=["torch.Tensor.sinh_", "aten.sinh_"],
)
def convert_sinh(g: Builder, input: Tensor) -> Results:
    plan = g.plan(_SINH, join_or_float(input))
    input = g.operands(plan, input)
    # sinh(input)
    return g.result(plan, g.sinh(input))


# rules/ops/math.yaml: sqrt
_SQRT = Plans(
    {
        FLOAT16: Plan(FLOAT32, FLOAT16),
        BFLOAT16: Plan(FLOAT32, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="float",
)


@converter(
    "sqrt",
    _SQRT,
    binds=["torch.sqrt", "torch.Tensor.sqrt", "aten.sqrt"],
    inplace=["torch.Tensor.sqrt_", "aten.sqrt_"],
)
def convert_sqrt(g: Builder, input: Tensor) -> Results:
    plan = g.plan(_SQRT, join_or_float(input))
    input = g.operands(plan, input)
    # sqrt(input)
    return g.result(plan, g.sqrt(input))


# rules/ops/math.yaml: tan
_TAN = Plans(
    {
        FLOAT16: Plan(FLOAT32, FLOAT16),
        BFLOAT16: Plan(FLOAT32, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="float",
)


@converter(
    "tan",
    _TAN,
    binds=["torch.tan", "torch.Tensor.tan", "aten.tan"],
    inplace=["torch.Tensor.tan_", "aten.tan_"],
)
def convert_tan(g: Builder, input: Tensor) -> Results:
    plan = g.plan(_TAN, join_or_float(input))
    input = g.operands(plan, input)
    # tan(input)
    return g.result(plan, g.tan(input))


# rules/ops/math.yaml: tanh
_TANH = Plans(
    {
        FLOAT16: Plan(FLOAT32, FLOAT16),
        BFLOAT16: Plan(FLOAT32, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="follow",
)


@converter(
    "tanh",
    _TANH,
    binds=["torch.tanh", "torch.Tensor.tanh", "aten.tanh"],
    inplace=["torch.Tensor.tanh_", "aten.tanh_"],
)
def convert_tanh(g: Builder, input: Tensor) -> Results:
    plan = g.plan(_TANH, join_or_float(input))
    input = g.operands(plan, input)
    # tanh(input)
    return g.result(plan, g.tanh(input))


# rules/ops/math.yaml: trunc
_TRUNC = Plans(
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
    "trunc",
    _TRUNC,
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
    plan = g.plan(_TRUNC, join(input))
    input = g.operands(plan, input)
    T = plan.common
    # trunc(input) if T.float else input
    return g.result(plan, helpers.trunc(g, input) if T in FLOAT else input)
