"""Which ops get an alternative of rules/alternatives.yaml in place of their usual form."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from torch.fx import GraphModule, Node

from .. import lines
from ..generated.tables import ALTERNATIVES
from ..trace.origins import module_of, place_of
from ..trace.tracing import TracedPath
from ..trace.walk import spelling_of

_SHOWN_OPS = 3


@dataclass(frozen=True)
class Choice:
    alternative: str
    ops: tuple[Node, ...]
    mends: str | None = None  # what was wrong without it; None if it was made beforehand
    is_tuned: bool = False  # it was chosen for its speed

    def __str__(self) -> str:
        names = [
            spelling_of(op.target) + f" in '{module_of(op)}'" * bool(module_of(op))
            for op in self.ops
        ]
        more = f" and {len(names) - _SHOWN_OPS} more" * (len(names) > _SHOWN_OPS)
        does = ALTERNATIVES[self.alternative]["does"]
        why = "that is faster on this card" if self.is_tuned else f"otherwise {self.mends}"
        if ALTERNATIVES[self.alternative]["whole"]:
            return f"all ops: {does}, since {why}"
        shown, line = ", ".join(names[:_SHOWN_OPS]), lines.at(place_of(self.ops[0]))
        return f"{shown}{more}: {does}, since {why}{line}"


Choices = tuple[Choice, ...]


def with_included(alternative: str) -> frozenset[str]:
    return frozenset([alternative, *ALTERNATIVES[alternative]["includes"]])


def by_op(choices: Choices) -> dict[Node, frozenset[str]]:
    found = defaultdict[Node, frozenset[str]](frozenset)
    for choice in choices:
        for op in choice.ops:
            found[op] |= with_included(choice.alternative)
    return dict(found)


def ops_of(paths: Iterable[TracedPath]) -> list[Node]:
    """Lists the ops of all graphs, in an order that is the same in each conversion of a model."""
    captured = (
        x for path in paths for x in (path.coverage.captured, *path.coverage.captured.others)
    )
    graphs = (
        part.graph for x in captured for part in x.graph.modules() if isinstance(part, GraphModule)
    )
    calls = (node for graph in graphs for node in graph.nodes if node.op == "call_function")
    return [*dict.fromkeys(calls)]


def to_json(choices: Choices, paths: Sequence[TracedPath]) -> list[Any]:
    numbers = {op: number for number, op in enumerate(ops_of(paths))}
    return [[x.alternative, [numbers[op] for op in x.ops], x.mends, x.is_tuned] for x in choices]


def from_json(stored: Iterable[Any], paths: Sequence[TracedPath]) -> Choices:
    """Leaves out what does not fit these graphs."""
    ops = ops_of(paths)
    return tuple(
        Choice(alternative, tuple(ops[number] for number in numbers), *why)
        for alternative, numbers, *why in stored
        if alternative in ALTERNATIVES and max(numbers) < len(ops)
    )
