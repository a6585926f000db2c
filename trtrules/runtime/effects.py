"""What a call does besides giving results: its writes to the caller's tensors and containers."""

from __future__ import annotations

from collections import OrderedDict, UserDict, deque
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import torch

from ..torch_private import pytree
from .containers import one_level
from .nesting import Nesting
from .objects import content_of, made_like

Path = tuple[Any, ...]  # keys and positions, from the list of arguments


class Effects(NamedTuple):
    """The results of a model that writes, as its module's engines give them."""

    results: Any
    contents: list[Any]  # for each input tensor, its new content, or None
    stores: list[tuple[Path, Any]]  # each container that has changed, with its new content


def effects_of(results: Nesting) -> Effects | None:
    """Gives the effects of a model that writes, with each result's position in its place."""
    tree = results.filled(range(results.count))
    return tree if type(tree) is Effects else None


class Given(NamedTuple):
    """Stands for one of the caller's own tensors or containers."""

    path: Path
    copy: Any = None  # among the results, which a plain engine must give whole


class Output(NamedTuple):
    """Stands for a tensor that is among the results already."""

    number: int


def children(item: Any) -> dict[Any, Any]:
    content = content_of(item)
    if isinstance(content, Mapping):
        return dict(content.items())
    items, level = one_level(content)
    return {} if level.is_leaf() else dict(enumerate(items))


def is_container(item: Any) -> bool:
    """Whether a model could put other items into it."""
    return (
        not isinstance(item, tuple | torch.Tensor) and not one_level(content_of(item))[1].is_leaf()
    )


def nodes(tree: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    """Everything within a tree, each with its path."""
    for key, item in children(tree).items():
        yield (*path, key), item
        if not torch.is_tensor(item):
            yield from nodes(item, (*path, key))


def _refill(container: Any, content: Any) -> None:
    if isinstance(container, list | deque):
        container.clear()
        container.extend(content)
    elif isinstance(container, UserDict):
        _refill(container.data, content)
    elif isinstance(container, dict):
        base = OrderedDict if isinstance(container, OrderedDict) else dict  # others may forbid it
        base.clear(container)
        for key, item in content.items():
            container[key] = item
    else:
        vars(container).update(vars(made_like(container, content)))


def _is_reference(item: Any) -> bool:
    return type(item) in (Given, Output)


class Stores:
    """Finds one call's containers before anything runs, and fills them afterwards."""

    def __init__(self, arguments: Sequence[Any], written: Sequence[Path]) -> None:
        self._given = dict(nodes(arguments))
        for path in written:
            if sum(item is self._given[path] for item in self._given.values()) > 1:
                raise ValueError(
                    f"one {type(self._given[path]).__name__} stands twice among the arguments, "
                    "and the model writes to it; pass a copy in one of the places"
                )

    def apply(self, effects: Sequence[Any], outputs: Sequence[Any]) -> Any:
        """Gives the model's own results."""

        def referred(item: Any) -> Any:
            return self._given[item.path] if type(item) is Given else outputs[item.number]

        def resolved(tree: Any) -> Any:
            return pytree.tree_map_only(_is_reference, referred, tree, is_leaf=_is_reference)

        results, _, stores = effects
        for path, content in stores:
            _refill(self._given[path], resolved(content))
        return resolved(results)
