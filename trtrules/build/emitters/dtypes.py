"""PyTorch's dtypes and tensors as TensorRT knows them."""

from __future__ import annotations

from typing import Any

import torch

from ...backend import trt

TRT_DTYPES = {
    torch.bool: trt.bool,
    torch.uint8: trt.uint8,
    torch.int4: trt.int4,  # type: ignore[attr-defined]
    torch.int8: trt.int8,
    torch.int32: trt.int32,
    torch.int64: trt.int64,
    torch.float8_e4m3fn: trt.fp8,
    torch.float16: trt.float16,
    torch.bfloat16: trt.bfloat16,
    torch.float32: trt.float32,
}
TORCH_DTYPES = {value: key for key, value in TRT_DTYPES.items()}


def weights(data: torch.Tensor) -> Any:
    """Points at a contiguous CPU tensor, which must outlive the build."""
    return trt.Weights(TRT_DTYPES[data.dtype], data.data_ptr(), data.numel())
