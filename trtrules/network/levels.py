"""The narrow number formats to which a tensor can be quantized."""

from __future__ import annotations

import torch

# By their names in the targets' tables: the dtype, and its least and largest value.
LEVELS = {"int8": (torch.int8, -128, 127), "float8": (torch.float8_e4m3fn, -448, 448)}


def stepped(x: torch.Tensor, scale: torch.Tensor, axis: int, levels: str) -> torch.Tensor:
    """Each element as the nearest level times its scale, of which an axis may have one each."""
    dtype, low, high = LEVELS[levels]
    unit = scale.to(x).view([-1 if at == axis else 1 for at in range(x.ndim)])
    steps = (x / unit).clamp(low, high)
    return (steps.to(dtype).to(x.dtype) if dtype.is_floating_point else steps.round()) * unit
