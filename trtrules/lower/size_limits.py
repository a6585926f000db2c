"""Turns what export assumed of data-dependent sizes into checks, which raise at a call."""

from __future__ import annotations

import math
from typing import Any

import torch
from torch.fx import Node

from .. import lines
from ..ir.builder import Builder
from ..ir.comparisons import Truth, negated
from ..ir.control import as_mask
from ..ir.counts import MOST_ROOM
from ..ir.sizes import capped, interval, is_counted, larger
from ..ir.spans import span
from ..ir.storage_form import held, restored
from ..ir.values import Value
from ..torch_private import pytree
from ..torch_private.symbols import is_data_dependent, known_range, largest_size
from ..trace.origins import place_of
from ..trace.walk import traced_in_use


def _depends_on_values(truth: Any) -> bool:
    """Whether the values of a tensor decide a comparison of sizes."""
    return isinstance(truth, Truth) and is_counted(truth.size)


def _require(g: Builder, truth: Any, stated: Any, *nodes: Node) -> None:
    if _depends_on_values(truth):
        place = next(filter(None, map(place_of, nodes)), ())
        g.checks.assume_not(
            as_mask(g, negated(truth)),
            "a size that depends on values breaks what the model or PyTorch's export takes for "
            f"granted: {stated}{lines.at(place)}",
        )


def require_assertion(g: Builder, node: Node, truth: Any) -> None:
    (condition,) = node.all_input_nodes
    _require(g, truth, condition.meta["val"], node, *condition.all_input_nodes)


def limited_size(g: Builder, node: Node, size: Any, traced: Any) -> Any:
    """Lowers a data-dependent size's upper bound to the one that export knows, with a check."""
    if not is_counted(size):
        return size
    if isinstance(traced, int) or traced.node.expr.is_Integer:  # torch 2.11 asserts nothing here
        _require(g, Truth(1 - abs(size - int(traced))), f"that it is {traced}", node)
        return int(traced) if g.open_regions else size  # a loop can stack only steps of one shape
    most = largest_size(traced)
    if most is None or interval(size)[1] <= most:
        return size
    _require(g, Truth(most + 1 - size), f"that it is not over {most}", node)
    return capped(size, most)


def _makes_a_shape(node: Node) -> bool:
    symbols = node.meta["val"].node.expr.free_symbols
    traced = pytree.tree_leaves([each.meta.get("val") for each in node.graph.nodes])
    sizes: Any = (size for x in traced if torch.is_tensor(x) for size in x.shape)
    return any(is_data_dependent(size) and size.node.expr.free_symbols & symbols for size in sizes)


def size_read(g: Builder, node: Node, count: Value) -> Any:
    """The size that `.item()` gives. One that makes a shape gets a limit, if any is known."""
    size = limited_size(g, node, g.facts.size_from(count), node.meta["val"])
    stated, is_open = g.settings.size_limit or math.inf, interval(size)[1] >= MOST_ROOM
    if not (is_open or interval(size)[1] > stated or interval(size)[0] < -MOST_ROOM):
        return size
    if not _makes_a_shape(node):
        return size
    least, most = span(count) if is_open else (-math.inf, math.inf)
    if min(stated, most) < min(interval(size)[1], MOST_ROOM):
        cause = "size_limit" if stated < most else "the most that it can be with no NaN"
        most = int(min(stated, most))
        said = f"a size that depends on values is over {most}, which is {cause}"
        g.checks.assume_not(as_mask(g, Truth(size - most)), said + lines.at(place_of(node)))
        size = capped(size, most)
    # A call raises for any size that is too negative, so one stands for all.
    floor = min(max(least, known_range(node.meta["val"])[0]), 0) - 1
    return larger(size, int(floor)) if interval(size)[0] < -MOST_ROOM < floor else size


def limited(g: Builder, node: Node, result: Any) -> Any:
    """Applies `limited_size` to the shapes of a node's results."""

    def within(x: Any, traced: Any) -> Any:
        if traced is False or not isinstance(x, Value) or not is_counted(x.shape):
            return x
        shape = [limited_size(g, node, *pair) for pair in zip(x.shape, traced.shape)]
        return restored(g, iter(held(g, x, shape)), x.dtype, shape)

    traced = traced_in_use(node)
    return [*map(within, result, traced)] if type(result) is list else within(result, traced)
