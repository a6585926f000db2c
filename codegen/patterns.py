"""Reads a rewrite's pattern: calls of primitives, with names for what they are given."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from . import calls
from .document import Text
from .faults import Fault, Place, RuleError, unknown
from .model import Bind, Call, Literal, Pattern, Primitive, Rules
from .signature import Parameter, literal
from .syntax import check_name, parse, place_of, placed
from .vocabulary import COMMUTATIVE, OPERATORS, RESULT

_TENSOR_ROLES = ("T", "Ts", "Tensor", "Mask", "Index")


def is_tensor(parameter: Parameter, rules: Rules) -> bool:
    role = parameter.role
    return role in _TENSOR_ROLES or (role in rules.lattice.dtypes and role != "bool")


@dataclass(frozen=True)
class Variable:
    """A name in a pattern, and the parameter that it stands in."""

    parameter: Parameter
    has_result_dtype: bool
    is_leaf: bool  # it names no part of the pattern, so a sample must give it


class PatternReader:
    def __init__(self, rules: Rules, each: dict[str, str]) -> None:
        """`each` gives the primitive that a placeholder stands for."""
        self.rules, self.each = rules, each
        self.spreads: dict[str, list[str]] = {}  # the parameters that each `**name` holds

    def read(self, text: Text) -> Call:
        first = parse(text, "(", ")").body[0]
        node = first.value if isinstance(first, ast.Expr) else first
        if not isinstance(node, ast.Call | ast.BinOp | ast.UnaryOp | ast.Compare):
            raise Fault(text.place, "a pattern is a call of a primitive, such as neg(neg(x))")
        return self._call(node)

    def _primitive(self, name: str, place: Place) -> Primitive:
        name = self.each.get(name, name)
        if name in self.rules.helpers:
            raise Fault(place, f"'{name}' is a helper, and a pattern has only primitives")
        if self.rules.is_broken(name):
            raise RuleError([])  # its own fault is reported
        if name not in self.rules.primitives:
            raise Fault(place, unknown("primitive", name, self.rules.primitives))
        primitive = self.rules.primitives[name]
        if primitive.composite:
            raise Fault(place, f"'{name}' becomes other primitives at once, so no graph has it")
        return primitive

    def _call(self, node: Any) -> Call:
        place, keywords = place_of(node), getattr(node, "keywords", [])
        if isinstance(node, ast.Call):
            name, args = ast.unparse(node.func), node.args
        else:
            operator, *more = node.ops if isinstance(node, ast.Compare) else [node.op]
            if more or type(operator) not in OPERATORS:
                raise Fault(place, "a pattern cannot have this operator")
            name = OPERATORS[type(operator)]
            args = [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)]
        primitive = self._primitive(name, place)
        named = {keyword.arg: keyword.value for keyword in keywords if keyword.arg}
        for spread in (keyword.value for keyword in keywords if not keyword.arg):
            rest = [p for p in primitive.signature.names()[len(args) :] if p not in named]
            self.spreads[ast.unparse(spread)] = rest
            named |= {p: placed(ast.Name(p), place) for p in rest}
        given = calls.bind(primitive, args, named, place)
        arguments = {p: self._argument(arg, p) for p, arg in given.items() if arg is not None}
        # What is left out must have its default, as in a formula.
        defaults = {p: Literal(str(p.default)) for p, arg in given.items() if arg is None}
        return Call(primitive, arguments | defaults)

    def _name(self, node: ast.Name) -> str:
        check_name(node.id, place_of(node))
        if node.id == RESULT or node.id in self.each:
            raise Fault(place_of(node), f"'{node.id}' has another meaning in a rewrite")
        return node.id

    def _argument(self, node: ast.expr, parameter: Parameter) -> Pattern:
        if isinstance(node, ast.NamedExpr):
            return Bind(self._name(node.target), self._argument(node.value, parameter))
        if isinstance(node, ast.Name):
            dtype = parameter.role == "DType" and self.rules.lattice.canonical(node.id)
            return Literal(dtype.upper()) if dtype else Bind(self._name(node))
        if isinstance(node, ast.List) and parameter.role == "Ts":
            return tuple(self._argument(item, replace(parameter, role="T")) for item in node.elts)
        if isinstance(node, ast.List) and any(isinstance(item, ast.Name) for item in node.elts):
            return tuple(self._argument(item, replace(parameter, role="int")) for item in node.elts)
        is_number = isinstance(getattr(node, "operand", node), ast.Constant)
        is_call = isinstance(node, ast.Call | ast.BinOp | ast.UnaryOp | ast.Compare)
        if is_call and not is_number:
            if not is_tensor(parameter, self.rules) or parameter.role == "Ts":
                raise Fault(place_of(node), f"'{parameter.name}' is not one tensor")
            return self._call(node)
        return Literal(repr(literal(node)))


def swapped(call: Call, place: Place) -> Call:
    """The pattern with its two outermost operands in the other order."""
    if call.primitive.name not in COMMUTATIVE:
        raise Fault(place, f"`commutes` is for {', '.join(COMMUTATIVE)}")
    (a, first), (b, second) = call.arguments.items()
    return Call(call.primitive, {a: second, b: first})


def variables(call: Call, has_result_dtype: bool = True) -> Iterator[tuple[str, Variable]]:
    shares = has_result_dtype and call.primitive.signature.results == ("T",)

    def within(pattern: Pattern, parameter: Parameter) -> Iterator[tuple[str, Variable]]:
        is_typed = shares and parameter.role in ("T", "Ts")
        if isinstance(pattern, Bind):
            yield pattern.name, Variable(parameter, is_typed, pattern.inner is None)
            if pattern.inner is not None:
                yield from within(pattern.inner, parameter)
        elif isinstance(pattern, Call):
            yield from variables(pattern, is_typed)
        elif isinstance(pattern, tuple):
            for item in pattern:
                role = "T" if parameter.role == "Ts" else "int"
                yield from within(item, replace(parameter, role=role))

    for parameter, pattern in call.arguments.items():
        yield from within(pattern, parameter)


def primitives_in(pattern: Pattern | None) -> Iterator[Primitive]:
    if isinstance(pattern, Call):
        yield pattern.primitive
        pattern = tuple(pattern.arguments.values())
    for part in pattern if isinstance(pattern, tuple) else ():
        yield from primitives_in(part)
    if isinstance(pattern, Bind):
        yield from primitives_in(pattern.inner)
