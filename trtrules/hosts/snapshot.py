"""What a model holds at one time, so that a run's changes can be named and undone."""

from __future__ import annotations

import itertools
import operator
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch

from ..errors import ConversionError
from ..network.values import why_not_dense
from ..torch_private import pytree, storage_id
from . import lines
from .holders import CACHED_FUNCTION, MISSING, Content
from .reach import Reach, Reached


@dataclass
class Change:
    name: str
    reached: Reached
    key: Any = ""
    old: Any = MISSING
    new: Any = MISSING
    is_written: bool = False  # a tensor's elements were, in place


def is_equal(a: Any, b: Any, depth: int = 6) -> bool:
    """Whether two objects hold the same values."""
    if a is b:
        return True
    if type(a) is not type(b) or not depth:
        return False
    if isinstance(a, torch.Tensor):
        if (a.shape, a.dtype, a.device) != (b.shape, b.dtype, b.device) or why_not_dense(a):
            return False
        return torch.equal(a, b) or bool(((a == b) | (a.isnan() & b.isnan())).all())
    if isinstance(a, np.ndarray):
        return a.shape == b.shape and a.tobytes() == b.tobytes()
    if isinstance(a, dict):
        return a.keys() == b.keys() and all(is_equal(a[key], b[key], depth - 1) for key in a)
    if isinstance(a, list | tuple):
        return len(a) == len(b) and all(is_equal(*pair, depth - 1) for pair in zip(a, b))
    if hasattr(a, "__dict__"):
        return is_equal(vars(a), vars(b), depth - 1)
    return (a == b) is True or repr(a) == repr(b) == "nan"


def _as_bytes(storage: torch.UntypedStorage) -> torch.Tensor:
    return torch.empty(0, dtype=torch.uint8, device=storage.device).set_(storage)


def _is_traced(item: Any) -> bool:
    return any(isinstance(x, torch.Tensor | torch.SymInt) for x in pytree.tree_leaves(item))


class _Stopped:
    """Stands in for an iterator, which cannot be wound back."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __iter__(self) -> _Stopped:
        return self

    def __next__(self, sent: Any = None) -> Any:
        raise ConversionError(
            f"the model takes the next item of '{self.name}', and an engine keeps no state; "
            f"pass the item in as an input{lines.at(lines.caller())}"
        )

    send = __next__


def _is_iterator(item: Any) -> bool:
    return type(item).__module__ in ("builtins", "itertools") and hasattr(type(item), "__next__")


def _is_untouched(before: Content, now: Content) -> bool:
    keys, items = map(operator.is_, before, now), map(operator.is_, before.values(), now.values())
    return len(before) == len(now) and all(keys) and all(items)


class Snapshot:
    def __init__(self, model: Any) -> None:
        self.reach = Reach(model)
        self._contents = [(each, each.holder.read(each.owner)) for each in self.reach.found]
        self._tensors = {
            storage_id(each.owner): each
            for each in reversed(self.reach.found)
            if issubclass(type(each.owner), torch.Tensor) and each.holder.item_name is None
        }
        # Weights are large and seldom written, so a storage is copied only before a write.
        self._copies: dict[int, tuple[torch.UntypedStorage, torch.UntypedStorage]] = {}
        self._iterators = [
            (each, key)
            for each, content in self._contents
            for key, item in content.items()
            if _is_iterator(item) and not each.is_librarys
        ]

    def items(self) -> Iterator[tuple[str, Reached, Any, Any]]:
        """Each attribute or item that the model held: its name, its owner, its key, and itself."""
        for reached, content in self._contents:
            for key, item in content.items() if reached.holder.item_name else ():
                yield reached.holder.item_name(reached.name, key), reached, key, item  # type: ignore[misc]

    def written_memory(self) -> set[int]:
        """The storages that were written to since, even if with the values that they had."""
        return set(self._copies)

    def before_write(self, tensor: torch.Tensor) -> None:
        if not why_not_dense(tensor):
            storage, key = tensor.untyped_storage(), storage_id(tensor)
            if key in self._tensors and key not in self._copies:
                self._copies[key] = storage, storage.clone()

    @contextmanager
    def iterators_stopped(self) -> Iterator[None]:
        def put(reached: Reached, key: Any, item: Any) -> Any:
            content = reached.holder.read(reached.owner)
            if key in content:
                reached.holder.write(reached.owner, content | {key: item})
            return content.get(key)

        taken = [
            (each, key, put(each, key, _Stopped(_name(each, key)))) for each, key in self._iterators
        ]
        try:
            yield
        finally:
            for row in taken:
                put(*row)

    def _changed(self) -> Iterator[tuple[Reached, Content, list[Change]]]:
        for reached, before in self._contents:
            now = reached.holder.read(reached.owner)
            if _is_untouched(before, now):
                continue
            is_raw, changes = reached.holder.item_name is None, []
            for key in dict.fromkeys(itertools.chain(before, now)):
                old, new = before.get(key, MISSING), now.get(key, MISSING)
                if old is not new and not (is_raw and is_equal(old, new)):
                    changes.append(Change(_name(reached, key), reached, key, old, new))
            # A library notes in its globals what it has imported or registered, which must stand.
            if reached.is_librarys and not is_raw:
                changes = [change for change in changes if _is_traced(change.new)]
            if changes:
                yield reached, before, changes

    def changes(self) -> list[Change]:
        found = [change for _, _, changes in self._changed() for change in changes]
        for key, (storage, copy) in self._copies.items():
            if not torch.equal(_as_bytes(storage), _as_bytes(copy)):
                found.append(Change(self._tensors[key].name, self._tensors[key], is_written=True))
        return found

    def restore(self) -> None:
        for reached, before, _ in list(self._changed()):
            reached.holder.write(reached.owner, before)
            if type(reached.owner) is CACHED_FUNCTION:
                before.clear()
        for storage, copy in self._copies.values():
            if storage.nbytes() != copy.nbytes():
                storage.resize_(copy.nbytes())
            storage.copy_(copy)
        self._copies.clear()


def _name(reached: Reached, key: Any) -> str:
    item_name = reached.holder.item_name
    if item_name is None or isinstance(key, int):
        return reached.name
    return item_name(reached.name, key)
