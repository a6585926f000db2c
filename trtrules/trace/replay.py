"""Runs an exported graph in PyTorch, as an engine would compute it."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from typing import Any

import torch

from ..eager.model import Eager
from ..eager.tolerance import Leaves
from ..runtime.program import run_op
from ..shapes.inputs import Tensors
from .capture import Captured
from .draw_layouts import as_in_eager
from .walk import assertions, draws, walk


def run_node(node: torch.fx.Node, args: Any, kwargs: Any) -> Any:
    return run_op(node.target, as_in_eager(node, args, lambda op, given: op(*given)), kwargs)


def results_of(
    captured: Captured, tensors: Tensors, apply: Any = run_node, also: Any = ()
) -> list[Any]:
    arguments = captured.arguments(tensors, lambda weight: weight)
    # Export has made autocast's casts into ops.
    with torch.autocast("cpu", enabled=False), torch.autocast("cuda", enabled=False):
        return walk(captured.graph, arguments, apply, [captured.results, also])[0]


def results_by_its_way(captured: Captured, tensors: Tensors, apply: Any = run_node) -> Any:
    """Nested as the model's are."""
    for way in captured.others:
        with suppress(RuntimeError, IndexError):
            return captured.nesting.join(results_of(way, tensors, apply, assertions(way.graph)))
    return captured.nesting.join(results_of(captured, tensors, apply, draws(captured.graph)))


def replay(captured: Captured, eager: Eager, tensors: Tensors, apply: Any = run_node) -> Leaves:
    """Raises NoAnswer if an op fails."""
    return eager.guarded(partial(results_by_its_way, captured, apply=apply), tensors)
