"""Converts inputs and outputs between PyTorch's dtypes and those that an engine binds."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import torch

from ..errors import Refusal
from ..generated.tables import CARRIED, TARGETS
from ..tensor_types import bound_dtype, real_form
from .router import Router
from .sizes import Extent, is_fixed
from .storage_form import held
from .values import Bounds, Value, check_dense, check_tensor, dtype_bounds


def why_unfit(tensor: torch.Tensor, truncates: bool) -> str | None:
    """What keeps a dense tensor from being an engine's input, if anything does."""
    dtype, pair = real_form(tensor.dtype)
    try:
        check_tensor(
            dtype if truncates or tensor.dtype in CARRIED else tensor.dtype, tensor.ndim + len(pair)
        )
    except Refusal as refusal:
        return str(refusal)
    return None


def receive(
    g: Router,
    name: str,
    dtype: torch.dtype,
    shape: Sequence[Extent | Bounds],
    related: Callable[[list[Extent]], list[Extent]] = list,
) -> tuple[Value, Value]:
    """Adds an input. Gives its source, in the engine's dtype, and the value that converters see.

    `related` restates the source's sizes in terms of the axes that they are tied to.
    """
    dtype, pair = real_form(dtype)
    source = g.source(name, dtype, [*shape, *pair])
    source.shape[: len(shape)] = related(source.shape[: len(shape)])
    if pair:
        return source, g.paired(*(g.getitem(source, (..., at)) for at in (0, 1)))
    if is_fixed(source.shape) and 0 in source.shape:
        return source, g.tensor(torch.empty(source.shape, dtype=dtype, device="cpu"))  # type: ignore[arg-type]
    if bound_dtype(dtype) == torch.uint8:
        value = source
        for step in filter(None, (TARGETS[g.target].uint8_via, torch.int32)):
            value = g.node("held_as", {"x": value, "dtype": step}, torch.uint8, value.shape)
        return source, g.cast(value, dtype)
    if dtype == torch.int16:
        source.known_bounds = dtype_bounds(dtype)
    return source, source


def send(g: Router, name: str, value: Value) -> Value:
    """Makes an output of a value, in the engine's dtype and with any padding."""
    check_tensor(value.dtype, value.ndim)
    check_dense(value)
    value, *others = held(g, value)
    if others:
        value = g.concat([g.reshape(x, [*x.shape, 1]) for x in (value, *others)], -1)
    if bound_dtype(value.dtype) != torch.uint8:
        return g.handed_over(value, name)
    value = g.cast(g.cast(value, torch.uint8), TARGETS[g.target].uint8_via or torch.uint8)
    return g.as_bytes(value, name)
