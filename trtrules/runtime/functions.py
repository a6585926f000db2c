"""The functions that a program's steps call, by the names under which they are stored."""

from __future__ import annotations

import functools
import math
import operator
from collections.abc import Callable
from typing import Any

import torch

from ..torch_private.operators import is_operator, is_overload, operator_named
from .plain_control import PLAIN

LONGEST_CARRIER = 1 << 24


def carrier(size: int, device: torch.device) -> torch.Tensor:
    """Makes a tensor of this length, which is how an engine takes a size."""
    return torch.empty(size, dtype=torch.bool, device=device)


_ARITHMETIC = "getitem add sub mul truediv floordiv mod pow neg pos abs and_ or_ not_ lshift rshift"
_ON_SIZES = "sym_float sym_int sym_max sym_min sym_not sym_ite sym_sum sym_sqrt"
# A stored module can name these and PyTorch's operators, and no other Python.
_PYTHON: dict[str, Callable[..., Any]] = {
    **{name: getattr(operator, name) for name in f"{_ARITHMETIC} eq ne lt le gt ge".split()},
    **{name: getattr(torch, name) for name in _ON_SIZES.split()},
    **{each.__name__: each for each in (math.ceil, math.floor, math.trunc, round, carrier)},
    **{f"higher_order.{name}": function for name, function in PLAIN.items()},
}


def name_of(function: Any) -> str | None:
    if is_overload(function):
        return str(function)
    if is_operator(function):
        return f"higher_order.{function.name()}"
    return next((name for name, known in _PYTHON.items() if known is function), None)


@functools.cache
def function_of(target: Any) -> Callable[..., Any]:
    """A stored name is looked up at its first call, by when its package can have been imported."""
    name = target if isinstance(target, str) else name_of(target)
    if name in _PYTHON:
        return _PYTHON[name]
    if not isinstance(target, str):
        return target
    if (found := operator_named(target)) is None:
        raise RuntimeError(
            f"the module runs {target} in PyTorch, which does not know that op; "
            "import the package that defines it"
        )
    return found
