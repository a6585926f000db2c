"""Shows on a terminal what a long conversion is doing."""

from __future__ import annotations

import logging
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from rich.console import Console
from rich.progress import Progress, SpinnerColumn, TimeElapsedColumn

OWN_THREAD = "trtrules"  # begins the name of each thread that works for a conversion
QUIET_SECONDS = 2
LOG = logging.getLogger(__name__)
_SHOW: ContextVar[Callable[[str], None]] = ContextVar("show", default=lambda step: None)
_WITHIN = ContextVar("within", default="")


def report(step: str) -> None:
    """Names the step that begins."""
    LOG.debug(step := _WITHIN.get() + step)
    _SHOW.get()(step)


@contextmanager
def within(work: str) -> Iterator[None]:
    """Names the longer work that the steps belong to."""
    token = _WITHIN.set(f"{_WITHIN.get()}{work}: ")
    try:
        yield
    finally:
        _WITHIN.reset(token)


@contextmanager
def shown() -> Iterator[None]:
    """Shows the steps that are reported within. A short conversion shows nothing."""
    progress = Progress(
        SpinnerColumn(),
        "{task.description}",
        TimeElapsedColumn(),
        console=Console(file=sys.stderr),
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    task = progress.add_task("")
    timer = threading.Timer(QUIET_SECONDS, progress.start)
    timer.name = OWN_THREAD
    if sys.stderr.isatty():
        timer.start()
    token = _SHOW.set(lambda step: progress.update(task, description=step))
    try:
        yield
    finally:
        _SHOW.reset(token)
        timer.cancel()
        if timer.is_alive():
            timer.join()
        if progress.live.is_started:
            progress.stop()
