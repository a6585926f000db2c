"""Describes all that a module can reach, so that two states of it can be compared."""

from __future__ import annotations

import enum
import hashlib
import inspect
import numbers
import operator
from collections.abc import Iterator, Mapping
from contextlib import suppress
from types import FunctionType
from typing import Any

import torch

from .. import lines
from ..build.fingerprint import digest
from ..eager import state_kinds
from ..eager.reachable import PLAIN, Reach, Reached, file_of, parts_of
from ..runtime.tensors import axis_order
from .forwards import Forward, without_ours

# For each attribute or item, by its name: what it holds, as text.
Description = dict[str, str]
Place = tuple[str, Mapping[Any, Any], Any]  # its name, a namespace and a key
# Ends a name that counts only within a process, such as one that the code never mentions.
_LOCAL = "?"
_VALUES = (*PLAIN, numbers.Number, enum.Enum, torch.device, range, slice)


def difference(old: Description, new: Description, of_process: bool = True) -> str | None:
    """Names something that differs."""
    names = (name for name in old | new if of_process or not name.endswith(_LOCAL))
    found = next((name for name in names if old.get(name) != new.get(name)), None)
    return None if found is None else found.removesuffix(_LOCAL) or "its code"


def _hashed(text: str) -> str:
    return hashlib.sha256(ascii(text).encode()).hexdigest()[:16]


def hashed(description: Description) -> Description:
    """For a file, since a module's attributes may hold its user's text."""
    return {name: _hashed(text) for name, text in description.items()}


def _source(function: FunctionType) -> str:
    with suppress(OSError):
        return _hashed(inspect.getsource(function.__code__))
    return ""


def _is_layer(kind: type) -> bool:
    """Whether it has code of PyTorch's, which is not searched for the names that it reads."""
    bases = (x for x in kind.__mro__ if issubclass(x, torch.nn.Module) and x is not torch.nn.Module)
    return any(not file_of(base) for base in bases)


def _is_operation(item: Any) -> bool:
    """Leaves out functions such as `torch.manual_seed`, which PyTorch itself replaces."""
    home = str(item.__module__) if type(item) is FunctionType else ""
    return callable(item) and (not home.startswith("torch") or home.endswith(".functional"))


def of_pytorch(module: torch.nn.Module) -> Iterator[Place]:
    """Where PyTorch holds its ops and the code of the module's layers. A survey enters neither."""
    for space in (torch, torch.nn.functional, torch.linalg, torch.fft, torch.special):
        names = [k for k, x in vars(space).items() if _is_operation(x)]
        yield from ((f"{space.__name__}.{k}", vars(space), k) for k in names if k[0] != "_")
    methods = (k for k in dir(torch.Tensor) if k[0] != "_" or k in vars(operator))
    yield from ((f"Tensor.{k}", vars(torch.Tensor), k) for k in methods)
    kinds = {base for each in module.modules() for base in type(each).__mro__ if not file_of(base)}
    for kind in kinds - {torch.nn.Module, object}:
        own = (k for k, x in vars(kind).items() if type(x) is FunctionType)
        yield from ((f"{kind.__name__}.{k}", vars(kind), k) for k in {"forward", *own})


def _is_member(item: Any) -> bool:
    return issubclass(type(item), torch.nn.Module | torch.Tensor)


