"""Reads the spellings of earlier releases as today's, so that their rule files still load."""

from __future__ import annotations

import ast

from .document import Node, Pairs
from .model import Rules
from .syntax import place_of

# A pack's entry now always wins over a built-in one, which is what `yields` asked for.
_DROPPED_OP_KEYS = ("yields",)
# Each old fact's new name, and what a user should know about it.
_RENAMED_FACTS = {
    "steps": ("index_strides", ""),
    "times_asked": ("use_index", "which numbers the matches of a pattern, and not the calls"),
}


def upgraded_op(entry: Node) -> Node:
    """Drops the keys that an op's entry no longer has."""
    if not isinstance(entry, Pairs):
        return entry
    return Pairs(entry.place, tuple(p for p in entry.pairs if p[0].text not in _DROPPED_OP_KEYS))


def upgrade_formulas(rules: Rules) -> None:
    """Renames the calls of old facts, unless a helper has that name."""
    functions = *rules.helpers.values(), *rules.primitives.values(), *rules.ops.values()
    for function in filter(rules.is_own, (*functions, *rules.rewriting())):
        for called in (node.func for node in function.nodes if isinstance(node, ast.Call)):
            assert isinstance(called, ast.Name)
            old = called.id
            if old in _RENAMED_FACTS and old not in rules.helpers and not rules.is_broken(old):
                called.id, remark = _RENAMED_FACTS[old]
                if remark:
                    rules.note(place_of(called), f"'{old}' is read as '{called.id}', {remark}")
