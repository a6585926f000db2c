"""Reads `dynamic_shapes`, in which torch.export's `Dim` states ranges and relations."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch.export import Dim

from ..runtime.containers import one_level
from ..torch_private import pytree
from ..torch_private.symbols import linear_form

_UNBOUNDED = 2**62
_FROM_OPTIONS = (Dim.AUTO, Dim.DYNAMIC)


@dataclass(frozen=True)
class Stated:
    """What `dynamic_shapes` says of one axis that varies."""

    low: int | None
    high: int | None
    dim: tuple[str, int, int] | None = None


Axes = list[Stated | None]


def _stated(entry: Any, size: int) -> Stated | None:
    if entry is None or getattr(entry, "type", None) == Dim.STATIC.type:
        return None
    if isinstance(entry, int):
        if entry != size:
            raise ValueError(f"dynamic_shapes has the size {entry} where the example has {size}")
        return None
    if any(getattr(entry, "type", None) == hint.type for hint in _FROM_OPTIONS):
        return Stated(entry.min, entry.max)
    if not isinstance(entry, Dim):
        raise ValueError(f"dynamic_shapes has {entry!r} where a Dim, an int or None is needed")
    root, scale, offset = linear_form(entry)
    if size < offset or (size - offset) % scale:
        raise ValueError(f"dynamic_shapes has {entry.__name__} where the example has {size}")
    # A Dim's least is 0 unless it is given, and few models mean to take empty tensors.
    low = scale * root.min + offset or min(scale, size)
    high = scale * root.max + offset if root.max < _UNBOUNDED else None
    return Stated(max(low, 0), high and int(high), (root.__name__, scale, offset))


def _of_tensor(given: Any, tensor: torch.Tensor) -> Axes:
    if isinstance(given, list | tuple) and len(given) == tensor.ndim:
        given = dict(enumerate(given))
    given = {} if given is None else given
    if not isinstance(given, Mapping) or not all(
        isinstance(axis, int) and -tensor.ndim <= axis < tensor.ndim for axis in given
    ):
        raise ValueError(
            f"dynamic_shapes has {given!r} for a tensor of shape {tuple(tensor.shape)}"
        )
    entries = {axis % tensor.ndim: entry for axis, entry in given.items()}
    return [_stated(entries.get(axis), size) for axis, size in enumerate(tensor.shape)]


def of_int(entry: Any, example: Any) -> Stated | None:
    """What `dynamic_shapes` says of a Python number."""
    if entry is None or getattr(entry, "type", None) == Dim.STATIC.type:
        return None
    is_hint = any(getattr(entry, "type", None) == hint.type for hint in _FROM_OPTIONS)
    if not (is_hint and type(example) is int):
        raise ValueError(
            f"dynamic_shapes has {entry!r} for the number {example!r}. It takes Dim.DYNAMIC or "
            "Dim.AUTO for an int; name any other number in `varying`"
        )
    return Stated(entry.min, entry.max)


def entries(given: Any, argument: Any) -> list[tuple[Any, Any]]:
    """Each leaf of an argument in order, after what `dynamic_shapes` has in its place."""
    if isinstance(argument, torch.Tensor | int | float):
        return [(given, argument)]
    if given is None:
        return [(None, leaf) for leaf in pytree.tree_leaves(argument)]
    if isinstance(argument, Mapping) and isinstance(given, Mapping):
        if unknown := set(given) - set(argument):
            raise ValueError(f"dynamic_shapes has the key {unknown.pop()!r}, which the inputs lack")
        pairs = [(given.get(key), item) for key, item in argument.items()]
    elif isinstance(given, list | tuple) and len(given) == len(items := children_of(argument)):
        pairs = list(zip(given, items))
    else:
        raise ValueError(f"dynamic_shapes must be nested as the inputs are, but has {given!r}")
    return [entry for pair in pairs for entry in entries(*pair)]


def stated_axes(given: Any, argument: Any) -> list[Axes]:
    """What `dynamic_shapes` says of each axis, for each tensor of an argument in order."""
    return [_of_tensor(*pair) for pair in entries(given, argument) if torch.is_tensor(pair[1])]


def children_of(container: Any) -> list[Any]:
    children, level = one_level(container)
    return [] if level.is_leaf() else children


def ranges(
    name: str, axes: Axes, example: Sequence[int], lows: Any, highs: Any
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """One input's least and largest shape. `lows` and `highs` win, unless they are None."""
    if lows is None:
        lows = [
            size if stated is None else min(size, 1) if stated.low is None else stated.low
            for stated, size in zip(axes, example)
        ]
    if highs is None:
        highs = [size if stated is None else stated.high for stated, size in zip(axes, example)]
        if None in highs:
            raise ValueError(
                f"axis {highs.index(None)} of {name} has no largest size, which TensorRT needs; "
                "give its Dim a max, or give max_shapes"
            )
    return tuple(lows), tuple(highs)
