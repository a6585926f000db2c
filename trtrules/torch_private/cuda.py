"""The current card and stream, and memory pools for CUDA graphs."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

import torch


def current_card() -> int:
    """The current GPU. This and the next run in each call, and beat the public functions."""
    return torch._C._cuda_getDevice()


def current_stream_handle(card: int) -> int:
    return torch._C._cuda_getCurrentRawStream(card)


def keep_card_busy(cycles: int) -> None:
    """Holds back what is queued after it on the current stream."""
    torch.cuda._sleep(cycles)


@contextmanager
def allocating_in(pool: tuple[int, int], card: int) -> Iterator[None]:
    """Keeps the current stream's allocations apart for a CUDA graph, until `release_pool`."""
    torch._C._cuda_beginAllocateCurrentStreamToPool(card, pool)
    try:
        yield
    finally:
        torch._C._cuda_endAllocateToPool(card, pool)


def release_pool(pool: tuple[int, int], card: int) -> None:
    torch._C._cuda_releasePool(card, pool)
