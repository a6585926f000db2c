# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from trtrules.generated import helpers
from trtrules.generated.tables import (
    BOOL,
    FLOAT,
    FLOAT32,
    INT16,
    INT32,
    INT64,
    INT8,
    INTEGRAL,
    UINT8,
)
from trtrules.ir import static
from trtrules.ir.builder import Builder
from trtrules.ir.registry import converter
from trtrules.ir.roles import Floating, Like, Operand, Results, Tensor
from trtrules.promotion import join, join_or_float

from ..plans import (
    ANY_IN_COMMON_FP16_FOLLOW,
    ANY_IN_COMMON_TO_BOOL_FP16_FLOAT,
    FLOAT_IN_OPMATH_FP16_FLOAT,
    FLOAT_IN_OPMATH_FP16_FOLLOW,
)


# rules/ops/floats.yaml: copysign
@converter(
    "copysign",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.copysign", "torch.Tensor.copysign", "aten.copysign"],
    inplace=["torch.Tensor.copysign_", "aten.copysign_"],
    raises=True,
)
def convert_copysign(g: Builder, input: Tensor, other: Operand) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input, other))
    input, other = g.operands(plan, input, other)
    if g.settings.check_values:
        # other != other
        g.checks.raises(
            "limit", "an engine cannot read the sign of a NaN", helpers.not_equal(g, other, other)
        )
    # signed_as(abs(input), other)
    return g.result(plan, helpers.signed_as(g, g.abs(input), other))


# rules/ops/floats.yaml: frexp
@converter(
    "frexp",
    FLOAT_IN_OPMATH_FP16_FOLLOW,
    binds=["torch.frexp", "torch.Tensor.frexp", "aten.frexp"],
)
def convert_frexp(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # (times_power_of_two(input, -binary_exponent(input)), cast(binary_exponent(input), int32))
    return g.results(
        plan,
        (
            helpers.times_power_of_two(g, input, g.neg(helpers.binary_exponent(g, input))),
            g.cast(helpers.binary_exponent(g, input), INT32),
        ),
        plan.result,
        INT32,
    )


# rules/ops/floats.yaml: isclose
@converter(
    "isclose",
    ANY_IN_COMMON_TO_BOOL_FP16_FLOAT,
    binds=["torch.isclose", "torch.Tensor.isclose", "aten.isclose"],
)
def convert_isclose(
    g: Builder,
    input: Tensor,
    other: Tensor,
    rtol: float = 1e-05,
    atol: float = 1e-08,
    equal_nan: bool = False,
) -> Results:
    plan = g.plan(ANY_IN_COMMON_TO_BOOL_FP16_FLOAT, join(input, other))
    input, other = g.operands(plan, input, other)
    T = plan.common
    # a, b, steps = (cast(input, float32), cast(other, float32), T if T.float else float32)
    a, b, steps = (g.cast(input, FLOAT32), g.cast(other, FLOAT32), T if T in FLOAT else FLOAT32)
    # gap, allowed = (rounded(abs(a - b), steps), rounded(rounded(abs(b * rtol), steps) + atol, steps))
    gap, allowed = (
        helpers.rounded(g, g.abs(g.sub(a, b)), steps),
        helpers.rounded(g, g.add(helpers.rounded(g, g.abs(g.mul(b, rtol)), steps), atol), steps),
    )
    # close = (input == other) | (gap < inf) & (gap <= allowed) if rtol or atol else input == other
    close = (
        g.logical_or(
            g.equal(input, other),
            g.logical_and(g.less(gap, static.inf), helpers.less_equal(g, gap, allowed)),
        )
        if rtol or atol
        else g.equal(input, other)
    )
    # close | isnan(a) & isnan(b) if equal_nan else close
    return g.result(
        plan, g.logical_or(close, g.logical_and(g.isnan(a), g.isnan(b))) if equal_nan else close
    )


# rules/ops/floats.yaml: isneginf
@converter(
    "isneginf",
    ANY_IN_COMMON_TO_BOOL_FP16_FLOAT,
    binds=["torch.isneginf", "torch.Tensor.isneginf", "aten.isneginf"],
)
def convert_isneginf(g: Builder, input: Tensor) -> Results:
    plan = g.plan(ANY_IN_COMMON_TO_BOOL_FP16_FLOAT, join(input))
    input = g.operands(plan, input)
    T = plan.common
    # input == -inf if T.float else filled(input.shape, False, bool)
    return g.result(
        plan,
        g.equal(input, -static.inf) if T in FLOAT else helpers.filled(g, input.shape, False, BOOL),
    )


# rules/ops/floats.yaml: isposinf
@converter(
    "isposinf",
    ANY_IN_COMMON_TO_BOOL_FP16_FLOAT,
    binds=["torch.isposinf", "torch.Tensor.isposinf", "aten.isposinf"],
)
def convert_isposinf(g: Builder, input: Tensor) -> Results:
    plan = g.plan(ANY_IN_COMMON_TO_BOOL_FP16_FLOAT, join(input))
    input = g.operands(plan, input)
    T = plan.common
    # input == inf if T.float else filled(input.shape, False, bool)
    return g.result(
        plan,
        g.equal(input, static.inf) if T in FLOAT else helpers.filled(g, input.shape, False, BOOL),
    )


# rules/ops/floats.yaml: isreal
@converter(
    "isreal",
    ANY_IN_COMMON_TO_BOOL_FP16_FLOAT,
    binds=["torch.isreal", "torch.Tensor.isreal", "aten.isreal"],
)
def convert_isreal(g: Builder, input: Tensor) -> Results:
    plan = g.plan(ANY_IN_COMMON_TO_BOOL_FP16_FLOAT, join(input))
    input = g.operands(plan, input)
    # filled(input.shape, True, bool)
    return g.result(plan, helpers.filled(g, input.shape, True, BOOL))


# rules/ops/floats.yaml: ldexp
@converter(
    "ldexp",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.ldexp", "torch.Tensor.ldexp", "aten.ldexp"],
)
def convert_ldexp(g: Builder, input: Floating, other: Like) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input))
    input = g.operands(plan, input)
    T = plan.common
    static.require(
        input.dtype == FLOAT32 and T == FLOAT32 or other.dtype in (T, INT32, INT64),
        "its dtypes differ; cast one",
    )
    if other.dtype in (UINT8, INT8, INT16, INT32, INT64) and g.facts.is_torch_since("2.11"):
        # k = smaller(larger(cast(other, int64), -300), 300)
        k = g.smaller(g.larger(g.cast(other, INT64), -300), 300)
        # times_power_of_two(input, k - k // 3) * power_of_two(k // 3)
        return g.result(
            plan,
            g.mul(
                helpers.times_power_of_two(g, input, g.sub(k, g.floor_div(k, 3))),
                helpers.power_of_two(g, g.floor_div(k, 3)),
            ),
        )
    # input * float_pow(2, cast(other, float32))
    return g.result(plan, g.mul(input, g.float_pow(2, g.cast(other, FLOAT32))))


