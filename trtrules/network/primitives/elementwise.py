"""The elementwise, unary, activation and select layers."""

from __future__ import annotations

import operator
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

import torch
import torch.nn.functional as F

from ...backend import trt
from ..emit import Emitter
from ..sizes import broadcast, same
from ..values import Bounds, Value, joint_bounds
from .casts import FUSABLE, ROUNDS_ONCE
from .table import PRIMITIVES, primitive

if TYPE_CHECKING:
    from ..builder import Builder


def _divide(a: torch.Tensor, b: torch.Tensor, rounding: str = "trunc") -> torch.Tensor:
    if a.is_floating_point():
        return a / b if rounding == "trunc" else (a / b).floor()
    # The CPU traps on these two, and a GPU does not.
    safe = b.masked_fill((b == 0) | (b == -1), 1)
    return torch.div(a, safe, rounding_mode=rounding) * (1 - 2 * (b == -1).to(a.dtype))


# Each primitive's operation in TensorRT, and what that computes.
BINARY: dict[str, tuple[str, Callable[..., torch.Tensor]]] = {
    "add": ("SUM", torch.add),
    "sub": ("SUB", torch.sub),
    "mul": ("PROD", torch.mul),
    "div": ("DIV", _divide),
    "floor_div": ("FLOOR_DIV", partial(_divide, rounding="floor")),
    "float_pow": ("POW", torch.pow),
    "larger": ("MAX", lambda a, b: torch.where(a > b, a, b)),
    "smaller": ("MIN", lambda a, b: torch.where(a < b, a, b)),
    "equal": ("EQUAL", torch.eq),
    "less": ("LESS", torch.lt),
    "greater": ("GREATER", torch.gt),
    "logical_and": ("AND", torch.logical_and),
    "logical_or": ("OR", torch.logical_or),
    "logical_xor": ("XOR", torch.logical_xor),
}
_AS_IN_TORCH = (
    *("abs", "neg", "exp", "log", "sqrt", "ceil", "floor", "round", "erf", "isinf", "isnan"),
    *("sin", "cos", "tan", "sinh", "cosh", "asin", "acos", "atan", "asinh", "acosh", "atanh"),
)
UNARY: dict[str, tuple[str, Callable[..., torch.Tensor]]] = {
    **{name: (name.upper(), getattr(torch, name)) for name in _AS_IN_TORCH},
    "sign": ("SIGN", lambda x: torch.where(x != x, x, x.sign())),
    "reciprocal": ("RECIP", torch.reciprocal),
    "logical_not": ("NOT", torch.logical_not),
}
ACTIVATIONS: dict[str, tuple[str, Callable[..., torch.Tensor]]] = {
    "relu": ("RELU", torch.relu),
    "sigmoid": ("SIGMOID", torch.sigmoid),
    "tanh": ("TANH", torch.tanh),
    "gelu_erf": ("GELU_ERF", F.gelu),
    "gelu_tanh": ("GELU_TANH", partial(F.gelu, approximate="tanh")),
}
_PREDICATES = ("equal", "less", "greater", "isinf", "isnan")
# An operand that leaves the other one as it is. x + 0.0 does not: it turns -0.0 into 0.0.
_NEUTRAL = {"add": 0, "sub": 0, "mul": 1, "div": 1, "floor_div": 1}
_NEUTRAL |= {"logical_and": True, "logical_or": False, "logical_xor": False}
_COMMUTING = ("add", "mul", "logical_and", "logical_or", "logical_xor")
# Integer operations whose extremes lie at the ends of their operands' bounds.
_MONOTONE: dict[str, Callable[..., int]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "floor_div": operator.floordiv,
    "larger": max,
    "smaller": min,
    "neg": operator.neg,
    "relu": partial(max, 0),
}


def _add_binary(emitter: Emitter, operands: list[Any], name: str) -> Any:
    return emitter.network.add_elementwise(*operands, getattr(trt.ElementWiseOperation, name))


def _add_unary(emitter: Emitter, operands: list[Any], name: str) -> Any:
    return emitter.network.add_unary(operands[0], getattr(trt.UnaryOperation, name))


def _add_activation(emitter: Emitter, operands: list[Any], name: str) -> Any:
    return emitter.network.add_activation(operands[0], getattr(trt.ActivationType, name))


def _add_select(emitter: Emitter, operands: list[Any]) -> Any:
    return emitter.network.add_select(*operands)


