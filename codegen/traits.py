"""Reads rules/traits.yaml. A trait becomes a list of op names, or of functions."""

from __future__ import annotations

import ast
import keyword
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, make_dataclass
from typing import Any

from .document import Node, Pairs
from .entries import SPELLINGS
from .faults import Fault, Faults, RuleError
from .folder import BUILT_IN, body
from .readers import TEXT, Reader, choice, key, list_of, record, table_of

_ERROR = choice("error", ("IndexError", "ValueError", "ConversionError"))


@dataclass(frozen=True)
class _Raises:
    error: str = key(_ERROR, "The class of the exception.")
    when: str = key(TEXT, "The condition.")
    says: str = key(TEXT, "The message, in which {...} is an expression.")


@dataclass(frozen=True)
class _Formula:
    ops: Sequence[str] = key(SPELLINGS, "The ops that the formula is for.")
    sig: str = key(TEXT, "Its parameters, as Python writes them.")
    raises: Sequence[_Raises] = key(list_of(record(_Raises)), "When it raises.", ())
    let: Any = key(table_of(TEXT), "Names for parts of its result.", None)
    gives: str = key(TEXT, "Its result.", "")


@dataclass(frozen=True)
class TraitFormula:
    ops: Sequence[str]
    code: str  # a Python function, from its parameters on

    @property
    def name(self) -> str:
        return re.sub(r"\W+", "_", self.ops[0]).strip("_")


def _formula(node: Node) -> TraitFormula:
    entry = record(_Formula).read(node)
    if not entry.ops:
        raise Fault(node.place, "this formula is for no op")
    lines = [f"({entry.sig}):"]
    for each in entry.raises:
        message = "f" * ("{" in each.says) + repr(each.says)
        lines += [f"    if {each.when}:", f"        raise {each.error}({message})"]
    lines += [f"    {name.text} = {part}" for name, part in (entry.let or {}).items()]
    lines += [f"    return {entry.gives}"] if entry.gives else []
    try:
        ast.parse("def formula" + "\n".join(lines))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise Fault(node.place, "bad syntax in this formula") from None
    return TraitFormula(entry.ops, "\n".join(lines))


_EACH = list_of(Reader(_formula, record(_Formula).schema))
_FORMULAS = Reader(_EACH.read, _EACH.schema["anyOf"][1])


def _readers() -> dict[str, Reader]:
    """Takes the traits' names and kinds from the built-in file. Loading it reports its faults."""
    found = {}
    with suppress(Fault, RuleError):
        for name, node in body(BUILT_IN / "traits.yaml", Faults()).pairs:
            has_formulas = any(isinstance(item, Pairs) for item in getattr(node, "items", ()))
            if name.text.isidentifier() and not keyword.iskeyword(name.text):
                found[name.text] = _FORMULAS if has_formulas else SPELLINGS
    return found


_KEYS = [(name, Any, key(x, "See its comment in the file.", ())) for name, x in _readers().items()]
TraitsEntry: Any = make_dataclass("TraitsEntry", _KEYS)
