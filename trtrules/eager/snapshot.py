"""Records a model's state, so that a run's changes can be named and undone."""

from __future__ import annotations

import itertools
import operator
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any
from unittest.mock import patch

import numpy as np
import torch

from ..errors import KeepsState
from ..patches import all_of, by_thread
from ..tensor_types import why_not_dense
from ..torch_private import Setting, pytree
from ..torch_private.fakes import is_fake
from ..torch_private.tensors import storage_id
from . import harmless, state_kinds
from .isolation import others_cpu_time, private_objects
from .reachable import Reach, Reached
from .state_kinds import CACHED_FUNCTION, MISSING, SLOTS, Content


@dataclass
class Change:
    name: str
    reached: Reached
    key: Any = ""
    old: Any = MISSING
    new: Any = MISSING
    is_written: bool = False  # a tensor's elements were, in place

    @property
    def place(self) -> tuple[int, Any]:
        return id(self.reached.owner), self.key

    @property
    def memory(self) -> int | None:
        """The storage that was written to."""
        return storage_id(self.reached.owner) if self.is_written else None

    @property
    def is_assignment(self) -> bool:
        """Whether it sets an attribute or a variable, or replaces an item."""
        holder, owner = self.reached.holder, self.reached.owner
        if not holder.item_name or isinstance(owner, set) or self.new is MISSING:
            return False
        return self.old is not MISSING or holder.has_attributes


def is_equal(a: Any, b: Any, depth: int = 10, ignores: Callable[[Any], bool] | None = None) -> bool:
    """Whether two objects hold the same values. Tensors that it `ignores` need only be alike."""

    def are_equal(a: Any, b: Any) -> bool:
        return is_equal(a, b, depth - 1, ignores)

    if a is b:
        return True
    if type(a) is not type(b) or not depth:
        return False
    if ignores and ignores(a) and ignores(b):
        return a.is_nested or (a.shape, a.dtype) == (b.shape, b.dtype)
    if isinstance(a, torch.Tensor):
        if (a.shape, a.dtype, a.device) != (b.shape, b.dtype, b.device) or why_not_dense(a):
            return False
        return torch.equal(a, b) or bool(((a == b) | (a.isnan() & b.isnan())).all())
    if isinstance(a, np.ndarray | np.generic):
        return a.shape == b.shape and a.tobytes() == b.tobytes()
    if isinstance(a, dict):
        return a.keys() == b.keys() and all(are_equal(a[key], b[key]) for key in a)
    if isinstance(a, list | tuple | deque):
        return len(a) == len(b) and all(map(are_equal, a, b))
    if hasattr(a, "__dict__"):
        return are_equal(vars(a), vars(b))
    return (a == b) is True or repr(a) == repr(b) == "nan"


def as_bytes(storage: torch.UntypedStorage) -> torch.Tensor:
    return torch.empty(0, dtype=torch.uint8, device=storage.device).set_(storage)


def _is_traced(item: Any) -> bool:
    return any(isinstance(x, torch.Tensor | torch.SymInt) for x in pytree.tree_leaves(item))


class _Stopped:
    """Refuses to advance an iterator, which cannot be rewound. Other threads still can."""

    def __init__(self, name: str, iterator: Any) -> None:
        self.name, self.iterator, self.thread = name, iterator, threading.get_ident()

    def __iter__(self) -> _Stopped:
        return self

    def __next__(self, sent: Any = None) -> Any:
        if threading.get_ident() == self.thread:
            cause = f"the model takes the next item of '{self.name}', and an engine keeps no state"
            harmless.require(self.name, f"{cause}. Pass the item in as an input", KeepsState)
        return next(self.iterator) if sent is None else self.iterator.send(sent)

    send = __next__


def _is_iterator(item: Any) -> bool:
    return type(item).__module__ in ("builtins", "itertools") and hasattr(type(item), "__next__")


def _is_untouched(before: Content, now: Content) -> bool:
    keys, items = map(operator.is_, before, now), map(operator.is_, before.values(), now.values())
    return len(before) == len(now) and all(keys) and all(items)


