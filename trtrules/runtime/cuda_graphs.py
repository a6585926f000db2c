"""CUDA graphs, through the driver. PyTorch's own would tie up its random generator meanwhile."""

from __future__ import annotations

import functools
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import torch
from cuda.bindings import driver

# Other threads may go on allocating while this one captures.
_MODE = driver.CUstreamCaptureMode.CU_STREAM_CAPTURE_MODE_THREAD_LOCAL


class Graph:
    def __init__(self, executable: Any) -> None:
        self._executable = executable
        weakref.finalize(self, driver.cuGraphExecDestroy, executable).atexit = False

    def launch(self, stream: int) -> None:
        if status := driver.cuGraphLaunch(self._executable, stream)[0]:
            raise RuntimeError(f"the engine's CUDA graph could not be launched: {status.name}")


def _new_handle() -> int:
    """Not from PyTorch's pool, since a user may be capturing on any of those."""
    status, stream = driver.cuStreamCreate(driver.CUstream_flags.CU_STREAM_NON_BLOCKING)
    if status:
        raise RuntimeError(f"no CUDA stream could be made: {status.name}")
    return int(stream)


def new_stream(device: torch.device | int) -> torch.cuda.Stream:
    return torch.cuda.ExternalStream(_new_handle(), device)


spare_stream = functools.cache(new_stream)


def capture_id(stream: int) -> int:
    """Tells the capture that is under way on a stream from all others."""
    return int(driver.cuStreamGetCaptureInfo(stream)[2])


@contextmanager
def relaxed() -> Iterator[None]:
    """Lets this thread allocate during a capture, which that would else spoil."""
    exchange = driver.cuThreadExchangeStreamCaptureMode
    _, before = exchange(driver.CUstreamCaptureMode.CU_STREAM_CAPTURE_MODE_RELAXED)
    try:
        yield
    finally:
        exchange(before)


def capture(enqueue: Callable[[int], bool]) -> Graph | None:
    """Records the work without running it. Gives None if it cannot be captured."""
    stream = _new_handle()
    try:
        return capture_on(stream, enqueue)
    finally:
        driver.cuStreamDestroy(stream)


def capture_on(stream: int, enqueue: Callable[[int], bool]) -> Graph | None:
    if driver.cuStreamBeginCapture(stream, _MODE)[0]:
        return None
    try:
        enqueued = enqueue(stream)
    finally:
        failed, graph = driver.cuStreamEndCapture(stream)
    if failed:
        return None
    failed, executable = driver.cuGraphInstantiate(graph, 0) if enqueued else (True, None)
    driver.cuGraphDestroy(graph)
    return None if failed else Graph(executable)
