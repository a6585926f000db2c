"""Takes the in-place ops out of a graph. That is slow, so it is skipped if they are all simple."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any
from unittest.mock import patch

import torch
from torch.export import ExportedProgram

from ..eager.model import written
from ..ir.values import is_strided
from ..patches import all_of, replaced
from ..torch_private import Setting, pytree
from ..torch_private.operators import composite_kernel, is_overload, schema_of
from ..torch_private.tensors import storage_id
from ..traits import has_trait
from .walk import is_assert, may_raise, spelling_of


def writes(node: torch.fx.Node) -> bool:
    return is_overload(node.target) and schema_of(node.target).is_mutable


def _writes_unsaid(node: torch.fx.Node) -> bool:
    is_said = not is_overload(node.target) or writes(node)
    return not is_said and bool(written(node.target, node.args, node.kwargs, torch.fx.Node))


def _revealing_writes(module: torch.fx.GraphModule) -> dict[Any, Any]:
    """The decompositions without which functionalizing would miss a write."""
    ops = (node.target for node in module.graph.nodes if _writes_unsaid(node))
    return {op: kernel for op in ops if (kernel := composite_kernel(op))}


def storages_of(node: Any) -> set[int]:
    values = pytree.tree_leaves(node.meta.get("val"))
    return {storage_id(tensor) for tensor in filter(is_strided, values)}


def _writes_simply(node: torch.fx.Node, shared: set[int]) -> bool:
    """Whether it writes only its first operand, which has no views and no later uses."""
    first, *others = schema_of(node.target).arguments  # type: ignore[union-attr]
    if not node.args or not isinstance(node.args[0], torch.fx.Node):
        return False
    if has_trait(spelling_of(node.target), "keeps_values"):  # torch.tensor() ends with detach_
        return True
    receiver = node.args[0]
    return (
        first.is_write
        and not any(argument.is_write for argument in others)
        and torch.Tag.inplace_view not in node.target.tags  # type: ignore[union-attr]
        and not storages_of(receiver) & shared
        and not any(user > node for user in receiver.users)
    )


def _needs_functionalizing(module: torch.fx.GraphModule) -> bool:
    if torch.is_autocast_enabled("cuda") or torch.is_autocast_enabled("cpu"):
        return True
    seen: set[int] = set()
    shared: set[int] = set()
    for node in module.graph.nodes:
        if node.target is torch.ops.higher_order.wrap_with_autocast and node.args[2]:
            return True
        if has_trait(spelling_of(node.target), "maps_over_batch"):
            return True
        if writes(node):
            if not _writes_simply(node, shared):
                return True
            continue
        if _writes_unsaid(node):
            return True
        storages = storages_of(node) if node.op != "output" else set()
        shared |= storages if node.op == "placeholder" else storages & seen
        seen |= storages
    inner = (child for child in module.children() if isinstance(child, torch.fx.GraphModule))
    return any(map(_needs_functionalizing, inner))


def _is_kept(is_impure: Callable[..., bool], node: torch.fx.Node, *args: Any, **more: Any) -> bool:
    """Keeps an unused op that can raise, which PyTorch would drop as dead code."""
    return is_assert(node) or may_raise(node) or is_impure(node, *args, **more)


def _notes_kept(module: torch.fx.GraphModule) -> Setting:
    """Runs the blocks of autocast node by node, so that their ops keep their origins."""
    wrapper = torch.ops.higher_order.wrap_with_autocast
    found = module.graph.find_nodes(op="call_function", target=wrapper)
    blocks: Any = (module.get_submodule(node.args[4].target) for node in found)
    return all_of(patch.object(x, "forward", torch.fx.Interpreter(x).run) for x in blocks)


def functionalized(program: ExportedProgram) -> ExportedProgram:
    if not _needs_functionalizing(program.graph_module):
        return program
    with replaced(torch.fx.Node, "is_impure", _is_kept), _notes_kept(program.graph_module):
        return program.run_decompositions(_revealing_writes(program.graph_module))
