"""Names the leaves of a model's arguments or results as the model does, such as `cache.0.1`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from . import objects
from .containers import is_named
from .effects import Path, children
from .nesting import Nesting


def _paths(tree: Any, path: Path) -> Iterator[tuple[int, Path]]:
    if type(tree) is int:
        yield tree, path
    for key, item in (tree._asdict() if is_named(tree) else children(tree)).items():
        yield from _paths(item, (*path, key))


def leaf_names(nesting: Nesting, keywords: Sequence[str] = ()) -> list[str]:
    """For each leaf its name, which is empty if only positions lead to it."""
    places = objects.contents(nesting.spec.unflatten(range(nesting.spec.num_leaves)))
    names = [""] * nesting.spec.num_leaves
    for at, path in _paths(places, ()):
        if keywords and path[0] < len(keywords):
            path = keywords[path[0]], *path[1:]
        names[at] = ".".join(map(str, path)) if str in map(type, path) else ""
    return names


def tensor_names(nesting: Nesting, keywords: Sequence[str] = ()) -> list[str]:
    """The same for the leaves that an engine takes or gives, in its order."""
    names = leaf_names(nesting, keywords)
    own = [name for at, name in enumerate(names) if at not in nesting.plain]
    return own + [names[at] for at in nesting.numbers]
