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
    """A warning filter's message pattern that matches every warning of one thread."""

    def __init__(self) -> None:
        self.thread: int | None = threading.get_ident()

    def match(self, message: str = "") -> bool:
        return threading.get_ident() == self.thread


@contextmanager
def no_warnings() -> Iterator[_Silenced]:
    """Ignores this thread's warnings. `catch_warnings` would undo other threads' filters."""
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
    """Drops this thread's warnings, logs and stderr. A failed export prints whole graphs."""
    no_logs = replaced(logging.Logger, "isEnabledFor", lambda own, logger, level: False)
    with no_warnings() as silenced, no_logs, redirect_stderr(_Stderr(silenced)):  # type: ignore[type-var]
        yield
