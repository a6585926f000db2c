"""What stands in for the sequences that a loop over a dynamic size reads and makes."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from types import FrameType
from typing import Any

import torch

from ...torch_private.fakes import is_fake
from ...torch_private.symbols import is_data_dependent


class NoLoop(BaseException):
    """Ends a trace whose loop must be unrolled, and says why. No model catches it."""


def is_dynamic(size: Any) -> bool:
    return (
        type(size) is torch.SymInt and not is_data_dependent(size) and not size.node.expr.is_number
    )


@dataclass(frozen=True, eq=False)
class Steps:
    """A sequence of a dynamic length: a range, or a tensor's rows or chunks."""

    length: Any
    item: Callable[[Any], Any]
    iterate: Callable[[Steps, FrameType], Iterator[Any]]
    # If the last item may be shorter: what holds for the number of any other.
    whole: Callable[[Any], list[Any]] | None = None

    def __iter__(self) -> Iterator[Any]:
        return self.iterate(self, sys._getframe(1))

    def __reversed__(self) -> Any:
        return replace(self, item=lambda at: self.item(self.length - 1 - at), whole=None)

    def __len__(self) -> int:
        return max(int(self.length), 0)

    def __getitem__(self, at: Any) -> Any:
        return [*self.unrolled()][at]

    def unrolled(self) -> Iterator[Any]:
        number = 0
        while number < self.length:
            yield self.item(number)
            number += 1


def range_of(iterate: Any, *args: Any) -> Any:
    start, stop, step = (0, *args, 1) if len(args) == 1 else (*args, 1)[:3]
    are_sizes = all(type(n) is int or is_dynamic(n) for n in (start, stop))
    if not (are_sizes and type(step) is int and step and is_dynamic(stop - start)):
        return range(*args)
    span = stop - start if step > 0 else start - stop

    def whole(at: Any) -> list[Any]:
        return [start + at * step <= stop, start + at * step + step <= stop]

    length = (span + abs(step) - 1) // abs(step)
    return Steps(length, lambda at: start + at * step, iterate, whole if step > 1 else None)


def _rows(x: Any) -> Any:
    return x.unbind() if is_fake(x) and x.ndim and is_dynamic(x.shape[0]) else x


def enumerate_of(iterable: Any, start: Any = 0) -> Any:
    if type(iterable := _rows(iterable)) is not Steps:
        return enumerate(iterable, start)
    return replace(iterable, item=lambda at: (start + at, iterable.item(at)))


def zip_of(*iterables: Any, **options: Any) -> Any:
    iterables = (*map(_rows, iterables),)
    if {*map(type, iterables)} != {Steps} or any(
        x.length != iterables[0].length for x in iterables
    ):
        return zip(*iterables, **options)
    return replace(iterables[0], item=lambda at: tuple(x.item(at) for x in iterables))


@dataclass(frozen=True)
class Stack:
    """The items of many steps, along the first axis."""

    rows: torch.Tensor


class Collected:
    """A list to which each step adds a tensor. It allows only what is right for any length."""

    def __init__(self, kind: type, parts: list[Any], last: torch.Tensor | None) -> None:
        self.kind, self.parts, self.last = kind, parts, last

    @property  # type: ignore[misc]
    def __class__(self) -> type:  # for isinstance
        return self.kind

    def append(self, item: torch.Tensor) -> None:
        self.parts, self.last = [*self.parts, item], item

    def __add__(self, items: Any) -> Collected:
        return Collected(self.kind, [*self.parts, *items], [self.last, *items][-1])

    def __bool__(self) -> bool:
        return True

    def reverse(self) -> None:
        if Stack not in map(type, self.parts):
            self._refuse()
        self.parts = [Stack(x.rows.flip(0)) if type(x) is Stack else x for x in self.parts[::-1]]
        self.last = self.parts[-1]

    def __getitem__(self, at: Any) -> Any:
        if type(at) is slice and at == slice(None, None, -1):
            (copy := self + []).reverse()
            return copy
        return self.last if type(at) is int and at == -1 else self._refuse()

    def _refuse(self, *args: Any) -> Any:
        raise NoLoop("a list that it fills is used for more than torch.stack or torch.cat")

    __len__ = __iter__ = __eq__ = _refuse

    def joined(self, join: Callable[..., torch.Tensor], dim: int, stacks: bool) -> torch.Tensor:
        if Stack not in map(type, self.parts):  # the loop is still running
            self._refuse()
        pieces = []
        for part in self.parts:
            if type(part) is not Stack:
                pieces.append(part.unsqueeze(dim) if stacks else part)
            elif stacks:
                pieces.append(part.rows.movedim(0, dim))
            else:
                axis = range(part.rows.ndim - 1)[dim]
                pieces.append(part.rows.movedim(0, axis).flatten(axis, axis + 1))
        return join(pieces, dim)


_CAT = torch.cat


def joining(own: Any, tensors: Any, *args: Any, **kwargs: Any) -> Any:
    """Stands in for `torch.stack` and `torch.cat`."""
    if type(tensors) is not Collected or kwargs.keys() - {"dim", "axis"}:
        return own(tensors, *args, **kwargs)
    return tensors.joined(_CAT, [*args, *kwargs.values(), 0][0], own.__name__ == "stack")
