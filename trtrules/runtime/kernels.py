"""The kernels that TensorRT-RTX compiles when it loads an engine, kept in the cache on disk."""

from __future__ import annotations

import atexit
import zlib
from collections.abc import Sequence
from typing import Any
from weakref import WeakValueDictionary

import torch

from . import cache

_SAMPLED_BYTES = 1 << 16
# Those of the engines that are loaded, which a refit or a copy loads again.
_LOADED: WeakValueDictionary[str, Kernels] = WeakValueDictionary()


def _sample(plan: torch.Tensor) -> tuple[int, int]:
    sample = plan[:: max(len(plan) // _SAMPLED_BYTES, 1)].contiguous()
    return len(plan), zlib.crc32(sample.numpy().data)


class Kernels:
    """One network's. Its parts share them, so a block that recurs is compiled once."""

    def __init__(self, engine: Any, plans: Sequence[torch.Tensor], compiled: bytes) -> None:
        self._owner = engine.create_runtime_config()
        self.raw = self._owner.create_runtime_cache()
        # TensorRT finds each kernel by its content, so a key that samples the engines can cost a
        # compilation, but never give a wrong kernel.
        self._key = cache.key("kernels", *map(_sample, plans))
        if twin := _LOADED.get(self._key):
            self._stored = twin.serialized()
        else:
            stored = cache.read(self._key)
            self._stored = b"" if stored is None else stored.numpy().tobytes()
        _LOADED[self._key] = self
        self._size = len(self._stored)
        self._stored = max(self._stored, compiled, key=len)
        if self._stored and not self.raw.deserialize(self._stored):
            self._stored, self._size = b"", 0

    def serialized(self) -> bytes:
        return bytes(self.raw.serialize())

    def store(self) -> None:
        if cache.folder() is not None and (data := self.raw.serialize()).nbytes > self._size:
            cache.write(self._key, torch.frombuffer(data, dtype=torch.uint8))
            self._size = data.nbytes


@atexit.register
def store_all() -> None:
    """Calls compile kernels in the background, and nothing tells when those are ready."""
    for kernels in [*_LOADED.values()]:
        kernels.store()
