"""Finds the scales of tensors that the model itself has quantized and dequantized."""

from __future__ import annotations

from collections.abc import Iterator

import torch

from ..generated.tables import TENSORRT
from .levels import fake_quantize
from .values import Value
from .widening import narrowed


def step_of(x: Value) -> Value | None:
    """Gives the scale if x is an int8 tensor times one constant."""
    while x.primitive in ("reshape", "permute", "cast") and x.dtype.is_floating_point:
        x = x.inputs[0]
    if x.primitive != "mul":
        return None
    levels, step = x.inputs
    is_step = step.data is not None and step.data.numel() == 1 and bool(step.data > 0)
    return step if is_step and narrowed(levels).dtype == torch.int8 else None


def _candidates(weight: Value, levels: str) -> Iterator[torch.Tensor]:
    """Yields possible scales: one for each column, and in int4 for each block of rows too."""
    assert weight.data is not None
    rows, columns = weight.data.shape
    for factor in (*reversed(weight.factors), torch.ones(1, device="cpu")):
        blocks, rest = divmod(factor.numel(), columns)
        if levels != "int4":
            if factor.numel() in (1, columns):
                yield factor.flatten().expand(columns)
        elif blocks and not rest and not rows % blocks:
            for length in (n for n in TENSORRT["int4_blocks"] if not rows // blocks % n):
                yield factor.reshape(columns, blocks).T.repeat_interleave(
                    rows // blocks // length, 0
                )


def scales_of(weight: Value, levels: str) -> torch.Tensor | None:
    """Finds scales with which this format represents a weight matrix, up to rounding."""
    if weight.data is None or not weight.is_dequantized or weight.ndim != 2 or weight.is_refitted:
        return None
    data, info = weight.data.float(), torch.finfo(weight.dtype)
    for scales in (each.float() for each in _candidates(weight, levels)):
        if (scales >= info.tiny).all() and (scales <= info.max).all():
            kept = fake_quantize(data, scales.to(weight.dtype), 1, levels)
            if torch.allclose(kept, data, rtol=2 * info.eps, atol=0):
                return scales.contiguous()
    return None
