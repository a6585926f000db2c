"""Finds the views that TensorRT-RTX would misread in the kernel of a reduction after them.

Such a kernel caches each element that it loads, by tensor and index. Some views fail to adjust
that index, and so get the element that another use of the same tensor has loaded.
"""

from __future__ import annotations

import math
from collections.abc import Container, Iterable, Iterator, Sequence

from ..generated.tables import TENSORRT
from .meanings import BINARY, ELEMENTWISE
from .sizes import Extent, interval, same
from .values import Value
from .walks import nearest_first

_VIEWS = ("reshape", "permute")
_BROADCASTING = {*BINARY, "select"}
_FUSABLE = {*ELEMENTWISE, *TENSORRT["reductions"], *TENSORRT["fused_before_reduction"]}
_MOST_FUSED, _FEW_TERMS = TENSORRT["most_fused_before_reduction"], TENSORRT["written_out_terms"]


def _reached(starts: Iterable[Value], is_open: Container[Value] | None = None) -> list[Value]:
    """Lists ancestors breadth first, through the values in `is_open`, or else fusable ones."""
    if is_open is None:
        return nearest_first(starts, lambda at, x: x.primitive in _FUSABLE and at < _MOST_FUSED)
    return nearest_first(starts, lambda _, x: x in is_open)


def short_sums_before(value: Value) -> int:
    """Counts the reductions of few terms that a kernel writes out when it computes this value."""
    fused = {x for x in _reached([value]) if x.primitive in _FUSABLE}
    sums = {x for x in fused if x.primitive in TENSORRT["reductions"]}
    short = {x for x in sums if x.primitive.startswith("reduce_") and _terms(x) < _FEW_TERMS}
    return len(short.intersection(_reached([value], fused - sums | short)))


def _terms(x: Value) -> float:
    return math.prod(interval(x.inputs[0].shape[dim])[1] for dim in x.arguments["dims"])


def _long(shape: Sequence[Extent]) -> list[Extent]:
    return [size for size in shape if not same(size, 1)]


def _turned(view: Value, rank: int) -> list[Value]:
    """Finds the view's sources of this rank that differ from it only in axes of length 1."""
    shape, found = [1] * (rank - view.ndim) + view.shape, []
    while view.primitive in _VIEWS:
        view = view.inputs[0]
        if view.ndim == rank and same(_long(view.shape), _long(shape)):
            found += [] if same(view.shape, shape) else [view]
    return found


def _is_shifted(value: Value) -> bool:
    return value.primitive == "pad" and not same(value.arguments["before"], [0] * value.ndim)


def _is_thin_slice(value: Value) -> bool:
    """Whether it cuts an axis to length 1. TensorRT makes a slice of a constant index too."""
    is_picked = value.primitive == "take" and value.inputs[1].data is not None
    is_slice = is_picked or value.primitive == "strided"
    return is_slice and len(_long(value.shape)) < len(_long(value.inputs[0].shape))


def _suspects(value: Value) -> Iterator[tuple[Value, Sequence[Value]]]:
    """Yields each view at this value, with the tensors that it reads by an unadjusted index."""
    if value.primitive == "concat":
        yield value, value.inputs[1:]
    elif _is_shifted(value) or _is_thin_slice(value):
        yield value, value.inputs[:1]
    elif value.primitive in _VIEWS:
        yield value, _turned(value, value.ndim)
    elif value.primitive in _BROADCASTING:
        yield from ((x, _turned(x, value.ndim)) for x in value.inputs if x.ndim < value.ndim)


def misread_views(values: Iterable[Value]) -> set[Value]:
    found = set()
    for reduction in (value for value in values if value.primitive in TENSORRT["reductions"]):
        fused = [x for x in _reached([reduction])[:_MOST_FUSED] if x.primitive in _FUSABLE]
        for view, shown in (pair for value in fused for pair in _suspects(value)):
            if shown and view not in found:
                others = _reached([reduction], {*fused} - {view})
                if any(_long(x.shape) for x in {*others} & {*_reached(shown, {*fused})}):
                    found.add(view)
    return found
