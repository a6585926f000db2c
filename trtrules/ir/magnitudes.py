"""Bounds a float value for all inputs, by the normalizations and the weights before it."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

import torch

from ..generated.tables import PEAKS
from .patterns import matches
from .sizes import Extent, interval, same
from .values import Value
from .walks import ancestry, before

_COMBINED: dict[str, Any] = {"largest": max, "sum": sum, "product": math.prod}
_ROUNDING = ("cast", "fake_quantize")  # a caller leaves room for what these add


@dataclass(frozen=True, eq=False)
class Rows:
    """Each row of the last axis is `scale * u + t * shift`, where |u| <= 1 and 0 <= t <= 1."""

    scale: torch.Tensor
    shift: torch.Tensor


@dataclass(frozen=True)
class Bound:
    peak: float = math.inf  # of any element
    rows: Rows | None = None  # where that says more


def _count(sizes: list[Extent]) -> float:
    return interval(math.prod(sizes))[1]


def _of_rows(scale: torch.Tensor, shift: torch.Tensor) -> Bound:
    return Bound(_peak(scale.abs() + shift.abs()), Rows(scale, shift))


def _of_length(length: float, is_by_rows: bool) -> Bound:
    scale = torch.tensor(length, dtype=torch.float32, device="cpu")
    return _of_rows(scale, scale * 0) if is_by_rows else Bound(length)


def _peak(data: torch.Tensor) -> float:
    return float(data.abs().max().float().nan_to_num(math.inf, math.inf)) if data.numel() else 0


def _weight(x: Value) -> torch.Tensor | None:
    """A constant's data, unless a refit may replace it."""
    source = before(x, *_ROUNDING)
    return None if source.is_refitted or source.data is None or source.data.is_meta else source.data


def _row(x: Value) -> torch.Tensor | None:
    """A constant that varies along the last axis alone."""
    data = _weight(x) if same(math.prod(x.shape[:-1]), 1) else None
    return None if data is None else data.flatten().float()


def _is_positive(x: Value) -> bool:
    return (data := _weight(x)) is not None and bool((data >= 0).all())


def _is_nan(x: Value) -> bool:
    return (data := _weight(x)) is not None and bool(data.isnan().all())


def _floor_of(x: Value) -> Value:
    """Goes back through steps that make no element smaller, and move none."""
    match x.primitive, x.inputs:
        case "cast", (inner,):
            return _floor_of(inner)
        case "add" | "larger", (inner, least) if _is_positive(least):
            return _floor_of(inner)
        case "select", (mask, kept, other) if mask.primitive == "isnan" and mask.inputs[0] is kept:
            return _floor_of(other)
        case "strided", (inner,):
            axes = zip(inner.shape, x.shape, x.arguments["step"])
            if all(same(old, 1) or same([new, step], [old, 1]) for old, new, step in axes):
                return _floor_of(inner)
    return x


def _quotient(x: Value, norm: Value) -> Bound | None:
    """Bounds x / norm, if `norm` is at least x's length or its root mean square along some axes."""
    if (root := _floor_of(norm)).primitive != "sqrt":
        return None
    total = _floor_of(root.inputs[0])
    if total.primitive not in ("reduce_sum", "reduce_mean") or not total.arguments["keepdim"]:
        return None
    squares, dims = before(total.inputs[0], "cast"), total.arguments["dims"]
    factors = {before(each, "cast") for each in squares.inputs}
    if squares.primitive != "mul" or factors != {before(x, "cast")}:
        return None
    count = _count([x.shape[dim] for dim in dims]) if total.primitive == "reduce_mean" else 1
    return _of_length(math.sqrt(count), x.ndim - 1 in dims)


def _normalized(x: Value) -> Bound | None:
    """Bounds a normalization, whether it is a layer or is written out."""
    if x.primitive == "standardize":
        scale, shift = map(_row, x.inputs[1:])
        length = math.sqrt(_count(x.shape[x.ndim - x.arguments["count"] :]))
        return None if scale is None or shift is None else _of_rows(scale * length, shift)
    if x.primitive == "div":
        return _quotient(*x.inputs)
    for kept, other in (x.inputs, x.inputs[::-1]) if x.primitive == "mul" else ():
        if (factor := before(other, "cast")).primitive == "reciprocal":
            return _quotient(kept, factor.inputs[0])
    return None


