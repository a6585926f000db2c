"""Evaluates sizes at every batch size, for calls whose inputs all have the same number of rows."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from ..runtime.interface import SHAPES, Port
from ..tensor_types import why_not_dense
from .meanings import ELEMENTWISE, MEANINGS
from .sizes import axes_of, evaluate, same
from .values import Value, mapped

_MOST_SIZES = 1024  # of a batch; beyond that, they are spread over the range


class Batches:
    """A table has a line for each batch size, and the other axes' least, usual and most sizes."""

    def __init__(self, ports: Sequence[Port], sources: Sequence[Value]) -> None:
        most = min(port.max_shape[0] for port in ports)
        self.sizes = np.unique(np.linspace(1, most, min(most, _MOST_SIZES), dtype=int))[:, None]
        self._ports, self._tables = dict(zip(sources, ports)), dict[str, np.ndarray]()
        self.numbers: dict[Value, np.ndarray] = {}  # the values that are one number, from sizes
        self._axes: dict[Value, set[int]] = {}  # of the inputs, which each of those reads

    def _axis(self, source: Value, axis: int) -> np.ndarray:
        own = self._ports[source].of_engine
        return np.array([getattr(own, end)[axis] for end in SHAPES]) if axis else self.sizes

    def _filled(self, part: Any) -> np.ndarray:
        return np.broadcast_to(part, (len(self.sizes), len(SHAPES)))

    def of(self, size: Any) -> np.ndarray:
        if (name := repr(size)) not in self._tables:
            axes = {atom: self._axis(*atom.operands) for atom in axes_of(size)}
            self._tables[name] = self._filled(evaluate(size, axes))
        return self._tables[name]

    def note_number(self, x: Value) -> bool:
        """Whether x is a shape, or a single number that follows from sizes."""
        if x.primitive == "shape_of":
            return True
        if not all(same(size, 1) for size in x.shape):
            return False
        if x.data is not None:
            if not (x.is_refitted or x.dtype.is_complex or why_not_dense(x.data)):
                self.numbers[x], self._axes[x] = self._filled(x.data.item()), set()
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
