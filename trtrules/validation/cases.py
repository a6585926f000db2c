"""A test case: one call of an op, whose input tensors are described and not yet drawn."""

from __future__ import annotations

import functools
import importlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import torch

from .. import quantized as _quantized  # noqa: F401  (registers its ops)
from .domains import Draw

Tensors = dict[Draw, torch.Tensor]
# The input whose length a SizeOperand stands for. It is converted at 3, and also tested at 7.
SIZED = Draw(torch.float32, (3,), "tame", -1, other_shape=(7,))


@dataclass(frozen=True)
class SizeOperand:
    def __repr__(self) -> str:
        return "size"


def mapped(arg: Any, function: Callable[[Any], Any]) -> Any:
    """Maps the leaves of an argument. Unlike pytree, it also enters slices."""
    if isinstance(arg, list | tuple):
        return type(arg)(mapped(item, function) for item in arg)
    if isinstance(arg, dict):
        return {name: mapped(item, function) for name, item in arg.items()}
    if isinstance(arg, slice):
        return slice(*mapped((arg.start, arg.stop, arg.step), function))
    return function(arg)


def leaves(arg: Any) -> list[Any]:
    found: list[Any] = []
    mapped(arg, found.append)
    return found


def resolve(spelling: str) -> Any:
    """Finds a function by name. It caches nothing, since torch2trt patches these attributes."""
    head, *rest = spelling.split(".")
    is_op = head != "torch" and hasattr(getattr(torch.ops, head), rest[0])
    owner = getattr(torch.ops, head) if is_op else importlib.import_module(head)
    return functools.reduce(getattr, rest, owner)


@dataclass(frozen=True)
class Case:
    op: str
    spelling: str
    args: tuple[Any, ...]
    kwargs: dict[str, Any]
    inplace: bool = False
    accumulates: bool = False
    first_only: bool = False
    half_sums: bool = False

    def __str__(self) -> str:
        parts = [*map(repr, self.args), *(f"{name}={arg!r}" for name, arg in self.kwargs.items())]
        return f"{self.spelling}({', '.join(parts)})"

    def draws(self) -> Iterator[Draw]:
        for leaf in leaves((self.args, self.kwargs)):
            if isinstance(leaf, Draw | SizeOperand):
                yield leaf if isinstance(leaf, Draw) else SIZED

    def with_draws(self, change: Callable[[Draw], Any]) -> Case:
        given = self.args, self.kwargs
        args, kwargs = mapped(given, lambda leaf: change(leaf) if isinstance(leaf, Draw) else leaf)
        return replace(self, args=args, kwargs=kwargs)

    def value_of(self, leaf: Any, tensors: Tensors) -> Any:
        if isinstance(leaf, SizeOperand):
            return tensors[SIZED].shape[0]
        return tensors[leaf] if isinstance(leaf, Draw) else leaf

    def __call__(self, tensors: Tensors) -> list[torch.Tensor]:
        args, kwargs = mapped((self.args, self.kwargs), lambda leaf: self.value_of(leaf, tensors))
        if self.inplace:
            args = (args[0].clone(), *args[1:])
        result = resolve(self.spelling)(*args, **kwargs)
        result = args[0] if self.inplace else result
        results = result if isinstance(result, list | tuple) else [result]
        results = results[:1] if self.first_only else results
        if not all(isinstance(item, torch.Tensor) for item in results):
            raise TypeError(f"{self} gives {result!r}")
        return list(results)
