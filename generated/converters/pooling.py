# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from trtrules.generated import helpers
from trtrules.generated.tables import INT64
from trtrules.ir import static
from trtrules.ir.builder import Builder
from trtrules.ir.registry import converter
from trtrules.ir.roles import Index, Ints, Results, Tensor
from trtrules.promotion import join

from ..plans import (
    ANY_IN_COMMON_FP16_FOLLOW,
    FLOAT_IN_COMMON_FP16_FOLLOW,
    FLOAT_IN_OPMATH_FP16_FLOAT,
    FLOAT_IN_OPMATH_FP16_FOLLOW,
)


# rules/ops/pooling.yaml: adaptive_avg_pool1d
@converter(
    "adaptive_avg_pool1d",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=[
        "torch.adaptive_avg_pool1d",
        "torch.nn.functional.adaptive_avg_pool1d",
        "aten.adaptive_avg_pool1d",
    ],
)
def convert_adaptive_avg_pool1d(g: Builder, input: Tensor, output_size: Ints) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(input))
    input = g.operands(plan, input)
    # adaptive_average_pooled(input, 1, output_size)
    return g.result(plan, helpers.adaptive_average_pooled(g, input, 1, output_size))


# rules/ops/pooling.yaml: adaptive_avg_pool2d
@converter(
    "adaptive_avg_pool2d",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=[
        "torch._C._nn.adaptive_avg_pool2d",
        "aten.adaptive_avg_pool2d",
        "aten._adaptive_avg_pool2d",
    ],
)
def convert_adaptive_avg_pool2d(g: Builder, input: Tensor, output_size: Ints) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(input))
    input = g.operands(plan, input)
    # adaptive_average_pooled(input, 2, output_size)
    return g.result(plan, helpers.adaptive_average_pooled(g, input, 2, output_size))


# rules/ops/pooling.yaml: adaptive_avg_pool3d
@converter(
    "adaptive_avg_pool3d",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=[
        "torch._C._nn.adaptive_avg_pool3d",
        "aten.adaptive_avg_pool3d",
        "aten._adaptive_avg_pool3d",
    ],
)
def convert_adaptive_avg_pool3d(g: Builder, input: Tensor, output_size: Ints) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(input))
    input = g.operands(plan, input)
    # adaptive_average_pooled(input, 3, output_size)
    return g.result(plan, helpers.adaptive_average_pooled(g, input, 3, output_size))


