"""Finds the objects that a model can reach: attributes, containers, closures and globals."""

from __future__ import annotations

import argparse
import dis
import functools
import queue
import re
import sys
import threading
import types
from collections import UserDict, UserList, defaultdict, deque
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import torch

from .. import lines
from ..tensor_types import why_not_dense
from ..torch_private.modules import MODULE_MEMBERS
from . import state_kinds
from .bytecode import effects_of, makes_attribute, nested_in
from .state_kinds import Holder

PLAIN = (type(None), bool, int, float, str, bytes, torch.dtype)
# Objects of other frameworks' classes, such as loggers and files, are not a model's to restore.
_OPEN = (
    *(torch.nn.Module, types.SimpleNamespace, argparse.Namespace, threading.local),
    *(UserDict, UserList, queue.Queue),
)
# Python and torch.nn.Module call these with no mention of them in the model's code.
_CALLED = {"forward", "__call__", "__getattr__", "__getitem__", "__iter__", "__next__", "__enter__"}
_CALLED |= {"__setattr__", "__setitem__", "__exit__"}
_METHODS = (types.MethodType, types.BuiltinMethodType)


@dataclass
class _Route:
    """How an object was reached."""

    name: str
    is_librarys: bool = False  # through a class or the globals of an installed package
    is_outside: bool = False  # it is no part of a module
    # The class of the object that holds it, and the attribute, if it is a container within that.
    held_as: tuple[type, str] | None = None


@dataclass(kw_only=True)
class Reached(_Route):
    """An object that can hold state."""

    owner: Any
    holder: Holder

    def read(self) -> state_kinds.Content:
        return self.holder.read(self.owner)

    def put(self, key: Any, item: Any) -> None:
        self.holder.write(self.owner, self.read() | {key: item})

    @property
    def is_callers(self) -> bool:
        """Whether it lies outside the model's modules, or was handed to one."""
        return self.is_outside or bool(self.held_as and not makes_attribute(*self.held_as))


def file_of(owner: Any) -> str | None:
    """Where a class or a Python module was written, if that can be a model's code."""
    name = owner.__name__ if isinstance(owner, types.ModuleType) else owner.__module__
    if str(name).partition(".")[0] in sys.stdlib_module_names:
        return None
    module = owner if isinstance(owner, types.ModuleType) else sys.modules.get(name)
    file = getattr(module, "__dict__", {}).get("__file__") or "<unknown>"
    return file if lines.is_models(file) else None


def is_open(kind: type) -> bool:
    """Whether the search follows the attributes of this class's objects."""
    return issubclass(kind, _OPEN) or bool(file_of(kind))


