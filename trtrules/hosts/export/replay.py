"""Runs an exported graph in PyTorch, as an engine would compute it."""

from __future__ import annotations

from typing import Any

import torch
from torch.utils import _pytree as pytree

from ..agreement import Leaves
from ..eager import Eager
from ..inputs import Tensors
from .aliasing import writes
from .capture import Captured
from .walk import walk


def _run(node: torch.fx.Node, args: Any, kwargs: Any) -> Any:
    """An engine has no strides, so no write reaches another tensor, and no view fails."""
    op: Any = node.target
    if writes(node):
        return op(args[0].clone(), *args[1:], **kwargs)
    try:
        return op(*args, **kwargs)
    except RuntimeError:
        if not getattr(op, "is_view", False):
            raise
    return op(*pytree.tree_map_only(torch.Tensor, torch.Tensor.contiguous, args), **kwargs)


def replay(captured: Captured, eager: Eager, tensors: Tensors) -> Leaves:
    """Raises NoAnswer if an op fails."""

    def call(copies: Tensors) -> Any:
        arguments = captured.arguments(copies, lambda weight: weight)
        # Export has made autocast's casts into ops.
        with torch.autocast("cpu", enabled=False), torch.autocast("cuda", enabled=False):
            return captured.nesting.join(walk(captured.graph, arguments, _run, captured.results))

    return eager.guarded(call, tensors)
