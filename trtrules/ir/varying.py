"""What sizes, and the floats that are computed from them, have in common: a known range."""

from __future__ import annotations

import math
from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

# Where interval arithmetic cannot decide, up to this many points of a range are evaluated.
MOST_POINTS = 1 << 22


class Varying:
    """An integer that is known only at run time."""

    @abstractmethod
    def interval(self) -> tuple[int, int]:
        """Gives a lower and an upper bound, which need not be tight."""

    @abstractmethod
    def looked_up(self, table: np.ndarray) -> Any:
        """Gives `table[self]`."""


def grid(ranges: Iterable[tuple[int, int]]) -> Sequence[np.ndarray] | None:
    """Every point of the ranges, as arrays that broadcast; None when there are too many."""
    ranges = list(ranges)
    if math.prod(high - low + 1 for low, high in ranges) > MOST_POINTS:
        return None
    return np.ix_(*(np.arange(low, high + 1) for low, high in ranges))
