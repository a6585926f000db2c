"""Numbers and sizes as tensors."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import Any

import torch

from ...errors import Refusal
from ...generated.tables import TRAITS
from ..comparisons import Truth
from ..limits import limit
from ..reals import Real
from ..router import Router, primitive
from ..sizes import Atom, Extent, Size, interval, is_counted, is_fixed, larger, smaller
from ..values import SMALL_INTEGERS, Value


def _looked_up(g: Router, table: torch.Tensor, position: Extent) -> Value:
    """Computes `table[position]`, in two steps if the table is too long for a shape tensor."""
    most = int(min(limit(g.target, "shape_tensor"), len(table)))
    if len(table) == most:
        return g.take(g.tensor(table), _of_size(g, position), 0)
    length = -(-len(table) // most) if len(table) > most * most else most
    within = position % length
    found = [_looked_up(g, part, smaller(within, len(part) - 1)) for part in table.split(length)]
    return g.take(g.concat(found, 0), _of_size(g, position // length), 0)


def _of_atom(g: Router, atom: Atom) -> Value:
    if atom.operation == "axis":
        tensor, axis = atom.operands
        shape = g.node("shape_of", {"x": tensor}, torch.int64, [tensor.ndim])
        value = g.take(shape, g.constant([axis], torch.int64), 0)
    elif atom.operation == "count":
        value = g.reshape(g.cast(atom.operands[0], torch.int64), [1])
    elif atom.operation == "lookup":
        position, table = atom.operands
        value = _looked_up(g, torch.from_numpy(table), position)
    else:
        value = getattr(g, atom.operation)(*(_of_size(g, operand) for operand in atom.operands))
    value.known_bounds = atom.low, atom.high
    return value


def _of_size(g: Router, size: Extent) -> Value:
    """Computes a size as an int64 tensor of shape [1]."""
    if not isinstance(size, Size):
        return g.constant([size], torch.int64)
    terms = []
    for atoms, factor in size.terms.items():
        factors = [_of_size(g, factor)] if factor != 1 or not atoms else []
        terms.append(functools.reduce(g.mul, factors + [_of_atom(g, atom) for atom in atoms]))
    return functools.reduce(g.add, terms)


def size_vector(g: Router, sizes: Sequence[Extent]) -> Value:
    """An int64 tensor that TensorRT can use as a shape."""
    if is_fixed(sizes):
        return g.constant(list(sizes), torch.int64)
    return g.concat([_of_size(g, size) for size in sizes], 0)


def _exact(numbers: Any) -> torch.Tensor:
    data = torch.tensor(numbers, device="cpu")
    return (
        torch.tensor(numbers, dtype=torch.float64, device="cpu")
        if data.is_floating_point()
        else data
    )


def _check_fits(g: Router, number: Size | Real, dtype: torch.dtype) -> None:
    """For a number that is known only at a call."""
    if not g.site or g.site.op not in TRAITS["refuses_overflow"] or g.replacing:
        return
    is_strict = not (g.settings.fp16_mode or g.site.op in TRAITS["rounds_to_infinity"])
    if dtype in (*SMALL_INTEGERS, torch.int32):
        most = torch.iinfo(dtype).max
        least = torch.iinfo(dtype).min or -most  # PyTorch lets a negative one wrap
    elif dtype.is_floating_point and is_strict:
        least, most = torch.finfo(dtype).min, torch.finfo(dtype).max  # type: ignore[assignment]
    else:
        return
    if isinstance(number, Real):
        is_beyond: Any = g.numbers.is_beyond(number, least, most, dtype.is_floating_point)
    elif most < 2**32:
        is_beyond = Truth(larger(number - int(most), int(least) - number))
    else:
        return
    g.checks.raises("RuntimeError", "a number is beyond the range of its dtype", is_beyond)


@primitive
def constant(g: Router, value: Any, dtype: torch.dtype) -> Value:
    if isinstance(value, Value):
        return g.cast(value, dtype)
    if dtype.is_complex and isinstance(value, Real):
        return g.cast(constant(g, value, dtype.to_real()), dtype)
    if isinstance(value, Size):
        if is_counted(value):
            _check_fits(g, value, dtype)
        number = g.reshape(_of_size(g, value), [])
        number.extremes = value, value
        return g.cast(number, dtype)
    if isinstance(value, Real):
        try:
            table, position = value.table()
        except Refusal:
            if not g.numbers.steps:
                raise
            _check_fits(g, value, dtype)
            return g.numbers.constant(value, dtype)
        return g.take(
            g.tensor(torch.from_numpy(table).to(dtype)), g.constant(position, torch.int64), 0
        )
    if isinstance(value, list | tuple) and not is_fixed(value):
        items = [constant(g, item, dtype) for item in value]
        return g.concat([g.reshape(item, [1, *item.shape]) for item in items], 0)
    return g.tensor(_exact(value).to(dtype))


@primitive
def iota(g: Router, count: Extent) -> Value:
    bounds = 0, max(interval(count)[1] - 1, 0)
    made = g.node("iota", {"count": count}, torch.int64, [count], bounds)
    return g.known_within(made, 0, count)
