# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from trtrules.generated import helpers
from trtrules.generated.tables import FLOAT32
from trtrules.ir import static
from trtrules.ir.builder import Builder
from trtrules.ir.registry import converter
from trtrules.ir.roles import DType, Dim, Ints, Like, Results, Tensor
from trtrules.promotion import join

from ..plans import FLOAT_IN_OPMATH_FP16_FLOAT, FLOAT_IN_OPMATH_FP16_FOLLOW


# rules/ops/normalization.yaml: batch_norm
@converter(
    "batch_norm",
    FLOAT_IN_OPMATH_FP16_FOLLOW,
    binds=["torch.batch_norm", "aten.batch_norm"],
)
def convert_batch_norm(
    g: Builder,
    input: Tensor,
    weight: Like | None,
    bias: Like | None,
    running_mean: Like | None,
    running_var: Like | None,
    training: bool,
    momentum: float,
    eps: float,
    cudnn_enabled: bool,
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # batch_normalized(input, weight, bias, running_mean, running_var, training, eps)
    return g.result(
        plan,
        helpers.batch_normalized(g, input, weight, bias, running_mean, running_var, training, eps),
    )


# rules/ops/normalization.yaml: batch_norm.no_training
@converter(
    "batch_norm.no_training",
    FLOAT_IN_OPMATH_FP16_FOLLOW,
    binds=["aten._native_batch_norm_legit_no_training"],
)
def convert_batch_norm_no_training(
    g: Builder,
    input: Tensor,
    weight: Like | None,
    bias: Like | None,
    running_mean: Like,
    running_var: Like,
    momentum: float,
    eps: float,
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # normalized_by(input, running_mean, running_var, weight, bias, eps)
    return g.result(
        plan, helpers.normalized_by(g, input, running_mean, running_var, weight, bias, eps)
    )


# rules/ops/normalization.yaml: batch_norm.native
@converter(
    "batch_norm.native",
    FLOAT_IN_OPMATH_FP16_FOLLOW,
    binds=["torch.native_batch_norm", "aten.native_batch_norm"],
)
def convert_batch_norm_native(
    g: Builder,
    input: Tensor,
    weight: Like | None,
    bias: Like | None,
    running_mean: Like | None,
    running_var: Like | None,
    training: bool,
    momentum: float,
    eps: float,
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # batch_normalized(input, weight, bias, running_mean, running_var, training, eps)
    return g.result(
        plan,
        helpers.batch_normalized(g, input, weight, bias, running_mean, running_var, training, eps),
    )


# rules/ops/normalization.yaml: batch_norm.no_stats
@converter(
    "batch_norm.no_stats",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["aten._native_batch_norm_legit"],
)
def convert_batch_norm_no_stats(
    g: Builder,
    input: Tensor,
    weight: Like | None,
    bias: Like | None,
    training: bool,
    momentum: float,
    eps: float,
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(input))
    input = g.operands(plan, input)
    # batch_normalized(input, weight, bias, None, None, training, eps)
    return g.result(
        plan, helpers.batch_normalized(g, input, weight, bias, None, None, training, eps)
    )


# rules/ops/normalization.yaml: group_norm
@converter(
    "group_norm",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.group_norm", "aten.group_norm"],
)
def convert_group_norm(
    g: Builder,
    input: Tensor,
    num_groups: int,
    weight: Like | None = None,
    bias: Like | None = None,
    eps: float = 1e-05,
    cudnn_enabled: bool = True,
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(input))
    input = g.operands(plan, input)
    # groups = reshape(input, [input.shape[0], num_groups, prod(input.shape[1:]) // num_groups])
    groups = g.reshape(
        input, [input.shape[0], num_groups, static.prod(input.shape[1:]) // num_groups]
    )
    # weighted_channels(reshape(standardized_with_correction(groups, [2], eps), input.shape), weight, bias)
    return g.result(
        plan,
        helpers.weighted_channels(
            g,
            g.reshape(helpers.standardized_with_correction(g, groups, [2], eps), input.shape),
            weight,
            bias,
        ),
    )


# rules/ops/normalization.yaml: instance_norm
@converter(
    "instance_norm",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.instance_norm", "aten.instance_norm"],
)
def convert_instance_norm(
    g: Builder,
    input: Tensor,
    weight: Like | None,
    bias: Like | None,
    running_mean: Like | None,
    running_var: Like | None,
    use_input_stats: bool,
    momentum: float,
    eps: float,
    cudnn_enabled: bool,
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(input))
    input = g.operands(plan, input)
    if running_mean is None:
        # weighted_channels(standardized_with_correction(input, range(2, input.ndim), eps), weight, bias)
        return g.result(
            plan,
            helpers.weighted_channels(
                g,
                helpers.standardized_with_correction(g, input, static.range(2, input.ndim), eps),
                weight,
                bias,
            ),
        )
    # batch_normalized(input, weight, bias, running_mean, running_var, use_input_stats, eps)
    return g.result(
        plan,
        helpers.batch_normalized(
            g, input, weight, bias, running_mean, running_var, use_input_stats, eps
        ),
    )


# rules/ops/normalization.yaml: layer_norm
@converter(
    "layer_norm",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.layer_norm", "aten.layer_norm"],
)
def convert_layer_norm(
    g: Builder,
    input: Tensor,
    normalized_shape: Ints,
    weight: Like | None = None,
    bias: Like | None = None,
    eps: float = 1e-05,
    cudnn_enable: bool = True,
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(input))
    input = g.operands(plan, input)
    # standardize(input, parameter(weight, 1), parameter(bias, 0), len(normalized_shape), eps)
    return g.result(
        plan,
        g.standardize(
            input,
            helpers.parameter(g, weight, 1),
            helpers.parameter(g, bias, 0),
            static.len(normalized_shape),
            eps,
        ),
    )


# rules/ops/normalization.yaml: log_softmax
@converter(
    "log_softmax",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=[
        "torch.log_softmax",
        "torch.Tensor.log_softmax",
        "aten.log_softmax",
        "aten.special_log_softmax",
    ],
)
def convert_log_softmax(g: Builder, input: Tensor, dim: Dim, dtype: DType | None = None) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, dtype or join(input))
    input = g.operands(plan, input)
    # lowered = input - reduce_larger(input, [dim], True)
    lowered = g.sub(input, g.reduce_larger(input, [dim], True))
    # lowered - log(reduce_sum(exp(lowered), [dim], True))
    return g.result(plan, g.sub(lowered, g.log(g.reduce_sum(g.exp(lowered), [dim], True))))


# rules/ops/normalization.yaml: rms_norm
@converter(
    "rms_norm",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.rms_norm", "aten.rms_norm"],
)
def convert_rms_norm(
    g: Builder,
    input: Tensor,
    normalized_shape: Ints,
    weight: Like | None = None,
    eps: float | None = None,
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(input))
    input = g.operands(plan, input)
    # power = reduce_mean(input * input, range(-len(normalized_shape), 0), True)
    power = g.reduce_mean(g.mul(input, input), static.range(-static.len(normalized_shape), 0), True)
    # input * reciprocal(sqrt(power + (epsilon(float32) if eps is None else eps))) * parameter(weight, 1)
    return g.result(
        plan,
        g.mul(
            g.mul(
                input,
                g.reciprocal(g.sqrt(g.add(power, static.epsilon(FLOAT32) if eps is None else eps))),
            ),
            helpers.parameter(g, weight, 1),
        ),
    )


# rules/ops/normalization.yaml: softmax
@converter(
    "softmax",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=[
        "torch.softmax",
        "torch.Tensor.softmax",
        "aten.softmax",
        "torch.special.softmax",
        "aten.special_softmax",
    ],
)
def convert_softmax(g: Builder, input: Tensor, dim: Dim, dtype: DType | None = None) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, dtype or join(input))
    input = g.operands(plan, input)
    # softmax(input, dim)
    return g.result(plan, g.softmax(input, dim))
