"""CUDA graphs, through the driver. PyTorch's own would tie up its random generator meanwhile."""

from __future__ import annotations

import ctypes
import functools
import sys
import weakref
from collections.abc import Callable
from ctypes import byref, c_void_p

import torch

_NON_BLOCKING = 1
_THREAD_LOCAL = 1  # other threads may go on allocating while this one captures


@functools.cache
def _driver() -> ctypes.CDLL:
    driver = ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
    driver.cuGraphLaunch.argtypes = [c_void_p, c_void_p]
    return driver


class Graph:
    def __init__(self, executable: c_void_p) -> None:
        self._executable, self._launch = executable, _driver().cuGraphLaunch
        weakref.finalize(self, _driver().cuGraphExecDestroy, executable).atexit = False

    def launch(self, stream: int) -> None:
        if status := self._launch(self._executable, stream):
            raise RuntimeError(f"the engine's CUDA graph could not be launched: error {status}")


def capture(enqueue: Callable[[int], bool]) -> Graph | None:
    """None if the work cannot be captured. Nothing is run."""
    driver, stream, graph, executable = _driver(), c_void_p(), c_void_p(), c_void_p()
    if driver.cuStreamCreate(byref(stream), _NON_BLOCKING):
        return None
    try:
        if driver.cuStreamBeginCapture_v2(stream, _THREAD_LOCAL):
            return None
        try:
            enqueued = enqueue(stream.value or 0)
        finally:
            failed = driver.cuStreamEndCapture(stream, byref(graph))
        if failed or not enqueued:
            return None
        failed = driver.cuGraphInstantiateWithFlags(byref(executable), graph, ctypes.c_ulonglong())
        return None if failed else Graph(executable)
    finally:
        if graph:
            driver.cuGraphDestroy(graph)
        driver.cuStreamDestroy_v2(stream)


@functools.cache
def spare_stream(device: torch.device) -> torch.cuda.Stream:
    """Not from PyTorch's pool, since a user may be capturing on any of those."""
    handle = c_void_p()
    if status := _driver().cuStreamCreate(byref(handle), _NON_BLOCKING):
        raise RuntimeError(f"no CUDA stream could be made: error {status}")
    return torch.cuda.ExternalStream(handle.value, device)
