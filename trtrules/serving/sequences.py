"""A state for each of the sequences that clients have begun."""

from __future__ import annotations

import time
from collections.abc import Hashable

from ..runtime.state import State

IDLE_SECONDS = 60  # after which Triton ends a sequence


class Sequences:
    """States are used again, since a CUDA graph holds their addresses."""

    def __init__(self, like: State, idle_seconds: float) -> None:
        self._first, self._idle_seconds = like.first, idle_seconds
        self._open: dict[Hashable, tuple[State, float]] = {}  # each with the time of its last use
        self._free: list[State] = []

    def start(self, key: Hashable) -> None:
        # Triton does not tell of a sequence that it has ended itself.
        stale = time.monotonic() - 2 * self._idle_seconds
        for each in [key, *(other for other, (_, used) in self._open.items() if used < stale)]:
            self.end(each)
        state = self._free.pop() if self._free else State(self._first, self._first)
        state.reset()
        self._open[key] = state, time.monotonic()

    def state_of(self, key: Hashable) -> State:
        if key not in self._open:
            raise ValueError(f"the sequence {key!r} has ended, or never began; start it again")
        state = self._open[key][0]
        self._open[key] = state, time.monotonic()
        return state

    def end(self, key: Hashable) -> None:
        if key in self._open:
            self._free.append(self._open.pop(key)[0])
