"""Tells whether a graph's checks can run before the model does."""

from __future__ import annotations

from ..generated.tables import TENSORRT
from .values import Value
from .walks import ancestry

_MOST_WEIGHT_BYTES = 1 << 19


def is_early(failure: Value) -> bool:
    """Whether the checks are cheap to compute: with no product, loop or large weight."""
    return not any(
        x.primitive in TENSORRT["products"]
        or x.regions
        or x.is_refitted
        or (x.data is not None and x.data.nbytes > _MOST_WEIGHT_BYTES)
        for x in ancestry([failure])
    )


def may_be_written_in_place(failure: Value | None, contents: list[Value]) -> list[Value]:
    """Picks the writes to inputs that can happen in place, since all checks can run before them."""
    if failure is None:
        return contents
    needed = set(ancestry([failure]))
    return [x for x in contents if x not in needed] if is_early(failure) else []
