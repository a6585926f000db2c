"""Runs an exported graph in PyTorch, as an engine would compute it."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from typing import Any

import torch

from ..eager.bases import settle
from ..eager.model import Eager
from ..eager.tolerance import Leaves
from ..runtime.program import run_op
from ..shapes.inputs import Tensors
from ..traits import formula_for
from .capture import Captured
from .draw_layouts import as_in_eager
from .walk import assertions, draws, spelling_of, walk

# The key that marks a node whose vectors an engine computes. It says whether their signs show.
SIGNS = "trtrules_signs"


def run_node(node: torch.fx.Node, args: Any, kwargs: Any) -> Any:
    result = run_op(node.target, as_in_eager(node, args, lambda op, given: op(*given)), kwargs)
    if SIGNS in node.meta:
        settle(*formula_for(spelling_of(node.target), "open_bases")(result, *args, **kwargs))
    return result


def results_of(
    captured: Captured, tensors: Tensors, apply: Any = run_node, also: Any = ()
) -> list[Any]:
    arguments = captured.arguments(tensors, lambda weight: weight)
    # Export has made autocast's casts into ops.
    with torch.autocast("cpu", enabled=False), torch.autocast("cuda", enabled=False):
        return walk(captured.graph, arguments, apply, [captured.results, also])[0]


def nested_results(captured: Captured, tensors: Tensors, apply: Any = run_node) -> Any:
    """Runs the branch whose assertions hold, and nests the results as the model's are."""
    for branch in captured.others:
        with suppress(RuntimeError, IndexError):
            return captured.nesting.join(
                results_of(branch, tensors, apply, assertions(branch.graph))
            )
    return captured.nesting.join(results_of(captured, tensors, apply, draws(captured.graph)))


def replay(captured: Captured, eager: Eager, tensors: Tensors, apply: Any = run_node) -> Leaves:
    """Runs the graph as `eager` runs the model. Raises NoAnswer if an op fails."""
    return eager.guarded(partial(nested_results, captured, apply=apply), tensors)
