"""A table of its own, whose rows are ways to do one job."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

# Times what has been prepared, and gives the cells of its row.
Timer = Callable[[], list[str]]


@dataclass(frozen=True)
class Comparison:
    head: list[str]
    ways: dict[str, Callable[[], Timer]]  # each prepares in a process of its own