class Reach:
    """All that a model can reach. Of classes and globals, only names that its code mentions."""

    def __init__(self, model: Any) -> None:
        self.found: list[Reached] = []
        self.functions: list[types.FunctionType] = []
        self._codes: list[types.CodeType] = []
        self._names = set(_CALLED)
        self.named = state_kinds.named(self._names)
        self._namespaces: dict[int, Reached] = {}
        self._global_names: dict[int, set[str]] = defaultdict(set)  # by the id of the globals
        self._odd_tensors: list[tuple[str, torch.Tensor]] = []
        self._seen: dict[int, Any] = {}
        self._keys: dict[int, set[Any]] = defaultdict(set)  # under which each object is held
        self._pending: deque[tuple[Any, _Route]] = deque([(model, _Route(""))])
        for name, generator in state_kinds.GLOBAL_GENERATORS.items():
            self._add(generator, _Route(name))
        while self._pending:
            while self._pending:
                self._visit(*self._pending.popleft())
            for namespace in self._namespaces.values():
                self._add_items(namespace)
        self.found = [each for each in self.found if not self._is_data(each)]

    def _is_data(self, reached: Reached) -> bool:
        is_array = issubclass(type(reached.owner), np.ndarray) and not reached.holder.item_name
        is_large = is_array and reached.owner.nbytes > state_kinds.MOST_ARRAY_BYTES
        return is_large and not self.can_write(reached, "")

    def _add(self, item: Any, route: _Route) -> None:
        if type(item) not in PLAIN and id(item) not in self._seen:
            self._pending.append((item, route))

    def _add_items(self, reached: Reached, kind: type | None = None) -> None:
        """`kind` is the class of the object whose attributes they are."""
        if not (item_name := reached.holder.item_name):
            return
        route = _Route(reached.name, reached.is_librarys, reached.is_outside)
        for key, item in reached.read().items():
            if type(item) in PLAIN:
                continue
            if type(key) is str:
                self._keys[id(item)].add(key or reached.name)
            if id(item) in self._seen:
                continue
            name = item_name(reached.name, key)
            is_member = reached.holder is state_kinds.ATTRIBUTES and issubclass(type(item), dict)
            if is_member and key in MODULE_MEMBERS and type(item) is dict:
                self._seen[id(item)] = item  # members are named as attributes are
                self._hold(item, state_kinds.ATTRIBUTES, route)
            elif is_member and re.fullmatch(r"_forward\w*_hooks", key):
                self._seen[id(item)] = item
                self._hold(item, state_kinds.HOOKS, replace(route, name=name))
            else:
                is_outside = route.is_outside or reached.holder is state_kinds.HOOKS
                held_as = (kind, key) if kind else reached.held_as
                self._add(item, _Route(name, route.is_librarys, is_outside, held_as))

    def _hold(self, owner: Any, holder: Holder, route: _Route, kind: type | None = None) -> None:
        self.found.append(Reached(owner=owner, holder=holder, **vars(route)))
        self._add_items(self.found[-1], kind)

    def _hold_namespace(self, name: str, owner: Any, file: str, holder: Holder) -> None:
        self._seen[id(owner)] = owner
        if id(owner) not in self._namespaces:
            reached = Reached(name, lines.is_installed(file), True, owner=owner, holder=holder)
            self.found.append(self._namespaces.setdefault(id(owner), reached))
        elif holder is self.named:  # any code can get at the attributes of a Python module
            self._namespaces[id(owner)].holder = holder

    def _visit(self, item: Any, route: _Route) -> None:
        if id(item) in self._seen:
            return
        self._seen[id(item)] = item
        kind = type(item)  # isinstance would ask the object, and a lazy one would then load
        if issubclass(kind, type):
            if file := file_of(item):
                self._hold_namespace(item.__name__, item, file, self.named)
                for base in item.__bases__:
                    self._add(base, route)
        elif issubclass(kind, types.ModuleType):
            if file := file_of(item):
                self._hold_namespace("", vars(item), file, self.named)
        elif kind is types.FunctionType:
            self._visit_function(item, route)
        else:
            self._visit_object(item, route)

    def _visit_function(self, function: types.FunctionType, route: _Route) -> None:
        code = function.__code__
        if not lines.is_models(code.co_filename):
            self._add(vars(function).get("__wrapped__"), route)
            return
        self.functions.append(function)
        names = self._global_names[id(function.__globals__)]
        for each in nested_in(code):
            # pytest writes names such as @pytest_ar into an assert, which lead to all it holds.
            names.update(filter(str.isidentifier, each.co_names))
            names.update(c for c in each.co_consts if type(c) is str and c.isidentifier())
            self._codes.append(each)
        self._names.update(names)
        self._hold_namespace("", function.__globals__, code.co_filename, state_kinds.named(names))
        outside = functools.partial(_Route, is_librarys=route.is_librarys, is_outside=True)
        self._hold(vars(function), state_kinds.ATTRIBUTES, outside(function.__name__))
        for variable, cell in zip(code.co_freevars, function.__closure__ or ()):
            self._add(cell, outside(variable))
        parameters = code.co_varnames[: code.co_argcount][::-1]
        defaults = dict(zip(parameters, (function.__defaults__ or ())[::-1]))
        for name, default in (defaults | (function.__kwdefaults__ or {})).items():
            self._keys[id(default)].add(name)
            self._add(default, outside(name))

    def _visit_object(self, item: Any, route: _Route) -> None:
        kind = type(item)
        if route.is_librarys and issubclass(kind, threading.Thread):
            return  # it changes its own attributes at any time, as tqdm's monitor does
        holder = state_kinds.holder_of(item)
        if issubclass(kind, torch.nn.Module):
            route = replace(route, is_outside=False, held_as=None)
        elif route.name and not holder and is_open(kind):  # the model itself has no name
            route = replace(route, is_outside=True)
        if holder:
            self._hold(item, holder, route)
        elif issubclass(kind, torch.Tensor):
            self._odd_tensors.append((route.name, item))
        for part in parts_of(item):
            self._add(part, route)
        if is_open(kind):
            self._add(kind, route)
            if kind.__dictoffset__ or issubclass(kind, _OPEN):
                self._hold(vars(item), state_kinds.ATTRIBUTES, route, kind)
            if hasattr(kind, "__slots__"):
                self._hold(item, state_kinds.SLOTS, route)

    @functools.cached_property
    def assigned_globals(self) -> set[str]:
        return {name for code in self._codes for name in effects_of(code).globals}

    @functools.cached_property
    def _assigned(self) -> set[str]:
        attributes = (name for code in self._codes for name in effects_of(code).attributes)
        return self.assigned_globals.union(attributes)

    @functools.cached_property
    def _changing_items(self) -> list[types.CodeType]:
        """The code that changes some container, or calls a function that does."""
        names = {code.co_name for code in self._codes if effects_of(code).changes_items}
        names -= {"forward", "__init__"}
        return [
            code
            for code in self._codes
            if effects_of(code).changes_items or not names.isdisjoint(code.co_names)
        ]

    def _changes_items(self, words: set[str], is_nested: bool) -> bool:
        """Whether any code changes a container of these names. If it is nested, a read counts."""
        for code in self._changing_items:
            used = words & {*code.co_names, *code.co_freevars, *code.co_varnames}
            if used if is_nested else used - effects_of(code).only_reads:
                return True
        return False

    @functools.cached_property
    def _draws(self) -> bool:
        """Whether the code holds a method of a global generator, as after an import by name."""
        methods = (x for x in self._seen.values() if type(x) in _METHODS)
        return any(state_kinds.is_global(method.__self__) for method in methods)

    def can_write(self, reached: Reached, key: Any) -> bool:
        """Whether the model's code can make such a change. If not, another thread made it."""
        holder, owner = reached.holder, reached.owner
        words = self._keys[id(owner)] | {reached.name.partition("[")[0].rpartition(".")[2]}
        if holder.is_random:
            return self._draws if state_kinds.is_global(owner) else self.mentions(*words)
        if issubclass(type(owner), torch.Tensor) and not holder.item_name:
            return "data" in self._assigned
        if type(owner) is types.CellType:
            return reached.name in self._assigned
        if holder.has_attributes:
            return key in self._assigned
        return holder is state_kinds.HOOKS or self._changes_items(words, reached.name.endswith("]"))

    @functools.cached_property
    def seeding_line(self) -> lines.Place:
        """Where the user's code sets PyTorch's own generator through a method, if it does."""
        for code in self._codes:
            names = set(code.co_names)
            sets = names & {"manual_seed", "seed", "set_state", "set_offset"}
            found = names & {"default_generator", "default_generators"}
            if sets and found and lines.is_own(code.co_filename):
                return self.place_of(found.pop())
        return ()

    def holds(self, kind: type) -> bool:
        return any(issubclass(type(item), kind) for item in self._seen.values())

    def mentions(self, *names: str) -> bool:
        return not self._names.isdisjoint(names)

    def numbers(self) -> list[int]:
        """The integers in the user's own code, also those within strings."""
        own = (code for code in self._codes if lines.is_own(code.co_filename))
        found = (x for code in own for const in code.co_consts for x in parts_of(const) or [const])
        return sorted({int(x) for x in found if type(x) is int or type(x) is str and x.isdecimal()})

    def unfit_weight(self) -> str | None:
        """Names a weight that has no values, or no dense ones."""
        for name, tensor in self._odd_tensors:
            if torch.nn.parameter.is_lazy(tensor):
                return f"'{name}' is not initialized; call the model once first"
            if tensor.is_meta or tensor.layout != torch.strided or tensor.is_quantized:
                return f"{why_not_dense(tensor)} ('{name}')"
        return None

    def place_of(self, name: str) -> lines.Place:
        """A line that assigns to this name, or else one that mentions it."""
        word, mention = name.partition("[")[0].rpartition(".")[2], None
        for code in self._codes:
            if word not in (*code.co_names, *code.co_freevars) or code.co_name == "__init__":
                continue
            starts, number = dict(dis.findlinestarts(code)), code.co_firstlineno
            for step in dis.get_instructions(code):
                number = starts.get(step.offset) or number
                if step.argval == word:
                    line = code.co_filename, number
                    if step.opname.startswith("STORE"):
                        return lines.with_callers(line)
                    mention = mention or line
        return lines.with_callers(mention) if mention else lines.caller()


