"""Importing this registers the quantized ops that `convert` takes. See docs/quantization.md."""

from __future__ import annotations

import torch

from .torch_private.operators import register_quantized_ops


def _batch_norm(
    input: torch.Tensor,
    scale: torch.Tensor,
    shift: torch.Tensor,
    input_zero_point: int,
    output_zero_point: int,
    relu: bool = False,
) -> torch.Tensor:
    if (input.dtype, scale.dtype, shift.dtype) != (torch.uint8, torch.float32, torch.float32):
        raise TypeError("quantized_batch_norm takes a uint8 input, and a float32 scale and shift")
    if input.ndim < 2 or not scale.shape == shift.shape == input.shape[1:2]:
        raise ValueError("quantized_batch_norm takes one scale and one shift for each channel")
    if not (0 <= input_zero_point <= 255 and 0 <= output_zero_point <= 255):
        raise ValueError("quantized_batch_norm takes zero points from 0 to 255")
    per_channel = (-1, *[1] * (input.ndim - 2))
    real = (input.float() - input_zero_point) * scale.view(per_channel) + shift.view(per_channel)
    levels = (real.round() + output_zero_point).clamp(output_zero_point if relu else 0, 255)
    return levels.to(torch.uint8)


register_quantized_ops()
torch.library.custom_op(
    "trtrules::quantized_batch_norm", _batch_norm, mutates_args=()
).register_fake(_batch_norm)
