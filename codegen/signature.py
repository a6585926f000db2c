"""Signatures: each parameter's name, role and default."""

from __future__ import annotations

import ast
import math
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from .document import Text
from .faults import Fault, each, unknown
from .lattice import Lattice
from .syntax import check_name, parse, place_of

# A Scalar has a vote on the common dtype but stays a number; a Fill takes it but has no vote.
VOTERS = ("Operand", "Tensor", "Floating", "Tensors", "Scalar")
PROMOTED = ("Operand", "Tensor", "Floating", "Tensors", "Fill")
OPTIONS = (
    *("int", "float", "bool", "str", "Number", "DType", "None", "Any"),
    *("Dim", "Dims", "Ints", "Floats", "Sizes", "Subscript"),
)
OP_ROLES = (*PROMOTED, "Scalar", "Mask", "Index", "Like", *OPTIONS)
# In helpers and primitives, the T operands of a call share one dtype.
FUNCTION_ROLES = ("T", "Ts", "Tensor", "Mask", "Index", *OPTIONS)


@dataclass(frozen=True)
class Parameter:
    name: str
    role: str  # one of the roles above, a dtype, or "Literal"
    default: str | None = None  # as Python source
    keyword_only: bool = False
    optional: bool = False
    choices: tuple[Any, ...] = ()


@dataclass(frozen=True)
class Signature:
    parameters: tuple[Parameter, ...]
    results: tuple[str, ...] = ()

    def __str__(self) -> str:
        parts: list[str] = []
        for p in self.parameters:
            parts += ["*"] * (p.keyword_only and "*" not in parts)
            role = f"Literal{list(p.choices)}" if p.choices else p.role
            role += " | None" * (p.optional and p.default != "None")
            parts.append(f"{p.name}: {role}" + (f" = {p.default}" if p.default else ""))
        return f"({', '.join(parts)})" + f" -> {', '.join(self.results)}" * bool(self.results)

    def names(self, *roles: str) -> list[str]:
        return [p.name for p in self.parameters if not roles or p.role in roles]


def literal(node: ast.expr) -> Any:
    if isinstance(node, ast.List | ast.Tuple):
        return (list if isinstance(node, ast.List) else tuple)(map(literal, node.elts))
    with suppress(ValueError, TypeError):
        value = ast.literal_eval(node)
        if isinstance(value, int | str | None) or isinstance(value, float) and math.isfinite(value):
            return value
    raise Fault(place_of(node), "expected a finite number, a string, a bool, None or a list")


def _role(node: ast.expr, roles: Collection[str], lattice: Lattice) -> str:
    name = ast.unparse(node)
    role = name if name in roles else lattice.canonical(name)
    if role is None:
        raise Fault(place_of(node), unknown("role", name, [*roles, *lattice.usable]))
    return role


def _parameter(
    arg: ast.arg, default: ast.expr | None, keyword: bool, roles: tuple[str, ...], lattice: Lattice
) -> Parameter:
    check_name(arg.arg, place_of(arg))
    source = None if default is None else repr(literal(default))
    optional, note = source == "None", arg.annotation
    if isinstance(note, ast.BinOp) and ast.unparse(note.right) == "None":
        optional, note = True, note.left
    if isinstance(note, ast.Subscript) and ast.unparse(note.value) == "Literal":
        items = note.slice.elts if isinstance(note.slice, ast.Tuple) else [note.slice]
        choices = tuple(map(literal, items))
        if not choices or not all(
            isinstance(choice, int | float | str | None) for choice in choices
        ):
            raise Fault(place_of(note), "Literal lists numbers, strings, bools or None")
        return Parameter(arg.arg, "Literal", source, keyword, choices=choices)
    role = roles[0] if note is None else _role(note, roles, lattice)
    return Parameter(arg.arg, role, source, keyword, optional and role != "None")


def parse_signature(text: Text, roles: tuple[str, ...], lattice: Lattice) -> Signature:
    """A parameter with no annotation has the first of `roles`."""
    body = parse(text, "def f", ": pass").body if text.text.startswith("(") else []
    function = body[0] if len(body) == 1 else None
    if not isinstance(function, ast.FunctionDef) or len(function.body) != 1:
        raise Fault(text.place, "a signature is a parameter list, such as (input, other)")
    args = function.args
    if args.vararg or args.kwarg or args.posonlyargs:
        raise Fault(text.place, "a signature has no *args, **kwargs or /; use the role Sizes")
    defaults = [None] * (len(args.args) - len(args.defaults)) + list(args.defaults)
    rows = [(arg, default, False) for arg, default in zip(args.args, defaults)]
    rows += [(arg, default, True) for arg, default in zip(args.kwonlyargs, args.kw_defaults)]
    parameters = tuple(each(*(partial(_parameter, *row, roles, lattice) for row in rows)))
    if len({p.name for p in parameters}) < len(parameters):
        raise Fault(text.place, "two parameters have the same name")
    returns = function.returns
    results = returns.elts if isinstance(returns, ast.Tuple) else [returns] if returns else []
    return Signature(parameters, tuple(_role(r, (*roles, "dtype"), lattice) for r in results))
