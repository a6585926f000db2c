"""Joins the weights with which one tensor is multiplied, such as attention's three projections."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from .router import Router
from .values import Value


class Siblings:
    def __init__(self, g: Router, values: Sequence[Value]) -> None:
        self._g, self.values = g, values
        self._weights: dict[Value, list[Value]] = defaultdict(list)  # by what they multiply
        self._joined: dict[Value, Value] = {}
        for x, weight in (value.inputs for value in values if value.primitive == "matmul"):
            if weight.data is not None and weight.ndim == 2:
                self._weights[x].append(weight)

    def _of(self, weight: Value) -> tuple[Value, list[Value]]:
        """Gives the left operand of the product being rewritten, and all weights it meets."""
        assert self._g.replacing
        x = self._g.replacing.inputs[0]
        return x, self._weights[x] if weight in self._weights[x] else [weight]

    def widths(self, weight: Value) -> tuple[list[int], list[int]]:
        """Gives the widths of the sibling weights before this one, and those of all."""
        weights = self._of(weight)[1]
        widths: list[int] = [each.shape[1] for each in weights]  # type: ignore[misc]
        return widths[: weights.index(weight)], widths

    def joined(self, weight: Value) -> Value:
        """Concatenates the sibling weights' columns, each of them contiguous in memory."""
        g, (x, weights) = self._g, self._of(weight)
        if x not in self._joined:
            self._joined[x] = g.permute(
                g.concat([g.permute(w, [1, 0]) for w in weights], 0), [1, 0]
            )
        return self._joined[x]