class Snapshot:
    def __init__(self, model: Any, blames_threads: bool = True) -> None:
        """Without `blames_threads`, no change is taken for that of another thread."""
        self.reach, self._private = Reach(model), private_objects() if blames_threads else None
        self._others_cpu_time = others_cpu_time()
        # Each global generator, with the copy that this thread draws from while others run.
        shared = state_kinds.GLOBAL_GENERATORS.values() if self._private is not None else ()
        self._generators = [
            (each.owner, replace(each, owner=deepcopy(each.owner)))
            for each in self.reach.found
            if any(each.owner is generator for generator in shared)
        ]
        followed = [*self.reach.found, *(own for _, own in self._generators)]
        self._contents = [(each, each.read()) for each in followed]
        self._tensors = {
            storage_id(each.owner): each
            for each in reversed(self.reach.found)
            if issubclass(type(each.owner), torch.Tensor) and each.holder.item_name is None
        }
        self.read_by_trace = set[int]()  # the memory whose values a trace has taken for constants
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

    def _is_shared(self, reached: Reached) -> bool:
        """Whether another thread can change it."""
        if self._private is None or id(reached.owner) in self._private:
            return False
        return not any(reached is own for _, own in self._generators)

    def own_generators(self) -> Setting:
        """Points `random` and `numpy.random` at private generators, for this thread only."""
        return all_of(
            patch.object(module, name, by_thread(getattr(own.owner, function.__name__), function))
            for shared, own in self._generators
            for module, name, function in state_kinds.drawing_functions(shared)
        )

    def refresh(self) -> None:
        """Accepts what libraries and other threads have changed since the snapshot."""
        self._others_cpu_time = others_cpu_time()
        for at, (reached, _) in enumerate(self._contents):
            if reached.is_librarys or self._is_shared(reached):
                self._contents[at] = reached, reached.read()

    def name_of(self, tensor: Any) -> str | None:
        held = self._tensors.get(storage_id(tensor)) if torch.is_tensor(tensor) else None
        return held.name if held else None

    def held_memory(self) -> set[int]:
        return set(self._tensors)

    def written_memory(self) -> set[int]:
        """The storages that have been written to, even if with the values that they had."""
        return set(self._copies)

    def before_write(self, tensor: torch.Tensor) -> None:
        if not why_not_dense(tensor):
            storage, key = tensor.untyped_storage(), storage_id(tensor)
            if key in self._tensors and key not in self._copies:
                self._copies[key] = storage, storage.clone()

    @contextmanager
    def iterators_stopped(self) -> Iterator[None]:
        held = ((reached, key, reached.read().get(key)) for reached, key in self._iterators)
        stopped = [(reached, key, item) for reached, key, item in held if _is_iterator(item)]
        for reached, key, iterator in stopped:
            reached.put(key, _Stopped(_name(reached, key), iterator))
        try:
            yield
        finally:
            for reached, key, iterator in stopped:
                if type(reached.read().get(key)) is _Stopped:
                    reached.put(key, iterator)

    def _is_models(self, change: Change) -> bool:
        """Whether the model made the change, and neither a library nor another thread."""
        reached = change.reached
        if _is_traced(change.new):
            return _is_fake(change.new) or self._model_can_make(change)
        # A library's globals note its imports and registrations. Only its counters are state.
        if reached.is_librarys and reached.holder.item_name and not _is_counter(change):
            return False
        return self._model_can_make(change)

    def _model_can_make(self, change: Change) -> bool:
        is_cache, reached = type(change.reached.owner) is CACHED_FUNCTION, change.reached
        return is_cache or not self._is_shared(reached) or self.reach.can_write(reached, change.key)

    def _differences(self, contents: list[tuple[Reached, Content]]) -> Iterator[Change]:
        for reached, before in contents:
            now = reached.read()
            if _is_untouched(before, now):
                continue
            is_raw = reached.holder.item_name is None
            for key in dict.fromkeys(itertools.chain(before, now)):
                old, new = before.get(key, MISSING), now.get(key, MISSING)
                if old is not new and not (is_raw and is_equal(old, new)):
                    yield Change(_name(reached, key), reached, key, old, new)

    def changes_in_python(self) -> list[Change]:
        """All but the writes to tensors' elements. It reads no tensor."""
        return list(filter(self._is_models, self._differences(self._contents)))

    def changes(self) -> list[Change]:
        found = self.changes_in_python()
        for key, (storage, copy) in self._copies.items():
            if not torch.equal(as_bytes(storage), as_bytes(copy)):
                found.append(Change(self._tensors[key].name, self._tensors[key], is_written=True))
        return found

    @contextmanager
    def assignments(self) -> Iterator[list[Change]]:
        """Gives a list, which afterwards has the block's assignments. It reads no tensor."""
        holding = (reached for reached, _ in self._contents if reached.holder.item_name)
        before = [(reached, reached.read()) for reached in holding]
        found: list[Change] = []
        yield found
        found += filter(self._is_models, self._differences(before))

    def restore(self, changes: Sequence[Change] | None = None) -> None:
        """Undoes these changes, or else all that the model has made."""
        memory = set(self._copies) if changes is None else {change.memory for change in changes}
        if changes is None:
            changes = self.changes_in_python()
        doubtful = self._doubtful(changes)
        own = (change for change in changes if id(change) not in doubtful)
        by_owner = itertools.groupby(own, lambda change: id(change.reached))
        before = {id(reached): content for reached, content in self._contents} if changes else {}
        for at, made in by_owner:
            if assigned := [change for change in made if not change.is_written]:
                self._undo(assigned[0].reached, before[at], assigned)
        for storage, copy in (self._copies.pop(key) for key in self._copies.keys() & memory):
            if storage.nbytes() != copy.nbytes():
                storage.resize_(copy.nbytes())
            storage.copy_(copy)
        for change in reversed(doubtful.values()):
            if _is_fake(change.new):
                _take_out(change)
        for change in itertools.filterfalse(_is_addition, doubtful.values()):
            cause = (
                f"the model assigns to '{change.name}', as another thread may have done meanwhile, "
                "so that was not undone. Convert while no other thread calls the model"
            )
            harmless.require(change.name, cause, KeepsState, self.reach.place_of(change.name))

    def _doubtful(self, changes: Sequence[Change]) -> dict[int, Change]:
        """By their ids, the changes that may be another thread's. Undoing those would lose data."""
        shared = [x for x in changes if self._is_shared(x.reached) and _is_data(x)]
        if not shared or others_cpu_time() == self._others_cpu_time:
            return {}
        return {id(x): x for x in shared if _is_addition(x) or not _is_fake(x.new)}

    def _undo(self, reached: Reached, before: Content, changes: list[Change]) -> None:
        holder, owner = reached.holder, reached.owner
        if holder.is_random and self._is_shared(reached):
            return  # other threads would draw the same numbers again
        if reached.is_librarys and all(map(_is_counter, changes)):
            return  # the library may make unique names from this counter
        if isinstance(owner, dict | type) or holder is SLOTS:
            # Only these keys are undone, but all go back into their order.
            undone, now = {change.key for change in changes}, holder.read(owner)
            kept = {key: item for key, item in now.items() if key not in undone}
            before = {k: x for k, x in before.items() if k in undone or k in now} | kept
        holder.write(owner, before)
        if type(owner) is CACHED_FUNCTION:
            before.clear()


