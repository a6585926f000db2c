"""Copies a model's Python objects, so that other threads can go on using the model itself.

Parameters are not copied. Neither is what a class, a Python module or a method's globals reach,
since code would go on finding the original there.
"""

from __future__ import annotations

import copy
import enum
import functools
import queue
import sys
import threading
import time
import traceback
import weakref
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from types import BuiltinMethodType, CellType, FunctionType, MethodType, ModuleType, SimpleNamespace
from typing import Any

import torch

from .. import lines
from ..patches import OWN_THREAD, has_other_threads
from ..tensor_types import why_not_dense
from ..torch_private.tensors import storage_id
from . import state_kinds
from .bytecode import names_in
from .reachable import PLAIN, Reach, file_of, is_open, parts_of

_LINUX_THREAD_CLOCK = 6
_CONTAINERS = (dict, list, deque, set)
_WEAK_CONTAINERS = (weakref.WeakKeyDictionary, weakref.WeakSet, weakref.WeakValueDictionary)
_NOT_COPIED = (enum.Enum, threading.local, torch.jit.ScriptModule)
_CALLABLES = (torch.nn.Module, MethodType, FunctionType, functools.partial)
# The ids of the copies, or None if the conversion began as the only thread.
_PRIVATE: ContextVar[set[int] | None] = ContextVar("private")


def private_objects() -> set[int] | None:
    """The ids of the objects that no other thread can change. None if there is no other thread."""
    return _PRIVATE.get(set() if has_other_threads() else None)


def _may_serve(thread: threading.Thread, top: Any) -> bool:
    """Whether it may run the user's code, as a progress bar's or a notebook's daemon cannot."""
    if thread.name.startswith(OWN_THREAD):
        return False
    files = {frame.f_code.co_filename for frame, _ in traceback.walk_stack(top)} if top else set()
    return not thread.daemon or queue.__file__ in files or any(map(lines.is_own, files))


def _serving_threads() -> list[threading.Thread]:
    tops, others = sys._current_frames(), {*threading.enumerate()} - {threading.current_thread()}
    return [each for each in others if _may_serve(each, tops.get(each.ident or 0))]


def has_serving_threads() -> bool:
    return bool(_serving_threads())


def others_cpu_time() -> int:
    """It changes whenever another thread runs that may write to the user's objects."""
    total = 0
    for thread in _serving_threads():
        with suppress(OSError):  # it has ended, on which `time.pthread_getcpuclockid` could crash
            total += time.clock_gettime_ns(~(thread.native_id or 0) << 3 | _LINUX_THREAD_CLOCK)
    return total


@contextmanager
def isolated(model: Any) -> Iterator[Any]:
    """Gives a model that a conversion may run and change: a copy, if there are other threads."""
    twin = _Twin(model) if has_other_threads() else None
    token = _PRIVATE.set(twin.private if twin else None)
    try:
        yield twin.image(model) if twin else model
    finally:
        _PRIVATE.reset(token)


def _referent(item: Any) -> Any:
    if type(item) in weakref.ProxyTypes:
        with suppress(ReferenceError):
            return item.__repr__.__self__
    return item() if issubclass(type(item), weakref.ref) else None


def _base(item: Any) -> Any:
    return next((base for base in _CONTAINERS if issubclass(type(item), base)), None)


def _holders(item: Any) -> Iterator[tuple[state_kinds.Holder, Any]]:
    """The places in which an object keeps other objects that can be replaced."""
    kind = type(item)
    if _base(item) or kind is CellType:
        yield state_kinds.holder_of(item), item  # type: ignore[misc]
    if _base(item) or is_open(kind) or kind in (FunctionType, functools.partial):
        if kind.__dictoffset__:
            yield state_kinds.ATTRIBUTES, vars(item)
        if hasattr(kind, "__slots__"):
            yield state_kinds.SLOTS, item


def _wraps_a_model(function: FunctionType) -> bool:
    """Whether the function closes over model code, as the wrapper of a PyTorch decorator does."""
    cells = (state_kinds.read_cell(cell).get("") for cell in function.__closure__ or ())
    held = (item for item in cells if issubclass(type(item), _CALLABLES))
    return any(type(x) is not FunctionType or lines.is_models(x.__code__.co_filename) for x in held)


