"""Turns what export assumed of data-dependent sizes into checks, which raise at a call."""

from __future__ import annotations

from typing import Any

from torch.fx import Node

from .. import lines
from ..ir.builder import Builder
from ..ir.comparisons import Truth, negated
from ..ir.control import as_mask
from ..ir.sizes import capped, interval, is_counted
from ..ir.storage_form import held, restored
from ..ir.values import Value
from ..torch_private import largest_size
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
        return size
    most = largest_size(traced)
    if most is None or interval(size)[1] <= most:
        return size
    _require(g, Truth(most + 1 - size), f"that it is not over {most}", node)
    return capped(size, most)


def limited(g: Builder, node: Node, result: Any) -> Any:
    """Applies `limited_size` to the shapes of a node's results."""

    def within(x: Any, traced: Any) -> Any:
        if traced is False or not isinstance(x, Value) or not is_counted(x.shape):
            return x
        shape = [limited_size(g, node, *pair) for pair in zip(x.shape, traced.shape)]
        return restored(g, iter(held(g, x, shape)), x.dtype, shape)

    traced = traced_in_use(node)
    return [*map(within, result, traced)] if type(result) is list else within(result, traced)
