# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from trtrules.generated import helpers
from trtrules.ir import static
from trtrules.ir.builder import Builder
from trtrules.ir.registry import converter
from trtrules.ir.roles import Fill, Number, Results, Tensor
from trtrules.promotion import join, join_or_float

from ..plans import (
    ANY_IN_COMMON_FP16_FOLLOW,
    FLOAT_IN_COMMON_FP16_FOLLOW,
    FLOAT_IN_OPMATH_FP16_FLOAT,
    FLOAT_IN_OPMATH_FP16_FOLLOW,
    INTEGER_IN_OPMATH_FP16_FOLLOW,
    NUMBER_IN_COMMON_FP16_FOLLOW,
    NUMBER_IN_OPMATH_FP16_FOLLOW,
)


# rules/ops/pointwise.yaml: addcdiv
@converter(
    "addcdiv",
    FLOAT_IN_OPMATH_FP16_FOLLOW,
    binds=["torch.addcdiv", "torch.Tensor.addcdiv", "aten.addcdiv"],
    inplace=["torch.Tensor.addcdiv_", "aten.addcdiv_"],
)
def convert_addcdiv(
    g: Builder, input: Tensor, tensor1: Tensor, tensor2: Tensor, *, value: Number = 1
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FOLLOW, join(input, tensor1, tensor2))
    input, tensor1, tensor2 = g.operands(plan, input, tensor1, tensor2)
    # input + tensor1 / tensor2 * value
    return g.result(plan, g.add(input, g.mul(g.div(tensor1, tensor2), value)))


# rules/ops/pointwise.yaml: addcmul
@converter(
    "addcmul",
    NUMBER_IN_OPMATH_FP16_FOLLOW,
    binds=["torch.addcmul", "torch.Tensor.addcmul", "aten.addcmul"],
    inplace=["torch.Tensor.addcmul_", "aten.addcmul_"],
)
def convert_addcmul(
    g: Builder, input: Tensor, tensor1: Tensor, tensor2: Tensor, *, value: Number = 1
) -> Results:
    plan = g.plan(NUMBER_IN_OPMATH_FP16_FOLLOW, join(input, tensor1, tensor2))
    input, tensor1, tensor2 = g.operands(plan, input, tensor1, tensor2)
    # input + tensor1 * tensor2 * value
    return g.result(plan, g.add(input, g.mul(g.mul(tensor1, tensor2), value)))


# rules/ops/pointwise.yaml: angle
@converter(
    "angle",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.angle", "torch.Tensor.angle", "aten.angle"],
)
def convert_angle(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input))
    input = g.operands(plan, input)
    # turned = is_negative(input) if is_torch_since('2.16') else input < 0
    turned = helpers.is_negative(g, input) if g.facts.is_torch_since("2.16") else g.less(input, 0)
    # keep_nan(input, cast(turned, input.dtype) * pi)
    return g.result(plan, helpers.keep_nan(g, input, g.mul(g.cast(turned, input.dtype), static.pi)))


# rules/ops/pointwise.yaml: atan2
@converter(
    "atan2",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=[
        "torch.atan2",
        "torch.arctan2",
        "torch.Tensor.atan2",
        "torch.Tensor.arctan2",
        "aten.atan2",
        "aten.arctan2",
    ],
    inplace=["torch.Tensor.atan2_", "torch.Tensor.arctan2_", "aten.atan2_", "aten.arctan2_"],
)
def convert_atan2(g: Builder, input: Tensor, other: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input, other))
    input, other = g.operands(plan, input, other)
    # angle_of(other, input)
    return g.result(plan, helpers.angle_of(g, other, input))


# rules/ops/pointwise.yaml: deg2rad
@converter(
    "deg2rad",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.deg2rad", "torch.Tensor.deg2rad", "aten.deg2rad"],
    inplace=["torch.Tensor.deg2rad_", "aten.deg2rad_"],
)
def convert_deg2rad(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input))
    input = g.operands(plan, input)
    # input * (pi / 180)
    return g.result(plan, g.mul(input, static.pi / 180))


