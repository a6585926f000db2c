"""Makes the model's Python treat a traced size as the int that it stands for."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from types import FunctionType
from typing import Any
from unittest.mock import patch

import torch

from .. import lines
from ..holders import CACHED_FUNCTION
from .casts import casts_for

_EXAMPLES = {torch.SymInt: 0, torch.SymFloat: 0.0, torch.SymBool: False}
_hash = torch.SymInt.__hash__


def _len(item: Any) -> Any:
    """Python's own would fix the size, and make each size a path of its own."""
    return item.shape[0] if isinstance(item, torch.Tensor) and item.ndim else len(item)


def _isinstance(item: Any, kinds: Any) -> bool:
    return isinstance(item, kinds) or isinstance(_EXAMPLES.get(type(item), item), kinds)


def _hashed(size: torch.SymInt) -> int:
    """A look-up fixes the size. A memoized function may fail, since its caller can do without."""
    frame = sys._getframe(1)
    memoized = any(type(frame.f_globals.get(n)) is CACHED_FUNCTION for n in frame.f_code.co_names)
    return (
        _hash(size) if memoized or not lines.is_own(frame.f_code.co_filename) else hash(int(size))
    )


@contextmanager
def sizes_as_ints(functions: Sequence[FunctionType], keeps_casts: bool) -> Iterator[None]:
    """Installed packages ask for a size's type or hash on purpose, to find that it is traced.

    With `keeps_casts`, int() and float() of a size stay dynamic too.
    """
    with ExitStack() as stack:
        stack.enter_context(patch.object(torch.SymInt, "__hash__", _hashed))
        for function in functions:
            stand_ins: dict[str, Any] = {"len": _len}
            if keeps_casts and "__file__" in function.__globals__:
                stand_ins |= casts_for(function.__globals__["__file__"])
            if lines.is_own(function.__code__.co_filename):
                stand_ins["isinstance"] = _isinstance
            for name in stand_ins.keys() - function.__globals__.keys():
                function.__globals__[name] = stand_ins[name]
                stack.callback(function.__globals__.pop, name)
        yield
