"""Says when an op that addresses memory by strides can be converted."""

from __future__ import annotations

import torch

UNKNOWN_LAYOUT = (
    "it addresses memory, and an engine knows the layout only of a contiguous or permuted "
    "tensor that starts its storage; make one with .clone(memory_format=torch.contiguous_format)"
)


def is_plain(tensor: torch.Tensor) -> bool:
    """Whether the tensor is contiguous, and starts its storage."""
    return bool(tensor.is_contiguous() and tensor.storage_offset() == 0)
