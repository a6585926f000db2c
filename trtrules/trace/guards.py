"""Collects export's guards on the inputs' sizes, as conditions on shapes."""

from __future__ import annotations

import copy
import functools
import sys
import traceback
from collections.abc import Callable, Collection, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from typing import Any

import sympy
import torch

from .. import lines
from ..runtime import domains
from ..runtime.interface import Port
from ..shapes.inputs import Shapes
from ..shapes.ranges import Axis
from ..shapes.solver import Condition
from ..torch_private.symbols import first_symbol
from .data_branches import Questions
from .loops.watch import Loops
from .patches.casts import casts_for

_IN_AN_OP = ("__torch_dispatch__", "__torch_function__")
# The methods of a traced number that int() and float() call.
_CASTS = {"__int__": "int", "__float__": "float", "__index__": "float"}


def _condition(formula: domains.Formula, axes: Collection[Axis], *rest: Any) -> Condition:
    test = functools.partial(domains.evaluate, formula)
    return replace(Condition(frozenset(axes), test, *rest), formula=formula)


class _NotedGuards(list[Any]):
    """Export's list of guards. It notes each one's line, and whether the model itself asked."""

    def __init__(self, guards: Sequence[Any]) -> None:
        super().__init__(guards)
        self.origins: dict[int, tuple[lines.Place, bool]] = {}
        self.in_model = True
        self.has_cast = False  # an int() or float() that could stay dynamic has fixed a size

    def append(self, guard: Any) -> None:
        is_models, cast = self.in_model, None
        for code in (frame.f_code for frame, _ in traceback.walk_stack(sys._getframe())):
            if lines.is_models(code.co_filename):
                self.has_cast |= cast in code.co_names and cast in casts_for(code.co_filename)
                break
            is_models &= code.co_name not in _IN_AN_OP
            cast = _CASTS.get(code.co_name, cast if lines.is_ours(code.co_filename) else None)
        self.origins[id(guard)] = lines.caller(), is_models
        super().append(guard)


