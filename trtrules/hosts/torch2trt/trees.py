"""Walks arguments in torch2trt's order, in which a dict's keys are sorted."""

from __future__ import annotations

import copy
from collections.abc import Callable
from typing import Any

import torch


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


def plain(tree: Any, sequence: type | None = None) -> Any:
    """Built-in containers only, and None for other objects, as torch2trt's flattener has it."""
    if isinstance(tree, dict):
        # Arguments, for which `sequence` is given, keep their order, since a model may go by it.
        return {key: plain(tree[key], sequence) for key in (tree if sequence else sorted(tree))}
    if isinstance(tree, list | tuple):
        kind = sequence or (list if isinstance(tree, list) else tuple)
        return kind(plain(item, sequence) for item in tree)
    return tree if isinstance(tree, torch.Tensor | int | float | str) else None
