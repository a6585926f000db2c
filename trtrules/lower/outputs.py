"""Makes a model's results into an engine's outputs."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any

import torch

from ..errors import ConversionError, Refusal
from ..ir import ports as edges
from ..ir.builder import Builder
from ..ir.comparisons import Truth
from ..ir.reals import Real
from ..ir.sizes import interval, is_counted, is_fixed, same
from ..ir.values import Value
from ..runtime.interface import FAILED_CHECK, Port


def is_unlike(made: Value, wanted: torch.Tensor, dtype: torch.dtype | None = None) -> bool:
    """Whether the dtype, the rank or a size that is fixed in both differs."""
    return (made.dtype, made.ndim) != (dtype or wanted.dtype, wanted.ndim) or any(
        isinstance(a, int) and isinstance(b, int) and a != b
        for a, b in zip(made.shape, wanted.shape)
    )


class _Outputs:
    def __init__(self, g: Builder) -> None:
        self.g = g
        self.results: dict[Port, Value] = {}
        self._counts: dict[str, tuple[str, Any]] = {}  # by each size's text: its name, and itself
        self._first_axes: list[list[Any]] = []
        self._voids = False

    def _count(self, size: Any) -> str | None:
        if not is_counted(size):
            return None
        return self._counts.setdefault(repr(size), (f"count_{len(self._counts)}", size))[0]

    def _size(self, name: str, size: Any) -> dict[Port, Value]:
        value = self.g.constant(size, torch.int64)
        by_values = isinstance(size, Value) or is_counted(size)
        port = Port(name, value.dtype, is_size=True, by_values=by_values)
        return {port: edges.send(self.g, name, value)}

    def add(self, name: str, result: Any, dtype: torch.dtype | None, is_voided: bool) -> None:
        if isinstance(result, Real):
            raise Refusal("it is a Python float that varies with the shape; make it a tensor")
        if isinstance(result, Truth):
            raise Refusal("it is a Python bool that varies from call to call; make it a tensor")
        if not isinstance(result, Value):
            self.results |= self._size(name, result)
            return
        counts = tuple(map(self._count, result.shape)) if is_counted(result.shape) else ()
        port, result = Port(name, dtype or result.dtype, counts=counts), self.g.truncated(result)
        self._first_axes.append(result.shape[:1])
        self.results[port] = edges.send(self.g, name, self._voided(result) if is_voided else result)

    def _voided(self, x: Value) -> Value:
        """Fills the result where a check failed, for callers that cannot raise, as a CUDA graph."""
        g, is_float = self.g, x.dtype.is_floating_point or x.dtype.is_complex
        if g.checks.failure is None or not (is_float or x.dtype in (torch.int32, torch.int64)):
            return x
        self._voids = True
        void = g.constant(math.nan if is_float else torch.iinfo(x.dtype).min, x.dtype)
        return g.select(g.greater(g.checks.failure, 0), void, x)

    def _batch(self) -> list[Any]:
        """The check output's shape: the results' shared batch, which a server needs, or else 1."""
        first, *others = self._first_axes or [[]]
        is_shared = first and not is_fixed(first) and all(same(first, each) for each in others)
        return first if is_shared and not is_counted(first) and interval(first[0])[0] > 0 else [1]

    def extras(self) -> dict[Port, Value]:
        g, sizes = self.g, self._counts.values()
        found = {port: x for pair in sizes for port, x in self._size(*pair).items()}
        if g.checks.failure:
            port = Port(FAILED_CHECK, torch.int64, is_size=True, by_values=True, voids=self._voids)
            found[port] = edges.send(g, port.name, g.expand(g.checks.failure, self._batch()))
        return found


def _in_place(outputs: list[tuple[Port, Value]]) -> dict[Port, Value]:
    """Makes a layer that writes into an input the output itself. Earlier duplicates are copies."""
    last = {x.inputs[0]: at for at, (_, x) in enumerate(outputs) if x.primitive == "handed_over"}
    for made, at in last.items():
        if made.primitive == "overwritten_rows":
            outputs[at] = replace(outputs[at][0], overwrites=made.inputs[0].arguments["name"]), made
    return dict(outputs)


def lowered_outputs(
    g: Builder,
    results: Sequence[Any],
    names: Sequence[str] | None,
    inputs: Sequence[Port],
    line_of: Callable[[int], str] = lambda position: "",
    dtypes: Sequence[torch.dtype | None] = (),
    new_contents: Collection[int] = (),
) -> dict[Port, Value]:
    """Gives the engine's outputs, after the passes. The sizes of padded results come last.

    `results` are Values and sizes, and `dtypes` are what they have in PyTorch. Those at the
    positions `new_contents` are what the model leaves in its inputs and its state.
    """
    if not results:
        raise ConversionError("the model returns no tensor")
    names = list(names or (f"output_{n}" for n in range(len(results))))
    if len(names) != len(results):
        raise ValueError(f"output_names has {len(names)} names for {len(results)} results")
    outputs = _Outputs(g)
    for position, (name, result, dtype) in enumerate(zip_longest(names, results, dtypes)):
        try:
            outputs.add(name, result, dtype, position not in new_contents)
        except Refusal as refusal:
            raise ConversionError(f"cannot return {name}: {refusal}{line_of(position)}") from None
    extras = outputs.extras()
    names += [port.name for port in (*inputs, *extras)]
    if len(set(names)) < len(names):
        taken = "".join(f", and from {port.name}" for port in extras)
        raise ValueError(f"input_names and output_names must all differ{taken}")
    sent = outputs.results | extras
    return _in_place(list(zip(sent, g.passes.lowered(list(sent.values())))))