# rules/ops/floats.yaml: ldexp.integers
@converter(
    "ldexp.integers",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.ldexp", "torch.Tensor.ldexp", "aten.ldexp"],
)
def convert_ldexp_integers(g: Builder, input: Tensor, other: Like) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input))
    input = g.operands(plan, input)
    # input * float_pow(2, cast(other, float32))
    return g.result(plan, g.mul(input, g.float_pow(2, g.cast(other, FLOAT32))))


# rules/ops/floats.yaml: nan_to_num
@converter(
    "nan_to_num",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=["torch.nan_to_num", "torch.Tensor.nan_to_num", "aten.nan_to_num"],
    inplace=["torch.Tensor.nan_to_num_", "aten.nan_to_num_"],
)
def convert_nan_to_num(
    g: Builder,
    input: Tensor,
    nan: float | None = None,
    posinf: float | None = None,
    neginf: float | None = None,
) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    T = plan.common
    if T in INTEGRAL:
        return g.result(plan, input)
    # capped = select(input == inf, highest(T) if posinf is None else posinf, input)
    capped = g.select(
        g.equal(input, static.inf), static.highest(T) if posinf is None else posinf, input
    )
    # capped = select(input == -inf, lowest(T) if neginf is None else neginf, capped)
    capped = g.select(
        g.equal(input, -static.inf), static.lowest(T) if neginf is None else neginf, capped
    )
    # select(isnan(input), 0 if nan is None else nan, capped)
    return g.result(plan, g.select(g.isnan(input), 0 if nan is None else nan, capped))


# rules/ops/floats.yaml: nextafter
@converter(
    "nextafter",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.nextafter", "torch.Tensor.nextafter", "aten.nextafter"],
)
def convert_nextafter(g: Builder, input: Tensor, other: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(input, other))
    input, other = g.operands(plan, input, other)
    T = plan.common
    # inward = select(input < 0, other > input, other < input)
    inward = g.select(g.less(input, 0), g.greater(other, input), g.less(other, input))
    # size = smaller(abs(input), highest(T))
    size = g.smaller(g.abs(input), static.highest(T))
    # power = binary_exponent(larger(select(inward, size * (1 - epsilon(T) / 2), size), tiny(T)))
    power = helpers.binary_exponent(
        g, g.larger(g.select(inward, g.mul(size, 1 - static.epsilon(T) / 2), size), static.tiny(T))
    )
    # step = times_power_of_two(constant(epsilon(T), float32), power - 1)
    step = helpers.times_power_of_two(g, g.constant(static.epsilon(T), FLOAT32), g.sub(power, 1))
    # moved = select(isinf(input), signed_as(size, input), input + select(other > input, step, -step))
    moved = g.select(
        g.isinf(input),
        helpers.signed_as(g, size, input),
        g.add(input, g.select(g.greater(other, input), step, g.neg(step))),
    )
    # keep_nan(other, select(input == other, other, moved))
    return g.result(plan, helpers.keep_nan(g, other, g.select(g.equal(input, other), other, moved)))


# rules/ops/floats.yaml: signbit
@converter(
    "signbit",
    ANY_IN_COMMON_TO_BOOL_FP16_FLOAT,
    binds=["torch.signbit", "torch.Tensor.signbit", "aten.signbit"],
    raises=True,
)
def convert_signbit(g: Builder, input: Tensor) -> Results:
    plan = g.plan(ANY_IN_COMMON_TO_BOOL_FP16_FLOAT, join(input))
    input = g.operands(plan, input)
    if g.settings.check_values:
        # input != input
        g.checks.raises(
            "limit", "an engine cannot read the sign of a NaN", helpers.not_equal(g, input, input)
        )
    # is_negative(input)
    return g.result(plan, helpers.is_negative(g, input))