def aligned(g: Builder, *values: Value) -> list[Value]:
    """TensorRT broadcasts only between equal ranks."""
    rank = max(value.ndim for value in values)
    return [v if v.ndim == rank else g.reshape(v, [1] * (rank - v.ndim) + v.shape) for v in values]


def _bounds(name: str, *values: Value) -> Bounds | None:
    if name not in _MONOTONE or values[0].dtype.is_floating_point:
        return None
    if name == "floor_div" and values[1].bounds[0] <= 0:
        return None
    pairs = [(a, b) for a in values[0].bounds for b in values[-1].bounds]
    ends = [_MONOTONE[name](*pair[: len(values)]) for pair in pairs]
    return min(ends), max(ends)


def _settled(name: str, a: Value, b: Value) -> bool | None:
    """A bool result that the bounds decide. TensorRT-RTX fails to build `x | True` itself."""
    if name in ("logical_and", "logical_or"):
        absorbing = name == "logical_or"
        return absorbing if (absorbing, absorbing) in (a.bounds, b.bounds) else None
    if name in ("less", "greater") and not a.dtype.is_floating_point:
        low, high = (a.bounds, b.bounds) if name == "less" else (b.bounds, a.bounds)
        return True if low[1] < high[0] else False if low[0] >= high[1] else None
    return None


def _is_neutral(name: str, operand: Value, beside: Value) -> bool:
    if name not in _NEUTRAL or (name == "add" and operand.dtype.is_floating_point):
        return False
    if operand.dtype == torch.bool:
        uniform = operand.bounds == (_NEUTRAL[name],) * 2
    else:
        data = operand.data
        uniform = data is not None and data.numel() == 1 and data.item() == _NEUTRAL[name]
    return uniform and same(broadcast(operand.shape, beside.shape), beside.shape)


def _binary(name: str, g: Builder, a: Value, b: Value) -> Value:
    if _is_neutral(name, b, a):
        return a
    if name in _COMMUTING and _is_neutral(name, a, b):
        return b
    if (answer := _settled(name, a, b)) is not None:
        return g.expand(g.constant(answer, torch.bool), broadcast(a.shape, b.shape))
    layer, fold = BINARY[name]
    dtype = torch.bool if name in _PREDICATES else a.dtype
    shape, bounds = broadcast(a.shape, b.shape), _bounds(name, a, b)
    return g.node(_add_binary, aligned(g, a, b), (layer,), dtype, shape, bounds=bounds, fold=fold)


def _unary(name: str, g: Builder, x: Value) -> Value:
    add = _add_unary if name in UNARY else _add_activation
    layer, fold = (UNARY | ACTIVATIONS)[name]
    dtype = torch.bool if name in _PREDICATES else x.dtype
    if name == "logical_not" and x.bounds[0] == x.bounds[1]:
        return g.expand(g.constant(not x.bounds[0], torch.bool), x.shape)
    if name == "logical_not" and (x.add, x.settings) == (add, (layer,)):
        return x.inputs[0]
    return g.node(add, [x], (layer,), dtype, x.shape, bounds=_bounds(name, x), fold=fold)


PRIMITIVES.update({name: partial(_binary, name) for name in BINARY})
PRIMITIVES.update({name: partial(_unary, name) for name in UNARY | ACTIVATIONS})
FUSABLE.update((_add_binary, _add_unary, _add_activation))
ROUNDS_ONCE.update({(_add_binary, (BINARY[name][0],)): name for name in ("add", "sub", "mul")})


def zeroed(x: Value) -> tuple[Value, Value] | None:
    """The mask and the other value, if x is `select(mask, 0, other)` in the other's shape."""
    if x.add is not _add_select:
        return None
    mask, chosen, other = x.inputs
    is_zero = chosen.data is not None and not chosen.data.any()
    return (mask, other) if is_zero and same(other.shape, x.shape) else None


@primitive
def select(g: Builder, mask: Value, a: Value, b: Value) -> Value:
    shape = broadcast(mask.shape, a.shape, b.shape)
    if mask.bounds[0] == mask.bounds[1]:
        return g.expand(a if mask.bounds[0] else b, shape)
    operands, bounds = aligned(g, mask, a, b), joint_bounds(a, b)
    return g.node(_add_select, operands, (), a.dtype, shape, bounds=bounds, fold=torch.where)
