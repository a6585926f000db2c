"""What primitives compute, in PyTorch. Those that are listed here fold when given constants."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import torch
import torch.nn.functional as F

from .values import dtype_bounds

Meaning = Callable[..., torch.Tensor]


def _divide(a: torch.Tensor, b: torch.Tensor, rounding: str = "trunc") -> torch.Tensor:
    if a.is_floating_point():
        return a / b if rounding == "trunc" else (a / b).floor()
    # The CPU traps on these two, and a GPU does not.
    safe = b.masked_fill((b == 0) | (b == -1), 1)
    return torch.div(a, safe, rounding_mode=rounding) * (1 - 2 * (b == -1).to(a.dtype))


def _strided(
    x: torch.Tensor, start: Any, size: Any, step: Any, fill: torch.Tensor | None = None
) -> torch.Tensor:
    for axis, (first, count, stride) in enumerate(zip(start, size, step)):
        length = x.shape[axis]
        if (first, count, stride) == (0, length, 1):
            continue
        positions = first + stride * torch.arange(count, device=x.device)
        if fill is not None:
            x = torch.cat([x, fill.expand(*x.shape[:axis], 1, *x.shape[axis + 1 :])], axis)
            positions = positions.masked_fill((positions < 0) | (positions >= length), length)
        x = x.index_select(axis, positions)
    return x


def _padded(x: torch.Tensor, before: Any, after: Any, value: torch.Tensor) -> torch.Tensor:
    size = map(sum, zip(x.shape, before, after))
    return _strided(x, [-count for count in before], size, [1] * x.ndim, value)


def _inside(x: torch.Tensor, index: torch.Tensor, axis: int) -> torch.Tensor:
    """Clamps an index, which may be out of range in a branch that no call takes."""
    return index.long().clamp(0, x.shape[axis] - 1)


def _taken(x: torch.Tensor, index: torch.Tensor, axis: int) -> torch.Tensor:
    shape = (*x.shape[:axis], *index.shape, *x.shape[axis + 1 :])
    return x.index_select(axis, _inside(x, index, axis).flatten()).reshape(shape)


def _top_of_rows(x: torch.Tensor, count: int, largest: bool) -> torch.Tensor:
    """TopK's positions. Ties come last first, to expose rules that rely on their order."""
    order = x.flip(-1).argsort(dim=-1, descending=largest, stable=True)
    return (x.shape[-1] - 1 - order[..., :count]).int()


def _channel_affine(x: torch.Tensor, scale: torch.Tensor, shift: torch.Tensor) -> torch.Tensor:
    shape = [-1] + [1] * (x.ndim - 2)
    return x * scale.reshape(shape) + shift.reshape(shape)


def _extreme(x: torch.Tensor, axis: int, largest: bool) -> torch.Tensor:
    """Passes over NaN, as the layer does. An empty axis gives the value that loses against all."""
    ends = (-math.inf, math.inf) if x.is_floating_point() else dtype_bounds(x.dtype)
    worst = x.new_full((*x.shape[:-1], 1), ends[not largest])
    x = torch.cat([torch.where(x.isnan(), worst, x), worst], axis)
    return x.amax(axis) if largest else x.amin(axis)


def _reduced(over: Meaning, x: torch.Tensor, dims: Sequence[int], keepdim: bool) -> torch.Tensor:
    kept = [axis for axis in range(x.ndim) if axis not in dims]
    result = over(x.permute(*kept, *dims).flatten(len(kept)), -1).to(x.dtype)
    shape = [1 if axis in dims else size for axis, size in enumerate(x.shape)]
    return result.reshape(shape) if keepdim else result


def _by_position(function: Meaning) -> Meaning:
    return lambda **operands: function(*operands.values())


BINARY: dict[str, Meaning] = {
    **{name: getattr(torch, name) for name in ("add", "sub", "mul", "less", "greater")},
    **{name: getattr(torch, name) for name in ("logical_and", "logical_or", "logical_xor")},
    "div": _divide,
    "floor_div": partial(_divide, rounding="floor"),
    "float_pow": torch.pow,
    "larger": lambda a, b: torch.where(a > b, a, b),
    "smaller": lambda a, b: torch.where(a < b, a, b),
    "equal": torch.eq,
}
_AS_IN_TORCH = (
    *("abs", "neg", "exp", "log", "sqrt", "ceil", "floor", "round", "erf", "isinf", "isnan"),
    *("sin", "cos", "tan", "sinh", "cosh", "asin", "acos", "atan", "asinh", "acosh", "atanh"),
    *("reciprocal", "logical_not", "relu", "sigmoid", "tanh"),
)
UNARY: dict[str, Meaning] = {
    **{name: getattr(torch, name) for name in _AS_IN_TORCH},
    "sign": lambda x: torch.where(x != x, x, x.sign()),
    "gelu_erf": F.gelu,
    "gelu_tanh": partial(F.gelu, approximate="tanh"),
}
ELEMENTWISE = {*BINARY, *UNARY, "select", "cast", "wrapped"}
# What each computes over the last axis.
REDUCTIONS: dict[str, Meaning] = {
    "reduce_sum": torch.sum,
    "reduce_prod": torch.prod,
    "reduce_mean": torch.mean,
    "reduce_larger": partial(_extreme, largest=True),
    "reduce_smaller": partial(_extreme, largest=False),
}
MEANINGS: dict[str, Meaning] = {
    **{name: _by_position(function) for name, function in (BINARY | UNARY).items()},
    **{name: partial(_reduced, over) for name, over in REDUCTIONS.items()},
    "select": _by_position(torch.where),
    "cast": lambda x, dtype: x.to(dtype),
    "paired": _by_position(torch.complex),
    "wrapped": lambda x: x,
    "iota": lambda count: torch.arange(count, device="cpu"),
    "reshape": lambda x, shape: x.reshape(shape),
    "permute": lambda x, order: x.permute(order),
    "strided": _strided,
    "pad": _padded,
    "concat": lambda xs, axis: torch.cat(xs, axis),
    "take": _taken,
    "take_along": lambda x, index, axis: x.gather(axis, _inside(x, index, axis)),
    "put_along": lambda x, index, updates, axis: x.scatter(axis, index.long(), updates),
    "running_sum": lambda x, dim: x.cumsum(dim),
    "top_of_rows": _top_of_rows,
    "matmul": lambda a, b: a @ b,
    "softmax": lambda x, dim: x.softmax(dim),
    "channel_affine": _channel_affine,
}
