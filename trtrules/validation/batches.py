"""Runs many small trials in few engines, since each build is slow."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeVar

from .pool import end_if_cuda_is_lost

Trial = TypeVar("Trial")
Result = TypeVar("Result")

FIRST_TRIALS, MOST_TRIALS, MOST_LAYERS = 16, 96, 1000  # in one engine


def in_engines(
    trials: Sequence[Trial],
    together: Callable[[Sequence[Trial]], tuple[list[Result], int]],
    failed: Callable[[Trial, Exception], Result],
) -> list[Result]:
    """Gives a result for each trial, from `together` or else from `failed`.

    `together` builds and runs one engine, and gives its trials' results and its number of layers.
    """

    def halving(batch: Sequence[Trial]) -> tuple[list[Result], int]:
        """Runs a batch. If it raises, it is halved until the failing trial stands alone."""
        try:
            return together(batch)
        except Exception as error:
            end_if_cuda_is_lost()
            if len(batch) == 1:
                return [failed(batch[0], error)], 0
        first, second = halving(batch[: len(batch) // 2]), halving(batch[len(batch) // 2 :])
        return first[0] + second[0], first[1] + second[1]

    results: list[Result] = []
    count = FIRST_TRIALS
    while batch := trials[len(results) : len(results) + count]:
        found, layers = halving(batch)
        results += found
        # Build time grows with the square of the layers, so each engine sizes the next.
        count = max(min(MOST_LAYERS * len(batch) // max(layers, 1), 3 * count, MOST_TRIALS), 2)
    return results