def _keeps_rows(x: Value) -> bool:
    """Whether each row of its last axis is a row of an operand, or is zero."""
    last, given = x.ndim - 1, x.arguments
    if last < 0 or not same(x.shape[-1:], x.inputs[0].shape[-1:]):
        return False
    match x.primitive:
        case "permute":
            return given["order"][-1] == last
        case "strided":
            return same(given["step"][-1], 1)
        case "pad":
            return same(given["before"][-1], 0) and matches(0, given["value"], {})
        case "take" | "concat":
            return given["axis"] != x.inputs[0].ndim - 1
    return x.primitive in ("reshape", *_ROUNDING)


class Magnitudes:
    def __init__(self) -> None:
        self._bounds: dict[Value, Bound] = {}

    def peak(self, value: Value) -> float:
        """No element is larger, but for rounding. It is infinite where nothing bounds it."""
        for x in ancestry([value], self._bounds, lambda x: () if _normalized(x) else x.inputs):
            self._bounds[x] = self._bound(x) if x.dtype.is_floating_point else Bound()
        return self._bounds[value].peak

    def _operand(self, x: Value) -> Bound:
        """Constants are only read once something bounded meets them, since most are large."""
        return self._bounds[x] if x.data is None or _weight(x) is None else Bound(_peak(x.data))

    @torch.autocast("cpu", enabled=False)
    def _product(self, x: Value, weight: Value) -> Bound:
        given = self._bounds[x]
        if math.isinf(given.peak) or weight.ndim != 2 or (data := _weight(weight)) is None:
            return Bound()
        rows = given.rows or _of_length(given.peak * math.sqrt(len(data)), True).rows
        assert rows
        data = data.float()
        scale, shift = (each.expand(len(data)) for each in (rows.scale, rows.shift))
        return Bound(_peak((scale.square() @ data.square()).sqrt() + (shift @ data).abs()))

    def _affine(self, x: Value) -> Bound | None:
        """Bounds a normalization's own weight or bias, where that is written out."""
        for kept, other in (x.inputs, x.inputs[::-1]):
            if (rows := self._bounds[kept].rows) and same(x.shape[-1], kept.shape[-1]):
                if (row := _row(other)) is not None and x.primitive == "mul":
                    return _of_rows(rows.scale * row, rows.shift * row)
                if row is not None and not rows.shift.any():
                    return _of_rows(rows.scale, row)
        return None

    def _bound(self, x: Value) -> Bound:
        if x.primitive == "matmul":
            return self._product(*x.inputs)
        if found := _normalized(x) or (x.primitive in ("add", "mul") and self._affine(x)):
            return found
        if x.primitive == "select" and x.inputs[0].primitive == "isnan" and _is_nan(x.inputs[1]):
            return Bound(self._operand(x.inputs[2]).peak)  # a barrier
        if x.primitive == "cast" and not x.inputs[0].dtype.is_floating_point:  # such as a mask
            return Bound(max(map(abs, x.inputs[0].bounds)))
        if x.primitive == "div" and (divisor := _weight(x.inputs[1])) is not None:
            return Bound(self._bounds[x.inputs[0]].peak * _peak(1 / divisor.float()))
        if (how := PEAKS.get(x.primitive)) in (None, "one"):
            return Bound(1 if how else math.inf)
        taken = x.inputs[:1] if x.primitive in _ROUNDING else x.inputs
        floats = [y for y in taken if y.dtype.is_floating_point]
        live = [self._bounds[y] for y in floats if y.data is None]
        if not live or any(math.isinf(each.peak) for each in live):
            return Bound()
        is_alike = len({each.rows for each in live}) == 1 and (
            x.primitive == "pad" or len(live) == len(floats)
        )
        peak = _COMBINED[how]([self._operand(y).peak for y in floats])
        return Bound(peak, live[0].rows if is_alike and _keeps_rows(x) else None)
