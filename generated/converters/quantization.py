# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from typing import Any
from trtrules.generated import helpers
from trtrules.generated.tables import FLOAT32, INT32, UINT8
from trtrules.ir import static
from trtrules.ir.builder import Builder
from trtrules.ir.registry import converter
from trtrules.ir.roles import DType, Dim, Like, Results, Tensor, Typed
from trtrules.promotion import join

from ..plans import (
    ANY_IN_FLOAT32_FP16_FLOAT,
    FLOAT32_IN_COMMON_FP16_FLOAT,
    FLOAT_IN_OPMATH_FP16_FLOAT,
    INTEGER_IN_COMMON_FP16_FLOAT,
    UINT8_IN_FLOAT32_FP16_FLOAT,
)


# rules/ops/quantization.yaml: dequantize_per_channel
@converter(
    "dequantize_per_channel",
    FLOAT32_IN_COMMON_FP16_FLOAT,
    binds=["quantized_decomposed.dequantize_per_channel"],
    never_folded=True,
)
def convert_dequantize_per_channel(
    g: Builder,
    input: Like,
    scales: Like,
    zero_points: Like | None,
    axis: Dim,
    quant_min: int,
    quant_max: int,
    stored: DType,
    *,
    out_dtype: DType | None = None,
) -> Results:
    plan = g.plan(FLOAT32_IN_COMMON_FP16_FLOAT, FLOAT32)
    if (
        zero_points is not None
        and zero_points.dtype == input.dtype
        and (static.bits(input.dtype) < 32)
    ):
        static.require(
            static.bounds(zero_points) == [0, 0],
            "PyTorch's difference to such zero points overflows; give them in int32",
        )
    # dequantized(input, wide_scales(scales), zero_points, axis, out_dtype)
    return g.result(
        plan,
        helpers.dequantized(g, input, helpers.wide_scales(g, scales), zero_points, axis, out_dtype),
    )


# rules/ops/quantization.yaml: dequantize_per_tensor
@converter(
    "dequantize_per_tensor",
    FLOAT32_IN_COMMON_FP16_FLOAT,
    binds=["quantized_decomposed.dequantize_per_tensor"],
    never_folded=True,
)
def convert_dequantize_per_tensor(
    g: Builder,
    input: Like,
    scale: Any,
    zero_point: Any,
    quant_min: int,
    quant_max: int,
    stored: DType,
    *,
    out_dtype: DType | None = None,
) -> Results:
    plan = g.plan(FLOAT32_IN_COMMON_FP16_FLOAT, FLOAT32)
    # dequantized(input, scale, zero_point, 0, out_dtype)
    return g.result(plan, helpers.dequantized(g, input, scale, zero_point, 0, out_dtype))


# rules/ops/quantization.yaml: fake_quantize_per_channel_affine
@converter(
    "fake_quantize_per_channel_affine",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.fake_quantize_per_channel_affine", "aten.fake_quantize_per_channel_affine"],
    never_folded=True,
    raises=True,
)
def convert_fake_quantize_per_channel_affine(
    g: Builder,
    input: Tensor,
    scale: Like,
    zero_point: Typed[INT32],
    axis: Dim,
    quant_min: int,
    quant_max: int,
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(input))
    input = g.operands(plan, input)
    if g.settings.check_values:
        # any_outside(zero_point, quant_min, quant_max + 1)
        g.checks.raises(
            "RuntimeError",
            "a zero point is not between quant_min and quant_max",
            g.any_outside(zero_point, quant_min, quant_max + 1),
        )
    # fake_quantized(input, scale, zero_point, axis, quant_min, quant_max)
    return g.result(
        plan, helpers.fake_quantized(g, input, scale, zero_point, axis, quant_min, quant_max)
    )


# rules/ops/quantization.yaml: fake_quantize_per_tensor_affine
@converter(
    "fake_quantize_per_tensor_affine",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.fake_quantize_per_tensor_affine", "aten.fake_quantize_per_tensor_affine"],
    never_folded=True,
)
def convert_fake_quantize_per_tensor_affine(
    g: Builder, input: Tensor, scale: Any, zero_point: Any, quant_min: int, quant_max: int
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(input))
    input = g.operands(plan, input)
    # fake_quantized(input, scale, zero_point, 0, quant_min, quant_max)
    return g.result(
        plan, helpers.fake_quantized(g, input, scale, zero_point, 0, quant_min, quant_max)
    )


