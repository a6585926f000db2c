"""Separates an ExportedProgram's conditions on input sizes from what it computes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch
from torch.fx import Node

from ..errors import DeclaredRefusal
from ..torch_private.exporting import GUARDS
from ..torch_private.symbols import ASSERTION


def unmet(condition: str) -> DeclaredRefusal:
    return DeclaredRefusal(
        f"the ExportedProgram holds only where {condition}, which is not so over the whole shape "
        "range; narrow that, state relations in dynamic_shapes, or convert the model itself"
    )


def _axis_names(placeholders: Sequence[Node]) -> dict[Any, Any]:
    """Maps each size symbol to a formula of an input's axis, such as `x.size()[0] - 1`."""
    names: dict[Any, Any] = {}
    for node in placeholders:
        for axis, size in enumerate(getattr(node.meta.get("val"), "shape", ())):
            if isinstance(size, torch.SymInt):
                for symbol in (formula := size.node.expr).free_symbols - names.keys():
                    own = type(symbol)(f"{node.name}.size()[{axis}]")  # sympy is slow to import
                    names[symbol] = (own - formula.subs(symbol, 0)) / formula.coeff(symbol)
    return names


class Conditions:
    """Takes export's guards and size assertions out of a module, so that they can be run alone."""

    def __init__(self, module: torch.fx.GraphModule) -> None:
        graph, self._module = module.graph, module
        self._placeholders = graph.find_nodes(op="placeholder")
        self._guards = getattr(module, GUARDS, None)
        self._assertions: dict[Any, str] = {}
        names = _axis_names(self._placeholders)
        for node in graph.find_nodes(op="call_function", target=ASSERTION):
            truth = getattr(node.args[0], "meta", {}).get("val")
            if isinstance(truth, torch.SymBool) and truth.node.expr.free_symbols <= names.keys():
                self._assertions[node.args[0]] = str(truth.node.expr.xreplace(names))
                graph.erase_node(node)
        for node in graph.find_nodes(op="call_module", target=GUARDS):
            graph.erase_node(node)
        module.recompile()

    def require(self, leaves: Sequence[Any]) -> None:
        """Refuses unless all hold. `leaves` are the program's inputs, tensors or not."""
        try:
            if self._guards:
                self._guards(*leaves)
        except AssertionError as error:
            raise unmet(str(error).removeprefix("Guard failed: ")) from None
        run = torch.fx.Interpreter(self._module)
        run.env = dict(zip(self._placeholders, leaves))

        def value(node: Node) -> Any:
            if node not in run.env:
                run.env |= {operand: value(operand) for operand in node.all_input_nodes}
                run.env[node] = run.run_node(node)
            return run.env[node]

        for truth, condition in self._assertions.items():
            if not value(truth):
                raise unmet(condition)
