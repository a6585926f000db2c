"""Shows that each row of a graph's results depends on that row of its inputs alone.

A server can then join its clients' requests. Every value must hold the rows along one axis, or be
the same for all batches, and no primitive may work along that axis.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Container, Sequence
from typing import Any

import numpy as np

from ..errors import Refusal
from .batches import Batches
from .meanings import ELEMENTWISE, REDUCTIONS
from .sizes import Size, is_counted, same
from .values import Value
from .walks import ancestry

_Along = Callable[..., Container[int]]
_ONE = np.ones((1, 1), int)


def _last(operand: Value, count: int) -> range:
    return range(operand.ndim - count, operand.ndim)


def _of_image(y: Value, x: Value, **given: Any) -> range:
    """Its weights are the same for all images."""
    return range(y is x or y is given.get("grid"), y.ndim)


# The axes of an operand y along which a primitive mixes or moves elements. One that is not listed
# does so along all. An axis that a primitive removes needs no entry, since the rows then vanish.
_ALONG: dict[str, _Along] = {
    **dict.fromkeys([*ELEMENTWISE, *REDUCTIONS, "matmul", "permute", "reshape"], lambda y, **_: ()),
    **dict.fromkeys(["paired", "held_as", "with_general_kernels", "strided"], lambda y, **_: ()),
    **dict.fromkeys(["entered", "carried", "repeating", "step_of", "item_of"], lambda y, **_: ()),
    **dict.fromkeys(["softmax", "running_sum"], lambda y, dim, **_: [dim]),
    **dict.fromkeys(["concat", "take_along", "put_along"], lambda y, axis, **_: [axis]),
    **dict.fromkeys(["convolve", "deconvolve", "channel_affine", "sample_image"], _of_image),
    **dict.fromkeys(["window_larger", "window_mean"], lambda y, kernel, **_: _last(y, len(kernel))),
    **dict.fromkeys(
        ["fake_quantize", "quantize", "dequantize"], lambda y, x, **_: range(y is not x and y.ndim)
    ),
    "take": lambda y, x, axis, **_: [axis] * (y is x),
    "pad": lambda y, before, after, **_: [
        n for n, pair in enumerate(zip(before, after)) if not same(pair, [0, 0])
    ],
    "standardize": lambda y, count, **_: _last(y, count),
    "resize": lambda y, sizes, **_: _last(y, len(sizes)),
    "top_of_rows": lambda y, **_: [1],
}
_SHAPES = ("shape", "size", "count")  # arguments that only state the result's shape
_KEEPING = ("reshape", "permute", "strided", "cast")


class _Rows:
    def __init__(self, batches: Batches, checks_indices: bool) -> None:
        self._batches, self._checks_indices = batches, checks_indices
        # The axis with the rows, and the factor of its length that lies outside them.
        self.places: dict[Value, tuple[int, np.ndarray]] = {}
        # Indices that grow by so much from row to row, and the op that has added to them.
        self._numbered: dict[Value, tuple[np.ndarray, str | None]] = {}

    def _length(self, x: Value) -> np.ndarray:
        """Of one row, along the axis with the rows."""
        return self._batches.of_one_row(x.shape[self.places[x][0]])

    def is_plain(self, x: Value) -> bool:
        """Whether its first axis is the batch."""
        is_first = x in self.places and x not in self._numbered and self.places[x][0] == 0
        return is_first and bool((self._length(x) == 1).all())

    def keeps_apart(self, x: Value) -> bool:
        """Notes where x has the rows."""
        batches = self._batches
        if is_counted(x.shape):
            return False
        if batches.note_number(x):
            return True
        if any(map(batches.tells_batch_size, x.inputs)):
            return False
        given = [y for y in x.inputs if y in self.places and y is not x.arguments.get("step")]
        if "closes" in x.arguments:
            return all((self.places[y][1] == 1).all() and y not in self._numbered for y in given)
        axes = [axis for axis, size in enumerate(x.shape) if batches.varies(size)]
        if not self._has_steady_options(x, axes):
            return False
        if not axes:
            return not given
        if len(axes) > 1 or not batches.is_multiple(x.shape[axes[0]]):
            return False
        self.places[x] = axes[0], _ONE
        if not given:
            return self._begins(x, axes[0])
        if x.primitive == "take" and x.inputs[1] in self._numbered:
            return self._takes_own_rows(x, *x.inputs)
        return self._passes_numbers(x, given) and self._follows(x, given)

    def _has_steady_options(self, x: Value, axes: list[int]) -> bool:
        options = {name: option for name, option in x.arguments.items() if name not in _SHAPES}
        if x.primitive == "strided":
            options["step"] = [step for at, step in enumerate(options["step"]) if at not in axes]
        items = (n for each in options.values() for n in (each if type(each) is list else [each]))
        return not any(
            is_counted(n) or self._batches.varies(n) for n in items if isinstance(n, Size)
        )

    def _steps_by(self, x: Value, axis: int, step: int) -> bool:
        """With one row, which may be broadcast, any step will do."""
        steps = self._batches.of(x.arguments["step"][axis])
        return bool((steps[len(steps) > 1 :] == step).all())

    def _begins(self, x: Value, axis: int) -> bool:
        if x.primitive == "iota":
            self._numbered[x] = _ONE, None
            return bool((self._length(x) == 1).all())
        if x.primitive == "strided":
            return self._steps_by(x, axis, 0)
        return x.primitive in ("source", "result_of")

    def _follows(self, x: Value, given: list[Value]) -> bool:
        axis, (old, outer) = self.places[x][0], self.places[given[0]]
        if x.primitive == "reshape":
            before = self._batches.of_one_row(math.prod(given[0].shape[:old])) * outer
            new = self._batches.of_one_row(math.prod(x.shape[:axis]))
            self.places[x] = axis, (outer := np.maximum(before // np.maximum(new, 1), 1))
            return bool((outer * new == before).all() and not (self._length(x) % outer).any())
        self.places[x] = axis, outer
        if x.primitive == "strided" and not (
            axis == old and same(x.arguments["start"][axis], 0) and self._steps_by(x, axis, 1)
        ):
            return False
        return x.primitive in _ALONG and all(
            self.places[y][0] not in _ALONG[x.primitive](y, **x.arguments)
            and (self.places[y][1] == outer).all()
            and (self._length(y) == self._length(x)).all()
            for y in given
        )

    def _passes_numbers(self, x: Value, given: list[Value]) -> bool:
        """A row's number may only become an index, as in `x[arange(len(x)), columns]`."""
        if not (numbered := [y for y in given if y in self._numbered]):
            return True
        (step, adder), op = self._numbered[numbered[0]], x.site.op if x.site else None
        others = [y for y in x.inputs if y is not numbered[0]]
        if x.primitive in _KEEPING and x.dtype == numbered[0].dtype:
            self._numbered[x] = step, adder
        elif len(numbered) == len(others) == 1 and adder in (None, op):
            if x.primitive == "add":
                self._numbered[x] = step, op
            elif x.primitive == "mul" and others[0] in self._batches.numbers:
                self._numbered[x] = step * self._batches.numbers[others[0]][:1], adder
        return x in self._numbered

    def _takes_own_rows(self, x: Value, source: Value, index: Value) -> bool:
        """What the indexing op itself has added stays within a row, if it checks its indices."""
        step, adder = self._numbered[index]
        if (
            source not in self.places
            or source in self._numbered
            or adder not in (None, self._checks_indices and x.site and x.site.op)
        ):
            return False
        axis, outer = self.places[source]
        self.places[x] = self.places[x][0], self.places[index][1]
        is_whole_row = (outer == 1).all() and (self._length(source) == step).all()
        return axis == x.arguments["axis"] and bool(is_whole_row)


def check_apart(
    batches: Batches, sources: Sequence[Value], results: Sequence[Any], checks_indices: bool
) -> None:
    """Raises a Refusal unless the rows stay apart."""
    rows = _Rows(batches, checks_indices)
    if not all(rows.keeps_apart(x) and rows.is_plain(x) for x in sources):
        raise Refusal("the first axis of an input is tied to an axis that is not the batch")
    for value in ancestry(x for x in results if isinstance(x, Value)):
        if not rows.keeps_apart(value):
            site = value.site
            module = f" in '{site.origin.module}'" if site and site.origin.module else ""
            culprit = f", by {site.op}{module}" if site else ""
            raise Refusal(f"a row's result may depend on the other rows{culprit}")
    if not all(isinstance(x, Value) and rows.is_plain(x) for x in results):
        raise Refusal("the first axis of a result is not the batch")
