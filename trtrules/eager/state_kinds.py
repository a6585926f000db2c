"""The kinds of objects in which a model can keep state, and how each is read and restored."""

from __future__ import annotations

import array
import functools
import gc
import random
from collections import OrderedDict, deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from types import CellType, MemberDescriptorType
from typing import Any

import numpy as np
import torch

from ..tensor_types import why_not_dense

MISSING = object()
# A larger array is taken for data, and is copied only if the model's code can write to it.
MOST_ARRAY_BYTES = 1 << 26
CACHED_FUNCTION: Any = type(functools.cache(len))

Content = dict[Any, Any]


@dataclass(frozen=True)
class Holder:
    """Reads one kind of object as a shallow copy of its content, by key, and writes one back."""

    read: Callable[[Any], Content]
    write: Callable[[Any, Content], Any]
    # Names an item, from the object's own name and the item's key. Without it, the content is a
    # copy of raw values, and no model can reach other objects through it.
    item_name: Callable[[str, Any], str] | None = None
    is_random: bool = False

    @property
    def has_attributes(self) -> bool:
        return self.item_name is _attribute_name


def _attribute_name(name: str, key: Any) -> str:
    return f"{name}.{key}" if name else str(key)


def _item_name(name: str, key: Any) -> str:
    return f"{name}[{key!r}]" if isinstance(key, str | int) else f"{name}[...]"


def _base(mapping: dict[Any, Any]) -> Any:
    """The built-in class to use, since a subclass's methods may forbid changes or do more."""
    return OrderedDict if isinstance(mapping, OrderedDict) else dict


def _read_dict(mapping: dict[Any, Any]) -> Content:
    return dict(_base(mapping).items(mapping))


def _write_dict(mapping: dict[Any, Any], content: Content) -> None:
    base = _base(mapping)
    for key in _read_dict(mapping).keys() - content.keys():
        base.__delitem__(mapping, key)
    if (kept := list(_read_dict(mapping))) != list(content)[: len(kept)]:
        base.clear(mapping)
    for key, item in content.items():
        base.__setitem__(mapping, key, item)


def _collection(base: Any, add: str) -> Holder:
    def write(items: Any, content: Content) -> None:
        base.clear(items)
        getattr(base, add)(items, content.values())

    return Holder(lambda items: dict(enumerate(base.__iter__(items))), write, _item_name)


def read_cell(cell: CellType) -> Content:
    with suppress(ValueError):
        return {"": cell.cell_contents}
    return {}


def _write_cell(cell: CellType, content: Content) -> None:
    if content:
        cell.cell_contents = content[""]
    else:
        del cell.cell_contents


def _slots(item: Any) -> Iterator[tuple[str, Any]]:
    for kind in type(item).__mro__:
        if "__slots__" in vars(kind):
            yield from ((k, v) for k, v in vars(kind).items() if type(v) is MemberDescriptorType)


def _read_slots(item: Any) -> Content:
    content = {}
    for name, slot in _slots(item):
        with suppress(AttributeError):
            content[name] = slot.__get__(item)
    return content


def _write_slots(item: Any, content: Content) -> None:
    for name, slot in _slots(item):
        with suppress(AttributeError):
            slot.__set__(item, content[name]) if name in content else slot.__delete__(item)


def named(names: set[str]) -> Holder:
    """A holder for those of a class's attributes or a module's globals that have these names."""

    def read(owner: Any) -> Content:
        members = owner if isinstance(owner, dict) else vars(owner)
        return {name: members[name] for name in sorted(members.keys() & names)}

    def write(owner: Any, content: Content) -> None:
        is_dict, now = isinstance(owner, dict), read(owner)
        put: Any = dict.__setitem__ if is_dict else type.__setattr__
        drop: Any = dict.__delitem__ if is_dict else type.__delattr__
        for name in now.keys() - content.keys():
            drop(owner, name)
        for name, item in content.items():
            if now.get(name, MISSING) is not item:
                put(owner, name, item)

    return Holder(read, write, _attribute_name)


