"""Evaluates sizes at every batch size, for calls whose inputs all have the same number of rows."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch

from ..tensor_types import why_not_dense
from .meanings import ELEMENTWISE, MEANINGS
from .sizes import axes_of, evaluate, same
from .values import Value, mapped


class Batches:
    """A table has a line for each batch size, and a column for each of some shapes of a row.

    It has just one line or column where it does not read those axes.
    """

    def __init__(self, most: int, shapes: dict[Value, Sequence[np.ndarray]]) -> None:
        """`shapes` has, for each axis of each input, its size in each column."""
        self.sizes, self._shapes = np.arange(1, most + 1)[:, None], shapes
        self._tables, self._answers = dict[str, np.ndarray](), dict[tuple[str, str], bool]()
        self.numbers: dict[Value, np.ndarray] = {}  # the values that are one number, from sizes
        self._axes: dict[Value, set[int]] = {}  # of the inputs, which each of those reads

    def _axis(self, source: Value, axis: int) -> np.ndarray:
        return self._shapes[source][axis] if axis else self.sizes

    def of(self, size: Any) -> np.ndarray:
        if (name := repr(size)) not in self._tables:
            axes = {atom: self._axis(*atom.operands) for atom in axes_of(size)}
            self._tables[name] = np.atleast_2d(evaluate(size, axes))
        return self._tables[name]

    def of_one_row(self, size: Any) -> np.ndarray:
        return self.of(size)[:1]

    def _asked(self, test: Callable[[np.ndarray], bool], size: Any) -> bool:
        """A table may be large, and many values have the same sizes."""
        if (key := (test.__name__, repr(size))) not in self._answers:
            self._answers[key] = test(self.of(size))
        return self._answers[key]

    def varies(self, size: Any) -> bool:
        return self._asked(varies, size)

    def _is_multiple(self, table: np.ndarray) -> bool:
        return bool((table == table[:1] * self.sizes).all())

    def is_multiple(self, size: Any) -> bool:
        """Whether each row adds the same to it."""
        return self._asked(self._is_multiple, size)

    def note_number(self, x: Value) -> bool:
        """Whether x is a shape, or a single number that follows from sizes."""
        if x.primitive == "shape_of":
            return True
        if not all(same(size, 1) for size in x.shape):
            return False
        if x.data is not None:
            if not (x.is_refitted or x.dtype.is_complex or why_not_dense(x.data)):
                self.numbers[x], self._axes[x] = np.atleast_2d(x.data.item()), set()
        elif x.primitive == "take" and x.inputs[0].primitive == "shape_of":
            size = x.inputs[0].inputs[0].shape[int(x.inputs[1].bounds[0])]
            self.numbers[x] = self.of(size)
            self._axes[x] = {atom.operands[1] for atom in axes_of(size)}
        elif x.primitive in (*ELEMENTWISE, "reshape") and self.numbers.keys() >= {*x.inputs}:
            given = mapped(lambda y: torch.tensor(self.numbers[y], device="cpu"), x.arguments)
            made = given["x"] if x.primitive == "reshape" else MEANINGS[x.primitive](**given)
            self.numbers[x] = (made.double() if made.is_floating_point() else made).numpy()
            self._axes[x] = set().union(*map(self._axes.__getitem__, x.inputs))
        return x in self.numbers

    def tells_batch_size(self, x: Value) -> bool:
        """A number that also reads other axes may do so between the sizes of the table."""
        axes = self._axes.get(x, ())
        return x.primitive == "shape_of" or 0 in axes and (len(axes) > 1 or varies(self.numbers[x]))


def varies(table: np.ndarray) -> bool:
    """Whether it depends on the batch size."""
    return not np.array_equal(table, np.broadcast_to(table[:1], table.shape), equal_nan=True)
