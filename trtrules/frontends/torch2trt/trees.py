"""Walks arguments in torch2trt's order, in which a dict's keys are sorted."""

from __future__ import annotations

import copy
from collections.abc import Callable
from typing import Any

from ...runtime.nesting import Nesting


def replaced(tree: Any, change: Callable[[Any], Any]) -> Any:
    if isinstance(tree, dict):
        made = copy.copy(tree)
        for key in sorted(tree):
            made[key] = replaced(tree[key], change)
        return made
    if isinstance(tree, slice):
        return slice(change(tree.start), change(tree.stop), change(tree.step))
    if not isinstance(tree, list | tuple):
        return change(tree)
    items = [replaced(item, change) for item in tree]
    return items if isinstance(tree, list) else getattr(tree, "_make", tuple)(items)


def leaves(tree: Any, kind: Any = object) -> list[Any]:
    if isinstance(tree, dict):
        tree = [tree[key] for key in sorted(tree)]
    elif isinstance(tree, slice):
        tree = [tree.start, tree.stop, tree.step]
    elif not isinstance(tree, list | tuple):
        return [tree] if isinstance(tree, kind) else []
    return [leaf for item in tree for leaf in leaves(item, kind)]


def recast(given: Any, wanted: Any) -> Any:
    """Gives a copy of a tree with lists and tuples where `wanted` has them."""
    if isinstance(given, dict) and isinstance(wanted, dict):
        return {key: recast(item, wanted.get(key)) for key, item in given.items()}
    if not (isinstance(given, list | tuple) and type(wanted) in (list, tuple)):
        return given
    return type(wanted)([*map(recast, given, wanted), *given[len(wanted) :]])


class _Position(int):
    pass


def numbering(nesting: Nesting) -> list[int]:
    """The positions of a nesting's tensors, in the order in which torch2trt numbers them."""
    positions = [*map(_Position, range(nesting.count))]
    return [*dict.fromkeys([*leaves(nesting.filled(positions), _Position), *positions])]


def names_for(nesting: Nesting, stated: list[str], prefix: str) -> list[str]:
    """Puts names from torch2trt's order into the nesting's. A wrong count is left to be refused."""
    names = stated or [f"{prefix}_{number}" for number in range(nesting.count)]
    if len(names) != nesting.count:
        return names
    return [name for _, name in sorted(zip(numbering(nesting), names))]
