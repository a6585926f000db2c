"""Shows what a long conversion is doing: on one line of a terminal or a notebook, or in the log."""

from __future__ import annotations

import logging
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import timedelta

from rich.console import Console

from .patches import OWN_THREAD

QUIET_SECONDS, REDRAW_SECONDS, LOG_SECONDS = 2, 0.25, 30
LOG = logging.getLogger(__name__)
_SHOW: ContextVar[Callable[[str], None] | None] = ContextVar("show", default=None)
_WITHIN = ContextVar("within", default="")


def report(step: str) -> None:
    """Names the step that begins."""
    LOG.debug(step := _WITHIN.get() + step)
    if show := _SHOW.get():
        show(step)


@contextmanager
def within(work: str) -> Iterator[None]:
    """Names the longer work that the steps belong to."""
    token = _WITHIN.set(f"{_WITHIN.get()}{work}: ")
    try:
        yield
    finally:
        _WITHIN.reset(token)


class _Display(threading.Thread):
    """A thread, since one step can take minutes."""

    def __init__(self) -> None:
        super().__init__(name=OWN_THREAD, daemon=True)
        self.step, self.ended = "Converting", threading.Event()
        self._stream, self._began = sys.stderr, time.monotonic()
        self._console = Console(file=self._stream)

    def show(self, step: str) -> None:
        self.step = step

    def _status(self) -> str:
        return f"trtrules, {timedelta(seconds=int(time.monotonic() - self._began))}: {self.step}"

    def _draw(self, text: str) -> None:
        """A notebook knows the carriage return, and no other way to replace a line."""
        width = self._console.width - 1
        print(f"\r{text:{width}.{width}}", end="" if text else "\r", file=self._stream, flush=True)

    def run(self) -> None:
        if not (self._console.is_jupyter or self._console.file.isatty()):
            while not self.ended.wait(LOG_SECONDS):
                LOG.warning(self._status())  # a lower level is dropped by default
        elif not self.ended.wait(QUIET_SECONDS):
            while not self.ended.wait(REDRAW_SECONDS):
                self._draw(self._status())
            self._draw("")


@contextmanager
def shown() -> Iterator[None]:
    """Shows the steps that are reported within. A short conversion shows nothing."""
    if _SHOW.get():
        yield
        return
    display = _Display()
    token = _SHOW.set(display.show)
    try:
        display.start()
        yield
    finally:
        _SHOW.reset(token)
        display.ended.set()
        if display.is_alive():
            display.join()
