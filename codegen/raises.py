"""Reads the entries of an op's `raises`."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from typing import Any

from .document import Node, Text
from .entries import RaisesEntry
from .faults import Fault, unknown
from .lattice import Lattice
from .model import Raises
from .names import read_formula
from .readers import LITERAL
from .samples import Samples
from .signature import Signature

EMPTY = "empty"


def _is_numbers(value: Any) -> bool:
    return all(map(_is_numbers, value)) if isinstance(value, list) else type(value) in (int, float)


def _bad_values(written: dict[Text, Node], signature: Signature) -> dict[str, Any]:
    values = {}
    for name, node in written.items():
        if name.text not in signature.names():
            raise Fault(name.place, unknown("parameter", name.text, signature.names()))
        values[name.text] = value = LITERAL.read(node)
        if value != EMPTY and not _is_numbers(value):
            raise Fault(node.place, f"a bad value is a number, a list of numbers, or '{EMPTY}'")
    return values


def read_raises(entry: RaisesEntry, signature: Signature, lattice: Lattice) -> Raises:
    first, *rest = read_formula(entry.when, signature, lattice)
    if rest or not isinstance(first, ast.Expr):
        raise Fault(entry.when.place, "`when` is one expression; put its steps into a helper")
    if not entry.bad or not all(entry.bad):
        raise Fault(entry.when.place, "`bad` needs a value for which PyTorch raises")
    sample = None if entry.sample is None else Samples(signature, lattice).read(entry.sample)
    bad = tuple(_bad_values(written, signature) for written in entry.bad)
    return Raises(entry.error, first.value, entry.says, bad, sample)


def size_comparisons(node: ast.expr) -> Iterator[ast.Compare]:
    """Yields the comparisons that give a condition's result, and so may wait until run time."""
    if isinstance(node, ast.BoolOp) and isinstance(node.op, ast.And):
        yield from size_comparisons(node.values[-1])
    elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitAnd | ast.BitOr):
        yield from (*size_comparisons(node.left), *size_comparisons(node.right))
    elif isinstance(node, ast.Compare) and len(node.ops) == 1:
        yield node
