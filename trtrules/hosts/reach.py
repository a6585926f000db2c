"""Finds the objects that a model can reach: attributes, containers, closures and globals."""

from __future__ import annotations

import argparse
import dis
import functools
import random
import sys
import threading
import types
from collections import UserDict, UserList, deque
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch

from ..network.values import why_not_dense
from ..torch_private import MODULE_MEMBERS
from . import holders, lines
from .holders import Holder

_PLAIN = (type(None), bool, int, float, str, bytes, torch.dtype)
# Objects of other frameworks' classes, such as loggers and files, are not a model's to restore.
_OPEN = (
    *(torch.nn.Module, types.SimpleNamespace, argparse.Namespace, threading.local),
    *(UserDict, UserList),
)
# Python and torch.nn.Module call these with no mention of them in the model's code.
_CALLED = {"forward", "__call__", "__getattr__", "__getitem__", "__iter__", "__next__", "__enter__"}
_CALLED |= {"__setattr__", "__setitem__", "__exit__"}


@dataclass
class Reached:
    name: str
    owner: Any
    holder: Holder
    is_librarys: bool  # it was reached through a class or the globals of an installed package


def _file_of(owner: Any) -> str | None:
    """Where a class or a Python module was written, if that can be a model's code."""
    name = owner.__name__ if isinstance(owner, types.ModuleType) else owner.__module__
    if str(name).partition(".")[0] in sys.stdlib_module_names:
        return None
    module = owner if isinstance(owner, types.ModuleType) else sys.modules.get(name)
    file = getattr(module, "__dict__", {}).get("__file__") or "<unknown>"
    return file if lines.is_models(file) else None


class Reach:
    """Of classes and globals it follows only the names that the model's code mentions."""

    def __init__(self, model: Any) -> None:
        self.found: list[Reached] = []
        self.functions: list[types.FunctionType] = []
        self._codes: list[types.CodeType] = []
        self._names = set(_CALLED)
        self._named = holders.named(self._names)
        self._namespaces: list[Reached] = []
        self._odd_tensors: list[tuple[str, torch.Tensor]] = []
        self._seen: dict[int, Any] = {}
        self._pending: deque[tuple[str, Any, bool]] = deque([("", model, False)])
        self._add("random", random.random.__self__, False)  # type: ignore[attr-defined]
        self._add("numpy.random", np.random.rand.__self__, False)  # type: ignore[attr-defined]
        while self._pending:
            while self._pending:
                self._visit(*self._pending.popleft())
            for namespace in self._namespaces:
                self._add_items(namespace)

    def _add(self, name: str, item: Any, is_librarys: bool) -> None:
        if type(item) not in _PLAIN and id(item) not in self._seen:
            self._pending.append((name, item, is_librarys))

    def _add_items(self, reached: Reached) -> None:
        if item_name := reached.holder.item_name:
            for key, item in reached.holder.read(reached.owner).items():
                if type(item) in _PLAIN or id(item) in self._seen:
                    continue
                if (
                    reached.holder is holders.ATTRIBUTES
                    and key in MODULE_MEMBERS
                    and type(item) is dict
                ):
                    self._seen[id(item)] = item  # members are named as attributes are
                    self._hold(reached.name, item, holders.ATTRIBUTES, reached.is_librarys)
                else:
                    self._add(item_name(reached.name, key), item, reached.is_librarys)

    def _hold(self, name: str, owner: Any, holder: Holder, is_librarys: bool) -> None:
        self.found.append(Reached(name, owner, holder, is_librarys))
        self._add_items(self.found[-1])

    def _hold_namespace(self, name: str, owner: Any, file: str) -> None:
        self._seen[id(owner)] = owner
        self._namespaces.append(Reached(name, owner, self._named, lines.is_installed(file)))
        self.found.append(self._namespaces[-1])

    def _visit(self, name: str, item: Any, is_librarys: bool) -> None:
        if id(item) in self._seen:
            return
        self._seen[id(item)] = item
        kind = type(item)  # isinstance would ask the object, and a lazy one would then load
        if issubclass(kind, type):
            if file := _file_of(item):
                self._hold_namespace(item.__name__, item, file)
                for base in item.__bases__:
                    self._add("", base, is_librarys)
        elif issubclass(kind, types.ModuleType):
            if (file := _file_of(item)) and id(vars(item)) not in self._seen:
                self._hold_namespace("", vars(item), file)
        elif kind is types.FunctionType:
            self._visit_function(item, is_librarys)
        else:
            self._visit_object(name, item, is_librarys)

    def _visit_function(self, function: types.FunctionType, is_librarys: bool) -> None:
        code = function.__code__
        if not lines.is_models(code.co_filename):
            self._add("", vars(function).get("__wrapped__"), is_librarys)
            return
        self.functions.append(function)
        codes = [code]
        for each in codes:
            codes += [const for const in each.co_consts if isinstance(const, types.CodeType)]
            # pytest writes names such as @pytest_ar into an assert, which lead to all it holds.
            self._names.update(filter(str.isidentifier, each.co_names))
            self._names.update(c for c in each.co_consts if type(c) is str and c.isidentifier())
        self._codes += codes
        if id(function.__globals__) not in self._seen:
            self._hold_namespace("", function.__globals__, code.co_filename)
        self._hold(function.__name__, vars(function), holders.ATTRIBUTES, is_librarys)
        for variable, cell in zip(code.co_freevars, function.__closure__ or ()):
            self._add(variable, cell, is_librarys)
        for default in (*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()):
            self._add(f"a default argument of {function.__name__}", default, is_librarys)

    def _visit_object(self, name: str, item: Any, is_librarys: bool) -> None:
        kind = type(item)
        if holder := holders.holder_of(item):
            self._hold(name, item, holder, is_librarys)
        elif issubclass(kind, torch.Tensor):
            self._odd_tensors.append((name, item))
        for part in _parts(item):
            self._add(name, part, is_librarys)
        if issubclass(kind, _OPEN) or _file_of(kind):
            self._add("", kind, is_librarys)
            if kind.__dictoffset__ or issubclass(kind, _OPEN):
                self._hold(name, vars(item), holders.ATTRIBUTES, is_librarys)
            if hasattr(kind, "__slots__"):
                self._hold(name, item, holders.SLOTS, is_librarys)

    def holds(self, kind: type) -> bool:
        return any(issubclass(type(item), kind) for item in self._seen.values())

    def mentions(self, *names: str) -> bool:
        return not self._names.isdisjoint(names)

    def numbers(self) -> list[int]:
        """The whole numbers that the user's own code spells out, also as strings."""
        own = (code for code in self._codes if lines.is_own(code.co_filename))
        found = (x for code in own for const in code.co_consts for x in _parts(const) or [const])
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
        """A line that assigns to the thing of this name, or else one that mentions it."""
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


def _parts(item: Any) -> Any:
    """What an object holds for good."""
    kind = type(item)
    if issubclass(kind, tuple | frozenset):
        return item
    if kind is types.MethodType:
        return item.__self__, item.__func__
    if kind is types.BuiltinMethodType:
        return (item.__self__,)
    if issubclass(kind, functools.partial):
        return item.func, item.args, item.keywords
    if kind in (staticmethod, classmethod, holders.CACHED_FUNCTION):
        return (item.__wrapped__,)
    if kind is functools.cached_property:
        return (item.func,)
    return (item.fget, item.fset) if kind is property else ()