# rules/ops/quantization.yaml: modelopt_quantize
@converter(
    "modelopt_quantize",
    ANY_IN_FLOAT32_FP16_FLOAT,
    binds=["tensorrt.quantize_op"],
    never_folded=True,
)
def convert_modelopt_quantize(
    g: Builder,
    input: Tensor,
    amax: Like,
    num_bits: int,
    exponent_bits: int,
    unsigned: bool,
    narrow_range: bool,
    trt_high_precision_dtype: Any | None = None,
    block_size: None = None,
    axis: Any | None = None,
) -> Results:
    plan = g.plan(ANY_IN_FLOAT32_FP16_FLOAT, join(input))
    input = g.operands(plan, input)
    T = plan.common
    channels = [
        at - amax.ndim for at in static.range(amax.ndim) if not static.same(amax.shape[at], 1)
    ]
    static.require(
        static.len(channels) < 2, "its rule covers one scale, or one for each index of one axis"
    )
    # largest = reshape(cast(amax, float32), [-1] * len(channels))
    largest = g.reshape(g.cast(amax, FLOAT32), [-1] * static.len(channels))
    # is_zero, dim = (largest <= 2 ** (-24), input.ndim + channels[0] if channels else 0)
    is_zero, dim = (
        helpers.less_equal(g, largest, static.power(2, -24)),
        input.ndim + channels[0] if channels else 0,
    )
    if exponent_bits:
        static.require(
            [num_bits, exponent_bits] == [8, 4],
            "of the float formats, its rule covers float8_e4m3fn",
        )
        static.require(
            g.facts.can_quantize("float8"),
            "float8 needs a target with quantize layers, and a card that has it",
        )
        static.require(g.facts.is_weight(amax), "float8 needs a fixed amax")
        static.require(
            g.facts.is_weight(input) or not channels,
            "TensorRT quantizes an activation by one scale",
        )
        # made = fake_quantize(input, select(is_zero, 1, largest) / 448, dim, 'float8')
        made = g.fake_quantize(input, g.div(g.select(is_zero, 1, largest), 448), dim, "float8")
    else:
        high = static.power(2, num_bits - 1 + unsigned) - 1
        # kept = larger(input, along(0 - largest, input, dim)) if narrow_range else input
        kept = (
            g.larger(input, helpers.along(g, g.sub(0, largest), input, dim))
            if narrow_range
            else input
        )
        # kept = select(along(is_zero, input, dim), 0, kept)
        kept = g.select(helpers.along(g, is_zero, input, dim), 0, kept)
        # made = fake_quantized(kept, select(is_zero, 1, largest) / high, 0, dim, 0 if unsigned else -high - 1, high)
        made = helpers.fake_quantized(
            g,
            kept,
            g.div(g.select(is_zero, 1, largest), high),
            0,
            dim,
            0 if unsigned else -high - 1,
            high,
        )
    # cast(made, T)
    return g.result(plan, g.cast(made, T))


# rules/ops/quantization.yaml: quantize_per_channel
@converter(
    "quantize_per_channel",
    INTEGER_IN_COMMON_FP16_FLOAT,
    binds=["quantized_decomposed.quantize_per_channel"],
    never_folded=True,
)
def convert_quantize_per_channel(
    g: Builder,
    input: Like,
    scales: Like,
    zero_points: Like,
    axis: Dim,
    quant_min: int,
    quant_max: int,
    dtype: DType,
) -> Results:
    plan = g.plan(INTEGER_IN_COMMON_FP16_FLOAT, dtype or join())
    T = plan.common
    # quantized(input, wide_scales(scales), zero_points, axis, quant_min, quant_max, T)
    return g.result(
        plan,
        helpers.quantized(
            g, input, helpers.wide_scales(g, scales), zero_points, axis, quant_min, quant_max, T
        ),
    )


# rules/ops/quantization.yaml: quantize_per_tensor
@converter(
    "quantize_per_tensor",
    INTEGER_IN_COMMON_FP16_FLOAT,
    binds=["quantized_decomposed.quantize_per_tensor"],
    never_folded=True,
)
def convert_quantize_per_tensor(
    g: Builder,
    input: Like,
    scale: Any,
    zero_point: Any,
    quant_min: int,
    quant_max: int,
    dtype: DType,
) -> Results:
    plan = g.plan(INTEGER_IN_COMMON_FP16_FLOAT, dtype or join())
    T = plan.common
    # quantized(input, scale, zero_point, 0, quant_min, quant_max, T)
    return g.result(
        plan, helpers.quantized(g, input, scale, zero_point, 0, quant_min, quant_max, T)
    )


# rules/ops/quantization.yaml: quantized_batch_norm
@converter(
    "quantized_batch_norm",
    UINT8_IN_FLOAT32_FP16_FLOAT,
    binds=["trtrules.quantized_batch_norm"],
)
def convert_quantized_batch_norm(
    g: Builder,
    input: Typed[UINT8],
    scale: Typed[FLOAT32],
    shift: Typed[FLOAT32],
    input_zero_point: int,
    output_zero_point: int,
    relu: bool = False,
) -> Results:
    plan = g.plan(UINT8_IN_FLOAT32_FP16_FLOAT, UINT8)
    # levels = round(channel_affine(cast(input, float32) - input_zero_point, scale, shift)) + output_zero_point
    levels = g.add(
        g.round(g.channel_affine(g.sub(g.cast(input, FLOAT32), input_zero_point), scale, shift)),
        output_zero_point,
    )
    # smaller(larger(levels, output_zero_point if relu else 0), 255)
    return g.result(plan, g.smaller(g.larger(levels, output_zero_point if relu else 0), 255))
