# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from typing import Literal
from trtrules.generated import helpers
from trtrules.generated.tables import FLOAT32
from trtrules.ir import static
from trtrules.ir.builder import Builder
from trtrules.ir.registry import converter
from trtrules.ir.roles import Floats, Ints, Results, Tensor
from trtrules.promotion import join

from ..plans import (
    ANY_IN_COMMON_FP16_FOLLOW,
    FLOAT_IN_OPMATH_FP16_FLOAT,
    FLOAT_IN_OPMATH_FP16_FOLLOW,
)


# rules/ops/resize.yaml: affine_grid_generator
@converter(
    "affine_grid_generator",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.affine_grid_generator", "aten.affine_grid_generator"],
)
def convert_affine_grid_generator(
    g: Builder, theta: Tensor, size: Ints, align_corners: bool
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(theta))
    theta = g.operands(plan, theta)
    # columns = reshape(theta, [size[0], *[1] * (len(size) - 2), *theta.shape[1:]])
    columns = g.reshape(theta, [size[0], *[1] * (static.len(size) - 2), *theta.shape[1:]])
    # grid = columns[..., -1]
    grid = g.getitem(columns, (..., -1))
    for at, n in static.enumerate(static.reversed(size[2:])):
        # base = cast(iota(n) * 2 - (n - 1), float32) / (max(n - 1, 1) if align_corners else n)
        base = g.div(
            g.cast(g.sub(g.mul(g.iota(n), 2), n - 1), FLOAT32),
            static.max(n - 1, 1) if align_corners else n,
        )
        # grid = grid + columns[..., at] * reshape(base, [n] + [1] * (at + 1))
        grid = g.add(
            grid, g.mul(g.getitem(columns, (..., at)), g.reshape(base, [n] + [1] * (at + 1)))
        )
    return g.result(plan, grid)


# rules/ops/resize.yaml: grid_sampler
@converter(
    "grid_sampler",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=[
        "torch.grid_sampler",
        "torch.grid_sampler_2d",
        "torch.grid_sampler_3d",
        "aten.grid_sampler",
        "aten.grid_sampler_2d",
        "aten.grid_sampler_3d",
    ],
)
def convert_grid_sampler(
    g: Builder,
    input: Tensor,
    grid: Tensor,
    interpolation_mode: Literal[0, 1, 2],
    padding_mode: Literal[0, 1, 2],
    align_corners: bool,
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(input, grid))
    input, grid = g.operands(plan, input, grid)
    if input.ndim == 4 and interpolation_mode == 0 and (padding_mode != 2):
        # sample_image(input, grid, padding_mode == 1, align_corners)
        return g.result(plan, g.sample_image(input, grid, padding_mode == 1, align_corners))
    # grid_sampled(input, grid, interpolation_mode, padding_mode, align_corners)
    return g.result(
        plan, helpers.grid_sampled(g, input, grid, interpolation_mode, padding_mode, align_corners)
    )


