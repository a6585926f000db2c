"""The plain tensors in which an engine holds a value: with its padding, and as real numbers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import torch

from ..generated.tables import PARTS
from .router import Router
from .sizes import Extent
from .values import Value


def held(g: Router, x: Value, shape: Sequence[Extent] | None = None) -> list[Value]:
    """Splits a value into real tensors, padded to the upper bound of `shape` or of its own."""
    parts = [g.real_part(x), g.imaginary_part(x)] if x.dtype in PARTS else [x]
    return [g.fitted(part, x.shape if shape is None else shape) for part in parts]


def restored(
    g: Router, tensors: Iterator[Value], dtype: torch.dtype, shape: Sequence[Extent]
) -> Value:
    """The inverse of `held`. It takes one tensor from the iterator, or two for a complex value."""
    first = g.trimmed(next(tensors), shape)
    return g.paired(first, g.trimmed(next(tensors), shape)) if dtype in PARTS else first
