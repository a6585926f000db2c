"""The ops that see a tensor's memory, which an engine does not model, and not its elements."""

from __future__ import annotations

import torch

UNKNOWN_LAYOUT = (
    "it addresses memory, and an engine knows the layout only of a contiguous tensor "
    "that starts its storage; make one with .clone(memory_format=torch.contiguous_format)"
)


def is_plain(tensor: torch.Tensor) -> bool:
    """Whether its memory begins with its elements, in order."""
    return bool(tensor.is_contiguous() and tensor.storage_offset() == 0)
