"""The ops that see a tensor's memory, which an engine does not model, and not its elements."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import Any

import torch

from ..traits import has_trait

UNKNOWN_LAYOUT = (
    "it addresses memory, and an engine knows the layout only of a contiguous tensor "
    "that starts its storage; make one with .clone(memory_format=torch.contiguous_format)"
)


def keeps_values(spelling: str, args: Sequence[Any], traced: Any) -> bool:
    """Whether a call gives its first operand, `traced`, again. Export drops some whole slices."""
    if not has_trait(spelling, "slices"):
        return has_trait(spelling, "keeps_values")
    if len(args) != 4 or not all(type(arg) is int for arg in args[1:]):
        return False
    dim, start, end = args[1:]
    length = traced.shape[dim]
    return start == 0 and end >= (length if type(length) is int else sys.maxsize)


def asks_only_for_layout(function: str, args: Sequence[Any]) -> bool:
    """Whether a call's result has one formula for its shape, whatever it asks of dynamic sizes."""
    if has_trait(function, "picks_layout"):
        return True
    if not has_trait(function, "picks_layout_by_weight"):
        return False
    if len(args) < 2 or not 1 < args[1].ndim <= args[0].ndim + 1:
        return False
    channels = args[0].shape[1 - args[1].ndim]
    return all(type(size) is int for size in (channels, *args[1].shape))


def is_plain(tensor: torch.Tensor) -> bool:
    """Whether its memory begins with its elements, in order."""
    return bool(tensor.is_contiguous() and tensor.storage_offset() == 0)