# rules/ops/pointwise.yaml: fmax
@converter(
    "fmax",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=["torch.fmax", "torch.Tensor.fmax", "aten.fmax"],
)
def convert_fmax(g: Builder, input: Tensor, other: Tensor) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input, other))
    input, other = g.operands(plan, input, other)
    # unless_nan(input, other, larger(input, other))
    return g.result(plan, helpers.unless_nan(g, input, other, g.larger(input, other)))


# rules/ops/pointwise.yaml: fmin
@converter(
    "fmin",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=["torch.fmin", "torch.Tensor.fmin", "aten.fmin"],
)
def convert_fmin(g: Builder, input: Tensor, other: Tensor) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input, other))
    input, other = g.operands(plan, input, other)
    # unless_nan(input, other, smaller(input, other))
    return g.result(plan, helpers.unless_nan(g, input, other, g.smaller(input, other)))


# rules/ops/pointwise.yaml: gcd
@converter(
    "gcd",
    INTEGER_IN_OPMATH_FP16_FOLLOW,
    binds=["torch.gcd", "torch.Tensor.gcd", "aten.gcd"],
    inplace=["torch.Tensor.gcd_", "aten.gcd_"],
)
def convert_gcd(g: Builder, input: Tensor, other: Tensor) -> Results:
    plan = g.plan(INTEGER_IN_OPMATH_FP16_FOLLOW, join(input, other))
    input, other = g.operands(plan, input, other)
    # gcd(input, other)
    return g.result(plan, helpers.gcd(g, input, other))


# rules/ops/pointwise.yaml: hardshrink
@converter(
    "hardshrink",
    FLOAT_IN_COMMON_FP16_FOLLOW,
    binds=[
        "torch.hardshrink",
        "torch.Tensor.hardshrink",
        "torch.nn.functional.hardshrink",
        "aten.hardshrink",
    ],
)
def convert_hardshrink(g: Builder, input: Tensor, lambd: Fill = 0.5) -> Results:
    plan = g.plan(FLOAT_IN_COMMON_FP16_FOLLOW, join(input))
    input, lambd = g.operands(plan, input, lambd)
    # select(abs(input) <= lambd, 0, input)
    return g.result(plan, g.select(helpers.less_equal(g, g.abs(input), lambd), 0, input))


# rules/ops/pointwise.yaml: heaviside
@converter(
    "heaviside",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=["torch.heaviside", "torch.Tensor.heaviside", "aten.heaviside"],
    inplace=["torch.Tensor.heaviside_", "aten.heaviside_"],
)
def convert_heaviside(g: Builder, input: Tensor, values: Tensor) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input, values))
    input, values = g.operands(plan, input, values)
    T = plan.common
    # select(input == 0, values, cast(input > 0, T))
    return g.result(plan, g.select(g.equal(input, 0), values, g.cast(g.greater(input, 0), T)))


# rules/ops/pointwise.yaml: hypot
@converter(
    "hypot",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.hypot", "torch.Tensor.hypot", "aten.hypot"],
    inplace=["torch.Tensor.hypot_", "aten.hypot_"],
)
def convert_hypot(g: Builder, input: Tensor, other: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(input, other))
    input, other = g.operands(plan, input, other)
    # length_of(input, other)
    return g.result(plan, helpers.length_of(g, input, other))


# rules/ops/pointwise.yaml: lcm
@converter(
    "lcm",
    INTEGER_IN_OPMATH_FP16_FOLLOW,
    binds=["torch.lcm", "torch.Tensor.lcm", "aten.lcm"],
    inplace=["torch.Tensor.lcm_", "aten.lcm_"],
)
def convert_lcm(g: Builder, input: Tensor, other: Tensor) -> Results:
    plan = g.plan(INTEGER_IN_OPMATH_FP16_FOLLOW, join(input, other))
    input, other = g.operands(plan, input, other)
    # abs(input / larger(gcd(input, other), 1) * other)
    return g.result(
        plan, g.abs(g.mul(g.div(input, g.larger(helpers.gcd(g, input, other), 1)), other))
    )


