"""The ops that see a tensor's memory, which an engine does not model, and not its elements."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import Any

import torch

_ADDRESSING = ("aten.as_strided", "aten.resize")
# These change where a tensor's elements lie, and at most its shape.
_KEEPING = ("aten.alias", "aten.clone", "aten.contiguous", "aten.detach", "aten.lift_fresh_copy")
RESHAPES = ("aten._unsafe_view", "aten.reshape", "aten.view")
# These compare sizes only to pick a kernel or a layout. The second kind applies a weight.
_UNWEIGHTED = {"contiguous", *(f"adaptive_avg_pool{n}d" for n in (1, 2, 3))}
_WEIGHTED = {"linear", *(f"conv{kind}{n}d" for kind in ("", "_transpose") for n in (1, 2, 3))}
UNKNOWN_LAYOUT = (
    "it addresses memory, and an engine knows the layout only of a contiguous tensor "
    "that starts its storage; make one with .clone(memory_format=torch.contiguous_format)"
)


def addresses_memory(spelling: str) -> bool:
    return spelling.startswith(_ADDRESSING)


def keeps_values(spelling: str, args: Sequence[Any], traced: Any) -> bool:
    """Whether a call gives its first operand, `traced`, again. Export drops some whole slices."""
    if spelling != "aten.slice":
        return spelling in _KEEPING
    if len(args) != 4 or not all(type(arg) is int for arg in args[1:]):
        return False
    dim, start, end = args[1:]
    length = traced.shape[dim]
    return start == 0 and end >= (length if type(length) is int else sys.maxsize)


def asks_only_for_layout(function: str, args: Sequence[Any]) -> bool:
    """Whether a call's result has one formula for its shape, whatever it asks of dynamic sizes."""
    if function in _UNWEIGHTED:
        return True
    if function not in _WEIGHTED or len(args) < 2 or not 1 < args[1].ndim <= args[0].ndim + 1:
        return False
    channels = args[0].shape[1 - args[1].ndim]
    return all(type(size) is int for size in (channels, *args[1].shape))


def is_plain(tensor: torch.Tensor) -> bool:
    """Whether its memory begins with its elements, in order."""
    return bool(tensor.is_contiguous() and tensor.storage_offset() == 0)
