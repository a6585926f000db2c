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
UNKNOWN_LAYOUT = (
    "it addresses memory, and an engine knows the layout only of a contiguous tensor "
    "that starts its storage; make one with .clone(memory_format=torch.contiguous_format)"
)


def addresses_memory(spelling: str) -> bool:
    return spelling.startswith(_ADDRESSING)


def keeps_values(spelling: str, args: Sequence[Any]) -> bool:
    """Whether a call gives its first operand again. Export spells `:` as a slice at some sizes."""
    bounds = [bound if type(bound) is int else None for bound in args[2:]]
    return spelling in _KEEPING or (spelling == "aten.slice" and bounds == [0, sys.maxsize])


def is_plain(tensor: torch.Tensor) -> bool:
    """Whether its memory begins with its elements, in order."""
    return bool(tensor.is_contiguous() and tensor.storage_offset() == 0)
