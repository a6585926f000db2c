# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from typing import Literal
from trtrules.generated import helpers
from trtrules.ir import static
from trtrules.ir.builder import Builder
from trtrules.ir.registry import converter
from trtrules.ir.roles import Ints, Results, Tensor
from trtrules.promotion import join

from ..plans import FLOAT_IN_COMMON_FP16_HALF


# rules/ops/convolution.yaml: conv2d
@converter(
    "conv2d",
    FLOAT_IN_COMMON_FP16_HALF,
    binds=[
        "torch.conv2d",
        "torch.conv1d",
        "torch.conv3d",
        "torch.nn.functional.conv2d",
        "torch.nn.functional.conv1d",
        "torch.nn.functional.conv3d",
        "aten.conv2d",
        "aten.conv1d",
        "aten.conv3d",
    ],
    quantizes={
        "layer": "CONVOLUTION",
        "activations": ["input"],
        "weight": "weight",
        "axis": 0,
        "after": None,
    },
    multiplies=True,
)
def convert_conv2d(
    g: Builder,
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: Ints = 1,
    padding: Ints = 0,
    dilation: Ints = 1,
    groups: int = 1,
) -> Results:
    plan = g.plan(FLOAT_IN_COMMON_FP16_HALF, join(input, weight, bias))
    input, weight, bias = g.operands(plan, input, weight, bias)
    # convolved(input, weight, bias, stride, padding, padding, dilation, groups)
    return g.result(
        plan, helpers.convolved(g, input, weight, bias, stride, padding, padding, dilation, groups)
    )


# rules/ops/convolution.yaml: conv2d.padding
@converter(
    "conv2d.padding",
    FLOAT_IN_COMMON_FP16_HALF,
    binds=[
        "torch.conv2d",
        "torch.conv1d",
        "torch.conv3d",
        "torch.nn.functional.conv2d",
        "torch.nn.functional.conv1d",
        "torch.nn.functional.conv3d",
        "aten.conv2d",
        "aten.conv1d",
        "aten.conv3d",
    ],
    quantizes={
        "layer": "CONVOLUTION",
        "activations": ["input"],
        "weight": "weight",
        "axis": 0,
        "after": None,
    },
    multiplies=True,
)
def convert_conv2d_padding(
    g: Builder,
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: Ints = 1,
    padding: Literal["valid", "same"] = "valid",
    dilation: Ints = 1,
    groups: int = 1,
) -> Results:
    plan = g.plan(FLOAT_IN_COMMON_FP16_HALF, join(input, weight, bias))
    input, weight, bias = g.operands(plan, input, weight, bias)
    totals = [
        d * (k - 1) * (padding == "same")
        for d, k in static.zip(static.repeated(dilation, weight.ndim - 2), weight.shape[2:])
    ]
    # convolved(input, weight, bias, stride, [n // 2 for n in totals], [n - n // 2 for n in totals], dilation, groups)
    return g.result(
        plan,
        helpers.convolved(
            g,
            input,
            weight,
            bias,
            stride,
            [n // 2 for n in totals],
            [n - n // 2 for n in totals],
            dilation,
            groups,
        ),
    )


# rules/ops/convolution.yaml: conv_transpose2d
@converter(
    "conv_transpose2d",
    FLOAT_IN_COMMON_FP16_HALF,
    binds=[
        "torch.conv_transpose2d",
        "torch.conv_transpose1d",
        "torch.conv_transpose3d",
        "torch.nn.functional.conv_transpose2d",
        "torch.nn.functional.conv_transpose1d",
        "torch.nn.functional.conv_transpose3d",
        "aten.conv_transpose2d",
        "aten.conv_transpose1d",
        "aten.conv_transpose3d",
    ],
    multiplies=True,
)
def convert_conv_transpose2d(
    g: Builder,
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: Ints = 1,
    padding: Ints = 0,
    output_padding: Ints = 0,
    groups: int = 1,
    dilation: Ints = 1,
) -> Results:
    plan = g.plan(FLOAT_IN_COMMON_FP16_HALF, join(input, weight, bias))
    input, weight, bias = g.operands(plan, input, weight, bias)
    # deconvolved(input, weight, bias, stride, padding, output_padding, dilation, groups)
    return g.result(
        plan,
        helpers.deconvolved(
            g, input, weight, bias, stride, padding, output_padding, dilation, groups
        ),
    )


# rules/ops/convolution.yaml: convolution
@converter(
    "convolution",
    FLOAT_IN_COMMON_FP16_HALF,
    binds=["torch.convolution", "aten.convolution"],
    multiplies=True,
)
def convert_convolution(
    g: Builder,
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    stride: Ints,
    padding: Ints,
    dilation: Ints,
    transposed: bool,
    output_padding: Ints,
    groups: int,
) -> Results:
    plan = g.plan(FLOAT_IN_COMMON_FP16_HALF, join(input, weight, bias))
    input, weight, bias = g.operands(plan, input, weight, bias)
    if transposed:
        # deconvolved(input, weight, bias, stride, padding, output_padding, dilation, groups)
        return g.result(
            plan,
            helpers.deconvolved(
                g, input, weight, bias, stride, padding, output_padding, dilation, groups
            ),
        )
    # convolved(input, weight, bias, stride, padding, padding, dilation, groups)
    return g.result(
        plan, helpers.convolved(g, input, weight, bias, stride, padding, padding, dilation, groups)
    )


# rules/ops/convolution.yaml: convolution_backward
@converter(
    "convolution_backward",
    FLOAT_IN_COMMON_FP16_HALF,
    binds=["aten.convolution_backward"],
    multiplies=True,
)
def convert_convolution_backward(
    g: Builder,
    grad_output: Tensor,
    input: Tensor,
    weight: Tensor,
    bias_sizes: Ints | None,
    stride: Ints,
    padding: Ints,
    dilation: Ints,
    transposed: bool,
    output_padding: Ints,
    groups: int,
    output_mask: Ints,
) -> Results:
    plan = g.plan(FLOAT_IN_COMMON_FP16_HALF, join(grad_output, input, weight))
    grad_output, input, weight = g.operands(plan, grad_output, input, weight)
    static.require(output_mask[0], "only the gradient of the input is converted")
    count = weight.ndim - 2
    if transposed:
        # made = convolved(grad_output, weight, None, stride, padding, padding, dilation, groups)
        made = helpers.convolved(
            g, grad_output, weight, None, stride, padding, padding, dilation, groups
        )
        # strided(made, [0] * made.ndim, input.shape, [1] * made.ndim)
        return g.result(plan, g.strided(made, [0] * made.ndim, input.shape, [1] * made.ndim))
    steps, edges = (static.repeated(stride, count), static.repeated(padding, count))
    # made = deconvolved(grad_output, weight, None, stride, [0], [0], dilation, groups)
    made = helpers.deconvolved(g, grad_output, weight, None, stride, [0], [0], dilation, groups)
    # made = pad(made, [0] * made.ndim, [0, 0] + [step - 1 for step in steps], 0)
    made = g.pad(made, [0] * made.ndim, [0, 0] + [step - 1 for step in steps], 0)
    # strided(made, [0, 0] + edges, input.shape, [1] * made.ndim)
    return g.result(plan, g.strided(made, [0, 0] + edges, input.shape, [1] * made.ndim))
