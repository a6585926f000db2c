"""Refuses Python state that depends on which branch a model takes at its tests of values.

No eager run may ever take a rare branch, so only the traces can show that.
"""

from __future__ import annotations

import hashlib
from collections.abc import Collection, Sequence
from enum import Enum
from typing import Any

import numpy as np
import torch
from torch.fx import Node
from torch.fx.experimental.proxy_tensor import get_proxy_mode, get_proxy_slot

from .. import lines
from ..eager import harmless
from ..eager.snapshot import Snapshot
from ..errors import KeepsState
from ..ir.values import is_strided
from ..torch_private import pytree
from ..torch_private.fakes import is_fake
from ..torch_private.modes import untraced
from ..torch_private.tensors import storage_id
from .functionalize import writes

State = frozenset[tuple[str, str]]  # what one trace has changed: the names and the new values
# The check of state refuses such a value wherever a later call reads it.
_FROM_INPUTS = "computed from the inputs"
_MOST_NESTED, _MOST_READ = 3, 2**16


def _recipes(tracer: Any, inputs: Collection[Node]) -> dict[Node, str]:
    """For each node, a text that is the same in any trace which computes the same there."""
    found: dict[Node, str] = {}
    for node in tracer.graph.nodes:
        traced = node.meta.get("val")
        if isinstance(traced, torch.SymInt) and traced.node.hint is not None:
            found[node] = str(traced.node.expr)
        elif node in inputs or _FROM_INPUTS in map(found.get, node.all_input_nodes):
            found[node] = _FROM_INPUTS
        else:
            held = getattr(tracer.root, node.target, None) if node.op == "get_attr" else None
            made = node.target, torch.fx.map_arg((node.args, node.kwargs), found.__getitem__)
            found[node] = hashlib.sha256(str(_shown(held, {}) or made).encode()).hexdigest()
    return found


def _node_of(tensor: torch.Tensor) -> Node | None:
    slot: Any = get_proxy_slot(tensor, get_proxy_mode().tracer, None)  # type: ignore[union-attr, call-overload]
    return slot and slot.proxy.node


def _written(tensor: torch.Tensor, recipes: dict[Node, str], node: Node) -> str:
    """A tensor's recipe, with those of the writes that reach it through views."""
    writers: Any = {x: x.meta.get("val") for x in recipes if writes(x) and is_strided(tensor)}
    own = (
        x for x, to in writers.items() if is_strided(to) and storage_id(to) == storage_id(tensor)
    )
    texts = [recipes[x] for x in (node, *own)]
    return _FROM_INPUTS if _FROM_INPUTS in texts else " ".join(texts)


def _shown(item: Any, recipes: dict[Any, str], depth: int = _MOST_NESTED) -> Any:
    if is_fake(item):
        return recipes.get(id(item), "a tensor")
    if isinstance(item, torch.Tensor) and item.numel() > _MOST_READ:
        return id(item)  # such as a weight, which all traces share
    if isinstance(item, torch.Tensor | np.ndarray | np.generic):
        return item.tolist()
    if item is None or isinstance(item, int | float | str | bytes | Enum):
        return item
    parts = pytree.tree_leaves(getattr(item, "__dict__", item)) if depth else []
    return [type(item), *(_shown(part, recipes, depth - 1) for part in parts if part is not item)]


def state_of(snapshot: Snapshot, inputs: Sequence[torch.Tensor]) -> State:
    """What the running trace has changed so far."""
    tracer = get_proxy_mode().tracer  # type: ignore[union-attr]
    with untraced():
        changes = snapshot.changes_in_python()
    stored = [x for x in pytree.tree_leaves([each.new for each in changes]) if is_fake(x)]
    nodes, given = [*map(_node_of, stored)], {*map(_node_of, inputs)}
    with untraced():
        by_node = _recipes(tracer, given) if stored else {}  # type: ignore[arg-type]
        recipes = {id(x): _written(x, by_node, node) for x, node in zip(stored, nodes) if node}
        return frozenset((each.name, str(_shown(each.new, recipes))) for each in changes)


def check_same(answering: Sequence[State], raising: Sequence[State], place: lines.Place) -> None:
    """A branch that raises ends early, so it may have changed less than the others."""
    shared = frozenset.intersection(*answering)
    for name, _ in sorted(frozenset().union(*answering, *raising) - shared):
        cause = f"what the model leaves in '{name}' depends on values, and an engine keeps no state"
        harmless.require(name, cause, KeepsState, place)
