"""How much rule text and how much Python the ops take."""

from __future__ import annotations

import functools
import itertools
import statistics
from dataclasses import dataclass

from .model import Function, Op, Primitive
from .plan import Planner


@dataclass(frozen=True)
class Figures:
    median_lines: int
    # The ops that are the only user of some primitive.
    own_python: list[str]


def entry_lines(op: Op) -> int:
    """Counts the lines of an op's entry, without comments."""
    below = op.place.lines[op.place.line :]
    body = itertools.takewhile(lambda line: not line[:1].strip("# \n"), below)
    return 1 + sum(line.strip()[:1] not in ("", "#") for line in body)


def figures(planner: Planner) -> Figures:
    @functools.cache
    def primitives(function: Function) -> frozenset[Function]:
        nodes = function.nodes
        callees = filter(None, map(planner.checker.callees.get, nodes))
        reached = ({f} if isinstance(f, Primitive) else primitives(f) for f in callees)
        return frozenset().union(*reached)

    ops = planner.rules.ops.values()
    users: dict[Function, set[str]] = {}
    for op in ops:
        for primitive in primitives(op):
            users.setdefault(primitive, set()).add(op.base)
    alone = {name for names in users.values() if len(names) == 1 for name in names}
    return Figures(statistics.median_high([*map(entry_lines, ops)] or [0]), sorted(alone))
