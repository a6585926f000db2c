"""Run-time checks of values: an engine tests them, and the module raises if one fails."""

from __future__ import annotations

import functools
import math
import operator
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import torch

from ..errors import Check, Refusal
from .comparisons import Truth
from .router import Router
from .sizes import decide, same
from .values import Site, Value

Result = TypeVar("Result")


def any_true(g: Router, condition: Any) -> Value:
    """Reduces a mask, a comparison of sizes or a Python value to a 0-dim mask."""
    if isinstance(condition, Truth):
        answer = decide(operator.gt, condition.size, 0)
        size = condition.size if answer is None else int(answer)
        return g.greater(g.constant(size, torch.int64), 0)
    if not isinstance(condition, Value):
        return g.constant(bool(condition), torch.bool)
    mask = g.cast(condition, torch.bool)
    if not mask.bounds[1] or same(math.prod(mask.shape), 0):
        return g.constant(False, torch.bool)
    if same(math.prod(mask.shape), 1):
        return g.reshape(mask, [])
    return g.greater(g.reduce_sum(g.cast(mask, torch.int32)), 0)


def either(g: Router, masks: Iterable[Value]) -> Value:
    return functools.reduce(g.logical_or, masks, g.constant(False, torch.bool))


class Checks:
    """The checks of one graph."""

    def __init__(self, g: Router) -> None:
        self._g = g
        self.found: list[Check] = []
        # Whether the code being converted may be skipped at run time, as in a branch.
        self.is_conditional = False
        self.asked = 0  # how many conditions need a run-time test, duplicates included
        self._is_unused = False
        # Each is 0 or the number of a failed check. The second are for export's assumptions.
        self._failed, self._broken = list[Value](), list[Value]()
        self._tested: set[tuple[Value, bool]] = set()  # the conditions already tested

    @property
    def failure(self) -> Value | None:
        """0, or the number of the first check that fails, counted from 1."""
        return self._first([*self._failed, *self._broken])

    def broken(self) -> Value | None:
        return self._first(self._broken)

    def _first(self, numbers: list[Any]) -> Value | None:
        """Selects in a balanced tree. TensorRT's build time doubles with each link of a chain."""
        if not (half := len(numbers) // 2):
            return next(iter(numbers), None)
        earlier, later = self._first(numbers[:half]), self._first(numbers[half:])
        return self._g.select(self._g.greater(earlier, 0), earlier, later)

    def _numbered(self, condition: Value, check: Check, is_assumed: bool = False) -> Value | None:
        if not condition.bounds[1]:
            return None
        self.asked += 1
        if (condition, is_assumed) in self._tested:
            return None
        self._tested.add((condition, is_assumed))
        self.found.append(check)
        return self._g.select(condition, self._g.constant(len(self.found), torch.int64), 0)

    def forbid(self, condition: Value, message: str, error: str | None = None) -> None:
        """Makes a call fail where this 0-dim mask is true. `error` is as in `Check`."""
        if not error and self._is_unused:
            self.asked += 1  # a used op that is equal to this one needs the check
        elif not error or self._g.settings.check_values:
            self.fail_with(self._numbered(condition, Check(message, error)))

    def assume_not(self, condition: Value, message: str) -> None:
        """As `forbid`, but any other failure is reported first.

        Export asserts its assumptions before the op, whose own check has the better message.
        """
        self._broken += filter(None, [self._numbered(condition, Check(message), True)])

    def raises(self, error: str, says: str, condition: Any, site: Site | None = None) -> None:
        """Adds the check for one entry of `raises` of the op that is being converted."""
        site, mask = site or self._g.site, any_true(self._g, condition)
        assert site
        if mask.bounds[0] and not self.is_conditional:
            raise Refusal(says if error == "limit" else f"PyTorch raises at every call: {says}")
        if mask.bounds[1]:
            line = site.line()
            message = f"{site.op.partition('.')[0]}: {says}" + (line and f"\n  at {line}")
            self.forbid(mask, message, None if error == "limit" else error)

    def fail_with(self, number: Value | None) -> None:
        self._failed += filter(None, [number])

    @contextmanager
    def only_raising(self) -> Iterator[None]:
        """Keeps only the checks for PyTorch's own errors, for an op whose result is unused."""
        outer = self.is_conditional, self._is_unused
        self.is_conditional = self._is_unused = True
        try:
            yield
        finally:
            self.is_conditional, self._is_unused = outer

    def apart(self, convert: Callable[[], Result]) -> tuple[Result, Value | None]:
        """Converts code that may be skipped, and returns its failure instead of recording it."""
        outer = self._failed, self._broken, self._tested, self.is_conditional
        self._failed, self._broken = [], []
        self._tested, self.is_conditional = set(self._tested), True
        try:
            return convert(), self.failure
        finally:
            self._failed, self._broken, self._tested, self.is_conditional = outer
