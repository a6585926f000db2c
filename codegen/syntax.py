"""Parses the Python-like text in a rule, and keeps each node's place in the YAML file."""

from __future__ import annotations

import ast
import keyword
import re
import warnings
from collections.abc import Callable
from typing import Any, TypeVar

from . import limits
from .document import Text
from .faults import Fault, Place

_ALLOWED = (
    *(ast.Module, ast.Expr, ast.Assign, ast.If, ast.For, ast.Load, ast.Store),
    *(ast.Name, ast.Constant, ast.Attribute, ast.Subscript, ast.Slice, ast.Starred),
    *(ast.Tuple, ast.List, ast.ListComp, ast.comprehension, ast.Call, ast.keyword, ast.IfExp),
    *(ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare),
)
# The generated code uses these names itself. `nan` is free, since nan_to_num has such a parameter.
_RESERVED = re.compile(
    r"g|plan|T|slice|static|helpers|torch|inf|pi|join(_or_float|_or_int64)?|_.*"
    r"|ANY|BOOL|INTEGER|INTEGRAL|NUMBER|FLOAT|(U?INT|B?FLOAT|COMPLEX)\d+"
)
Node = TypeVar("Node", bound=ast.AST)


def place_of(node: ast.AST) -> Place:
    return vars(node)["place"]


def placed(node: Node, place: Place) -> Node:
    vars(node)["place"] = place
    return node


def _locate(text: Text, lines: list[str], line: int, offset: int) -> Place:
    start = text.place
    if text.style == "|":
        below = Place(start.file, min(start.line + line, len(start.lines)), 1, start.lines)
        indent = max(below.text().find("".join(lines[line - 1 : line])), 0)
        return Place(start.file, below.line, indent + offset + 1, start.lines)
    column = start.column + bool(text.style) + offset
    fits = line == 1 and column <= len(start.text()) + 1
    return Place(start.file, start.line, column, start.lines) if fits else start


def parse(text: Text, before: str = "", after: str = "") -> ast.Module:
    """`before` and `after` complete a fragment, such as a signature, into a statement."""
    if len(text.text) > limits.FORMULA_CHARACTERS:
        raise Fault(text.place, f"a formula has at most {limits.FORMULA_CHARACTERS} characters")
    lines, too_deep = text.text.split("\n"), f"a formula nests at most {limits.FORMULA_DEPTH} deep"
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            tree = ast.parse(before + text.text.rstrip() + after)
    except SyntaxError as error:
        offset = max((error.offset or 1) - 1 - len(before), 0)
        place = _locate(text, lines, error.lineno or 1, offset)
        raise Fault(place, f"bad syntax: {error.msg}") from None
    except ValueError as error:
        raise Fault(text.place, f"bad syntax: {error}") from None
    except (RecursionError, MemoryError):
        raise Fault(text.place, too_deep) from None
    pending: list[tuple[Any, Place, int]] = [(tree, text.place, 0)]
    while pending:
        node, place, depth = pending.pop()
        if hasattr(node, "lineno"):
            place = _locate(text, lines, node.lineno, max(node.col_offset - len(before), 0))
        if depth > limits.FORMULA_DEPTH:
            raise Fault(place, too_deep)
        if isinstance(node, ast.Constant) and not _is_literal(node.value):
            raise Fault(place, "a literal is a real number, a string, a bool or None")
        vars(node)["place"] = place
        pending += [(child, place, depth + 1) for child in ast.iter_child_nodes(node)]
    return tree


def _is_literal(value: Any) -> bool:
    is_huge = isinstance(value, int) and value.bit_length() > 1024
    return not (is_huge or isinstance(value, bytes | complex))


def check_name(name: str, place: Place) -> None:
    is_plain = name.isascii() and name.isidentifier() and not keyword.iskeyword(name)
    if not is_plain or _RESERVED.fullmatch(name):
        raise Fault(place, f"'{name}' cannot be used as a name")


def _check(node: ast.AST, loops: int) -> None:
    if not isinstance(node, _ALLOWED) or getattr(node, "is_async", False):
        raise Fault(place_of(node), f"{type(node).__name__} is not part of the rule language")
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        check_name(node.id, place_of(node))
    if isinstance(node, ast.Call) and (
        not isinstance(node.func, ast.Name) or any(k.arg is None for k in node.keywords)
    ):
        raise Fault(place_of(node), "a call names a primitive or a helper, and has no **")
    if isinstance(node, ast.Call) and len({k.arg for k in node.keywords}) < len(node.keywords):
        raise Fault(place_of(node), "an argument is given twice")
    loops += isinstance(node, ast.For)
    if loops > limits.LOOP_DEPTH:
        raise Fault(place_of(node), f"loops nest at most {limits.LOOP_DEPTH} deep")
    for child in ast.iter_child_nodes(node):
        # Python shares one node among all uses of an operator, so it has no place of its own.
        if not isinstance(child, ast.operator | ast.unaryop | ast.boolop | ast.cmpop | ast.Load):
            _check(child, loops)


def parse_formula(text: Text, expand: Callable[[Any], Any] | None = None) -> list[ast.stmt]:
    tree = expand(parse(text)) if expand else parse(text)
    _check(tree, 0)
    if not tree.body:
        raise Fault(text.place, "the formula is empty")
    return tree.body