def _is_counter(change: Change) -> bool:
    return type(change.old) in (int, float) and type(change.new) in (int, float)


def _is_data(change: Change) -> bool:
    """Whether it is of the user's data, and not of a tensor, a memoizer, a generator or a name."""
    if change.is_written or (change.reached.is_librarys and _is_counter(change)):
        return False
    return not (change.reached.holder.is_random or type(change.reached.owner) is CACHED_FUNCTION)


def _is_addition(change: Change) -> bool:
    is_new_item = change.old is MISSING and not change.reached.holder.has_attributes
    owner = change.reached.owner
    return isinstance(owner, list | deque | set) or (is_new_item and isinstance(owner, dict))


def _take_out(change: Change) -> None:
    owner = change.reached.owner
    if isinstance(owner, list | deque):
        del owner[[item is change.new for item in [*owner]].index(True)]
    else:
        owner.discard(change.new) if isinstance(owner, set) else owner.pop(change.key)


def _is_fake(item: Any) -> bool:
    """Whether it holds a fake tensor or a symbolic size, which only a trace makes."""
    return any(type(x) is torch.SymInt or is_fake(x) for x in pytree.tree_leaves(item))


def _name(reached: Reached, key: Any) -> str:
    item_name = reached.holder.item_name
    if item_name is None or isinstance(key, int):
        return reached.name
    return item_name(reached.name, key)
