"""Numbers and sizes as tensors."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import torch

from ...backend import trt
from ..emit import Emitter
from ..reals import Real
from ..sizes import Atom, Extent, Size, interval, is_fixed
from ..values import Value
from .table import primitive

if TYPE_CHECKING:
    from ..builder import Builder


def _add_shape(emitter: Emitter, operands: list[Any]) -> Any:
    return emitter.network.add_shape(operands[0])


def reads_only_sizes(value: Value) -> bool:
    return value.add is _add_shape


def _of_atom(g: Builder, atom: Atom) -> Value:
    if atom.operation == "axis":
        tensor, axis = atom.operands
        shape = g.node(_add_shape, [tensor], (), torch.int64, [tensor.ndim])
        value = g.take(shape, g.constant([axis], torch.int64), 0)
    elif atom.operation == "lookup":
        position, table = atom.operands
        value = g.take(g.tensor(torch.from_numpy(table)), _of_size(g, position), 0)
    else:
        value = getattr(g, atom.operation)(*(_of_size(g, operand) for operand in atom.operands))
    value.known_bounds = atom.low, atom.high
    return value


def _of_size(g: Builder, size: Extent) -> Value:
    """One element long."""
    if not isinstance(size, Size):
        return g.constant([size], torch.int64)
    terms = [
        functools.reduce(g.mul, [_of_atom(g, atom) for atom in atoms], _of_size(g, factor))
        for atoms, factor in size.terms.items()
    ]
    return functools.reduce(g.add, terms)


def size_vector(g: Builder, sizes: Sequence[Extent]) -> Value:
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


@primitive
def constant(g: Builder, value: Any, dtype: torch.dtype) -> Value:
    if isinstance(value, Value):
        return g.cast(value, dtype)
    if isinstance(value, Size):
        return g.cast(g.reshape(_of_size(g, value), []), dtype)
    if isinstance(value, Real):
        table, position = value.table()
        return g.take(
            g.tensor(torch.from_numpy(table).to(dtype)), g.constant(position, torch.int64), 0
        )
    if isinstance(value, list | tuple) and not is_fixed(value):
        items = [constant(g, item, dtype) for item in value]
        return g.concat([g.reshape(item, [1, *item.shape]) for item in items], 0)
    return g.tensor(_exact(value).to(dtype))


def _add_iota(emitter: Emitter, operands: list[Any]) -> Any:
    layer = emitter.network.add_fill((0,), trt.FillOperation.LINSPACE, trt.int64)
    for slot, operand in enumerate(operands):
        layer.set_input(slot, operand)
    return layer


@primitive
def iota(g: Builder, count: Extent) -> Value:
    operands = [size_vector(g, [count]), g.constant(0, torch.int64), size_vector(g, [1])]
    bounds = 0, max(interval(count)[1] - 1, 0)

    def fold(length: torch.Tensor, *_: torch.Tensor) -> torch.Tensor:
        return torch.arange(int(length), device="cpu")

    return g.node(_add_iota, operands, (), torch.int64, [count], bounds=bounds, fold=fold)
