"""The functions that formulas apply to options and sizes while a call is converted."""

from __future__ import annotations

import builtins
import functools
import math
import operator
from collections.abc import Iterable, Sequence
from typing import Any, NoReturn

import numpy as np
import torch

from ..errors import Refusal
from . import comparisons, reals, runaway, sizes
from .values import Value, dtype_bounds

inf, nan, pi = math.inf, math.nan, math.pi
abs, all, any, len, slice = builtins.abs, builtins.all, builtins.any, builtins.len, builtins.slice
sorted, sum = builtins.sorted, builtins.sum
ceil, floor, prod = math.ceil, math.floor, math.prod
factorial, power, times = runaway.factorial, runaway.power, runaway.times
float, int = reals.as_float, reals.as_int
same, is_fixed, broadcast = sizes.same, sizes.is_fixed, sizes.broadcast


def _quietly(function: np.ufunc) -> Any:
    def apply(x: Any) -> Any:
        with np.errstate(all="ignore"):
            return reals.Real.of(function, x)

    return apply


exp, log, sqrt = _quietly(np.exp), _quietly(np.log), _quietly(np.sqrt)


def max(*items: Any) -> Any:
    return functools.reduce(sizes.larger, items[0] if len(items) == 1 else items)


def min(*items: Any) -> Any:
    return functools.reduce(sizes.smaller, items[0] if len(items) == 1 else items)


def range(*ends: Any) -> list[Any]:
    return runaway.Items.of(builtins.range(*ends))


def zip(*sequences: Iterable[Any]) -> list[Any]:
    return runaway.Items(builtins.zip(*sequences))


def enumerate(sequence: Iterable[Any]) -> list[Any]:
    return runaway.Items(builtins.enumerate(sequence))


def reversed(sequence: Sequence[Any]) -> Any:
    return sequence[::-1]


def index(sequence: Sequence[Any], item: Any) -> Any:
    return sequence.index(item)


def repeated(option: Any, count: Any) -> list[Any]:
    """Expands an option that is given once to one item for each axis."""
    items = list(option) if isinstance(option, list | tuple) else [option]
    return times(items, count) if len(items) == 1 else items


def replaced(sequence: Sequence[Any], position: Any, item: Any) -> list[Any]:
    items = list(sequence)
    items[position] = item
    return items


def axis(tensor: Any, dim: Any) -> Any:
    """Wraps a negative dim, given a tensor or its rank."""
    return dim % (builtins.max(getattr(tensor, "ndim", tensor), 1))


def axes(tensor: Value, dims: Any) -> list[Any]:
    """Wraps and sorts dims. No dims means all of them, and a 0-dim tensor has none."""
    if dims is None or dims in ([], ()) or not tensor.ndim:
        return range(tensor.ndim)
    return sorted({dim % tensor.ndim for dim in repeated(dims, 1)})


def bounds(item: Any) -> list[Any]:
    """The lower and the upper bound of an integer tensor or a size."""
    return list(item.bounds if isinstance(item, Value) else sizes.interval(item))


def bit_length(count: Any) -> Any:
    """How many bits an integer needs, without its sign."""
    return (~count if count < 0 else count).bit_length()


def number(item: Any) -> Any:
    """The value of a 0-dim constant or of a fixed number; None for anything else."""
    if isinstance(item, Value):
        return item.data.item() if item.data is not None and not item.ndim else None
    return item if isinstance(item, builtins.int | builtins.float) else None


def is_mask(item: Any) -> bool:
    """Whether an item of a subscript selects by truth, and not by position."""
    return isinstance(item, Value) and item.dtype in (torch.bool, torch.uint8)


def is_integer(item: Any) -> bool:
    """Whether a number has no fraction."""
    if isinstance(item, builtins.float):
        return item.is_integer()
    return isinstance(item, builtins.int | sizes.Size)


def bits(dtype: torch.dtype) -> Any:
    return dtype.itemsize * 8


def highest(dtype: torch.dtype) -> Any:
    return torch.finfo(dtype).max if dtype.is_floating_point else dtype_bounds(dtype)[1]


def lowest(dtype: torch.dtype) -> Any:
    return torch.finfo(dtype).min if dtype.is_floating_point else dtype_bounds(dtype)[0]


def epsilon(dtype: torch.dtype) -> Any:
    return torch.finfo(dtype).eps


def tiny(dtype: torch.dtype) -> Any:
    return torch.finfo(dtype).tiny


def compared(a: Any, test: str, b: Any) -> Any:
    """A comparison in a condition of `raises`, whose answer may vary from call to call."""
    return comparisons.compared(getattr(operator, test), sizes.uncapped(a), sizes.uncapped(b))


def refuse(reason: str) -> NoReturn:
    raise Refusal(reason)


def require(condition: Any, reason: str) -> None:
    if not condition:
        raise Refusal(reason)
