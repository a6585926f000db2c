"""Records the ops that a call applies to its inputs. Equal tapes compute the same function."""

from __future__ import annotations

import itertools
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import torch
from torch.utils.weak import WeakIdKeyDictionary

from ..ir.values import is_strided
from ..torch_private import pytree
from ..torch_private.modes import Mode
from ..torch_private.tensors import storage_id
from ..traits import has_trait
from .model import written
from .snapshot import is_equal

# A table that is made anew at another length may differ by this many roundings.
_ROUNDINGS = 2


def _memory(tensor: torch.Tensor) -> Any:
    return torch.func.debug_unwrap(tensor).untyped_storage() if is_strided(tensor) else tensor


@dataclass(frozen=True)
class _Computed:
    """An operand that depends on inputs: the step that wrote its memory, and its place there."""

    step: tuple[int, int] | None  # None for an earlier call
    view: Any


class Origins:
    """Tracks, over several calls, which tensors depend on a call's inputs."""

    def __init__(self, constant: set[int]) -> None:
        """`constant` has the storages that no call writes to, whose values need no copy."""
        self.constant = constant
        self.writers = WeakIdKeyDictionary()  # for each memory: a call, and a step of it
        self.calls = itertools.count()

    def has(self, item: Any) -> bool:
        return torch.is_tensor(item) and _memory(item) in self.writers


class Tape(Mode):
    """The ops that depend on inputs, each with the values of its other operands."""

    def __init__(self, origins: Origins) -> None:
        super().__init__()
        self.origins, self.call = origins, next(origins.calls)
        self.steps: list[tuple[Any, list[Any]]] = []

    def note(self, op: Any, operands: Any, results: Iterable[Any] = ()) -> None:
        self.steps.append((op, list(map(self._operand, pytree.tree_leaves(operands)))))
        self._mark(results)

    def _mark(self, results: Iterable[Any]) -> None:
        for at, tensor in enumerate(results):
            if torch.is_tensor(tensor):
                self.origins.writers[_memory(tensor)] = self.call, (len(self.steps), at)

    def _operand(self, x: Any) -> Any:
        if not torch.is_tensor(x):
            return x
        is_dense = is_strided(x) and not x.is_nested
        if not self.origins.has(x):
            is_constant = not is_dense or storage_id(x) in self.origins.constant
            return x.detach() if is_constant else x.clone()
        call, step = self.origins.writers[_memory(x)]
        view = (x.dtype, x.shape, x.stride(), x.storage_offset()) if is_dense else None
        return _Computed(step if call == self.call else None, view)

    def __torch_dispatch__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        kwargs = kwargs or {}
        is_computed = any(map(self.origins.has, pytree.tree_leaves((args, kwargs))))
        if not is_computed or has_trait(str(func.overloadpacket), "ignores_values"):
            return func(*args, **kwargs)
        self.note(func, (args, kwargs))
        result = func(*args, **kwargs)
        made = (x for x in pytree.tree_leaves(result) if not self.origins.has(x))
        self._mark([*made, *written(func, args, kwargs)])
        return result

    def is_like(self, first: Tape) -> bool:
        """Whether this call computes what the first one did."""
        return len(self.steps) == len(first.steps) and all(map(_is_like, self.steps, first.steps))


def _is_like(step: tuple[Any, list[Any]], first: tuple[Any, list[Any]]) -> bool:
    (op, operands), (first_op, firsts) = step, first
    if op != first_op or len(operands) != len(firsts):
        return False
    if has_trait(str(getattr(op, "overloadpacket", op)), "looks_up"):
        table, shorter = operands[0], firsts[0]
        if torch.is_tensor(table) and torch.is_tensor(shorter) and table.ndim:
            operands = [table[: len(shorter)], *operands[1:]]
    return all(map(_is_same, operands, firsts))


def _is_same(a: Any, b: Any) -> bool:
    if not (torch.is_tensor(a) and torch.is_tensor(b)):
        return is_equal(a, b)
    if not (is_strided(a) and is_strided(b)):
        return a.layout == b.layout and is_equal(a.to_dense(), b.to_dense())
    if is_equal(a, b):
        return True
    if (a.shape, a.dtype, a.device) != (b.shape, b.dtype, b.device) or not a.is_floating_point():
        return False
    return torch.allclose(a, b, _ROUNDINGS * torch.finfo(a.dtype).eps, 0, equal_nan=True)
