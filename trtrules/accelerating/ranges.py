"""Proposes ranges of shapes for the calls that were seen, from the widest to the narrowest.

A range that is too wide or ties too much costs a refusal or a call in PyTorch, and never a result.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

import torch
from torch.export import Dim

from ..shapes.inputs import Shapes

# A range leaves room for tensors this many times as large, and for each size to grow so far.
GROWTH, MOST_GROWTH_OF_A_SIZE = 8, 4
# Token ids are small, and their counts vary most. A decoder's cache goes on growing after them.
LEAST_TEXTS, LEAST_TOKENS, LEAST_CACHED = 32, 128, 512
LEAST_BATCH = 4  # in a range that ends at 2, both sizes would need traces of their own
_STRIDES = (1, 2, 4, 8, 16, 32, 64)


class Axis(NamedTuple):
    """Equal ones are tied."""

    sizes: tuple[int, ...]  # in each call
    is_batch: bool

    @property
    def varies(self) -> bool:
        return min(self.sizes) < max(self.sizes)

    @property
    def family(self) -> Any:
        """The same for axes that have differed by a fixed number."""
        has_steps = self.varies and not self.is_batch
        return tuple(size - self.sizes[0] for size in self.sizes) if has_steps else self


class _Seen:
    def __init__(self, tensors: Sequence[torch.Tensor], shapes: Sequence[Shapes]) -> None:
        """The batch is the first axis of the first matrix, and any other of its sizes."""
        columns = [[*zip(*each)] for each in zip(*shapes)]
        batch = next((axes[0] for axes in columns if len(axes) > 1), None)

        def is_batch(axes: list[tuple[int, ...]], at: int) -> bool:
            return at == 0 and axes[0] == batch and (len(axes) > 1 or max(axes[0]) > 1)

        self._tensors = tensors
        self._axes = [
            [Axis(x, is_batch(axes, at)) for at, x in enumerate(axes)] for axes in columns
        ]
        whole = (axes for x, axes in zip(tensors, self._axes) if not x.is_floating_point())
        ids = [axes[1] for axes in whole if len(axes) == 2 and axes[0].is_batch]
        self.is_text = bool(ids)
        self._lengths = {axis for axis in ids if max(axis.sizes) > 1}
        self._is_step = any(max(axis.sizes) == 1 for axis in ids)  # it takes one token

    def varying(self, guesses: bool) -> list[list[Axis | None]]:
        """With `guesses`, also a batch or a length of text that was the same in all calls."""

        def is_likely(tensor: torch.Tensor, at: int, axis: Axis) -> bool:
            is_features = tensor.is_floating_point() and at == tensor.ndim - 1
            is_cached = self._is_step and (tensor.ndim, at) == (4, 2)
            return guesses and (
                axis.is_batch or is_cached or (axis in self._lengths and not is_features)
            )

        return [
            [x if x.varies or is_likely(tensor, at, x) else None for at, x in enumerate(axes)]
            for tensor, axes in zip(self._tensors, self._axes)
        ]

    def larger_by(self, step: int) -> Shapes:
        """The tensors' shapes, with more along each axis that has varied, but for the batch."""
        return tuple(
            tuple(n + step * (axis.varies and not axis.is_batch) for n, axis in zip(x.shape, axes))
            for x, axes in zip(self._tensors, self._axes)
        )

    def _dim(self, name: str, axis: Axis, growth: float, stride: int) -> Any:
        most = math.ceil(max(axis.sizes) * growth)
        if axis.is_batch:
            return Dim(name, min=1, max=max(most, LEAST_TEXTS if self.is_text else LEAST_BATCH))
        if self.is_text:
            return Dim(name, min=1, max=max(most, LEAST_CACHED if self._is_step else LEAST_TOKENS))
        unit = math.gcd(*axis.sizes, stride)
        dim = Dim(name, min=max(min(axis.sizes) // 2 // unit, 1), max=math.ceil(most / unit))
        return dim if unit == 1 else unit * dim

    def dims(self, guesses: bool, stride: int) -> list[tuple[Any, ...]]:
        rows = self.varying(guesses)
        count = max([1, *(sum(axis is not None for axis in row) for row in rows)])
        growth = min(GROWTH ** (1 / count), MOST_GROWTH_OF_A_SIZE)
        found: dict[Axis | None, Any] = {None: None}
        least: dict[Any, Axis] = {}  # of each family
        for axis in sorted({x for row in rows for x in row if x}, key=lambda x: (min(x.sizes), x)):
            if (first := least.setdefault(axis.family, axis)) is axis:
                found[axis] = self._dim(f"size_{len(found)}", axis, growth, stride)
            else:
                found[axis] = found[first] + (axis.sizes[0] - first.sizes[0])
        return [tuple(found[axis] for axis in row) for row in rows]


def proposed(
    tensors: Sequence[torch.Tensor], shapes: Sequence[Shapes], takes: Callable[[Shapes], bool]
) -> Iterator[list[Any]]:
    """Each proposal has a Dim or None for each axis of each tensor.

    `takes` says whether the model runs at some shapes, which is much quicker than a conversion.
    """
    seen, tried = _Seen(tensors, shapes), set[str]()
    steps = () if seen.is_text else _STRIDES
    least = next((step for step in steps if takes(seen.larger_by(step))), 1)
    for guesses, stride in product((True, False), (least, _STRIDES[-1])):
        dims = seen.dims(guesses, stride)
        if (text := repr([[x and x.__name__ for x in row] for row in dims])) not in tried:
            tried.add(text)
            yield dims
