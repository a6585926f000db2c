"""The kernels that TensorRT-RTX compiles when it loads an engine, kept in the cache on disk."""

from __future__ import annotations

import zlib
from typing import Any
from weakref import WeakValueDictionary

import torch

from . import cache

_SAMPLED_BYTES = 1 << 16
# Those of the engines that are loaded, which a refit or a copy loads again.
_LOADED: WeakValueDictionary[str, Kernels] = WeakValueDictionary()


class Kernels:
    def __init__(self, engine: Any, plan: torch.Tensor) -> None:
        self._owner = engine.create_runtime_config()
        self.raw = self._owner.create_runtime_cache()
        # TensorRT finds each kernel by its content, so a key that samples the engine can cost a
        # compilation, but never give a wrong kernel.
        sample = plan[:: max(len(plan) // _SAMPLED_BYTES, 1)].contiguous()
        self._key = cache.key("kernels", len(plan), zlib.crc32(sample.numpy().data))
        if twin := _LOADED.get(self._key):
            self._stored = bytes(twin.raw.serialize())
        else:
            stored = cache.read(self._key)
            self._stored = b"" if stored is None else stored.numpy().tobytes()
        _LOADED[self._key] = self
        if self._stored and not self.raw.deserialize(self._stored):
            self._stored = b""
        self._size = len(self._stored)

    def store(self) -> None:
        if cache.folder() is not None and (data := self.raw.serialize()).nbytes > self._size:
            cache.write(self._key, torch.frombuffer(data, dtype=torch.uint8))
            self._size = data.nbytes
