"""Primitives that move elements without looking at them."""

from __future__ import annotations

import math
import operator
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import torch

from ...backend import trt
from ..emit import Emitter
from ..sizes import Extent, decide, is_fixed, same, smaller
from ..values import Value, joint_bounds
from .casts import FUSABLE
from .constants import size_vector
from .table import primitive

if TYPE_CHECKING:
    from ..builder import Builder


def _add_reshape(emitter: Emitter, operands: list[Any], shape: tuple[int, ...] | None) -> Any:
    layer = emitter.network.add_shuffle(operands[0])
    layer.zero_is_placeholder = False
    if shape is None:
        layer.set_input(1, operands[1])
    else:
        layer.reshape_dims = shape
    return layer


def _inferred(old: Sequence[Extent], others: Sequence[Extent]) -> Extent:
    """The size that -1 stands for. Equal sizes cancel first, which keeps it simple."""
    left, divisors = list(old), []
    for size in others:
        match = next((i for i, n in enumerate(left) if same(n, size) and not same(n, 0)), None)
        if match is None:
            divisors.append(size)
        else:
            del left[match]
    return math.prod(left) // math.prod(divisors)


def unshaped(x: Value) -> Value:
    """The value before it was reshaped."""
    return x.inputs[0] if x.add is _add_reshape else x


@primitive
def reshape(g: Builder, x: Value, shape: Sequence[Extent]) -> Value:
    known = [n for n in shape if not (isinstance(n, int) and n == -1)]
    shape = [_inferred(x.shape, known) if isinstance(n, int) and n == -1 else n for n in shape]
    x = unshaped(x)
    if same(x.shape, shape):
        return x
    fixed = tuple(shape) if is_fixed(shape) else None
    operands = [x] if fixed is not None else [x, size_vector(g, shape)]
    bounds = joint_bounds(x)
    return g.node(
        _add_reshape,
        operands,
        (fixed,),
        x.dtype,
        shape,
        bounds=bounds,
        fold=lambda t: t.reshape(shape),
    )


def _add_permute(emitter: Emitter, operands: list[Any], order: tuple[int, ...]) -> Any:
    layer = emitter.network.add_shuffle(operands[0])
    layer.first_transpose = order
    return layer


def unpermuted(x: Value) -> tuple[Value, tuple[int, ...]]:
    """The value before its axes were put in another order, and that order."""
    return (x.inputs[0], x.settings[0]) if x.add is _add_permute else (x, tuple(range(x.ndim)))


@primitive
def permute(g: Builder, x: Value, order: Sequence[int]) -> Value:
    x, earlier = unpermuted(x)
    order = tuple(earlier[axis] for axis in order) if x.ndim else ()
    if order == tuple(range(x.ndim)):
        return x
    shape, bounds = [x.shape[axis] for axis in order], joint_bounds(x)
    return g.node(
        _add_permute, [x], (order,), x.dtype, shape, bounds=bounds, fold=lambda t: t.permute(order)
    )


FUSABLE.update((_add_reshape, _add_permute))


def _add_slice(emitter: Emitter, operands: list[Any], mode: str, *vectors: Any) -> Any:
    """`vectors` are start, size and step, each None when it is among the operands."""
    x, *rest = operands
    rank = len(x.shape)
    layer = emitter.network.add_slice(x, *(vector or (1,) * rank for vector in vectors))
    layer.mode = getattr(trt.SampleMode, mode)
    slots = [slot for slot, vector in enumerate(vectors, 1) if vector is None] + [4]
    for slot, operand in zip(slots, rest):
        layer.set_input(slot, operand)
    return layer


def sliced(
    x: torch.Tensor, start: Any, size: Any, step: Any, fill: torch.Tensor | None = None
) -> torch.Tensor:
    """What a slice layer computes."""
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


def _slice(g: Builder, x: Value, vectors: Sequence[Sequence[Extent]], *fill: Value) -> Value:
    operands = [x, *(size_vector(g, v) for v in vectors if not is_fixed(v)), *fill]
    settings = (
        "FILL" if fill else "STRICT_BOUNDS",
        *(tuple(v) if is_fixed(v) else None for v in vectors),
    )

    def fold(data: torch.Tensor, *filler: torch.Tensor) -> torch.Tensor:
        return sliced(data, vectors[0], vectors[1], vectors[2], *filler)

    bounds = joint_bounds(x, *fill)
    return g.node(_add_slice, operands, settings, x.dtype, vectors[1], bounds=bounds, fold=fold)


@primitive
def strided(
    g: Builder, x: Value, start: Sequence[Extent], size: Sequence[Extent], step: Sequence[Extent]
) -> Value:
    if same(size, x.shape) and same(start, [0] * x.ndim) and same(step, [1] * x.ndim):
        return x
    return _slice(g, x, (start, size, step))


@primitive
def expand(g: Builder, x: Value, shape: Sequence[Extent]) -> Value:
    x = g.reshape(x, [1] * (len(shape) - x.ndim) + x.shape)
    shape = [old if isinstance(n, int) and n == -1 else n for old, n in zip(x.shape, shape)]
    steps = [
        1 if same(old, new) or decide(operator.ne, old, 1) else smaller(abs(old - 1), 1)
        for old, new in zip(x.shape, shape)
    ]
    return strided(g, x, [0] * x.ndim, shape, steps)


@primitive
def pad(
    g: Builder, x: Value, before: Sequence[Extent], after: Sequence[Extent], value: Value
) -> Value:
    size = [n + left + right for n, left, right in zip(x.shape, before, after)]
    if same([*before, *after], [0] * (2 * x.ndim)):
        return x
    if any(same(n, 0) for n in x.shape):
        return g.expand(value, size)
    return _slice(g, x, ([-n for n in before], size, [1] * x.ndim), g.reshape(value, []))


def _add_concat(emitter: Emitter, operands: list[Any], axis: int) -> Any:
    layer = emitter.network.add_concatenation(operands)
    layer.axis = axis
    return layer


@primitive
def concat(g: Builder, xs: Sequence[Value], axis: int) -> Value:
    xs = [x for x in xs if not same(x.shape, [0])] or xs[:1]  # PyTorch skips these at any rank
    axis %= xs[0].ndim
    xs = [x for x in xs if not same(x.shape[axis], 0)] or xs[:1]
    if len(xs) == 1:
        return xs[0]
    shape = [next(filter(is_fixed, sizes), sizes[0]) for sizes in zip(*(x.shape for x in xs))]
    shape[axis] = sum(x.shape[axis] for x in xs)

    def fold(*parts: torch.Tensor) -> torch.Tensor:
        return torch.cat(parts, axis)

    return g.node(_add_concat, xs, (axis,), xs[0].dtype, shape, bounds=joint_bounds(*xs), fold=fold)
