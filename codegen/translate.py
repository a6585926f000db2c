"""Translates a checked formula into the lines of a Python function."""

from __future__ import annotations

import ast
import copy
from collections.abc import Callable, Sequence
from typing import Any

from .faults import Fault
from .guards import dtype_test
from .lattice import GROUPS
from .model import Function, Primitive, Raises
from .raises import size_comparisons
from .typecheck import Checker
from .vocabulary import CONSTANTS, FACTS

_SIGNS = {ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge", ast.Eq: "eq", ast.NotEq: "ne"}


def _dotted(owner: str, name: str) -> ast.expr:
    return ast.Attribute(ast.Name(owner), name)


def _subscript(node: ast.expr) -> ast.expr:
    """A subscript as a value: 1:3 becomes slice(1, 3)."""
    if isinstance(node, ast.Tuple):
        return ast.Tuple([_subscript(item) for item in node.elts])
    if isinstance(node, ast.Slice):
        bounds = [node.lower, node.upper, *([node.step] if node.step else [])]
        return ast.Call(ast.Name("slice"), [b or ast.Constant(None) for b in bounds], [])
    return node


def _may_be_huge(node: ast.AST) -> bool:
    return any(
        isinstance(part, ast.Pow)
        or (isinstance(part, ast.Constant) and isinstance(part.value, int) and part.value > 1024)
        for part in ast.walk(node)
    )


def _bounded_form(node: Any) -> str | None:
    """The function that stands for an operator on numbers or lists which could run away."""
    if isinstance(node.op, ast.Pow) and (
        not isinstance(node.right, ast.Constant) or _may_be_huge(node.right)
    ):
        return "power"
    if isinstance(node.op, ast.Mult) and any(map(_may_be_huge, (node.left, node.right))):
        return "times"
    return None


def _bare(target: ast.expr) -> ast.Name:
    text = ast.unparse(target)
    return ast.Name(text[1:-1] if isinstance(target, ast.Tuple) else text)


def _has_star(node: ast.expr) -> bool:
    return isinstance(node, ast.Tuple) and any(isinstance(x, ast.Starred) for x in node.elts)


def _text(node: ast.AST) -> str:
    """Unparses a node alike on every Python, whose releases differ in bracketing tuples."""
    if not any(isinstance(each, ast.Tuple) for each in ast.walk(node)):
        return ast.unparse(node)
    for each in ast.walk(tree := ast.parse(ast.unparse(node))):
        if isinstance(each, ast.Assign):
            each.targets = [*map(_bare, each.targets)]
        elif isinstance(each, ast.comprehension):
            each.target = _bare(each.target)
        elif isinstance(each, ast.Subscript) and _has_star(each.slice):
            each.slice = ast.Name(ast.unparse(each.slice))
    return ast.unparse(tree)


class Translator:
    def __init__(self, checker: Checker, function: Function) -> None:
        self.checker, self.function = checker, function
        self.locals = function.locals
        self._open: set[ast.Compare] = set()  # comparisons that the engine may have to answer

    def check(self, raises: Raises) -> list[str]:
        self._open = {node for node in size_comparisons(raises.when) if type(node.ops[0]) in _SIGNS}
        call = f"g.checks.raises({raises.error!r}, {raises.says!r}, {self._source(raises.when)})"
        return [f"# {_text(raises.when)}", call]

    def lines(self, give: Callable[[str], str]) -> list[str]:
        """`give` wraps the expression that is returned."""
        return self._block(self.function.body, give)

    def _block(self, body: Sequence[ast.stmt], give: Callable[[str], str] | None) -> list[str]:
        return [
            line
            for statement in body
            for line in self._statement(statement, give if statement is body[-1] else None)
        ]

    def _statement(self, node: ast.stmt, give: Callable[[str], str] | None) -> list[str]:
        def indented(body: Sequence[ast.stmt]) -> list[str]:
            return [f"    {line}" for line in self._block(body, give)]

        if isinstance(node, ast.For):
            header = f"for {ast.unparse(node.target)} in {self._source(node.iter)}:"
            return [header, *indented(node.body)]
        if isinstance(node, ast.If):
            lines = [f"if {self._source(node.test)}:", *indented(node.body)]
            if give:
                return lines + self._block(node.orelse, give)
            return lines + (["else:", *indented(node.orelse)] if node.orelse else [])
        assert isinstance(node, ast.Assign | ast.Expr)
        code = self._source(node.value)
        if code.startswith(("static.refuse(", "static.require(")):
            return [code]
        comment = [f"# {_text(node)}"] if "(g" in code or "g." in code else []
        if isinstance(node, ast.Assign):
            return [*comment, " = ".join([*(_bare(target).id for target in node.targets), code])]
        assert give
        return [*comment, f"return {give(code)}"]

    def _source(self, node: ast.expr) -> str:
        return _text(self._convert(node))

    def _convert(self, node: Any) -> Any:
        if isinstance(node, list):
            return [self._convert(item) for item in node]
        if not isinstance(node, ast.AST):
            return node
        if isinstance(node, ast.Name):
            return self._name(node)
        if isinstance(node, ast.Attribute) and (
            group := dtype_test(node, self.checker.rules.lattice)
        ):
            if node.attr in GROUPS:
                return ast.Compare(ast.Name("T"), [ast.In()], [ast.Name(node.attr.upper())])
            return ast.Compare(ast.Name("T"), [ast.Eq()], [ast.Name(group[0].upper())])
        made = copy.copy(node)
        for name, value in ast.iter_fields(node):
            if name != "func":
                setattr(made, name, self._convert(value))
        if callee := self.checker.callees.get(node):
            return self._call(callee, made)
        if isinstance(made, ast.Compare) and node in self._open:
            sign = ast.Constant(_SIGNS[type(made.ops[0])])
            return ast.Call(_dotted("static", "compared"), [made.left, sign, *made.comparators], [])
        if isinstance(made, ast.BinOp) and (bounded := _bounded_form(node)):
            return ast.Call(_dotted("static", bounded), [made.left, made.right], [])
        if isinstance(made, ast.Call):
            name = ast.unparse(made.func)
            made.func = _dotted("g.facts" if name in FACTS else "static", name)
        return made

    def _name(self, node: ast.Name) -> ast.expr:
        if node.id in self.locals or node.id == "T":
            return node
        return _dotted("static", node.id) if node.id in CONSTANTS else ast.Name(node.id.upper())

    def _call(self, callee: Function, node: ast.AST) -> ast.expr:
        keywords = []
        if isinstance(node, ast.Call):
            args, keywords = node.args, node.keywords
        elif isinstance(node, ast.BinOp):
            args = [node.left, node.right]
        elif isinstance(node, ast.Compare):
            args = [node.left, *node.comparators]
        elif isinstance(node, ast.Subscript):
            args = [node.value, _subscript(node.slice)]
        else:
            assert isinstance(node, ast.UnaryOp)
            args = [node.operand]
        if isinstance(callee, Primitive):
            return ast.Call(_dotted("g", callee.name), args, keywords)
        rules, caller = self.checker.rules, self.function
        if not rules.is_own(callee):
            function = _dotted("helpers", callee.name)
        elif rules.helpers.get(caller.name) is not caller:
            function = _dotted("_helpers" if rules.base else "helpers", callee.name)
        elif callee.name in self.locals:
            raise Fault(caller.place, f"'{callee.name}' is both a variable and a helper in it")
        else:
            function = ast.Name(callee.name)
        return ast.Call(function, [ast.Name("g"), *args], keywords)
