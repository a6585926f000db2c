"""Tries each op of a graph, to find those that PyTorch must run, and each result's sizes."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import torch
from torch.fx import Node

from ... import lines
from ...errors import ConversionError, Refusal, StridesUnknown, first_line
from ...ir import ports as edges
from ...ir import sizes
from ...ir.builder import Builder
from ...ir.counts import has_room, room
from ...ir.ports import why_unfit
from ...ir.sizes import Extent, Size
from ...ir.storage_form import held, restored
from ...ir.values import Value
from ...runtime import domains
from ...shapes.ranges import Space
from ...tensor_types import dtype_name
from ...torch_private import pytree
from ...torch_private.symbols import largest_size
from ...trace.ops import Op, flat_of
from ...trace.origins import place_of
from ...trace.paths import Coverage
from ...trace.walk import spelling_of
from ..control import CONTROL
from ..interpreter import FAILED, Interpreter
from ..network import receive

# The functions in export's formulas of sizes, as they apply to our own sizes.
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    **domains.OPERATORS,
    "Max": domains.folded(sizes.larger),
    "Min": domains.folded(sizes.smaller),
    "IntTrueDiv": operator.truediv,
    "FloorToInt": math.floor,
    "CeilToInt": math.ceil,
    "TruncToInt": math.trunc,
    **dict.fromkeys(("ToFloat", "Identity"), lambda number: number),
    **dict.fromkeys(("Pow", "PowByNatural"), operator.pow),
}


def described(op: Op, cause: str) -> str:
    dtypes = (dtype_name(x.traced.dtype) for x in op.operands if torch.is_tensor(x.traced))
    return f"{spelling_of(op.target)}({', '.join(dtypes)}): {cause}{lines.at(place_of(op.node))}"


class _Made(dict[Op, Any]):
    """Each op's result in a graph that is never built. FAILED stands for what no engine holds."""

    def __init__(self, g: Builder) -> None:
        self.g = g

    def __missing__(self, weight: Op) -> Value:
        self[weight] = self.g.weight(weight.traced)
        return self[weight]


class Survey:
    def __init__(self, coverage: Coverage, interpreter: Interpreter, left: dict[Node, str]) -> None:
        """`left` has the ops that run in PyTorch, each with its cause. It gains the others."""
        self._interpreter, self._g, self.left = interpreter, interpreter.g, left
        self.flat = flat = flat_of(coverage.captured, self._g.settings.check_values)
        space, self.made = coverage.space, _Made(self._g)
        self._sizes: dict[Any, Extent] = {}  # by export's formula for each
        self.checking: set[Op] = set()  # the ops for which an engine has a check
        unfit = [why_unfit(op.traced, self._g.settings.truncate_double) for op in flat.inputs]
        ports = [replace(p, dtype=torch.bool) if no else p for p, no in zip(space.ports, unfit)]
        received = receive(self._g, Space(ports, space.equal))
        self.best = {
            atom: port.opt_shape[atom.operands[1]]
            for port, (source, _) in zip(space.narrowed_ports(), received)
            for size in source.shape
            for atom in sizes.axes_of(size)
            if atom.operands[0] is source
        }
        for op, (_, value), cause in zip(flat.inputs, received, unfit):
            self._learn(op.traced, value)
            self.made[op] = FAILED if cause else value
        for op in flat.calls:
            asked = self._g.checks.asked
            self.made[op] = self._tried(op)
            if self._g.checks.asked > asked and self.made[op] is not FAILED:
                self.checking.add(op)
            self._learn(op.traced, self.made[op])

    def _learn(self, traced: Any, made: Any) -> None:
        if isinstance(made, Value) and torch.is_tensor(traced):
            traced, made = list(traced.shape), made.shape
        if isinstance(made, list) and isinstance(traced, list | tuple):
            for pair in zip(traced, made):
                self._learn(*pair)
        elif isinstance(traced, torch.SymInt) and isinstance(made, int | Size):
            self._sizes.setdefault(traced.node.expr, made)

    def _formula(self, expr: Any) -> Any:
        if expr.is_Number:
            return int(expr) if expr.is_Integer else float(expr)
        if expr in self._sizes:
            return self._sizes[expr]
        return _FUNCTIONS[type(expr).__name__](*map(self._formula, expr.args))

    def _size(self, traced: Any) -> Extent:
        """Turns a traced size into one of ours. Raises KeyError if it has no upper bound."""
        if isinstance(traced, int):
            return traced
        if traced.node.expr not in self._sizes and (most := largest_size(traced)) is not None:
            source = self._g.source(str(traced.node.expr), torch.bool, [(0, most)])
            self._sizes[traced.node.expr] = source.shape[0]
        return self._formula(traced.node.expr)

    def _stand_in(self, op: Op, traced: Any) -> Any:
        """A new input of the graph, in place of a result that PyTorch computes."""
        if isinstance(traced, list | tuple):
            return [self._stand_in(op, item) for item in traced]
        if not torch.is_tensor(traced):
            return FAILED if not op.is_size else self._shape([traced])[0]
        if traced.layout != torch.strided or why_unfit(traced, self._g.settings.truncate_double):
            return FAILED
        # An operand's shape is preferred: export's holds on one path, and the graph may serve more.
        form = repr(traced.shape)
        alike = (x for x in op.operands if repr(getattr(x.traced, "shape", None)) == form)
        shapes = (self.made[x].shape for x in alike if isinstance(self.made[x], Value))
        shape = next(shapes, None) or self._shape(traced.shape)
        if any(size is FAILED or not has_room(size) for size in shape):
            return FAILED
        padded = edges.receive(self._g, "left", traced.dtype, room(shape))[1]
        return restored(self._g, iter(held(self._g, padded)), padded.dtype, shape)

    def _shape(self, traced: Any) -> list[Any]:
        try:
            return [self._size(size) for size in traced]
        except (KeyError, Refusal):
            return [FAILED]

    def _why_unheld(self, op: Op) -> str:
        traced = next(x.traced for x in op.operands if self.made[x] is FAILED)
        if not torch.is_tensor(traced):
            return "it takes a number that PyTorch computes"
        return why_unfit(traced, self._g.settings.truncate_double) or (
            "an operand is not dense, or has a size of no known limit, which torch._check can state"
        )

    def _tried(self, op: Op) -> Any:
        assert op.node
        if op.is_unused:
            apply = self._interpreter.apply_unused
            return FAILED if op.node in self.left else apply(op.node, *op.arguments(self.made))
        if op.is_item and isinstance(results := self.made[op.args[0]], list):
            if op.args[1] < len(results):
                return results[op.args[1]]
            producer = op.args[0]
            self.left[producer.node] = described(producer, "only its first result has a rule")
            return self._stand_in(op, op.traced)
        if op.node not in self.left:
            made, error = self._interpreter.attempt(op.node, *op.arguments(self.made))
            if not any(leaf is FAILED for leaf in pytree.tree_leaves(made)):
                return made
            if not op.is_number:
                self.left[op.node] = self._cause(op, error)
        return self._stand_in(op, op.traced)

    def _cause(self, op: Op, error: ConversionError | None) -> str:
        if error is None:
            return described(op, self._why_unheld(op))
        if spelling_of(op.target) in CONTROL:  # the error may be that of an op within
            return described(op, first_line(cause_of(error)))
        return cause_of(error)


def cause_of(error: ConversionError) -> str:
    if isinstance(error, StridesUnknown):
        raise error
    return str(error).removeprefix("cannot convert ")
