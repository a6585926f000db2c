"""Silences the present thread for a while. Other threads keep their warnings, logs and stderr."""

from __future__ import annotations

import logging
import sys
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr
from typing import Any

from .patches import replaced


class _Silenced:
    """As the message pattern of a warning filter, it matches whatever one thread says."""

    def __init__(self) -> None:
        self.thread: int | None = threading.get_ident()

    def match(self, message: str = "") -> bool:
        return threading.get_ident() == self.thread


@contextmanager
def no_warnings() -> Iterator[_Silenced]:
    """`catch_warnings` would also undo the filters that other threads add meanwhile."""
    silenced = _Silenced()
    filters: Any = warnings.filters
    filters.insert(0, entry := ("ignore", silenced, Warning, None, 0))
    try:
        yield silenced
    finally:
        silenced.thread = None  # another thread may hold a copy of the filters
        if entry in filters:
            filters.remove(entry)


class _Stderr:
    def __init__(self, silenced: _Silenced) -> None:
        self._silenced, self._stream = silenced, sys.stderr

    def write(self, text: str) -> int:
        return len(text) if self._silenced.match() else self._stream.write(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


@contextmanager
def quiet() -> Iterator[None]:
    """Export logs and prints whole graphs on a failure, whose cause we report ourselves."""
    no_logs = replaced(logging.Logger, "isEnabledFor", lambda own, logger, level: False)
    with no_warnings() as silenced, no_logs, redirect_stderr(_Stderr(silenced)):  # type: ignore[type-var]
        yield
