"""Knows each eager tensor's value in the graph, also after a write through another view of it."""

from __future__ import annotations

import hashlib
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import torch
from torch.utils.weak import WeakIdKeyDictionary

from ... import lines
from ...errors import ConversionError, Refusal
from ...ir.builder import Builder
from ...ir.settings import Settings
from ...ir.values import Value
from ...tensor_types import why_not_dense

# A tensor that could not be converted holds the error, which is raised only if it is needed.
Outcome = Value | ConversionError
View = Callable[[Value], Value]


class InterningBuilder(Builder):
    """Knows constants by content: a model may write to one later, or make it anew in each run."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._constants: dict[Any, Value] = {}

    def tensor(self, data: torch.Tensor, is_refitted: bool = False) -> Value:
        if self.replacing:  # a pass has derived it, so the model cannot write to it
            return super().tensor(data, is_refitted)
        if cause := why_not_dense(data):
            raise Refusal(cause)
        copy = torch.empty(data.shape, dtype=data.dtype, device="cpu").copy_(data.detach())
        content = hashlib.sha256(copy.view(-1).view(torch.uint8).numpy().data).digest()
        key = data.dtype, data.shape, content
        if key not in self._constants:
            self._constants[key] = super().tensor(copy)
        return self._constants[key]


@dataclass(eq=False)
class _Storage:
    content: Outcome | None = None  # None while it is constant
    flat: bool = True  # whether the content is laid out as the storage is, and not as a result
    writes: int = 0


@dataclass
class _Mark:
    storage: _Storage
    view: View | None  # gives the tensor from the storage's content; None if it is the content
    outcome: Outcome
    writes: int


def located(cause: str, kind: type[ConversionError] = ConversionError) -> ConversionError:
    return kind(cause + lines.at(lines.caller()))


def unknown_view(content: Value) -> Value:
    raise Refusal("it shares memory with another tensor in a way that no rule describes")


def storage_of(tensor: torch.Tensor) -> Any:
    return tensor.untyped_storage() if tensor.layout == torch.strided else tensor


def _whole(tensor: torch.Tensor) -> torch.Tensor:
    return tensor.as_strided([tensor.untyped_storage().nbytes() // tensor.itemsize], [1], 0)


def _attempt(function: Callable[..., Value], *operands: Any) -> Outcome:
    if failures := [operand for operand in operands if isinstance(operand, ConversionError)]:
        return failures[0]
    try:
        return function(*operands)
    except Refusal as refusal:
        return located(f"cannot follow a tensor: {refusal}; .clone() it first")
    except ConversionError as error:
        return error


class Memory:
    """Maps tensors to values. It holds them weakly, and sets no attribute on them."""

    def __init__(self, g: Builder) -> None:
        self.g = g
        self._storages = WeakIdKeyDictionary()
        self._marks = WeakIdKeyDictionary()

    def is_written(self, tensor: torch.Tensor) -> bool:
        storage = self._storages.get(storage_of(tensor))
        return storage is not None and storage.content is not None

    def was_rewritten(self, tensor: torch.Tensor) -> bool:
        """Whether a traced tensor's memory was written to since it was made."""
        storage = self._storages.get(storage_of(tensor))
        return storage is None or storage.writes > 0

    def is_marked(self, tensor: torch.Tensor) -> bool:
        """Any thread may ask this, since it calls nothing of the tensor's."""
        return tensor in self._marks

    def is_traced(self, tensor: torch.Tensor) -> bool:
        return tensor in self._marks or self.is_written(tensor)

    def _content(self, storage: _Storage, tensor: torch.Tensor) -> Outcome:
        return storage.content or self.g.tensor(_whole(tensor))

    def _strided(self, tensor: torch.Tensor) -> View:
        """Rebuilds a view that was taken while its base was still a constant."""
        shape, strides, offset = tensor.shape, tensor.stride(), tensor.storage_offset()
        dense, count = tensor.is_contiguous(), tensor.numel()

        def view(content: Value) -> Value:
            if dense and content.shape == [count]:
                return self.g.reshape(content, list(shape))
            positions = torch.arange(int(content.shape[0]), device="cpu")
            return self.g.take(
                content, self.g.tensor(positions.as_strided(shape, strides, offset)), 0
            )

        return view

    def _place(self, tensor: torch.Tensor) -> tuple[_Storage, View | None]:
        storage = self._storages.setdefault(storage_of(tensor), _Storage())
        mark = self._marks.get(tensor)
        if mark and mark.storage is storage:
            return storage, mark.view
        return storage, self._strided(tensor) if storage.flat else unknown_view

    def _mark(self, tensor: Any, storage: _Storage, view: View | None, outcome: Outcome) -> None:
        self._marks[tensor] = _Mark(storage, view, outcome, storage.writes)

    def read(self, tensor: torch.Tensor) -> Outcome:
        if not self.is_traced(tensor):
            return _attempt(self.g.tensor, tensor)
        (storage, view), mark = self._place(tensor), self._marks.get(tensor)
        if not mark or mark.storage is not storage or mark.writes != storage.writes:
            content = self._content(storage, tensor)
            self._mark(tensor, storage, view, _attempt(view, content) if view else content)
        return self._marks[tensor].outcome

    def create(self, tensor: torch.Tensor, outcome: Outcome) -> None:
        storage = self._storages[storage_of(tensor)] = _Storage(outcome, flat=False)
        self._mark(tensor, storage, None, outcome)

    def alias(self, tensor: torch.Tensor, outcome: Outcome, base: torch.Tensor, step: View) -> None:
        """`step` gives the tensor from the base, whose memory it shares."""
        storage, view = self._place(base)
        self._mark(tensor, storage, (lambda x: step(view(x))) if view else step, outcome)

    def before_write(self, tensor: torch.Tensor) -> None:
        """Keeps what a constant held, which the eager write is about to mix with the example."""
        storage = self._place(tensor)[0]
        storage.content = self._content(storage, tensor)

    def write(self, tensor: torch.Tensor, outcome: Outcome) -> None:
        storage, view = self._place(tensor)
        if view is None:
            storage.content = outcome
        else:
            storage.content = _attempt(self._merged, self._content(storage, tensor), view, outcome)
        storage.writes += 1
        self._mark(tensor, storage, view, outcome)

    def note_constant_write(self, tensor: torch.Tensor) -> None:
        if storage := self._storages.get(storage_of(tensor)):
            storage.writes += 1

    def _merged(self, content: Value, view: View, part: Value) -> Value:
        """Writes a part into the content, at the places that the same view of positions gives."""
        g = self.g
        everywhere = g.iota(math.prod(content.shape))
        positions = g.reshape(view(g.reshape(everywhere, content.shape)), [math.prod(part.shape)])
        if part.dtype != content.dtype:
            return unknown_view(content)
        if positions is not everywhere:
            flat = g.reshape(content, everywhere.shape)
            part = g.put_along(flat, positions, g.reshape(part, positions.shape), 0)
        return g.reshape(part, content.shape)
