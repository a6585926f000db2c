# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from trtrules.generated import helpers
from trtrules.ir import static
from trtrules.ir.builder import Builder
from trtrules.ir.registry import converter
from trtrules.ir.roles import Ints, Results, Tensor
from trtrules.promotion import join

from ..plans import ANY_IN_COMMON_FP16_FOLLOW, FLOAT_IN_OPMATH_FP16_FLOAT


# rules/ops/patches.yaml: channel_shuffle
@converter(
    "channel_shuffle",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=[
        "torch.channel_shuffle",
        "torch.native_channel_shuffle",
        "torch.nn.functional.channel_shuffle",
        "torch.nn.functional.native_channel_shuffle",
        "aten.channel_shuffle",
        "aten.native_channel_shuffle",
    ],
)
def convert_channel_shuffle(g: Builder, input: Tensor, groups: int) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # grouped = reshape(input, [input.shape[0], groups, input.shape[1] // groups, prod(input.shape[2:])])
    grouped = g.reshape(
        input, [input.shape[0], groups, input.shape[1] // groups, static.prod(input.shape[2:])]
    )
    # reshape(permute(grouped, [0, 2, 1, 3]), input.shape)
    return g.result(plan, g.reshape(g.permute(grouped, [0, 2, 1, 3]), input.shape))


# rules/ops/patches.yaml: col2im
@converter(
    "col2im",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch._C._nn.col2im", "aten.col2im"],
)
def convert_col2im(
    g: Builder,
    input: Tensor,
    output_size: Ints,
    kernel_size: Ints,
    dilation: Ints,
    padding: Ints,
    stride: Ints,
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(input))
    input = g.operands(plan, input)
    sizes, taps, gaps, margins, steps = [
        static.repeated(o, 2) for o in (output_size, kernel_size, dilation, padding, stride)
    ]
    # summed_windows(input, sizes, taps, steps, margins, gaps)
    return g.result(plan, helpers.summed_windows(g, input, sizes, taps, steps, margins, gaps))


# rules/ops/patches.yaml: im2col
@converter(
    "im2col",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=["torch._C._nn.im2col", "aten.im2col"],
)
def convert_im2col(
    g: Builder, input: Tensor, kernel_size: Ints, dilation: Ints, padding: Ints, stride: Ints
) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    taps, gaps, margins, steps = [
        static.repeated(o, 2) for o in (kernel_size, dilation, padding, stride)
    ]
    # windows = sliding_windows(input, taps, steps, margins, margins, gaps, 0)
    windows = helpers.sliding_windows(g, input, taps, steps, margins, margins, gaps, 0)
    # columns = permute(windows, [*range(input.ndim - 2), -3, -1, -4, -2])
    columns = g.permute(windows, [*static.range(input.ndim - 2), -3, -1, -4, -2])
    # merged(merged(columns, -2, -1), -4, -2)
    return g.result(plan, helpers.merged(g, helpers.merged(g, columns, -2, -1), -4, -2))


# rules/ops/patches.yaml: pixel_shuffle
@converter(
    "pixel_shuffle",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=["torch.pixel_shuffle", "torch.nn.functional.pixel_shuffle", "aten.pixel_shuffle"],
)
def convert_pixel_shuffle(g: Builder, input: Tensor, upscale_factor: int) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    (*lead, channels, height, width), r = (input.shape, upscale_factor)
    # blocks = reshape(input, [prod(lead) * (channels // r ** 2), r, r, height, width])
    blocks = g.reshape(
        input, [static.times(static.prod(lead), channels // r**2), r, r, height, width]
    )
    # reshape(permute(blocks, [0, 3, 1, 4, 2]), [*lead, channels // r ** 2, height * r, width * r])
    return g.result(
        plan,
        g.reshape(
            g.permute(blocks, [0, 3, 1, 4, 2]), [*lead, channels // r**2, height * r, width * r]
        ),
    )


# rules/ops/patches.yaml: pixel_unshuffle
@converter(
    "pixel_unshuffle",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=["torch.pixel_unshuffle", "torch.nn.functional.pixel_unshuffle", "aten.pixel_unshuffle"],
)
def convert_pixel_unshuffle(g: Builder, input: Tensor, downscale_factor: int) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    (*lead, channels, height, width), r = (input.shape, downscale_factor)
    # blocks = reshape(input, [prod(lead) * channels, height // r, r, width // r, r])
    blocks = g.reshape(input, [static.prod(lead) * channels, height // r, r, width // r, r])
    # reshape(permute(blocks, [0, 2, 4, 1, 3]), [*lead, channels * r ** 2, height // r, width // r])
    return g.result(
        plan,
        g.reshape(
            g.permute(blocks, [0, 2, 4, 1, 3]),
            [*lead, static.times(channels, r**2), height // r, width // r],
        ),
    )
