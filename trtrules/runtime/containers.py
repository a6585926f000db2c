"""The lists, tuples and dicts around a module's tensors, as JSON and back."""

from __future__ import annotations

import ast
import sys
from collections import OrderedDict, namedtuple
from collections.abc import Mapping
from typing import Any
from weakref import WeakValueDictionary

import torch

from ..torch_private import pytree

_DICTS = {kind.__name__: kind for kind in (dict, OrderedDict)}
# So that a copy has the very class, even one that was defined inside a function.
_NAMED_TUPLES: WeakValueDictionary[str, type] = WeakValueDictionary()


def is_named(item: Any) -> bool:
    return isinstance(item, tuple) and hasattr(item, "_fields")


def one_level(container: Any) -> tuple[list[Any], pytree.TreeSpec]:
    return pytree.tree_flatten(container, is_leaf=lambda item: item is not container)


def _key_text(key: Any) -> str:
    try:
        ast.literal_eval(repr(key))
    except (ValueError, SyntaxError):
        raise TypeError(
            f"the module cannot be stored with the dict key {key!r}; "
            "use strings, numbers, None and tuples of them"
        ) from None
    return repr(key)


def _name_of(kind: Any) -> list[Any]:
    return [kind.__module__, kind.__qualname__, list(kind._fields)]


def _fields(container: Any) -> list[str] | None:
    """The names of a registered class's children, if each has one."""
    marked = pytree.tree_map(float, container)  # each leaf is then an object of its own
    members = marked if isinstance(marked, Mapping) else getattr(marked, "__dict__", {})
    names = {id(member): name for name, member in members.items() if isinstance(name, str)}
    fields = [names.get(id(child), "") for child in one_level(marked)[0]]
    return fields if all(fields) and len({*fields}) == len(fields) else None


def to_json(tree: Any) -> Any:
    """Describes a tree whose leaves are all 0."""
    children, level = one_level(tree)
    if level.is_leaf():
        return 0
    stored: dict[str, Any] = {"items": [to_json(child) for child in children]}
    if is_named(tree):
        _NAMED_TUPLES[repr(_name_of(type(tree)))] = type(tree)
        return stored | {"named": _name_of(type(tree))}
    if type(tree).__module__ == "torch.return_types":
        return stored | {"torch": type(tree).__name__}
    if type(tree) in _DICTS.values():
        return stored | {"dict": type(tree).__name__, "keys": list(map(_key_text, tree))}
    return stored | {"spec": pytree.treespec_dumps(level), "fields": _fields(tree)}


def _named_tuple(name: list[Any]) -> Any:
    """The class if this process has it, and else one like it. Loading imports nothing."""
    module, path, fields = name
    found: Any = sys.modules.get(module)
    for part in path.split("."):
        found = getattr(found, "__dict__", {}).get(part)
    if isinstance(found, type) and list(getattr(found, "_fields", ())) == fields:
        return found
    return _NAMED_TUPLES.get(repr(name)) or namedtuple(path.split(".")[-1], fields, rename=True)


def from_json(stored: Any) -> Any:
    if stored == 0:
        return 0
    items = [from_json(item) for item in stored["items"]]
    if "named" in stored:
        return _named_tuple(stored["named"])._make(items)
    if "torch" in stored:
        return getattr(torch.return_types, stored["torch"])(items)
    if "dict" in stored:
        return _DICTS[stored["dict"]](zip(map(ast.literal_eval, stored["keys"]), items))
    try:
        return pytree.treespec_loads(stored["spec"]).unflatten(items)
    except NotImplementedError:  # this process has not imported the class
        return dict(zip(stored["fields"], items)) if stored.get("fields") else tuple(items)
