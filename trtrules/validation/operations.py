"""What TensorRT's operations compute, by TensorRT's own names.

This is written apart from the functions that fold the primitives, so that a mistake in one of the
two shows against the other.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import torch
import torch.nn.functional as F

Operations = dict[str, Callable[..., torch.Tensor]]


def _quotient(a: torch.Tensor, b: torch.Tensor, floor: bool) -> torch.Tensor:
    if a.is_floating_point():
        return (a / b).floor() if floor else a / b
    # The CPU traps on a divisor of 0, and on the lowest integer divided by -1.
    plain = torch.where((b == 0) | (b == -1), 1, b)
    return torch.where(b == -1, -a, a.div(plain, rounding_mode="floor" if floor else "trunc"))


BINARY: Operations = {
    "SUM": torch.add,
    "SUB": torch.sub,
    "PROD": torch.mul,
    "DIV": partial(_quotient, floor=False),
    "FLOOR_DIV": partial(_quotient, floor=True),
    "POW": torch.pow,
    # Beside a NaN, these two give their second operand.
    "MAX": lambda a, b: a.where(b < a, b),
    "MIN": lambda a, b: a.where(b > a, b),
    "EQUAL": torch.eq,
    "GREATER": torch.gt,
    "LESS": torch.lt,
    "AND": torch.bitwise_and,
    "OR": torch.bitwise_or,
    "XOR": torch.bitwise_xor,
}
_NAMED_ALIKE = (
    "ABS NEG EXP LOG SQRT CEIL FLOOR ROUND ERF ISINF ISNAN "
    "SIN COS TAN SINH COSH ASIN ACOS ATAN ASINH ACOSH ATANH"
)
UNARY: Operations = {
    **{name: getattr(torch, name.lower()) for name in _NAMED_ALIKE.split()},
    "SIGN": lambda x: x.sign().where(~x.isnan(), x),
    "RECIP": lambda x: 1 / x,
    "NOT": torch.bitwise_not,
}
ACTIVATIONS: Operations = {
    "RELU": F.relu,
    "SIGMOID": torch.sigmoid,
    "TANH": torch.tanh,
    "GELU_ERF": F.gelu,
    "GELU_TANH": partial(F.gelu, approximate="tanh"),
}


def _extreme(x: torch.Tensor, axis: int, largest: bool) -> torch.Tensor:
    """Reduces to the maximum or minimum, ignoring NaN. An empty axis gives the identity."""
    if x.is_floating_point():
        worst = -math.inf if largest else math.inf
        x = x.nan_to_num(worst, math.inf, -math.inf)
    else:
        worst = torch.iinfo(x.dtype).min if largest else torch.iinfo(x.dtype).max
    x = x if x.shape[axis] else x.new_full((*x.shape[:axis], 1), worst)
    return x.amax(axis) if largest else x.amin(axis)


REDUCTIONS: Operations = {
    "SUM": torch.sum,
    "PROD": torch.prod,
    "AVG": torch.mean,
    "MAX": partial(_extreme, largest=True),
    "MIN": partial(_extreme, largest=False),
}


def reduced(x: torch.Tensor, name: str, axes: Sequence[int], keep: bool) -> torch.Tensor:
    last = x.movedim(tuple(axes), tuple(range(-len(axes), 0)))
    result = REDUCTIONS[name](last.flatten(-len(axes)), -1).to(x.dtype)
    for axis in axes if keep else ():
        result = result.unsqueeze(axis)
    return result


def sliced(x: torch.Tensor, start: Any, size: Any, step: Any, fill: Any) -> torch.Tensor:
    """Slices each axis. Elements outside the tensor get `fill`, or raise if that is None."""
    for axis, (first, count, stride) in enumerate(zip(start, size, step)):
        if (first, count, stride) == (0, x.shape[axis], 1):
            continue
        rows, places = x.movedim(axis, 0), torch.arange(count) * stride + first
        inside = (places >= 0) & (places < len(rows))
        if fill is None and not inside.all():
            raise IndexError(f"a slice leaves an axis of {len(rows)} at {places[~inside][0]}")
        made = rows.new_full((count, *rows.shape[1:]), 0 if fill is None else fill.item())
        made[inside] = rows[places[inside]]
        x = made.movedim(0, axis)
    return x


def top_places(x: torch.Tensor, count: int, largest: bool) -> torch.Tensor:
    """Gives TopK's indices. Ties come last first, to expose a rule that relies on their order."""
    return x.argsort(dim=-1, descending=not largest, stable=True).flip(-1)[..., :count].int()
