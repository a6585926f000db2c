"""Finds the modules that an object holds."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from types import ModuleType
from typing import Any

import torch

from ..eager.reachable import is_open

_MOST_DEPTH = 4  # of the objects and containers between two modules


def _members(item: Any) -> Iterator[tuple[Any, Any]]:
    if isinstance(item, torch.nn.Module):
        yield from item.named_children()
    if isinstance(item, dict):
        yield from dict.items(item)
    elif isinstance(item, list | tuple):
        yield from enumerate(item)
    elif is_open(type(item)) and not isinstance(item, type | ModuleType):
        yield from getattr(item, "__dict__", {}).items()


def modules_in(target: Any) -> dict[str, torch.nn.Module]:
    """Each by its shortest name, with the outer ones first. A target that is a module has none."""
    found, seen = {}, {id(target)}
    pending = deque([("", target, 0)])
    while pending:
        name, item, depth = pending.popleft()
        if isinstance(item, torch.nn.Module):
            found[name], depth = item, 0
        for key, member in _members(item) if depth < _MOST_DEPTH else ():
            if not isinstance(member, int | str) and id(member) not in seen:
                seen.add(id(member))
                pending.append((f"{name}.{key}" if name else str(key), member, depth + 1))
    return found
