"""Which tensors an engine can hold, and the dtypes in which they cross its edge."""

from __future__ import annotations

import torch

from .generated.tables import CARRIED, PARTS, TRUNCATED

# TensorRT has no int16, and its int8 means a quantized float, so int8 crosses as bytes.
_BOUND = {torch.int8: torch.uint8, torch.int16: torch.int32}


def bound_dtype(dtype: torch.dtype) -> torch.dtype:
    """The dtype of the engine's own input or output."""
    return _BOUND.get(dtype, dtype)


def real_form(dtype: torch.dtype) -> tuple[torch.dtype, tuple[int, ...]]:
    """The dtype of the real numbers that stand for one element, and their shape."""
    dtype = TRUNCATED.get(dtype) or CARRIED.get(dtype, dtype)
    return (PARTS[dtype], (2,)) if dtype in PARTS else (dtype, ())


def dtype_name(dtype: torch.dtype) -> str:
    return str(dtype).removeprefix("torch.")


def why_not_dense(data: torch.Tensor) -> str | None:
    """What keeps a tensor from being an engine's constant, if anything does."""
    if data.is_meta:
        return "a weight is on the meta device, and has no values; load the weights first"
    if data.layout != torch.strided or data.is_nested:
        return f"TensorRT has dense tensors only, and a weight is {data.layout}; use .to_dense()"
    if data.is_quantized:
        return f"TensorRT has dense tensors only, and a weight is {data.dtype}; use .dequantize()"
    if type(data).__torch_dispatch__ is not torch.Tensor.__torch_dispatch__:
        return (
            f"a weight is a {type(data).__name__}, which hides its values; make it a plain tensor"
        )
    return None