def _holds_tensors(item: Any, depth: int = 5) -> bool:
    if isinstance(item, torch.Tensor | torch.SymInt):
        return True
    parts = gc.get_referents(item) if depth and not callable(item) else ()
    return any(_holds_tensors(part, depth - 1) for part in parts)


def _read_cache(function: Any) -> Content:
    holds_tensors = any(map(_holds_tensors, gc.get_referents(function)))
    return {"": function.cache_info().misses} if holds_tensors else {}


def _write_array(data: np.ndarray, content: Content) -> None:
    data[...] = np.frombuffer(content[""], data.dtype).reshape(data.shape)


def _write_bytes(data: Any, content: Content) -> None:
    data[:] = content[""]


@dataclass(frozen=True, eq=False, slots=True)
class _Data:
    """The memory that a tensor points at, which `tensor.data = new` changes."""

    alias: torch.Tensor

    def __eq__(self, other: Any) -> bool:
        a, b = self.alias, other.alias
        return (a.data_ptr(), a.shape, a.stride()) == (b.data_ptr(), b.shape, b.stride())


def _generator(get: Callable[[Any], Any], put: Callable[[Any, Any], Any]) -> Holder:
    return Holder(lambda x: {"": get(x)}, lambda x, content: put(x, content[""]), is_random=True)


ATTRIBUTES = Holder(_read_dict, _write_dict, _attribute_name)  # of an object's __dict__
# A module's hooks have numbers, which differ from one process to the next.
HOOKS = Holder(_read_dict, _write_dict, lambda name, key: name)
SLOTS = Holder(_read_slots, _write_slots, _attribute_name)
_BYTES = Holder(lambda data: {"": data[:]}, _write_bytes)
_BY_TYPE: dict[Any, Holder] = {
    dict: Holder(_read_dict, _write_dict, _item_name),
    list: _collection(list, "extend"),
    deque: _collection(deque, "extend"),
    set: _collection(set, "update"),
    CellType: Holder(read_cell, _write_cell, lambda name, key: name),
    # Its entries cannot be taken out one by one, and a traced tensor must not stay among them.
    CACHED_FUNCTION: Holder(_read_cache, lambda function, content: function.cache_clear()),
    bytearray: _BYTES,
    array.array: _BYTES,
    np.ndarray: Holder(lambda data: {"": data.tobytes()}, _write_array),
    torch.Tensor: Holder(
        lambda tensor: {"": _Data(tensor.data)},
        lambda tensor, content: setattr(tensor, "data", content[""].alias),
    ),
    random.Random: _generator(random.Random.getstate, random.Random.setstate),
    np.random.RandomState: _generator(lambda x: x.get_state(False), lambda x, s: x.set_state(s)),
    np.random.Generator: _generator(
        lambda x: x.bit_generator.state, lambda x, state: setattr(x.bit_generator, "state", state)
    ),
    torch.Generator: _generator(lambda x: x.get_state(), lambda x, state: x.set_state(state)),
}


GLOBAL_GENERATORS = {
    "random": random.random.__self__,  # type: ignore[attr-defined]
    "numpy.random": np.random.rand.__self__,  # type: ignore[attr-defined]
}


def drawing_functions(generator: Any) -> Iterator[tuple[Any, str, Any]]:
    """The functions that draw from a global generator, each with its Python module and name."""
    module = random if isinstance(generator, random.Random) else np.random
    for name, function in list(vars(module).items()):
        if getattr(function, "__self__", None) is generator:
            yield module, name, function


def is_global(generator: Any) -> bool:
    return any(generator is each for each in (*GLOBAL_GENERATORS.values(), torch.default_generator))


def holder_of(item: Any) -> Holder | None:
    kind = next((kind for kind in type(item).__mro__ if kind in _BY_TYPE), None)
    if kind is np.ndarray and item.dtype.hasobject:
        return None
    if kind is torch.Tensor and (torch.nn.parameter.is_lazy(item) or why_not_dense(item)):
        return None
    return None if type(item) is random.SystemRandom else _BY_TYPE.get(kind)
