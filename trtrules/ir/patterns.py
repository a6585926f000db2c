"""The patterns of rewrites, and how they are matched against values."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import torch

from .sizes import same
from .values import Value

Names = dict[str, Any]


class Call:
    """Matches the result of a primitive whose arguments match these patterns."""

    def __init__(self, primitive: str, /, **arguments: Any) -> None:
        self.primitive, self.arguments = primitive, arguments


@dataclass(frozen=True)
class Bind:
    """Names what it matches. A name that stands twice must match the same thing twice."""

    name: str
    inner: Any = None


def _is_just(value: Value, number: Any) -> bool:
    """Whether a tensor is known to be this number. A weight of several elements never is."""
    if value.dtype == torch.bool:
        return value.bounds == (number, number)
    if value.data is None or value.data.numel() != 1 or value.is_refitted:
        return False
    found = value.data.item()
    return found == number and math.copysign(1, found) == math.copysign(1, number)


def matches(pattern: Any, found: Any, names: Names) -> bool:
    """Whether `found` matches the pattern. It adds what the pattern binds to `names`."""
    if type(pattern) is Call:
        return (
            type(found) is Value
            and found.primitive == pattern.primitive
            and all(matches(p, found.arguments[key], names) for key, p in pattern.arguments.items())
        )
    if type(pattern) is Bind:
        if pattern.name in names and not same(names[pattern.name], found):
            return False
        names[pattern.name] = found
        return pattern.inner is None or matches(pattern.inner, found, names)
    if isinstance(pattern, list | tuple):
        is_as_long = isinstance(found, list) and len(found) == len(pattern)
        return is_as_long and all(matches(*pair, names) for pair in zip(pattern, found))
    if type(found) is Value:
        return isinstance(pattern, int | float) and _is_just(found, pattern)
    return same(pattern, found)


def covered(pattern: Any, found: Any) -> Iterator[Value]:
    """Yields the values that a pattern which matches spells out, from the outermost."""
    if type(pattern) is Bind:
        yield from covered(pattern.inner, found)
    elif type(pattern) is Call:
        yield found
        for key, inner in pattern.arguments.items():
            yield from covered(inner, found.arguments[key])