# rules/ops/resize.yaml: upsample_bicubic2d
@converter(
    "upsample_bicubic2d",
    FLOAT_IN_OPMATH_FP16_FOLLOW,
    binds=["torch._C._nn.upsample_bicubic2d", "aten.upsample_bicubic2d"],
)
def convert_upsample_bicubic2d(
    g: Builder,
    input: Tensor,
    output_size: Ints | None,
    align_corners: bool,
    scale_factors: Floats | None = None,
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # interpolated('cubic', input, output_size, align_corners, scale_factors)
    return g.result(
        plan, helpers.interpolated(g, "cubic", input, output_size, align_corners, scale_factors)
    )


# rules/ops/resize.yaml: upsample_bicubic2d_aa
@converter(
    "upsample_bicubic2d_aa",
    FLOAT_IN_OPMATH_FP16_FOLLOW,
    binds=["torch._C._nn._upsample_bicubic2d_aa", "aten._upsample_bicubic2d_aa"],
)
def convert_upsample_bicubic2d_aa(
    g: Builder,
    input: Tensor,
    output_size: Ints | None,
    align_corners: bool,
    scale_factors: Floats | None = None,
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # antialiased('cubic', 2, input, output_size, align_corners, scale_factors)
    return g.result(
        plan, helpers.antialiased(g, "cubic", 2, input, output_size, align_corners, scale_factors)
    )


# rules/ops/resize.yaml: upsample_bilinear2d
@converter(
    "upsample_bilinear2d",
    FLOAT_IN_OPMATH_FP16_FOLLOW,
    binds=[
        "torch._C._nn.upsample_bilinear2d",
        "torch._C._nn.upsample_linear1d",
        "torch._C._nn.upsample_trilinear3d",
        "aten.upsample_bilinear2d",
        "aten.upsample_linear1d",
        "aten.upsample_trilinear3d",
    ],
)
def convert_upsample_bilinear2d(
    g: Builder,
    input: Tensor,
    output_size: Ints | None,
    align_corners: bool,
    scale_factors: Floats | None = None,
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # interpolated('linear', input, output_size, align_corners, scale_factors)
    return g.result(
        plan, helpers.interpolated(g, "linear", input, output_size, align_corners, scale_factors)
    )


# rules/ops/resize.yaml: upsample_bilinear2d_aa
@converter(
    "upsample_bilinear2d_aa",
    FLOAT_IN_OPMATH_FP16_FOLLOW,
    binds=["torch._C._nn._upsample_bilinear2d_aa", "aten._upsample_bilinear2d_aa"],
)
def convert_upsample_bilinear2d_aa(
    g: Builder,
    input: Tensor,
    output_size: Ints | None,
    align_corners: bool,
    scale_factors: Floats | None = None,
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # antialiased('linear', 1, input, output_size, align_corners, scale_factors)
    return g.result(
        plan, helpers.antialiased(g, "linear", 1, input, output_size, align_corners, scale_factors)
    )


# rules/ops/resize.yaml: upsample_bilinear2d_aa.scales
@converter(
    "upsample_bilinear2d_aa.scales",
    FLOAT_IN_OPMATH_FP16_FOLLOW,
    binds=["aten._upsample_bilinear2d_aa"],
)
def convert_upsample_bilinear2d_aa_scales(
    g: Builder,
    input: Tensor,
    output_size: Ints,
    align_corners: bool,
    scales_h: float,
    scales_w: float,
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # antialiased('linear', 1, input, output_size, align_corners, [scales_h, scales_w])
    return g.result(
        plan,
        helpers.antialiased(
            g, "linear", 1, input, output_size, align_corners, [scales_h, scales_w]
        ),
    )


# rules/ops/resize.yaml: upsample_lanczos2d_aa
@converter(
    "upsample_lanczos2d_aa",
    FLOAT_IN_OPMATH_FP16_FOLLOW,
    binds=["aten._upsample_lanczos2d_aa"],
)
def convert_upsample_lanczos2d_aa(
    g: Builder,
    input: Tensor,
    output_size: Ints | None,
    align_corners: bool,
    scale_factors: Floats | None = None,
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # antialiased('lanczos', 3, input, output_size, align_corners, scale_factors)
    return g.result(
        plan, helpers.antialiased(g, "lanczos", 3, input, output_size, align_corners, scale_factors)
    )


# rules/ops/resize.yaml: upsample_nearest2d
@converter(
    "upsample_nearest2d",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=[
        "torch._C._nn.upsample_nearest2d",
        "torch._C._nn.upsample_nearest1d",
        "torch._C._nn.upsample_nearest3d",
        "aten.upsample_nearest2d",
        "aten.upsample_nearest1d",
        "aten.upsample_nearest3d",
    ],
)
def convert_upsample_nearest2d(
    g: Builder, input: Tensor, output_size: Ints | None, scale_factors: Floats | None = None
) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # resized_nearest(input, output_size, scale_factors, 0)
    return g.result(plan, helpers.resized_nearest(g, input, output_size, scale_factors, 0))


# rules/ops/resize.yaml: upsample_nearest_exact2d
@converter(
    "upsample_nearest_exact2d",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=[
        "torch._C._nn._upsample_nearest_exact1d",
        "torch._C._nn._upsample_nearest_exact2d",
        "torch._C._nn._upsample_nearest_exact3d",
        "aten._upsample_nearest_exact1d",
        "aten._upsample_nearest_exact2d",
        "aten._upsample_nearest_exact3d",
    ],
)
def convert_upsample_nearest_exact2d(
    g: Builder, input: Tensor, output_size: Ints | None, scale_factors: Floats | None = None
) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # resized_nearest(input, output_size, scale_factors, 0.5)
    return g.result(plan, helpers.resized_nearest(g, input, output_size, scale_factors, 0.5))