def parts_of(item: Any) -> Any:
    """The objects that an immutable one holds."""
    kind = type(item)
    if issubclass(kind, tuple | frozenset):
        return item
    if kind is types.MethodType:
        return item.__self__, item.__func__
    if kind is types.BuiltinMethodType:
        return (item.__self__,)
    if issubclass(kind, functools.partial):
        return item.func, item.args, item.keywords
    if kind in (staticmethod, classmethod, state_kinds.CACHED_FUNCTION):
        return (item.__wrapped__,)
    if kind is functools.cached_property:
        return (item.func,)
    return (item.fget, item.fset) if kind is property else ()


def tensors_in(item: Any, depth: int = 5) -> list[torch.Tensor]:
    """The tensors in a value, through containers and the attributes of plain objects."""
    kind = type(item)
    if issubclass(kind, torch.Tensor):
        return [item]
    if kind in PLAIN or not depth or issubclass(kind, type | types.ModuleType):
        return []
    parts = list(item) if issubclass(kind, tuple) else []
    if (holder := state_kinds.holder_of(item)) and holder.item_name:
        parts += holder.read(item).values()
    if is_open(kind):
        parts += [*getattr(item, "__dict__", {}).values(), *state_kinds.SLOTS.read(item).values()]
    return [tensor for part in parts for tensor in tensors_in(part, depth - 1)]
