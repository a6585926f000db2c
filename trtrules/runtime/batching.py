"""What a module's shapes must allow, so that a server can join its requests."""

from __future__ import annotations

from collections.abc import Sequence

from .interface import Port


def why_no_batches(inputs: Sequence[Port]) -> str | None:
    if not inputs or any(x.min_shape[:1] == x.max_shape[:1] for x in inputs):
        return "the first axis does not vary in every input"
    if any(x.min_shape[0] > 1 or x.max_shape[0] < 2 for x in inputs):
        return "the first axis does not start at 1"
    return None
