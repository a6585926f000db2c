"""The conditions on values that an engine tests as it runs, and for which a call raises."""

from __future__ import annotations

import torch

from ..errors import Check
from .router import Router
from .values import Value


class Checks:
    """Those of one graph."""

    def __init__(self, g: Router) -> None:
        self._g = g
        self.found: list[Check] = []
        # 0, or the number of the first check that fails, counted from 1.
        self.failure: Value | None = None

    def forbid(self, condition: Value, message: str, error: str | None = None) -> None:
        """A call fails where this 0-dim mask is true. `error` is as in `Check`."""
        if error and not self._g.settings.check_values:
            return
        g = self._g
        self.found.append(Check(message, error))
        number = g.constant(len(self.found), torch.int64)
        self.fail_with(g.select(condition, number, 0))

    def fail_with(self, number: Value) -> None:
        g, earlier = self._g, self.failure
        self.failure = g.select(g.greater(earlier, 0), earlier, number) if earlier else number
