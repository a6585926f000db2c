"""Works on large tensors a part at a time, so that a check needs little of the card's memory."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import torch

from ..ir.values import is_strided

CHUNK = 1 << 21  # elements


def is_large(item: Any) -> bool:
    return is_strided(item) and item.numel() > CHUNK


def kept(leaves: dict[Any, Any]) -> dict[Any, Any]:
    """Copies results for a later comparison. Large ones wait for it on the host."""

    def copy(x: torch.Tensor) -> torch.Tensor:
        dense = torch.contiguous_format
        return x.to("cpu", memory_format=dense, copy=True) if is_large(x) else x.clone()

    return {at: copy(x) if torch.is_tensor(x) else x for at, x in leaves.items()}


def chunks(*tensors: torch.Tensor) -> Iterator[list[torch.Tensor]]:
    """Flat parts of tensors of one shape, on the first one's device. Large ones go to the card."""
    first = tensors[0]
    is_waiting = first.is_cpu and is_large(first) and torch.cuda.is_initialized()
    for parts in zip(*(x.reshape(-1).split(CHUNK) for x in tensors)):
        yield [part.to("cuda" if is_waiting else first.device) for part in parts]


def parts_in_memory(dense: torch.Tensor) -> tuple[torch.Tensor, ...]:
    """Flat views of a tensor whose elements have no gaps, whatever the order of its axes."""
    return dense.as_strided([dense.numel()], [1]).split(CHUNK)
