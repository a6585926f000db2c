"""Undoes what a hook on `Tensor.__getitem__` does to the class.

Python takes a class for a sequence once that method has been set, even after it is deleted, and
`torch.tensor([t, u])` then fails on 0-dim tensors. Only the C slot can be put back.
"""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Iterator
from typing import Any

import torch

_WORD = ctypes.sizeof(ctypes.c_void_p)
_TP_AS_SEQUENCE, _SQ_ITEM = object.__basicsize__ + 11 * _WORD, 3 * _WORD


def _classes(kind: Any) -> Iterator[type]:
    yield kind
    for child in kind.__subclasses__():
        yield from _classes(child)


def _item_slot(kind: type) -> Any:
    methods = ctypes.c_size_t.from_address(id(kind) + _TP_AS_SEQUENCE).value
    return ctypes.c_size_t.from_address(methods + _SQ_ITEM)


def restorer() -> Callable[[], None]:
    """Gives what makes the tensor classes that are no sequences now so again."""
    plain = [kind for kind in _classes(torch.Tensor) if not _item_slot(kind).value]

    def restore() -> None:
        for kind in plain:
            _item_slot(kind).value = 0

    return restore
