"""What a call does besides giving results: its writes to the caller's tensors and containers."""

from __future__ import annotations

from collections import OrderedDict, UserDict, deque
from collections.abc import Iterator, Mapping, Sequence
from operator import itemgetter
from typing import Any, NamedTuple

import torch

from .containers import one_level
from .nesting import Nesting, assembler
from .objects import content_of, refill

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
    content = item if type(item) in (list, tuple) else content_of(item)
    if type(content) in (list, tuple):
        return dict(enumerate(content))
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
        refill(container, content)


class Stores:
    """Finds a call's containers before anything runs, and fills them afterwards."""

    def __init__(self, effects: Nesting) -> None:
        self._paths: list[Path] = []  # of the caller's objects, which are counted from the end

        def resolve(item: Any) -> Any:
            if type(item) is Given:
                self._paths.append(item.path)
                return itemgetter(-len(self._paths))
            return itemgetter(item.number) if type(item) is Output else item

        results, _, stores = effects.template()
        self._results = assembler(results, resolve)
        self._written = [assembler((Given(path), content), resolve) for path, content in stores]
        self._containers = [path for path, _ in stores]

    def find(self, arguments: Sequence[Any]) -> list[Any]:
        given = dict(nodes(arguments))
        for path in self._containers:
            if [*map(id, given.values())].count(id(given[path])) > 1:
                raise ValueError(
                    f"one {type(given[path]).__name__} stands twice among the arguments, "
                    "and the model writes to it; pass a copy in one of the places"
                )
        return [given[path] for path in reversed(self._paths)]

    def apply(self, found: Sequence[Any], outputs: Sequence[Any]) -> Any:
        """Gives the model's own results."""
        values = [*outputs, *found]
        for each in self._written:
            _refill(*each(values))
        return self._results(values)
