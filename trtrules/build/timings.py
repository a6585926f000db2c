"""The timings of tactics that standard TensorRT takes as it builds, kept in the cache on disk."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch

from .. import backend
from ..runtime import cache


@contextmanager
def kept(config: Any) -> Iterator[None]:
    """TensorRT-RTX times nothing, and with a timing cache it would need a GPU to build."""
    if backend.IS_RTX or cache.folder() is None:
        yield
        return
    key = cache.key("timings")
    stored = cache.read(key)
    timings = config.create_timing_cache(b"" if stored is None else stored.numpy().tobytes())
    if timings is None or not config.set_timing_cache(timings, False):  # from another driver
        backend.LOGGER.take_errors()
        config.set_timing_cache(timings := config.create_timing_cache(b""), False)
    yield
    if data := bytearray(timings.serialize()):
        cache.write(key, torch.frombuffer(data, dtype=torch.uint8))
