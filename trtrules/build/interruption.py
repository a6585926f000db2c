"""Lets Ctrl-C end a build. Python handles no signal while its main thread is within TensorRT."""

from __future__ import annotations

import atexit
import ctypes
import gc
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any, TypeVar

import torch

from ..backend import trt
from ..patches import OWN_THREAD

Result = TypeVar("Result")
_SECONDS_TO_STOP = 1


class _Monitor(trt.IProgressMonitor):
    """TensorRT asks it between the steps of a build whether to go on."""

    goes_on = True

    def phase_start(self, phase: str, parent: str | None, steps: int) -> None:
        pass

    def phase_finish(self, phase: str) -> None:
        pass

    def step_complete(self, phase: str, step: int) -> bool:
        return self.goes_on


def _exit_past(build: threading.Thread) -> None:
    """A build that goes on crashes if it logs while Python shuts down, or on C++ destructors."""
    build.join(_SECONDS_TO_STOP)
    if build.is_alive():
        gc.freeze()  # collecting is most of that time
        libc = ctypes.CDLL(None)
        libc.signal(signal.SIGABRT, libc.pause)  # only that thread stops, and files are flushed
        libc.on_exit(libc["_exit"], None)  # which gets the status


def interruptibly(build: Callable[[], Result], config: Any) -> Result:
    """Builds in another thread, since one step is nearly all of a build of TensorRT-RTX.

    After an interrupt, that thread is left to end with its step, and nothing is kept of it.
    """
    monitor = config.progress_monitor = _Monitor()
    card = torch.cuda.current_device() if torch.cuda.is_available() else -1
    outcome: Future[Result] = Future()

    def work() -> None:
        try:
            with torch.cuda.device(card):  # each thread has a current card of its own
                outcome.set_result(build())
        except BaseException as error:
            outcome.set_exception(error)

    thread = threading.Thread(target=work, name=OWN_THREAD, daemon=True)
    thread.start()
    try:
        while not outcome.done():  # a signal that reaches another thread does not end a wait
            wait([outcome], timeout=0.2)
    except BaseException:
        monitor.goes_on = False
        atexit.register(_exit_past, thread)
        raise
    finally:
        thread.join(_SECONDS_TO_STOP)
    return outcome.result()
