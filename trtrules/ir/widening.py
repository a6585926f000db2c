"""Which casts keep every element, so that a wider tensor may stand for a narrower one."""

from __future__ import annotations

import torch

from .values import HALVES, Value, dtype_bounds


def fits(value: Value, dtype: torch.dtype) -> bool:
    """Whether a cast to the dtype keeps every element."""
    if value.dtype.is_floating_point:
        if value.data is not None and not value.is_refitted:
            return torch.equal(value.data.to(dtype).to(value.dtype), value.data)
        return value.dtype == dtype or (value.dtype in HALVES and dtype == torch.float32)
    most = round(2 / torch.finfo(dtype).eps) if dtype.is_floating_point else 0
    low, high = (-most, most) if most else dtype_bounds(dtype)
    return low <= value.bounds[0] and value.bounds[1] <= high


def narrowed(value: Value) -> Value:
    """The value before the casts that kept every element."""
    while value.primitive == "cast" and fits(value.inputs[0], value.dtype):
        value = value.inputs[0]
    return value
