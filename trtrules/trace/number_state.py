"""Refuses a model that keeps what it has made of a number that varies.

To the check of state such a value looks like a constant, which a cache may hold.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import torch
from torch.fx import Node
from torch.fx.experimental.proxy_tensor import get_proxy_mode

from ..eager import harmless
from ..eager.snapshot import Snapshot
from ..errors import KeepsState
from ..ir.values import is_strided
from ..torch_private import pytree
from ..torch_private.modes import untraced
from ..torch_private.symbols import value_symbols
from ..torch_private.tensors import storage_id

_MOST_NESTED = 5


def _parts(item: Any, depth: int = _MOST_NESTED) -> Iterator[Any]:
    for leaf in pytree.tree_leaves(item):
        yield leaf
        if depth and not (torch.is_tensor(leaf) or callable(leaf)):
            yield from _parts(getattr(leaf, "__dict__", ()), depth - 1)


def _memory_from(graph: torch.fx.Graph, symbols: set[Any]) -> set[int]:
    """The storages whose content may depend on these symbols, also through a write to a view."""
    nodes, memory = set[Node](), set[int]()

    def storages(node: Node) -> set[int]:
        return {storage_id(x) for x in pytree.tree_leaves(node.meta.get("val")) if is_strided(x)}

    for node in graph.nodes:
        is_made = any(x in nodes or storages(x) & memory for x in node.all_input_nodes)
        if is_made or value_symbols(node.meta.get("val")) & symbols:
            nodes.add(node)
            memory |= storages(node)
    return memory


def check_none_kept(snapshot: Snapshot, symbols: set[Any]) -> None:
    """For the end of a trace, in which `symbols` stand for the numbers."""
    graph = get_proxy_mode().tracer.graph  # type: ignore[union-attr]
    with untraced():
        changes = snapshot.changes_in_python()
        memory = _memory_from(graph, symbols) if changes else set()
        for change in changes:
            kept = [*_parts(change.new)]
            if any(value_symbols(x) or (is_strided(x) and storage_id(x) in memory) for x in kept):
                cause = (
                    f"what the model leaves in '{change.name}' depends on a number that varies, "
                    "and an engine keeps no such state"
                )
                harmless.require(
                    change.name, cause, KeepsState, snapshot.reach.place_of(change.name)
                )
