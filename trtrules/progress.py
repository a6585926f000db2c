"""Shows on a terminal what a long conversion is doing."""

from __future__ import annotations

import logging
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import Progress, SpinnerColumn, TimeElapsedColumn

QUIET_SECONDS = 2
LOG = logging.getLogger(__name__)


@contextmanager
def stages() -> Iterator[Callable[[str], None]]:
    """Gives a function that names the stage which begins. A short conversion shows nothing."""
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
    if sys.stderr.isatty():
        timer.start()

    def begin(stage: str) -> None:
        LOG.debug(stage)
        progress.update(task, description=stage)

    try:
        yield begin
    finally:
        timer.cancel()
        if timer.is_alive():
            timer.join()
        if progress.live.is_started:
            progress.stop()