# rules/ops/pointwise.yaml: lerp
@converter(
    "lerp",
    FLOAT_IN_OPMATH_FP16_FOLLOW,
    binds=["torch.lerp", "torch.Tensor.lerp", "aten.lerp"],
    inplace=["torch.Tensor.lerp_", "aten.lerp_"],
)
def convert_lerp(g: Builder, input: Tensor, end: Tensor, weight: Fill) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FOLLOW, join(input, end))
    input, end = g.operands(plan, input, end)
    weight = g.operands(plan, weight, wide=True)
    # select(abs(weight) < 0.5, input + weight * (end - input), end - (end - input) * (1 - weight))
    return g.result(
        plan,
        g.select(
            g.less(g.abs(weight), 0.5),
            g.add(input, g.mul(weight, g.sub(end, input))),
            g.sub(end, g.mul(g.sub(end, input), g.sub(1, weight))),
        ),
    )


# rules/ops/pointwise.yaml: logaddexp
@converter(
    "logaddexp",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.logaddexp", "torch.Tensor.logaddexp", "aten.logaddexp"],
)
def convert_logaddexp(g: Builder, input: Tensor, other: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(input, other))
    input, other = g.operands(plan, input, other)
    # log_add_exp(input, other)
    return g.result(plan, helpers.log_add_exp(g, input, other))


# rules/ops/pointwise.yaml: logaddexp2
@converter(
    "logaddexp2",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.logaddexp2", "torch.Tensor.logaddexp2", "aten.logaddexp2"],
)
def convert_logaddexp2(g: Builder, input: Tensor, other: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(input, other))
    input, other = g.operands(plan, input, other)
    # log_add_exp(input, other, log(2))
    return g.result(plan, helpers.log_add_exp(g, input, other, static.log(2)))


# rules/ops/pointwise.yaml: rad2deg
@converter(
    "rad2deg",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.rad2deg", "torch.Tensor.rad2deg", "aten.rad2deg"],
    inplace=["torch.Tensor.rad2deg_", "aten.rad2deg_"],
)
def convert_rad2deg(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input))
    input = g.operands(plan, input)
    # input * (180 / pi)
    return g.result(plan, g.mul(input, 180 / static.pi))


# rules/ops/pointwise.yaml: softshrink
@converter(
    "softshrink",
    FLOAT_IN_OPMATH_FP16_FOLLOW,
    binds=["torch.nn.functional.softshrink", "aten.softshrink"],
)
def convert_softshrink(g: Builder, input: Tensor, lambd: Fill = 0.5) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FOLLOW, join(input))
    input, lambd = g.operands(plan, input, lambd)
    # select(input > lambd, input - lambd, select(input < -lambd, input + lambd, input * 0))
    return g.result(
        plan,
        g.select(
            g.greater(input, lambd),
            g.sub(input, lambd),
            g.select(g.less(input, g.neg(lambd)), g.add(input, lambd), g.mul(input, 0)),
        ),
    )


# rules/ops/pointwise.yaml: threshold
@converter(
    "threshold",
    NUMBER_IN_COMMON_FP16_FOLLOW,
    binds=["torch.threshold", "aten.threshold"],
    inplace=["torch.threshold_", "aten.threshold_"],
)
def convert_threshold(g: Builder, input: Tensor, threshold: Fill, value: Fill) -> Results:
    plan = g.plan(NUMBER_IN_COMMON_FP16_FOLLOW, join(input))
    input, threshold, value = g.operands(plan, input, threshold, value)
    # select(input <= threshold, value, input)
    return g.result(plan, g.select(helpers.less_equal(g, input, threshold), value, input))
