"""Shows that one path's graph equals another's, at the shapes where the other holds."""

from __future__ import annotations

import math
import operator
import sys
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import sympy
import torch
from torch.fx import GraphModule, Node
from torch.fx.experimental.symbolic_shapes import statically_known_true

from ..eager.snapshot import is_equal
from ..eager.tolerance import leaves_of
from ..lines import Place
from ..shapes.solver import Region
from ..torch_private import pytree
from ..torch_private.symbols import ASSERTION, is_data_dependent, largest_size
from ..traits import has_trait
from .capture import Captured
from .ops import Op, flat_of
from .origins import place_of
from .raising import is_plain_formula
from .walk import is_assert, is_random, may_raise, spelling_of

_KINDS = {torch.SymInt: int, torch.SymFloat: float, torch.SymBool: bool}


@dataclass(eq=False)
class _Result:
    """What a node of either graph computes. Equal computations share one."""

    traced: Any


@dataclass(eq=False)
class Mismatch:
    place: Place = ()


class Outline:
    """A graph as a flat list of ops, with its results and side effects."""

    def __init__(self, captured: Captured, is_branch: bool = False) -> None:
        """`is_branch` says that it is one of several branches, so its assertions matter."""
        self.captured, self.flat = captured, flat_of(captured, checks=True)
        self.results = leaves_of(captured.nesting.filled(self.flat.results))
        self._is_branch = is_branch

    def has_effect(self, op: Op, zeros: Collection[Op] = ()) -> bool:
        """Whether the op draws or can raise, given that the operands `zeros` are all zeros."""
        assert op.node
        if op.target is ASSERTION or is_assert(op.node):
            return self._is_branch or is_assert(op.node)
        return (is_random(op.node) or may_raise(op.node)) and not is_plain_formula(op, zeros)

    @cached_property
    def effects(self) -> list[Op]:
        """The ops that matter though no result needs them."""
        ends = (op for op in self.flat.calls if op.is_unused or not op.node.users)  # type: ignore[union-attr]
        return [op for op in ends if self.has_effect(op)]


def expression(number: Any) -> Any:
    return number.node.expr if type(number) in _KINDS else sympy.sympify(number)


