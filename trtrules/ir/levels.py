"""The narrow number formats to which a tensor can be quantized."""

from __future__ import annotations

import torch

# By their names in the targets' tables: the dtype, and its least and largest value.
LEVELS = {
    "int8": (torch.int8, -128, 127),
    "float8": (torch.float8_e4m3fn, -448, 448),
    "int4": (torch.int4, -8, 7),  # type: ignore[attr-defined]
}


def fake_quantize(x: torch.Tensor, scale: torch.Tensor, axis: int, levels: str) -> torch.Tensor:
    """Fake-quantizes x: rounds each element to the nearest level, and scales it back.

    An axis may have one scale for each index. A matrix of scales has a row for each block of rows.
    """
    dtype, low, high = LEVELS[levels]
    if scale.ndim == 2:
        unit = scale.to(x).repeat_interleave(len(x) // len(scale), 0)
    else:
        unit = scale.to(x).reshape([-1 if at == axis else 1 for at in range(x.ndim)])
    steps = (x / unit).clamp(low, high)
    return (steps.to(dtype).to(x.dtype) if dtype.is_floating_point else steps.round()) * unit
