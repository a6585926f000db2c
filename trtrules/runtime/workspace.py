"""Scratch memory that grows with the shapes that it has met."""

from __future__ import annotations

import threading

import torch


class Workspace:
    """Engines that share one take turns: each call holds the lock, and follows the last."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.memory: torch.Tensor | None = None
        self.handle: int | None = None  # of the last call's stream
        self._stream: torch.cuda.Stream | None = None

    def at_least(self, size: int, most: int) -> torch.Tensor:
        """It doubles, since CUDA graphs keep the memory with which they were captured."""
        held = 0 if self.memory is None else self.memory.nbytes
        if self.memory is None or held < size:
            self.memory = None
            with torch.inference_mode(False):
                size = max(size, min(2 * held, most))
                self.memory = torch.empty(size, dtype=torch.uint8, device="cuda")
        return self.memory

    def follow(self, stream: torch.cuda.Stream) -> None:
        if self._stream:
            stream.wait_stream(self._stream)
        if self.memory is not None:
            self.memory.record_stream(stream)
        self._stream, self.handle = stream, stream.cuda_stream
