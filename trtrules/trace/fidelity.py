"""Verifies an exported graph against the model's runs in eager PyTorch."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

import torch

from .. import lines
from ..eager import state_check
from ..eager.model import Budget, Eager, NoAnswer
from ..eager.snapshot import is_equal
from ..eager.tolerance import Leaves, leaves_of
from ..errors import DeclaredRefusal
from ..shapes import inputs
from ..shapes.inputs import Shapes, Tensors
from ..shapes.ranges import Space
from ..shapes.solver import Region
from ..torch_private import pytree
from ..traits import has_trait
from .origins import place_of
from .paths import Coverage, Paths
from .replay import replay, run_node
from .walk import spelling_of

_SPREAD = 6
_REDRAWS = 2  # runs on other values at the example's shapes


class Departure(DeclaredRefusal):
    """The model and its graph differ at some shapes."""

    shapes: Shapes


def _unlike(eager: Eager, space: Space) -> Iterator[Tensors]:
    """Small shapes at which axes that are equal in the example differ, with masks of ones.

    A model may skip a mask that hides nothing, whatever its shape, and its graph may not.
    """
    alike = space.tied_alike(inputs.shapes_of(eager.examples))
    if alike and not all(tensor.is_floating_point() for tensor in eager.examples):
        lows = {axis: low for axis, (low, _) in space.ranges.items()}
        for axis, (low, high) in space.ranges.items():
            shapes = space.shapes(lows | {axis: min(low + space.step_of(axis), high)})
            if space.has(shapes) and not alike.has(shapes):
                given = inputs.resampled(eager.examples, shapes)
                yield [x if x.is_floating_point() else torch.ones_like(x) for x in given]


def _trials(eager: Eager, coverage: Coverage, budget: Budget) -> Iterator[Tensors]:
    """The example, the smallest shapes, and other shapes and values within the budget."""
    examples, example = eager.examples, inputs.shapes_of(eager.examples)
    yield inputs.realistic(examples, example)
    space = coverage.space
    if space.end(0) != example and space.has(space.end(0)):
        yield inputs.signed(examples, space.end(0), seed=0)
    yield from _unlike(eager, space)
    shapes: list[Shapes] = [region.nearest(example) for region in coverage.regions]
    # With one axis at 1, a reshape may be a view that is otherwise a copy.
    shapes += [space.end(1), *space.beside(example, [1, *eager.snapshot.reach.numbers()])]
    shapes += Region(space).spread(_SPREAD)
    others = [each for each in dict.fromkeys(shapes) if each != space.end(0) and space.has(each)]
    for seed, each in enumerate([*others, *[example] * _REDRAWS], 1):
        if budget.take(each):
            yield inputs.signed(examples, each, seed)


def _unfused(node: torch.fx.Node, args: Any, kwargs: Any) -> Any:
    """Runs attention in float64, which no fused kernel takes. PyTorch's switch is process-wide."""
    if not has_trait(spelling_of(node.target), "trusts_masks"):
        return run_node(node, args, kwargs)
    wide = pytree.tree_map_only(
        torch.Tensor, lambda x: x.double() if x.is_floating_point() else x, (args, kwargs)
    )
    return run_node(node, *wide).to(args[0].dtype)


def _replayed(eager: Eager, coverage: Coverage, given: Tensors) -> Leaves:
    """Runs the graph, with PyTorch's plain attention if the inputs' sizes do not go together.

    The graph may make a mask that the model never would, on which a fused CUDA kernel can crash.
    """
    alike = coverage.space.tied_alike(inputs.shapes_of(eager.examples))
    is_unlike = eager.on_gpu and alike and not alike.has(inputs.shapes_of(given))
    return replay(coverage.captured, eager, given, _unfused if is_unlike else run_node)


def on_each_path(coverage: Coverage, eager: Eager) -> list[Shapes]:
    """Traces the model as it is now, and gives shapes on each of its paths."""
    space, example = coverage.space, inputs.shapes_of(eager.examples)
    paths = Paths(eager, space.ports, coverage.captured.assumptions.keeps_casts)
    failing: list[Region] = []
    regions = [region for _, region in paths.working(space, failing)]
    return [region.nearest(example) for region in (*regions, *failing)]


def check(eager: Eager, coverage: Coverage) -> None:
    graph, departure = coverage.captured, None
    repeats = Budget(eager, graph.element_counts, scale=0.25)
    for number, given in enumerate(_trials(eager, coverage, Budget(eager, graph.element_counts))):
        with suppress(NoAnswer):
            expected, actual = eager.answer(given), _replayed(eager, coverage, given)
            # A model that never repeats itself would pass for one that rounding moves far.
            if (fewest := int(not is_equal(actual, expected))) or number == 0:
                state_check.check_repeatable(eager, (given, expected), repeats, fewest)
            if found := eager.difference(actual, given, expected):
                departure = found, inputs.shapes_of(given)
                break
    # State is the likeliest cause of a departure, and has a message that names it.
    varies = any(low < high for low, high in coverage.space.ranges.values())
    find = partial(on_each_path, coverage) if varies else None
    state_check.check(eager, Budget(eager, graph.element_counts), coverage.regions, find)
    if departure:
        node = leaves_of(graph.nesting.filled(graph.results)).get(departure[0].path)
        shown = inputs.shown(coverage.space.ports, departure[1])
        refusal = Departure(
            f"at {shown}, the model gives another result in eager PyTorch than when it is "
            f"exported: {departure[0].how}. It may ask what type a size or a tensor "
            "has, or write to what reshape() gave, which is a view at some shapes only"
            + lines.at(place_of(node) or lines.caller())
        )
        refusal.shapes = departure[1]
        raise refusal