class Survey:
    """The objects and items that decide what a module computes."""

    def __init__(self, module: torch.nn.Module) -> None:
        forwards = (without_ours(vars(each).get("forward")) for each in module.modules())
        self._reach = reach = Reach((module, *forwards))
        self._layers = {id(vars(x)) for x in module.modules() if _is_layer(type(x))}
        self._names = {id(each.owner): each.name for each in reversed(reach.found)}
        self.found = [*filter(self._counts, reach.found)]

    def _is_used(self, each: Reached) -> bool:
        """Whether the code names the attribute that holds it, as a layer's is taken to."""
        kind, name = each.held_as or (None, "")
        is_layers = kind is not None and _is_layer(kind) and not name.startswith("_")
        return kind is None or is_layers or self._reach.mentions(name)

    def _counts(self, each: Reached) -> bool:
        """Leaves out what a library keeps for itself, and objects that the code never names."""
        kind, name = each.held_as or (object, "")
        is_public = issubclass(kind, torch.nn.Module) and not name.startswith("_")
        is_data = torch.is_tensor(each.owner) or (is_public and not each.holder.has_attributes)
        is_cache = each.holder.is_random or type(each.owner) is state_kinds.CACHED_FUNCTION
        return (is_data or self._is_used(each)) and not (each.is_librarys or is_cache)

    def _is_named(self, each: Reached, key: Any) -> bool:
        return not each.holder.has_attributes or key == "training" or self._reach.mentions(key)

    def items(self, each: Reached) -> Iterator[tuple[Any, Any]]:
        """Also public attributes that the code never names, since it may compute their names."""
        for key, item in each.read().items():
            is_seen = self._is_named(each, key) or _is_member(item) or not key.startswith("_")
            if is_seen and (type(item) is not Forward or item.replaced):
                yield key, without_ours(item)

    def of_libraries(self) -> Iterator[Place]:
        """Where a library holds a function, or a setting that the model's own run cannot change."""
        for each in self._reach.found:
            is_class = isinstance(each.owner, type)
            if not each.is_librarys or not (is_class or type(each.owner) is dict):
                continue
            holder = vars(each.owner) if is_class else each.owner
            inherited = {"forward": len} if is_class else {}  # a patch may give it one of its own
            for key, item in (inherited | each.read()).items():
                is_setting = each.holder.has_attributes and issubclass(type(item), _VALUES)
                is_code = callable(item) or type(item) in (property, classmethod)
                if is_code or (is_setting and not self._reach.can_write(each, key)):
                    yield each.holder.item_name(each.name, key), holder, key  # type: ignore[misc]

    def _texts(self, item: Any) -> tuple[str, str]:
        """What every process would say of an item, apart from what it holds, and what this does."""
        kind = type(item)
        if issubclass(kind, _VALUES):
            return repr(item), ""
        if kind is FunctionType:
            is_models = lines.is_models(item.__code__.co_filename)
            return f"{item.__qualname__} {is_models and _source(item)}", str(hash(item.__code__))
        name = getattr(item, "__qualname__", "") if callable(item) and not _is_member(item) else ""
        places = id(item), id(getattr(item, "__dict__", None))
        # Two places that hold one object must go on doing so.
        first = next((self._names[at] for at in places if at in self._names), None)
        parts = [*map(self._texts, parts_of(item))]
        if issubclass(kind, frozenset):  # whose order differs between processes
            parts.sort()
        shared, local = ("".join(f"{text}," for text in texts) for texts in zip(("", ""), *parts))
        is_opaque = first is None and not (parts or issubclass(kind, tuple))
        return f"{kind.__qualname__} {name} {first} {shared}", local + str(is_opaque and id(item))

    def _entries(self, live: Mapping[str, torch.Tensor]) -> Iterator[tuple[str, str]]:
        firsts: dict[int, str] = {}
        for name, weight in live.items():
            first = firsts.setdefault(id(weight), name)
            yield name, f"{first} {weight.dtype} {[*weight.shape]} {axis_order(weight)}"
        for each in self.found:
            if each.holder.item_name:
                yield from self._of_items(each, each.holder.item_name)
            elif not torch.is_tensor(each.owner):  # such as an array
                yield each.name, _hashed(repr(each.read()))
            elif id(each.owner) not in firsts:
                yield each.name, digest(each.owner.detach())

    def _of_items(self, each: Reached, name_of: Any) -> Iterator[tuple[str, str]]:
        items = [*self.items(each)]
        if isinstance(each.owner, set):  # whose order differs between processes
            items = [*enumerate(sorted(each.owner, key=self._texts))]
        for key, item in items:
            name, (shared, local) = name_of(each.name, key), self._texts(item)
            is_read = (
                self._is_named(each, key) or _is_member(item) or id(each.owner) in self._layers
            )
            own_key = "" if each.holder is state_kinds.HOOKS else self._texts(key)[0]
            yield name + _LOCAL * (not (is_read and self._is_used(each))), f"{own_key}: {shared}"
            yield name + _LOCAL, local

    def described(self, live: Mapping[str, torch.Tensor]) -> Description:
        """Of a live weight it has only the form, and of any other tensor the values."""
        found: Description = {}
        for name, text in self._entries(live):
            found[name] = f"{found.get(name, '')}{text};"
        return found
