"""An exported graph as one flat list of ops, for comparing graphs and for cutting them."""

from __future__ import annotations

import operator
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

import torch
from torch.fx import Node

from ..torch_private import pytree
from ..torch_private.operators import is_operator
from ..torch_private.symbols import ASSERTION, is_data_dependent
from .capture import Captured
from .walk import draws, is_assert, walk

_NUMBERS = (torch.SymInt, torch.SymFloat, torch.SymBool, int, float)


@dataclass(eq=False)
class Op:
    """A call, an input or a weight. In `args` and `kwargs`, other Ops stand for their results."""

    traced: Any  # the result, as export saw it
    node: Node | None = None
    args: list[Any] = field(default_factory=list)
    kwargs: dict[str, Any] = field(default_factory=dict)
    weight: torch.Tensor | None = None
    is_unused: bool = False  # it is there only for a check, if it converts

    @property
    def target(self) -> Any:
        return self.node and self.node.target

    @cached_property
    def operands(self) -> list[Op]:
        return [x for x in pytree.tree_leaves((self.args, self.kwargs)) if isinstance(x, Op)]

    def arguments(self, values: Any) -> tuple[Any, Any]:
        return filled((self.args, self.kwargs), values)

    @property
    def is_item(self) -> bool:
        """Whether it takes one of another op's results."""
        return self.target is operator.getitem

    @property
    def is_size(self) -> bool:
        """Whether it asks for a size of a tensor."""
        return self.target in (torch.ops.aten.sym_size.int, torch.ops.aten.sym_numel.default)

    @property
    def is_arithmetic(self) -> bool:
        """Whether it is Python on numbers, or states what export assumed of one."""
        is_python = self.node is not None and not is_operator(self.target) and not self.is_item
        return self.target is ASSERTION or (is_python and isinstance(self.traced, _NUMBERS))

    @property
    def is_number(self) -> bool:
        return self.is_size or self.is_arithmetic

    @property
    def depends_on_values(self) -> bool:
        """Whether this number is data-dependent."""
        if self.is_arithmetic:
            return any(operand.depends_on_values for operand in self.operands)
        return is_data_dependent(self.traced)


def filled(tree: Any, values: Any) -> Any:
    """The tree with each Op's value in its place."""
    return pytree.tree_map_only(Op, values.__getitem__, tree)


@dataclass
class Flat:
    inputs: list[Op]
    calls: list[Op]
    results: list[Any]


def flattened(
    module: torch.fx.GraphModule, arguments: list[Op], wanted: Any, checks: bool = False
) -> tuple[list[Op], Any]:
    """Lists the calls, and gives the Ops for the `wanted` nodes. `checks` keeps raising ops."""
    calls: list[Op] = []

    def noted(node: Node, args: Any, kwargs: Any, is_unused: bool = False) -> Any:
        if node.target is operator.getitem and isinstance(args[0], list):
            return args[0][args[1]]
        traced = (node.all_input_nodes[0] if is_assert(node) else node).meta.get("val")
        op = Op(traced, node, args, kwargs, is_unused=is_unused)
        # What export assumed of the inputs' sizes holds on one path, and a graph may serve more.
        if op.target is not ASSERTION or op.depends_on_values:
            calls.append(op)
        return op

    unused = partial(noted, is_unused=True) if checks else None
    return calls, walk(module, arguments, noted, wanted, True, unused)


def flat_of(captured: Captured, checks: bool) -> Flat:
    inputs = [Op(tensor) for tensor in captured.traced]
    arguments = captured.arguments(inputs, lambda weight: Op(weight, weight=weight))
    wanted = [captured.results, draws(captured.graph)]
    calls, found = flattened(captured.graph, arguments, wanted, checks)
    return Flat(inputs, calls, found[0])
