"""Reads several example calls, and infers from them what varies."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import torch
from torch.export import Dim

from ..options import Options
from ..runtime import objects
from ..runtime.containers import one_level
from ..runtime.nesting import Nesting
from ..runtime.numbers import DTYPES
from ..runtime.signature import Call
from ..trace.model import Examples
from .examples import read
from .numbers import with_varying

Sizes = tuple[int, ...]  # of one axis, in each call


def are_several(inputs: Any) -> bool:
    return isinstance(inputs, list | tuple) and any(type(each) is Call for each in inputs)


@contextmanager
def _naming(number: int) -> Iterator[None]:
    try:
        yield
    except (TypeError, ValueError) as error:
        raise type(error)(f"the example at index {number}: {error}") from None


def _leaves(first: Examples, calls: Sequence[Any]) -> list[list[Any]]:
    """Each call's leaves, in the order of the first one's."""
    found = []
    for number, call in enumerate(calls):
        with _naming(number):
            found.append(first.nesting.leaves(first.interface.in_order(call.args, call.kwargs)))
    return found


def _dims(columns: set[Sizes]) -> dict[Sizes, Any]:
    """Axes whose sizes are equal in all calls share a Dim. Three sizes also show an offset."""
    found: dict[Sizes, Any] = {}
    roots: dict[Sizes, tuple[Any, int]] = {}
    for sizes in sorted((x for x in columns if min(x) < max(x)), key=lambda x: (min(x), x)):
        steps = tuple(size - min(sizes) for size in sizes)
        if steps in roots and len({*sizes}) > 2:
            found[sizes] = roots[steps][0] + (min(sizes) - roots[steps][1])
        else:
            found[sizes] = Dim(f"size_{len(found)}", min=min(sizes), max=max(sizes))
            roots[steps] = found[sizes], min(sizes)
    return found


def nested_like(nesting: Nesting, entries: Sequence[Any]) -> list[Any]:
    """Nests an entry for each tensor as `dynamic_shapes` is."""
    tensors = (at for at in range(nesting.spec.num_leaves) if at not in nesting.plain)
    by_place = dict(zip(tensors, entries))

    def nested(tree: Any) -> Any:
        if type(tree) is int:
            return by_place.get(tree)
        if isinstance(tree, dict):
            return {key: nested(item) for key, item in tree.items()}
        return [*map(nested, one_level(tree)[0])]

    return nested(objects.contents(nesting.spec.unflatten(range(nesting.spec.num_leaves))))


def _inferred(first: Examples, rows: list[list[Any]]) -> list[Any]:
    """Gives `dynamic_shapes`. A call of another rank is left to the check of all calls."""
    columns = (x for at, x in enumerate(zip(*rows)) if at not in first.nesting.plain)
    axes = [
        [*zip(*(x.shape for x in column if torch.is_tensor(x) and x.ndim == column[0].ndim))]
        for column in columns
    ]
    dims = _dims({sizes for each in axes for sizes in each})
    return nested_like(first.nesting, [tuple(map(dims.get, each)) for each in axes])


def read_all(module: Callable[..., Any], calls: Sequence[Any], options: Options) -> Examples:
    """The first call is the example. With the others it gives the ranges, unless options do."""
    if not all(type(call) is Call for call in calls):
        raise TypeError("if one example is a trtrules.Call, each must be one")
    first = read(module, calls[0], Options(fallback=True))
    rows = _leaves(first, calls)
    if all(x is None for x in (options.dynamic_shapes, options.min_shapes, options.max_shapes)):
        options = replace(options, dynamic_shapes=_inferred(first, rows))
    numbers = (at for at, x in first.nesting.plain.items() if type(x) in DTYPES)
    differing = [at for at in numbers if len({repr(row[at]) for row in rows}) > 1]
    given = with_varying(read(module, calls[0], options), options, False, differing)
    others = []
    for number, call in enumerate(calls[1:], 1):
        with _naming(number):
            others.append([*given.interface.tensors(call.args, call.kwargs)])
            given.interface.check(others[-1])
    return replace(given, others=others)
