"""Makes a model's writes to its arguments part of its results, which an engine can then give."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import torch
from torch.overrides import TorchFunctionMode

from .. import lines
from ..eager.model import Bind
from ..errors import STATEFUL, KeepsState
from ..runtime import effects
from ..runtime.effects import Effects, Given, Output
from ..runtime.nesting import Nesting
from ..runtime.objects import content_of
from ..torch_private import pytree
from ..torch_private.tensors import TensorBase, version_of
from .state_slots import form_of


def changes_form(name: str, old: Any, new: Any) -> KeepsState:
    was, now = (
        pytree.tree_map_only(torch.Tensor, lambda x: f"{x.dtype}{list(x.shape)}", each)
        for each in (old, new)
    )
    return KeepsState(
        f"the model changes '{name}' from {was} to {now}, and {STATEFUL}{lines.at(lines.caller())}"
    )


class _DataAsTheTensor(TorchFunctionMode):
    """Treats `x.data` as `x`. Many models write through it, and export loses sight of that."""

    def __init__(self, tensors: Sequence[torch.Tensor]) -> None:
        super().__init__()
        self._ids = set(map(id, tensors))

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if getattr(func, "__self__", None) is not TensorBase.data or id(args[0]) not in self._ids:
            return func(*args, **kwargs or {})
        if len(args) > 1 and form_of(args[0]) != form_of(args[1]):
            raise changes_form("data", *args)
        return args[0].copy_(args[1]) if len(args) > 1 else args[0].detach()


def data_followed(tensors: Sequence[torch.Tensor], is_used: bool) -> AbstractContextManager[Any]:
    """Makes a write through the `data` of these tensors a write to the tensor."""
    return _DataAsTheTensor(tensors) if is_used else nullcontext()


def _items(container: Any) -> tuple[list[Any], Any]:
    """Flattens one level of a container, into its items and their nesting."""
    content = content_of(container)
    return pytree.tree_flatten(content, lambda x: x is not content and effects.is_container(x))


def _is_same(old: Any, new: Any) -> bool:
    is_plain = type(old) is type(new) and isinstance(old, int | float | str)
    return old is new or (is_plain and old == new)


def _memory(tensor: torch.Tensor) -> Any:
    """A real tensor's address. Assigning to `data` changes that, and not the version."""
    return tensor.data_ptr() if type(tensor) is torch.Tensor else None


class Arguments:
    """A call's arguments as they were before the model ran."""

    def __init__(
        self, args: Sequence[Any], kwargs: dict[str, Any], keywords: Sequence[str] = ()
    ) -> None:
        """`keywords` has the examples' order, by which the effects are listed in every call."""
        arguments = [*args, *(kwargs[name] for name in keywords or kwargs if name in kwargs)]
        leaves = Nesting.of(arguments, (torch.Tensor, torch.SymInt, torch.SymFloat), "input")[0]
        self.tensors = [*filter(torch.is_tensor, leaves)]
        self._stamps = [(version_of(x), _memory(x), x.shape) for x in self.tensors]
        self._nodes = list(effects.nodes(arguments))
        self._containers = [(at, x, _items(x)) for at, x in self._nodes if effects.is_container(x)]
        self.has_containers = bool(self._containers)

    def written_tensors(self) -> list[int]:
        stamps = enumerate(zip(self.tensors, self._stamps))
        return [at for at, (x, stamp) in stamps if (version_of(x), _memory(x)) != stamp[:2]]

    def changed_containers(self) -> dict[effects.Path, Any]:
        """The changed containers by path, innermost first. An object changes with its members."""
        found: dict[effects.Path, Any] = {}
        for path, container, (old, old_spec) in reversed(self._containers):
            new, new_spec = _items(container)
            is_object = content_of(container) is not container
            holds_changed = is_object and any(inner[:-1] == path for inner in found)
            if holds_changed or old_spec != new_spec or not all(map(_is_same, old, new)):
                found[path] = container
        return found

    def _contents(self, known: Sequence[int]) -> list[torch.Tensor | None]:
        written = {*known, *self.written_tensors()}
        for position in written:
            if self.tensors[position].shape != self._stamps[position][2]:
                raise KeepsState(f"the model changes the shape of input {position} in place")
        return [x if at in written else None for at, x in enumerate(self.tensors)]

    def with_effects(self, results: Any, state: Sequence[Any] = (), known: Any = ()) -> Any:
        """The results with the call's writes, if it has any. `known` inputs count as written."""
        contents, changed = [*self._contents(known), *state], self.changed_containers()
        if not changed and all(content is None for content in contents):
            return results
        if not changed:
            return Effects(results, contents, [])
        own = {id(container): Given(path, container) for path, container, _ in self._containers}
        results = _replaced(results, own)
        computed = Nesting.of(results, (torch.Tensor, torch.SymInt), "result")[0]
        known = {id(x): Output(at) for at, x in enumerate(computed) if torch.is_tensor(x)}
        known |= {id(x): Given(at) for at, x in self._nodes if torch.is_tensor(x) or id(x) in own}
        stores = [(at, _replaced(content_of(x), known, x)) for at, x in changed.items()]
        return Effects(results, contents, stores)


def _replaced(tree: Any, stand_ins: dict[int, Any], root: Any = None) -> Any:
    """The tree with each item but `root` replaced by its stand-in, if its id has one."""

    def is_known(item: Any) -> bool:
        return item is not root and id(item) in stand_ins

    return pytree.tree_map_only(is_known, lambda x: stand_ins[id(x)], tree, is_leaf=is_known)


def with_effects(
    model: Callable[..., Any], uses_data: bool, keywords: list[str], /, *args: Any, **kwargs: Any
) -> Any:
    arguments = Arguments(args, kwargs, keywords)
    with data_followed(arguments.tensors, uses_data):
        results = model(*args, **kwargs)
    return arguments.with_effects(results)


class HasWritten(BaseException):
    """Ends the tracing of a model whose graphs must be made again. No model catches it."""


class Watch:
    """A `Bind` that raises once any trace or run has written to the arguments that it gave."""

    def __init__(self, bind: Bind) -> None:
        self._bind, self._has_seen = bind, False
        self._last: Arguments | None = None

    def __call__(self, tensors: Sequence[Any]) -> tuple[Any, dict[str, Any]]:
        if self.has_seen_writes():
            raise HasWritten
        args, kwargs = self._bind(tensors)
        self._last = Arguments(args, kwargs)
        return args, kwargs

    def has_seen_writes(self) -> bool:
        if last := self._last:
            self._has_seen |= bool(last.written_tensors() or last.changed_containers())
        self._last = None
        return self._has_seen