class _Twin:
    """Copies the objects that only the model reaches. `image` gives an object's copy."""

    def __init__(self, model: Any) -> None:
        self._reach = Reach(model)
        self._held: dict[int, list[Any]] = {}  # for each object, those that it leads to
        self._shared: list[Any] = []
        found = self._closure([model])
        shared = self._closure(self._shared)
        # A table by `id` finds only the original.
        keys = [key for table in shared.values() if _base(table) is dict for key in list(table)]
        shared |= self._closure(found[key] for key in keys if type(key) is int and key in found)
        self._originals = {at: item for at, item in found.items() if at not in shared}
        tensors = [x for x in found.values() if issubclass(type(x), torch.Tensor)]
        kept = (x for x in tensors if id(x) in shared or not self._is_copied(x))
        self._storages = {storage_id(x): x.untyped_storage() for x in kept if self._is_dense(x)}
        self._globals: dict[int, dict[str, Any]] = {}
        self._images: dict[int, Any] = {}
        self._unfilled: list[tuple[Any, Any]] = []
        self.private: set[int] = set()

    @staticmethod
    def _is_dense(tensor: torch.Tensor) -> bool:
        return not (torch.nn.parameter.is_lazy(tensor) or why_not_dense(tensor))

    def _is_copied(self, tensor: torch.Tensor) -> bool:
        """Whether the tensor is a plain buffer, to which a run may write."""
        is_plain = type(tensor) is torch.Tensor and not (tensor.requires_grad or vars(tensor))
        return is_plain and self._is_dense(tensor) and not (tensor.is_conj() or tensor.is_neg())

    def _closure(self, roots: Iterable[Any]) -> dict[int, Any]:
        found, pending = {}, list(roots)
        while pending:
            if type(item := pending.pop()) not in PLAIN and id(item) not in found:
                found[id(item)] = item
                if id(item) not in self._held:
                    self._held[id(item)] = self._leads_to(item)
                pending += self._held[id(item)]
        return found

    def _used_globals(self, function: FunctionType) -> dict[str, Any]:
        names, known = names_in(function.__code__), function.__globals__
        return {name: known[name] for name in names if name in known}

    def _has_own_globals(self, function: FunctionType) -> bool:
        """Whether its copy can have its own globals, since no code assigns one that it uses."""
        is_own = lines.is_own(function.__code__.co_filename)
        return is_own and self._reach.assigned_globals.isdisjoint(names_in(function.__code__))

    def _leads_to(self, item: Any) -> list[Any]:
        kind = type(item)
        if issubclass(kind, type | ModuleType):
            if not file_of(item):
                return []
            self._shared.append(item)
            members = self._reach.named.read(vars(item) if kind is ModuleType else item)
            return [*members.values(), *(item.__bases__ if issubclass(kind, type) else ())]
        found = [*parts_of(item), _referent(item)]
        if kind is FunctionType:
            is_models = lines.is_models(item.__code__.co_filename)
            if not (is_models or _wraps_a_model(item)):
                self._shared.append(item)
                return [vars(item).get("__wrapped__")]
            used = [*self._used_globals(item).values()] * is_models
            self._shared += [] if self._has_own_globals(item) else used
            found += [*used, *(item.__closure__ or ()), item.__defaults__, item.__kwdefaults__]
        elif issubclass(kind, _WEAK_CONTAINERS):
            self._shared.append(item)
            found += [*item.data, *(item.values() if hasattr(item, "values") else ())]
        elif is_open(kind):
            found.append(kind)
            if self._shell(item) is None:
                self._shared.append(item)
        for holder, owner in _holders(item):
            content = holder.read(owner)
            found += [*content, *content.values()]
        return found

    @staticmethod
    def _shell(item: Any) -> Any:
        """An empty object of the same class. None for one that cannot be copied."""
        kind, base = type(item), _base(item)
        if hasattr(kind, "__del__") or issubclass(kind, _NOT_COPIED):
            return None
        maker: Any = base or (SimpleNamespace if issubclass(kind, SimpleNamespace) else object)
        try:
            shell = maker.__new__(kind)
        except TypeError:  # it has a part that is not Python's
            return None
        if base is deque:
            deque.__init__(shell, (), item.maxlen)
        return shell

    def image(self, item: Any) -> Any:
        made = self._image(item)
        while self._unfilled:
            self._fill(*self._unfilled.pop())
        return made

    def _image(self, item: Any) -> Any:
        if id(item) not in self._originals:
            return item
        if id(item) not in self._images:
            self._images[id(item)] = made = self._made(item)
            if made is not item:
                self.private.add(id(made))
                self._unfilled.append((item, made))
        return self._images[id(item)]

    def _made(self, item: Any) -> Any:
        kind, image = type(item), self._image
        if issubclass(kind, torch.Tensor):
            return self._tensor(item) if self._is_copied(item) else item
        if issubclass(kind, tuple | frozenset):
            parts = list(map(image, item))
            if all(a is b for a, b in zip(parts, item)):
                return item
            return kind._make(parts) if hasattr(kind, "_make") else kind(parts)
        if kind is FunctionType:
            return self._function(item)
        if kind is MethodType:
            return MethodType(image(item.__func__), image(item.__self__))
        if kind is BuiltinMethodType and image(item.__self__) is not item.__self__:
            return getattr(image(item.__self__), item.__name__)
        if kind is functools.partial:
            keywords = {name: image(each) for name, each in item.keywords.items()}
            return kind(image(item.func), *map(image, item.args), **keywords)
        if kind is state_kinds.CACHED_FUNCTION:
            return functools.lru_cache(**item.cache_parameters())(image(item.__wrapped__))
        if (referent := _referent(item)) is not None and image(referent) is not referent:
            return (weakref.proxy if kind in weakref.ProxyTypes else kind)(image(referent))
        if kind is CellType:
            return CellType()
        if _base(item) or is_open(kind):
            return item if (shell := self._shell(item)) is None else shell
        holder = state_kinds.holder_of(item)
        if holder and holder.is_random and not state_kinds.is_global(item):
            with suppress(NotImplementedError):  # SystemRandom has no state
                return copy.deepcopy(item)
        return item

    def _tensor(self, tensor: torch.Tensor) -> torch.Tensor:
        """Copies a tensor. Views of one storage stay views of one."""
        if (key := storage_id(tensor)) not in self._storages:
            self._storages[key] = tensor.untyped_storage().clone()
        if (storage := self._storages[key]) is tensor.untyped_storage():
            return tensor
        view = tensor.storage_offset(), tensor.shape, tensor.stride()
        return tensor.new_empty(0).set_(storage, *view)

    def _function(self, function: FunctionType) -> FunctionType:
        known, keywords = function.__globals__, function.__kwdefaults__ or {}
        held = [*(function.__closure__ or ()), *(function.__defaults__ or ()), *keywords.values()]
        has_state = vars(function) or any(id(item) in self._originals for item in held)
        if not (has_state or lines.is_own(function.__code__.co_filename)):
            return function  # a stand-in for a library's function would not reach a copy
        if self._has_own_globals(function):
            known = self._globals.setdefault(id(known), dict(known))
            self.private.add(id(known))
        cells = tuple(map(self._image, function.__closure__ or ()))
        made = FunctionType(function.__code__, known, function.__name__, None, cells)
        made.__qualname__, made.__annotations__ = function.__qualname__, function.__annotations__
        return made

    def _key(self, key: Any) -> Any:
        is_id = type(key) is int and key in self._originals
        return id(self._image(self._originals[key])) if is_id else self._image(key)

    def _fill(self, item: Any, made: Any) -> None:
        if type(item) is FunctionType:
            made.__defaults__ = self._image(item.__defaults__)
            made.__kwdefaults__ = self._image(item.__kwdefaults__)
            if made.__globals__ is not item.__globals__:
                used = self._used_globals(item).items()
                made.__globals__.update({name: self._image(each) for name, each in used})
        if issubclass(type(item), defaultdict):
            made.default_factory = item.default_factory
        for (holder, owner), (_, own) in zip(_holders(item), _holders(made)):
            content = holder.read(owner)
            if _base(owner) is set or any(id(key) in self._originals for key in content):
                # A key's hash may need its attributes.
                for key in content.values() if _base(owner) is set else content:
                    self.image(key)
            if content:
                holder.write(own, {self._key(k): self._image(x) for k, x in content.items()})
            self.private.add(id(own))
