"""Carries each dtype that users give and get across the edge of an engine."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch

from ..generated.tables import TARGETS
from .builder import Builder
from .primitives.casts import add_cast, fenced
from .sizes import Extent, is_fixed
from .values import Bounds, Value, check_dense, check_tensor, dtype_bounds

# TensorRT has no int16, and its int8 means a quantized float, so int8 crosses as bytes.
_BOUND = {torch.int8: torch.uint8, torch.int16: torch.int32}


def bound_dtype(dtype: torch.dtype) -> torch.dtype:
    """The dtype of the engine's own input or output."""
    return _BOUND.get(dtype, dtype)


def _through(g: Builder, value: Value, last: torch.dtype, dtype: torch.dtype) -> Value:
    for step in filter(None, (TARGETS[g.target][2], last)):
        value = g.node(add_cast, [value], (step,), dtype, value.shape)
    return value


def receive(
    g: Builder, name: str, dtype: torch.dtype, shape: Sequence[Extent | Bounds]
) -> tuple[Value, Value]:
    """The source, whose ITensor has the bound dtype, and the value that converters see."""
    source = g.source(name, dtype, shape)
    if is_fixed(source.shape) and 0 in source.shape:
        return source, g.tensor(torch.empty(source.shape, dtype=dtype, device="cpu"))  # type: ignore[arg-type]
    if bound_dtype(dtype) == torch.uint8:
        return source, g.cast(_through(g, source, torch.int32, torch.uint8), dtype)
    if dtype == torch.int16:
        source.known_bounds = dtype_bounds(dtype)
    return source, source


def _add_identity(emitter: Any, operands: list[Any], name: str) -> Any:
    return emitter.network.add_identity(operands[0])


def _add_bytes(emitter: Any, operands: list[Any], name: str) -> Any:
    return add_cast(emitter, operands, torch.uint8)


def hand_over(g: Builder, name: str, value: Value) -> Value:
    """A value of its own, since an input or another output cannot be marked."""
    if value.dtype == torch.bfloat16:  # an identity layer is a cast, too
        value = fenced(g, value)
    return g._keep(
        (_add_identity, name), value.dtype, value.shape, _add_identity, (value,), (name,)
    )


def send(g: Builder, name: str, value: Value) -> Value:
    """An output for the user, in the bound dtype."""
    check_tensor(value.dtype, value.ndim)
    check_dense(value)
    if bound_dtype(value.dtype) != torch.uint8:
        return hand_over(g, name, value)
    value = g.cast(g.cast(value, torch.uint8), TARGETS[g.target][2] or torch.uint8)
    return g._keep((_add_bytes, name), value.dtype, value.shape, _add_bytes, (value,), (name,))
