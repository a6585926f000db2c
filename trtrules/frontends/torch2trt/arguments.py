"""Opens the objects among a model's arguments, which an engine's interface cannot describe.

An object becomes a string with a digest of its content, to which each call is held. If it has
tensors, it becomes a list of those, which are inputs, and then the string.
"""

from __future__ import annotations

import copy
import enum
import hashlib
import io
import marshal
import pickle
import types
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import torch

from ... import lines
from ...errors import ConversionError, KeepsState
from ...runtime import objects
from ...runtime.nesting import PLAIN
from ...torch_private import pytree


class _Describer(pickle.Pickler):
    """What it writes is only hashed, and never loaded."""

    def __init__(self) -> None:
        self.file = io.BytesIO()
        super().__init__(self.file, protocol=4)
        self.fast = True  # equal parts then give equal bytes, whether or not they are one object
        self.tensors: dict[int, torch.Tensor] = {}
        self.sentinels: dict[int, object] = {}

    def persistent_id(self, item: Any) -> Any:
        if isinstance(item, torch.Tensor):
            self.tensors.setdefault(id(item), item)
            return list(self.tensors).index(id(item))
        if type(item) is object:  # it has nothing but its identity
            self.sentinels[id(item)] = item
            return hex(id(item))
        if isinstance(item, type):
            return item.__qualname__
        if isinstance(item, types.FunctionType) and "<" in item.__qualname__:
            cells = [cell.cell_contents for cell in item.__closure__ or ()]
            return marshal.dumps(item.__code__, 2), cells, item.__defaults__, item.__kwdefaults__
        return sorted(item, key=repr) if type(item) in (set, frozenset) else None


def _described(item: Any) -> _Describer:
    describer = _Describer()
    try:
        describer.dump(item)
    except (pickle.PicklingError, TypeError, ValueError, AttributeError, RuntimeError) as error:
        raise ConversionError(
            f"an engine cannot tell whether an argument of type {type(item).__name__} is the "
            f"example's ({error}); bind it to the model with functools.partial"
        ) from None
    return describer


def _is_object(leaf: Any) -> bool:
    is_known = type(leaf) in PLAIN or isinstance(leaf, torch.Tensor)
    return not is_known and objects.opened_object(leaf) is leaf


def _opened_object(item: Any) -> Any:
    describer = _described(item)
    name = repr(item) if isinstance(item, enum.Enum | torch.dtype) else type(item).__name__
    text = f"{name} with digest {hashlib.sha256(describer.file.getbuffer()).hexdigest()[:16]}"
    return [*describer.tensors.values(), text] if describer.tensors else text


def opened(argument: Any) -> Any:
    """An argument with no object is given back itself, so that writes to its items reach it."""
    if not any(map(_is_object, pytree.tree_leaves(argument))):
        return argument
    return pytree.tree_map(lambda x: _opened_object(x) if _is_object(x) else x, argument)


def _is_same(before: Any, after: Any) -> bool:
    (old, old_spec), (new, new_spec) = before, after
    alike = (a is b or (isinstance(a, str) and a == b) for a, b in zip(old, new))
    return old_spec == new_spec and all(alike)


def _called(model: Any, held: dict[str, Any], holders: dict[str, Any], /, *arguments: Any) -> Any:
    """Calls the model with the objects: those that are `held` as they are, and `holders` anew."""

    def is_opened(item: Any) -> bool:
        text, known = (item[-1], holders) if type(item) is list and item else (item, held)
        return isinstance(text, str) and text in known

    def closed(item: Any) -> Any:
        if not is_opened(item) or isinstance(item, str):
            return held[item] if is_opened(item) else item
        describer = _described(example := holders[item[-1]])
        return copy.deepcopy(example, describer.sentinels | dict(zip(describer.tensors, item)))

    given, before = list(arguments), {}
    for position, argument in enumerate(arguments):
        if any(map(is_opened, pytree.tree_leaves(argument, is_opened))):
            given[position] = pytree.tree_map(closed, argument, is_leaf=is_opened)
            before[position] = pytree.tree_flatten(argument)
    results = model(*given)
    for position, flat in before.items():
        if not _is_same(flat, pytree.tree_flatten(opened(given[position]))):
            raise KeepsState(
                f"the model changes an attribute or an item of argument {position}, which is or "
                "holds an object; keep what changes in a list or a dict of tensors, as an "
                f"argument of its own{lines.at(lines.caller())}"
            )
    return results


def taking_opened(model: Callable[..., Any], examples: Sequence[Any]) -> Callable[..., Any]:
    """Gives the model as one that takes its arguments opened."""
    pairs = [(_opened_object(x), x) for x in filter(_is_object, pytree.tree_leaves(examples))]
    held = {text: item for text, item in pairs if isinstance(text, str)}
    holders = {form[-1]: item for form, item in pairs if isinstance(form, list)}
    return partial(_called, model, held, holders) if pairs else model