# rules/ops/pooling.yaml: adaptive_max_pool1d
@converter(
    "adaptive_max_pool1d",
    FLOAT_IN_COMMON_FP16_FOLLOW,
    binds=["torch.adaptive_max_pool1d", "aten.adaptive_max_pool1d"],
)
def convert_adaptive_max_pool1d(g: Builder, input: Tensor, output_size: Ints) -> Results:
    plan = g.plan(FLOAT_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # adaptive_max_pooled(input, 1, output_size)
    return g.results(
        plan, helpers.adaptive_max_pooled(g, input, 1, output_size), plan.result, INT64
    )


# rules/ops/pooling.yaml: adaptive_max_pool2d
@converter(
    "adaptive_max_pool2d",
    FLOAT_IN_COMMON_FP16_FOLLOW,
    binds=["torch._C._nn.adaptive_max_pool2d", "aten.adaptive_max_pool2d"],
)
def convert_adaptive_max_pool2d(g: Builder, input: Tensor, output_size: Ints) -> Results:
    plan = g.plan(FLOAT_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # adaptive_max_pooled(input, 2, output_size)
    return g.results(
        plan, helpers.adaptive_max_pooled(g, input, 2, output_size), plan.result, INT64
    )


# rules/ops/pooling.yaml: adaptive_max_pool3d
@converter(
    "adaptive_max_pool3d",
    FLOAT_IN_COMMON_FP16_FOLLOW,
    binds=["torch._C._nn.adaptive_max_pool3d", "aten.adaptive_max_pool3d"],
)
def convert_adaptive_max_pool3d(g: Builder, input: Tensor, output_size: Ints) -> Results:
    plan = g.plan(FLOAT_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # adaptive_max_pooled(input, 3, output_size)
    return g.results(
        plan, helpers.adaptive_max_pooled(g, input, 3, output_size), plan.result, INT64
    )


# rules/ops/pooling.yaml: avg_pool1d
@converter(
    "avg_pool1d",
    FLOAT_IN_OPMATH_FP16_FOLLOW,
    binds=["torch.avg_pool1d", "torch.nn.functional.avg_pool1d", "aten.avg_pool1d"],
)
def convert_avg_pool1d(
    g: Builder,
    input: Tensor,
    kernel_size: Ints,
    stride: Ints | None = None,
    padding: Ints = 0,
    ceil_mode: bool = False,
    count_include_pad: bool = True,
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # average_pooled(input, 1, kernel_size, stride, padding, ceil_mode, count_include_pad)
    return g.result(
        plan,
        helpers.average_pooled(
            g, input, 1, kernel_size, stride, padding, ceil_mode, count_include_pad
        ),
    )


# rules/ops/pooling.yaml: avg_pool2d
@converter(
    "avg_pool2d",
    FLOAT_IN_OPMATH_FP16_FOLLOW,
    binds=["torch.nn.functional.avg_pool2d", "aten.avg_pool2d"],
)
def convert_avg_pool2d(
    g: Builder,
    input: Tensor,
    kernel_size: Ints,
    stride: Ints | None = None,
    padding: Ints = 0,
    ceil_mode: bool = False,
    count_include_pad: bool = True,
    divisor_override: int | None = None,
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # average_pooled(input, 2, kernel_size, stride, padding, ceil_mode, count_include_pad, divisor_override)
    return g.result(
        plan,
        helpers.average_pooled(
            g,
            input,
            2,
            kernel_size,
            stride,
            padding,
            ceil_mode,
            count_include_pad,
            divisor_override,
        ),
    )


# rules/ops/pooling.yaml: avg_pool3d
@converter(
    "avg_pool3d",
    FLOAT_IN_OPMATH_FP16_FOLLOW,
    binds=["torch.nn.functional.avg_pool3d", "aten.avg_pool3d"],
)
def convert_avg_pool3d(
    g: Builder,
    input: Tensor,
    kernel_size: Ints,
    stride: Ints | None = None,
    padding: Ints = 0,
    ceil_mode: bool = False,
    count_include_pad: bool = True,
    divisor_override: int | None = None,
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # average_pooled(input, 3, kernel_size, stride, padding, ceil_mode, count_include_pad, divisor_override)
    return g.result(
        plan,
        helpers.average_pooled(
            g,
            input,
            3,
            kernel_size,
            stride,
            padding,
            ceil_mode,
            count_include_pad,
            divisor_override,
        ),
    )


# rules/ops/pooling.yaml: max_pool1d
@converter(
    "max_pool1d",
    FLOAT_IN_COMMON_FP16_FOLLOW,
    binds=["torch.max_pool1d", "aten.max_pool1d"],
)
def convert_max_pool1d(
    g: Builder,
    input: Tensor,
    kernel_size: Ints,
    stride: Ints | None = None,
    padding: Ints = 0,
    dilation: Ints = 1,
    ceil_mode: bool = False,
) -> Results:
    plan = g.plan(FLOAT_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # max_pooled(input, 1, kernel_size, stride, padding, dilation, ceil_mode)
    return g.result(
        plan, helpers.max_pooled(g, input, 1, kernel_size, stride, padding, dilation, ceil_mode)
    )


# rules/ops/pooling.yaml: max_pool1d_with_indices
@converter(
    "max_pool1d_with_indices",
    FLOAT_IN_COMMON_FP16_FOLLOW,
    binds=["torch.max_pool1d_with_indices", "aten.max_pool1d_with_indices"],
)
def convert_max_pool1d_with_indices(
    g: Builder,
    input: Tensor,
    kernel_size: Ints,
    stride: Ints | None = None,
    padding: Ints = 0,
    dilation: Ints = 1,
    ceil_mode: bool = False,
) -> Results:
    plan = g.plan(FLOAT_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # max_pooled_with_places(input, 1, kernel_size, stride, padding, dilation, ceil_mode)
    return g.results(
        plan,
        helpers.max_pooled_with_places(
            g, input, 1, kernel_size, stride, padding, dilation, ceil_mode
        ),
        plan.result,
        INT64,
    )


# rules/ops/pooling.yaml: max_pool2d
@converter(
    "max_pool2d",
    FLOAT_IN_COMMON_FP16_FOLLOW,
    binds=["torch.max_pool2d", "aten.max_pool2d"],
)
def convert_max_pool2d(
    g: Builder,
    input: Tensor,
    kernel_size: Ints,
    stride: Ints | None = None,
    padding: Ints = 0,
    dilation: Ints = 1,
    ceil_mode: bool = False,
) -> Results:
    plan = g.plan(FLOAT_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # max_pooled(input, 2, kernel_size, stride, padding, dilation, ceil_mode)
    return g.result(
        plan, helpers.max_pooled(g, input, 2, kernel_size, stride, padding, dilation, ceil_mode)
    )


# rules/ops/pooling.yaml: max_pool2d_with_indices
@converter(
    "max_pool2d_with_indices",
    FLOAT_IN_COMMON_FP16_FOLLOW,
    binds=["torch._C._nn.max_pool2d_with_indices", "aten.max_pool2d_with_indices"],
)
def convert_max_pool2d_with_indices(
    g: Builder,
    input: Tensor,
    kernel_size: Ints,
    stride: Ints | None = None,
    padding: Ints = 0,
    dilation: Ints = 1,
    ceil_mode: bool = False,
) -> Results:
    plan = g.plan(FLOAT_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # max_pooled_with_places(input, 2, kernel_size, stride, padding, dilation, ceil_mode)
    return g.results(
        plan,
        helpers.max_pooled_with_places(
            g, input, 2, kernel_size, stride, padding, dilation, ceil_mode
        ),
        plan.result,
        INT64,
    )


# rules/ops/pooling.yaml: max_pool3d
@converter(
    "max_pool3d",
    FLOAT_IN_COMMON_FP16_FOLLOW,
    binds=["torch.max_pool3d", "aten.max_pool3d"],
)
def convert_max_pool3d(
    g: Builder,
    input: Tensor,
    kernel_size: Ints,
    stride: Ints | None = None,
    padding: Ints = 0,
    dilation: Ints = 1,
    ceil_mode: bool = False,
) -> Results:
    plan = g.plan(FLOAT_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # max_pooled(input, 3, kernel_size, stride, padding, dilation, ceil_mode)
    return g.result(
        plan, helpers.max_pooled(g, input, 3, kernel_size, stride, padding, dilation, ceil_mode)
    )


# rules/ops/pooling.yaml: max_pool3d_with_indices
@converter(
    "max_pool3d_with_indices",
    FLOAT_IN_COMMON_FP16_FOLLOW,
    binds=["torch._C._nn.max_pool3d_with_indices", "aten.max_pool3d_with_indices"],
)
def convert_max_pool3d_with_indices(
    g: Builder,
    input: Tensor,
    kernel_size: Ints,
    stride: Ints | None = None,
    padding: Ints = 0,
    dilation: Ints = 1,
    ceil_mode: bool = False,
) -> Results:
    plan = g.plan(FLOAT_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # max_pooled_with_places(input, 3, kernel_size, stride, padding, dilation, ceil_mode)
    return g.results(
        plan,
        helpers.max_pooled_with_places(
            g, input, 3, kernel_size, stride, padding, dilation, ceil_mode
        ),
        plan.result,
        INT64,
    )


# rules/ops/pooling.yaml: max_unpool2d
@converter(
    "max_unpool2d",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=["torch._C._nn.max_unpool2d", "aten.max_unpool2d"],
    raises=True,
)
def convert_max_unpool2d(g: Builder, input: Tensor, indices: Index, output_size: Ints) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    if g.settings.check_values:
        # any_outside(indices, 0, prod(output_size))
        g.checks.raises(
            "RuntimeError",
            "an index is outside the result",
            g.any_outside(indices, 0, static.prod(output_size)),
        )
    # unpooled(input, indices, output_size)
    return g.result(plan, helpers.unpooled(g, input, indices, output_size))


# rules/ops/pooling.yaml: max_unpool3d
@converter(
    "max_unpool3d",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=["torch._C._nn.max_unpool3d", "aten.max_unpool3d"],
    raises=True,
)
def convert_max_unpool3d(
    g: Builder, input: Tensor, indices: Index, output_size: Ints, stride: Ints, padding: Ints
) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    if g.settings.check_values:
        # any_outside(indices, 0, prod(output_size))
        g.checks.raises(
            "RuntimeError",
            "an index is outside the result",
            g.any_outside(indices, 0, static.prod(output_size)),
        )
    # unpooled(input, indices, output_size)
    return g.result(plan, helpers.unpooled(g, input, indices, output_size))
