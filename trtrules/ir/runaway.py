"""Stops a formula that would take hours or all memory. docs/rule-language.md states the limits."""

from __future__ import annotations

import math
import sys
import threading
from collections.abc import Iterator
from typing import Any

MOST_ITEMS = 1_000_000  # in one list
MOST_STEPS = 10_000_000  # of all the loops of one call
MOST_BITS = 100_000
MOST_LAYERS = 100_000  # of one call


class _Spent(threading.local):
    steps = layers = 0


_spent = _Spent()


def begin() -> None:
    _spent.steps = _spent.layers = 0


def _limit(count: float, most: int, what: str) -> None:
    if count > most:
        raise OverflowError(f"it runs away, with over {most:,} {what}")


def count_layer() -> None:
    _spent.layers += 1
    _limit(_spent.layers, MOST_LAYERS, "layers")


def _check_size(item: Any) -> None:
    if type(item) is int:
        _limit(item.bit_length(), MOST_BITS, "bits in a number")
    elif isinstance(item, list | tuple | str):
        _limit(len(item), MOST_ITEMS, "items in a list")


class Items(list[Any]):
    """A list that enforces the limits on steps and on sizes while a formula loops over it."""

    @staticmethod
    def of(numbers: range) -> Items:
        _limit(len(numbers[: MOST_ITEMS + 1]), MOST_ITEMS, "items in a list")
        return Items(numbers)

    def __iter__(self) -> Iterator[Any]:
        for step, item in enumerate(super().__iter__()):
            _spent.steps += 1
            _limit(_spent.steps, MOST_STEPS, "steps in its loops")
            if 8 <= step < 64:  # where a variable that doubles at each step passes its limit
                for variable in sys._getframe(1).f_locals.values():
                    _check_size(variable)
            yield item


def factorial(number: int) -> int:
    _limit(number * int(number).bit_length(), MOST_BITS, "bits in a number")
    return math.factorial(number)


def power(base: Any, exponent: Any) -> Any:
    if isinstance(exponent, int) and not isinstance(base, float):
        bits = abs(base).bit_length() - 1 if isinstance(base, int) else 1
        _limit(bits * exponent, MOST_BITS, "bits in a number")
    return base**exponent


def times(a: Any, b: Any) -> Any:
    for items, count in ((a, b), (b, a)):
        if isinstance(items, list | tuple | str) and isinstance(count, int):
            _limit(len(items) * count, MOST_ITEMS, "items in a list")
    return a * b
