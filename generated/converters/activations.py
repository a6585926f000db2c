# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from typing import Literal
from trtrules.generated import helpers
from trtrules.ir.builder import Builder
from trtrules.ir.registry import converter
from trtrules.ir.roles import Dim, Fill, Results, Tensor
from trtrules.promotion import join, join_or_float

from ..plans import FLOAT_IN_OPMATH_FP16_FOLLOW, NUMBER_IN_COMMON_FP16_FOLLOW


# rules/ops/activations.yaml: celu
@converter(
    "celu",
    FLOAT_IN_OPMATH_FP16_FOLLOW,
    binds=["torch.celu", "aten.celu"],
    inplace=["torch.celu_", "aten.celu_"],
)
def convert_celu(g: Builder, input: Tensor, alpha: float = 1.0) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # select(input > 0, input, expm1(input * (1 / alpha)) * alpha)
    return g.result(
        plan,
        g.select(
            g.greater(input, 0), input, g.mul(helpers.expm1(g, g.mul(input, 1 / alpha)), alpha)
        ),
    )


# rules/ops/activations.yaml: elu
@converter(
    "elu",
    FLOAT_IN_OPMATH_FP16_FOLLOW,
    binds=["torch._C._nn.elu", "aten.elu"],
    inplace=["torch.nn.functional.elu_", "aten.elu_"],
)
def convert_elu(
    g: Builder, input: Tensor, alpha: float = 1.0, scale: float = 1.0, input_scale: float = 1.0
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # select(input > 0, input * scale, expm1(input * input_scale) * (alpha * scale))
    return g.result(
        plan,
        g.select(
            g.greater(input, 0),
            g.mul(input, scale),
            g.mul(helpers.expm1(g, g.mul(input, input_scale)), alpha * scale),
        ),
    )


# rules/ops/activations.yaml: gelu
@converter(
    "gelu",
    FLOAT_IN_OPMATH_FP16_FOLLOW,
    binds=["torch.nn.functional.gelu", "aten.gelu"],
    inplace=["aten.gelu_"],
)
def convert_gelu(
    g: Builder, input: Tensor, *, approximate: Literal["none", "tanh"] = "none"
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # gelu_tanh(input) if approximate == 'tanh' else gelu_erf(input)
    return g.result(plan, g.gelu_tanh(input) if approximate == "tanh" else g.gelu_erf(input))


# rules/ops/activations.yaml: glu
@converter(
    "glu",
    FLOAT_IN_OPMATH_FP16_FOLLOW,
    binds=["torch._C._nn.glu", "aten.glu"],
)
def convert_glu(g: Builder, input: Tensor, dim: Dim = -1) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    half = input.shape[dim] // 2
    # narrow(input, dim, 0, half) * sigmoid(narrow(input, dim, half, half))
    return g.result(
        plan,
        g.mul(
            helpers.narrow(g, input, dim, 0, half),
            g.sigmoid(helpers.narrow(g, input, dim, half, half)),
        ),
    )


# rules/ops/activations.yaml: hardsigmoid
@converter(
    "hardsigmoid",
    FLOAT_IN_OPMATH_FP16_FOLLOW,
    binds=["torch.nn.functional.hardsigmoid", "aten.hardsigmoid"],
    inplace=["aten.hardsigmoid_"],
)
def convert_hardsigmoid(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # clip(input + 3, 0, 6) * (1 / 6)
    return g.result(plan, g.mul(helpers.clip(g, g.add(input, 3), 0, 6), 1 / 6))


# rules/ops/activations.yaml: hardswish
@converter(
    "hardswish",
    FLOAT_IN_OPMATH_FP16_FOLLOW,
    binds=["torch.nn.functional.hardswish", "aten.hardswish"],
    inplace=["aten.hardswish_"],
)
def convert_hardswish(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # input * smaller(larger(input + 3, 0), 6) * (1 / 6)
    return g.result(plan, g.mul(g.mul(input, g.smaller(g.larger(g.add(input, 3), 0), 6)), 1 / 6))


# rules/ops/activations.yaml: hardtanh
@converter(
    "hardtanh",
    NUMBER_IN_COMMON_FP16_FOLLOW,
    binds=["torch.nn.functional.hardtanh", "aten.hardtanh"],
    inplace=["torch.nn.functional.hardtanh_", "aten.hardtanh_"],
)
def convert_hardtanh(g: Builder, input: Tensor, min_val: Fill = -1, max_val: Fill = 1) -> Results:
    plan = g.plan(NUMBER_IN_COMMON_FP16_FOLLOW, join(input))
    input, min_val, max_val = g.operands(plan, input, min_val, max_val)
    # clip(input, min_val, max_val)
    return g.result(plan, helpers.clip(g, input, min_val, max_val))


# rules/ops/activations.yaml: leaky_relu
@converter(
    "leaky_relu",
    FLOAT_IN_OPMATH_FP16_FOLLOW,
    binds=["torch.nn.functional.leaky_relu", "aten.leaky_relu"],
    inplace=["torch.nn.functional.leaky_relu_", "aten.leaky_relu_"],
)
def convert_leaky_relu(g: Builder, input: Tensor, negative_slope: float = 0.01) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # select(input > 0, input, input * negative_slope)
    return g.result(plan, g.select(g.greater(input, 0), input, g.mul(input, negative_slope)))


# rules/ops/activations.yaml: logsigmoid
@converter(
    "logsigmoid",
    FLOAT_IN_OPMATH_FP16_FOLLOW,
    binds=["torch.nn.functional.logsigmoid", "aten.log_sigmoid"],
)
def convert_logsigmoid(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # smaller(input, 0) - log1p(exp(-abs(input)))
    return g.result(plan, g.sub(g.smaller(input, 0), helpers.log1p(g, g.exp(g.neg(g.abs(input))))))


# rules/ops/activations.yaml: mish
@converter(
    "mish",
    FLOAT_IN_OPMATH_FP16_FOLLOW,
    binds=["torch.nn.functional.mish", "aten.mish"],
    inplace=["aten.mish_"],
)
def convert_mish(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # input * tanh(log1p(exp(input)))
    return g.result(plan, g.mul(input, g.tanh(helpers.log1p(g, g.exp(input)))))


# rules/ops/activations.yaml: prelu
@converter(
    "prelu",
    FLOAT_IN_OPMATH_FP16_FOLLOW,
    binds=["torch.prelu", "torch.Tensor.prelu", "torch.nn.functional.prelu", "aten.prelu"],
)
def convert_prelu(g: Builder, input: Tensor, weight: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FOLLOW, join(input, weight))
    input, weight = g.operands(plan, input, weight)
    # select(input > 0, input, input * along(weight, input, 1))
    return g.result(
        plan, g.select(g.greater(input, 0), input, g.mul(input, helpers.along(g, weight, input, 1)))
    )


# rules/ops/activations.yaml: relu
@converter(
    "relu",
    NUMBER_IN_COMMON_FP16_FOLLOW,
    binds=["torch.relu", "torch.Tensor.relu", "aten.relu"],
    inplace=["torch.relu_", "torch.Tensor.relu_", "aten.relu_"],
)
def convert_relu(g: Builder, input: Tensor) -> Results:
    plan = g.plan(NUMBER_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # relu(input)
    return g.result(plan, g.relu(input))


# rules/ops/activations.yaml: relu6
@converter(
    "relu6",
    NUMBER_IN_COMMON_FP16_FOLLOW,
    binds=["torch.nn.functional.relu6", "aten.relu6"],
    inplace=["aten.relu6_"],
)
def convert_relu6(g: Builder, input: Tensor) -> Results:
    plan = g.plan(NUMBER_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # clip(input, 0, 6)
    return g.result(plan, helpers.clip(g, input, 0, 6))


# rules/ops/activations.yaml: selu
@converter(
    "selu",
    FLOAT_IN_OPMATH_FP16_FOLLOW,
    binds=["torch.selu", "aten.selu"],
    inplace=["torch.selu_", "aten.selu_"],
)
def convert_selu(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # select(input > 0, input, expm1(input) * 1.6732632423543772) * 1.0507009873554805
    return g.result(
        plan,
        g.mul(
            g.select(
                g.greater(input, 0), input, g.mul(helpers.expm1(g, input), 1.6732632423543772)
            ),
            1.0507009873554805,
        ),
    )


# rules/ops/activations.yaml: sigmoid
@converter(
    "sigmoid",
    FLOAT_IN_OPMATH_FP16_FOLLOW,
    binds=[
        "torch.sigmoid",
        "torch.Tensor.sigmoid",
        "aten.sigmoid",
        "torch.special.expit",
        "aten.special_expit",
    ],
    inplace=["torch.Tensor.sigmoid_", "aten.sigmoid_"],
)
def convert_sigmoid(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FOLLOW, join_or_float(input))
    input = g.operands(plan, input)
    T = plan.common
    # logistic(input, T)
    return g.result(plan, helpers.logistic(g, input, T))


# rules/ops/activations.yaml: silu
@converter(
    "silu",
    FLOAT_IN_OPMATH_FP16_FOLLOW,
    binds=["torch.nn.functional.silu", "aten.silu"],
    inplace=["aten.silu_"],
)
def convert_silu(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    T = plan.common
    # input * logistic(input, T)
    return g.result(plan, g.mul(input, helpers.logistic(g, input, T)))


# rules/ops/activations.yaml: softplus
@converter(
    "softplus",
    FLOAT_IN_OPMATH_FP16_FOLLOW,
    binds=["torch.nn.functional.softplus", "aten.softplus"],
)
def convert_softplus(
    g: Builder, input: Tensor, beta: float = 1.0, threshold: float = 20.0
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # select(input * beta > threshold, input, log1p(exp(input * beta)) / beta)
    return g.result(
        plan,
        g.select(
            g.greater(g.mul(input, beta), threshold),
            input,
            g.div(helpers.log1p(g, g.exp(g.mul(input, beta))), beta),
        ),
    )