def _with_inferred_size(x: torch.Tensor, shape: list[Any]) -> list[Any]:
    stated = math.prod(n for n in shape if not (type(n) is int and n == -1))
    if type(stated) is int and not stated:
        return shape
    return [x.numel() // stated if type(n) is int and n == -1 else n for n in shape]


class _Matcher:
    def __init__(self, other: Captured, region: Region) -> None:
        self._other, self._region = other, region
        self._known: dict[Any, list[tuple[list[Any], _Result]]] = defaultdict(list)
        self._known_false: dict[Any, bool] = {}

    def same(self, a: Any, b: Any) -> bool:
        if isinstance(a, GraphModule) and isinstance(b, GraphModule):
            return [each.code for each in a.modules()] == [each.code for each in b.modules()]
        if _KINDS.get(type(a), type(a)) is not _KINDS.get(type(b), type(b)):
            return False
        if type(a) not in _KINDS and type(b) not in _KINDS:
            return a is b if isinstance(a, _Result) else is_equal(a, b) and repr(a) == repr(b)
        return expression(a) == expression(b) or self._never(sympy.Ne, a, b)

    def weight(self, data: torch.Tensor) -> _Result:
        """Identifies a parameter by identity, and a constant by value: each trace may remake it."""
        is_parameter = isinstance(data, torch.nn.Parameter)
        known = self._known[id(data) if is_parameter else (data.dtype, data.shape)]
        for equal in (operator.is_, is_equal):
            if found := next((result for (held,), result in known if equal(held, data)), None):
                return found
        known.append(([data], _Result(data)))
        return known[-1][1]

    def _is_whole(self, x: Any, dim: int, start: Any, end: Any = None, step: Any = 1) -> bool:
        """Whether a slice takes all of its axis, all over the region."""
        if not (self.same(start, 0) and self.same(step, 1)):
            return False
        is_open = end is None or (type(end) is int and end >= sys.maxsize)
        return is_open or self._never(sympy.Lt, end, x.shape[dim])

    def _never(self, relation: Any, a: Any, b: Any) -> bool:
        key = relation, expression(a), expression(b)
        if key not in self._known_false:
            formula = relation(*key[1:], evaluate=False)
            if not formula.free_symbols:
                self._known_false[key] = not relation(*key[1:])
            else:
                condition = self._other.assumptions.condition(formula)
                self._known_false[key] = bool(condition and not self._region.where(condition).count)
        return self._known_false[key]

    def _find(self, node: Node, args: Any, kwargs: Any) -> tuple[Any, list[Any], _Result | None]:
        spelling = spelling_of(node.target)
        first = args[0].traced if args and isinstance(args[0], _Result) else None
        if first is not None and has_trait(spelling, "keeps_values"):
            return None, [], args[0]
        if has_trait(spelling, "slices") and len(args) > 2:
            args = [*args[:2], 0, *args[3:]] if args[2] is None else args
            if first is not None and self._is_whole(first, *args[1:]):
                return None, [], args[0]
        op = "reshape" if has_trait(spelling, "reshapes") else node.target
        if op == "reshape" and first is not None and isinstance(args[1], list):
            args = [args[0], _with_inferred_size(first, args[1])]
        leaves, nesting = pytree.tree_flatten((args, kwargs))
        key = op, repr(nesting), tuple(leaf for leaf in leaves if isinstance(leaf, _Result))
        known = (made for others, made in self._known[key] if all(map(self.same, leaves, others)))
        return key, leaves, next(known, None)

    def learn(self, node: Node, args: Any, kwargs: Any) -> Any:
        if type(traced := node.meta.get("val")) in (*_KINDS, *_KINDS.values()):
            return traced
        key, leaves, result = self._find(node, args, kwargs)
        if result is None:
            self._known[key].append((leaves, result := _Result(traced)))
        return result

    def look_up(self, node: Node, args: Any, kwargs: Any) -> Any:
        """Finds a base node's result among the other's. Sizes are recomputed for this region."""
        leaves = pytree.tree_leaves((args, kwargs))
        if mismatch := next((leaf for leaf in leaves if isinstance(leaf, Mismatch)), None):
            return mismatch
        if type(node.meta.get("val")) in (*_KINDS, *_KINDS.values()):
            try:
                return node.target(*pytree.tree_map_only(_Result, lambda x: x.traced, args))  # type: ignore[operator]
            except (ArithmeticError, RuntimeError, ValueError):
                return Mismatch(place_of(node))
        return self._find(node, args, kwargs)[2] or Mismatch(place_of(node))


class Matching:
    """What each op of two graphs computes in a region. The base's may be a Mismatch."""

    def __init__(self, base: Outline, other: Outline, region: Region) -> None:
        self._matcher = matcher = _Matcher(other.captured, region)
        given = [_Result(tensor) for tensor in other.captured.traced]
        self._results: dict[Op, Any] = {}
        for outline, apply in ((other, matcher.learn), (base, matcher.look_up)):
            self._results.update(zip(outline.flat.inputs, given))
            for op in outline.flat.calls:
                args, kwargs = pytree.tree_map_only(Op, self.of, (op.args, op.kwargs))
                self._results[op] = apply(op.node, args, kwargs)  # type: ignore[arg-type]
        self.same = matcher.same

    def of(self, leaf: Any) -> Any:
        if isinstance(leaf, Op) and leaf not in self._results:
            self._results[leaf] = self._matcher.weight(leaf.traced)
        return self._results[leaf] if isinstance(leaf, Op) else leaf


def mismatch(base: Captured, other: Captured, region: Region) -> Mismatch | None:
    """Where two graphs differ in ops, results or errors in the region. None if they are equal."""
    if len(base.others) != len(other.others):
        return Mismatch()
    pairs = zip([base, *base.others], [other, *other.others])
    is_branch = bool(base.others)
    found = (_of_graphs(Outline(a, is_branch), Outline(b, is_branch), region) for a, b in pairs)
    return next(filter(None, found), None)


def sizes_in(traced: Any) -> list[Any]:
    """The sizes of an op's results, and those of its results that are integers."""
    found = (n for x in pytree.tree_leaves(traced) for n in getattr(x, "shape", [x]))
    return [n for n in found if isinstance(n, int | torch.SymInt)]


def _upper_bound(size: Any) -> float:
    if expression(size).is_Integer:
        return int(expression(size))
    return math.inf if (most := largest_size(size)) is None else most


def _assumes_more(op: Op, other: Outline, matching: Matching) -> bool:
    """Whether the op bounds a data-dependent size more tightly than the other graph does."""
    if op.target is ASSERTION:
        holds = matching.of(op.args[0])
        stated = (x.args[0].traced for x in other.flat.calls if x.target is ASSERTION)
        is_stated = any(matching.same(holds, each) for each in stated)
        return isinstance(holds, Mismatch) or not (is_stated or statically_known_true(holds))
    theirs = matching.of(op)
    pairs = zip(sizes_in(op.traced), sizes_in(getattr(theirs, "traced", theirs)))
    varying = ((a, b) for a, b in pairs if is_data_dependent(b) and not expression(b).is_Integer)
    return any(_upper_bound(a) < _upper_bound(b) for a, b in varying)


def _of_graphs(base: Outline, other: Outline, region: Region) -> Mismatch | None:
    matching = Matching(base, other, region)
    ours, theirs = ({at: matching.of(x) for at, x in y.results.items()} for y in (base, other))
    effects = [[*map(matching.of, each.effects)] for each in (base, other)]
    if first := next((x for x in (*ours.values(), *effects[0]) if isinstance(x, Mismatch)), None):
        return first
    if op := next((x for x in base.flat.calls if _assumes_more(x, other, matching)), None):
        return Mismatch(place_of(op.node))
    is_alike = ours.keys() == theirs.keys() and {*effects[0]} == {*effects[1]}
    if is_alike and all(matching.same(ours[at], theirs[at]) for at in ours):
        return None
    nodes = [*other.captured.results, *base.captured.results]
    return Mismatch(next(filter(None, map(place_of, nodes)), ()))
