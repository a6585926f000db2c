"""Refuses a decomposition if the model's results depend on what is open in its vectors."""

from __future__ import annotations

import operator
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from typing import Any

import torch
from torch.fx import GraphModule, Node

from .. import lines
from ..eager import harmless
from ..eager.bases import redraw
from ..eager.model import NoAnswer
from ..eager.tolerance import Leaves, difference
from ..errors import Refusal
from ..shapes import inputs
from ..shapes.inputs import Tensors
from ..trace.capture import Captured
from ..trace.origins import place_of
from ..trace.replay import SIGNS, results_of, run_node
from ..trace.tracing import TracedPath
from ..trace.walk import assertions, nodes_with, spelling_of
from ..traits import formula_for

_NAME = "vector_signs"  # in the option `harmless`
_OPEN = "the signs of its vectors, or their directions where values repeat"
_DRAWS = 8  # for each input; a draw turns each vector round with a chance of a half
_NOISE = 2.0**-14  # what this moves in a result counts as rounding


def _inputs(path: TracedPath) -> Iterator[Tensors]:
    examples = path.eager.examples
    example = inputs.shapes_of(examples)
    for shapes in dict.fromkeys([example, *(x.nearest(example) for x in path.coverage.regions)]):
        yield inputs.realistic(examples, shapes)
    yield inputs.signed(examples, example, seed=0)


def _blur(values: torch.Tensor, bases: list[torch.Tensor], generator: torch.Generator) -> None:
    for basis in bases:
        basis += _NOISE * torch.randn(basis.shape, generator=generator, device="cpu").to(basis)


def _is_returned(result: Any, node: Node) -> bool:
    return getattr(result, "target", None) is operator.getitem and result.args[0] is node


def _matters(path: TracedPath, branch: Captured, node: Node) -> bool | None:
    """Whether other vectors change what the branch makes of them. None if it never ran the op."""
    formula, ran = formula_for(spelling_of(node.target), "open_bases"), []
    watched = [x for x in branch.results if not _is_returned(x, node)]
    watched += [each.args[0] for each in assertions(branch.graph)]  # they select the branch
    also = nodes_with(branch.graph, lambda each: each is node)
    branch = replace(branch, results=watched)

    def run(given: Tensors, change: Any, seed: int) -> Leaves:
        def apply(each: Node, args: Any, kwargs: Any) -> Any:
            result = run_node(each, args, kwargs)
            if each is node and change:
                change(*formula(result, *args, **kwargs), torch.Generator().manual_seed(seed))
            ran.extend([each] * (each is node))
            return result

        return path.eager.guarded(partial(results_of, branch, apply=apply, also=also), given)

    has_answered = False
    for number, given in enumerate(_inputs(path)):
        with suppress(NoAnswer), path.eager.kept():
            expected, blurred = run(given, None, 0), cache(partial(run, given, _blur))
            for seed in range(number * _DRAWS, (number + 1) * _DRAWS):
                if difference(run(given, redraw, seed), expected, blurred):
                    return True
            has_answered = True
    return False if has_answered and ran else None


def _branches(path: TracedPath) -> list[Captured]:
    return [path.coverage.captured, *path.coverage.captured.others]


def check(path: TracedPath, has_fallback: bool, node: Node) -> None:
    """Raises a Refusal, or marks the node. Vectors that are only returned get a warning."""
    if SIGNS in node.meta:
        return
    branch = next((x for x in _branches(path) if nodes_with(x.graph, lambda n: n is node)), None)
    matters = _matters(path, branch, node) if branch else None
    returns = branch and any(_is_returned(x, node) and _has_vectors(x) for x in branch.results)
    is_shown = matters is not False or bool(returns)
    if is_shown and not harmless.covers(_NAME):
        way_out = f"pass {harmless.advice([_NAME])} if any right vectors will do"
        if matters is False and not has_fallback:
            place = lines.at(place_of(node))
            said = f"{spelling_of(node.target)} may differ from PyTorch's in {_OPEN}"
            warnings.warn(f"{said}; {way_out}{place}", stacklevel=2)
        else:
            raise Refusal(
                f"the model's results {'may depend' if matters is None else 'depend'} on {_OPEN}, "
                "which an engine chooses otherwise than PyTorch; multiply each vector by the sign "
                f"of one of its elements, or {way_out}"
            )
    node.meta[SIGNS] = is_shown


def _has_vectors(item: Node) -> bool:
    """Whether this result of the op has vectors, which have one axis more than its values."""
    return item.meta["val"].ndim > min(x.ndim for x in item.all_input_nodes[0].meta["val"])


def are_shown(path: TracedPath) -> bool:
    """Whether the results show signs that an engine chooses."""
    graphs = (x for branch in _branches(path) for x in branch.graph.modules())
    nodes = (node for x in graphs if isinstance(x, GraphModule) for node in x.graph.nodes)
    return any(node.meta.get(SIGNS) for node in nodes)
