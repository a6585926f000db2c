"""Resolves the names in a formula, also on paths that no dtype takes."""

from __future__ import annotations

import ast
from collections import ChainMap
from collections.abc import Callable
from typing import Any

from .document import Text
from .faults import Fault, Faults, unknown
from .lattice import GROUPS, Lattice
from .model import Function, Op, Rules, local_names
from .signature import Signature
from .syntax import parse_formula, place_of
from .vocabulary import ATTRIBUTES, CONSTANTS, FACTS, STATIC_FUNCTIONS

_BUILT_IN = (*STATIC_FUNCTIONS, *FACTS)


def names_in(function: Function) -> set[str]:
    return {node.id for node in function.nodes if isinstance(node, ast.Name)}


class _CanonicalDTypes(ast.NodeTransformer):
    """Spells `half`, `torch.half` and `T.half` with float16."""

    def __init__(self, lattice: Lattice, taken: set[str]) -> None:
        self.lattice, self.taken = lattice, taken

    def visit_Call(self, node: ast.Call) -> ast.AST:
        function, node.func = node.func, ast.Constant(None)  # `int(x)` is a call, not a dtype
        self.generic_visit(node)
        node.func = function
        return node

    def visit_Name(self, node: ast.Name) -> ast.AST:
        if node.id not in self.taken:
            node.id = self.lattice.canonical(node.id) or node.id
        return node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        owner, written = getattr(node.value, "id", ""), Text(place_of(node), node.attr)
        if owner == "torch":
            vars(node.value).update(id=self.lattice.dtype(written))
            return node.value
        if owner == "T":
            node.attr = self.lattice.dtype(written, GROUPS)
        elif node.attr not in ATTRIBUTES:
            raise Fault(written.place, unknown("attribute", node.attr, ATTRIBUTES))
        return self.generic_visit(node)


def read_formula(
    text: Text, signature: Signature, lattice: Lattice, expand: Callable[[Any], Any] | None = None
) -> list[ast.stmt]:
    body = parse_formula(text, expand)
    nodes = (node for statement in body for node in ast.walk(statement))
    rewriter = _CanonicalDTypes(lattice, local_names(nodes, signature))
    return [rewriter.visit(statement) for statement in body]


def check_names(function: Function, rules: Rules) -> None:
    """Raises a RuleError with every unknown name."""
    values = {*function.locals, *rules.lattice.nameable, *CONSTANTS}
    if _has_dtype(function):
        values.add("T")
    callables = ChainMap[str, Any](rules.primitives, rules.helpers, dict.fromkeys(_BUILT_IN))
    faults, called = Faults(), set()
    for node in function.nodes:
        if isinstance(node, ast.Call):
            called.add(node.func)
        elif not isinstance(node, ast.Name):
            continue
        elif node not in called and node.id not in values:
            faults.add(Fault(place_of(node), unknown("name", node.id, values)))
        elif node in called and node.id not in callables and not rules.is_broken(node.id):
            faults.add(Fault(place_of(node), unknown("primitive or helper", node.id, callables)))
    faults.raise_if_any()


def _has_dtype(function: Function) -> bool:
    """Whether `T` is defined in it: in an op, or in a helper with an operand of that role."""
    return isinstance(function, Op) or bool(function.signature.names("T", "Ts"))
