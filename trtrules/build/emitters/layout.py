"""The layers that move elements without looking at them."""

from __future__ import annotations

from functools import partial
from typing import Any

from ...backend import trt
from .emitter import EMITTERS, Emitter, emits


@emits("shape_of")
def _shape_of(emitter: Emitter, x: Any) -> Any:
    return emitter.network.add_shape(x)


@emits("reshape")
def _reshape(emitter: Emitter, x: Any, *varying: Any, shape: list[int] | None = None) -> Any:
    layer = emitter.network.add_shuffle(x)
    layer.zero_is_placeholder = False
    if shape is None:
        layer.set_input(1, *varying)
    else:
        layer.reshape_dims = shape
    return layer


@emits("permute")
def _permute(emitter: Emitter, x: Any, order: list[int]) -> Any:
    layer = emitter.network.add_shuffle(x)
    layer.first_transpose = order
    return layer


def _slice(mode: str, emitter: Emitter, x: Any, *rest: Any, vectors: list[Any]) -> Any:
    """Adds a slice. `vectors` are start, size and step, each None if it is an operand."""
    layer = emitter.network.add_slice(x, *(vector or [1] * len(x.shape) for vector in vectors))
    layer.mode = getattr(trt.SampleMode, mode)
    slots = [slot for slot, vector in enumerate(vectors, 1) if vector is None] + [4]
    for slot, operand in zip(slots, rest):
        layer.set_input(slot, operand)
    return layer


@emits("concat")
def _concat(emitter: Emitter, *parts: Any, axis: int) -> Any:
    layer = emitter.network.add_concatenation(parts)
    layer.axis = axis
    return layer


def _gather(mode: str, emitter: Emitter, x: Any, index: Any, axis: int) -> Any:
    layer = emitter.network.add_gather_v2(x, index, getattr(trt.GatherMode, mode))
    layer.axis = axis
    return layer


@emits("put_along")
def _put_along(emitter: Emitter, x: Any, index: Any, updates: Any, axis: int) -> Any:
    layer = emitter.network.add_scatter(x, index, updates, trt.ScatterMode.ELEMENT)
    layer.axis = axis
    return layer


@emits("overwritten_rows")
def _overwritten_rows(emitter: Emitter, cache: Any, rows: Any, start: Any) -> Any:
    return emitter.network.add_kv_cache_update(cache, rows, start, trt.KVCacheMode.LINEAR)


EMITTERS.update(strided=partial(_slice, "STRICT_BOUNDS"), pad=partial(_slice, "FILL"))
EMITTERS.update(take=partial(_gather, "DEFAULT"), take_along=partial(_gather, "ELEMENT"))