class Assumptions:
    """The guards of one trace. After a failed export they say at which shapes it fails."""

    def __init__(
        self, ports: Sequence[Port], shapes: Shapes, keeps_casts: bool, fixed: Collection[Axis] = ()
    ) -> None:
        """The `fixed` axes are traced at their one size, though the ports let them vary."""
        self._ports, self._shapes, self._fixed = ports, shapes, fixed
        self.keeps_casts = keeps_casts  # whether int() of a size stays dynamic, or fixes the size
        self.questions = Questions()
        self.takes_gradients = False
        self.loops = Loops()
        self.has_hidden_size = False  # export made a slice's length data-dependent
        # Those of the traces at the same shapes that take other data-dependent branches.
        self.others: list[Assumptions] = []
        self._symbols: dict[Any, Axis] = {}
        self._sizes: dict[Axis, torch.SymInt] = {}
        self.guards = _NotedGuards([])
        # A context in which sizes are compared as they are in this trace, with no guard.
        self.unrecorded: Callable[[], AbstractContextManager[Any]] = nullcontext

    def with_answers(self, questions: Questions) -> Assumptions:
        other = Assumptions(self._ports, self._shapes, self.keeps_casts, self._fixed)
        other.questions, other.takes_gradients = questions, self.takes_gradients
        other.loops = Loops(self.loops)
        self.others.append(other)
        return other

    def so_far(self) -> Assumptions:
        """A copy that keeps the last trace's guards, which say where a side of it raises."""
        kept = copy.copy(self)
        kept.others = []
        return kept

    def _ranges(self) -> dict[Axis, tuple[int, int]]:
        return {
            (position, axis): ends
            for position, port in enumerate(self._ports)
            for axis, ends in enumerate(zip(port.min_shape, port.max_shape))
            if ends[0] != ends[1]
        }

    def symbol_ranges(self) -> dict[Any, tuple[int, int]]:
        ends = self._ranges()
        return {x: (max(ends[at][0], 1), ends[at][1]) for x, at in self._symbols.items()}

    def dims(self) -> tuple[dict[int, Any], ...]:
        """Export's `dynamic_shapes`. Those must be positive, so a size of 0 is traced as fixed."""
        dims: tuple[dict[int, Any], ...] = tuple({} for _ in self._ports)
        for (position, axis), (low, high) in self._ranges().items():
            if self._shapes[position][axis] and high > 1 and (position, axis) not in self._fixed:
                dims[position][axis] = torch.export.Dim.AUTO(min=max(low, 1), max=high)
        return dims

    def watch(self, traced: Sequence[torch.Tensor]) -> None:
        """Starts to record guards, given the inputs as export hands them to the model."""
        self._symbols, self._sizes = {}, {}
        for position, tensor in enumerate(traced):
            for axis, size in enumerate(tensor.shape):
                if isinstance(size, torch.SymInt):
                    self._symbols[first_symbol(size)] = position, axis
                    self._sizes[position, axis] = size
        if self._sizes:
            environment: Any = next(iter(self._sizes.values())).node.shape_env
            environment.guards = self.guards = _NotedGuards(environment.guards)
            # torch 2.8 would turn an op's needs into assertions, which are not among the guards.
            guarded = {"prefer_deferred_runtime_asserts_over_guards": False}
            environment.settings = replace(environment.settings, **guarded)
            self.unrecorded = environment.suppress_guards

    def equal_axes(self) -> list[list[Axis]]:
        """The groups of axes that export found must be equal."""
        groups: dict[Any, list[Axis]] = {}
        for axis, size in self._sizes.items():
            if size.node.expr.free_symbols:
                groups.setdefault(size.node.expr, []).append(axis)
        return list(groups.values())

    def offset_axes(self) -> list[dict[Axis, int]]:
        """The groups of axes that must differ by fixed numbers, each axis with its offset."""
        groups: dict[Any, dict[Axis, int]] = {}
        for axis, size in self._sizes.items():
            offset, rest = size.node.expr.as_coeff_Add()
            if rest.is_Symbol:
                groups.setdefault(rest, {})[axis] = int(offset)
        return [group for group in groups.values() if len(set(group.values())) > 1]

    def _formula(self, expr: Any) -> domains.Formula:
        if expr.is_Symbol:
            return ["axis", *self._symbols[expr]]
        if expr.is_Number:
            return int(expr) if expr.is_Integer and abs(expr) < 2**63 else float(expr)
        return [type(expr).__name__, *map(self._formula, expr.args)] if expr.args else bool(expr)

    def evaluate(self, expr: Any, shapes: Shapes) -> Any:
        return domains.evaluate(self._formula(expr), lambda at: shapes[at[0]][at[1]])

    def condition(
        self, expr: Any, place: lines.Place = (), is_models: bool = False
    ) -> Condition | None:
        """An expression as a condition. None unless it can be evaluated from the inputs' sizes."""
        if not expr.free_symbols or not expr.free_symbols <= self._symbols.keys():
            return None
        axes = frozenset(self._symbols[symbol] for symbol in expr.free_symbols)
        numbers = tuple(int(number) for number in expr.atoms(sympy.Integer))
        try:
            found = _condition(self._formula(expr), axes, numbers, place, is_models)
            found.holds_at(self._shapes)
        except (KeyError, TypeError):
            return None
        return found

    def _pinned(self, axis: Axis, place: lines.Place = (), is_models: bool = False) -> Condition:
        size = self._shapes[axis[0]][axis[1]]
        return _condition(["Equality", ["axis", *axis], size], [axis], (), place, is_models)

    def conditions(self) -> list[Condition]:
        found = []
        for axis, (low, _) in self._ranges().items():
            if axis not in self._sizes:
                found.append(self._pinned(axis))
            elif low == 0:
                not_empty = ["StrictGreaterThan", ["axis", *axis], 0]
                found.append(_condition(not_empty, [axis], (), (), False))
        for guard in list(self.guards):
            origin = self.guards.origins.get(id(guard), ((), False))
            condition = self.condition(guard.expr, *origin)
            if condition and condition.holds_at(self._shapes):
                found.append(condition)
            else:  # it is known to hold only at the traced sizes
                symbols = guard.expr.free_symbols & self._symbols.keys()
                found += [self._pinned(self._symbols[symbol], *origin) for symbol in symbols]
        return found + [each for other in self.others for each in other.conditions()]
