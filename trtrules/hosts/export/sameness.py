"""Shows that one path's graph is the same as another's, at the shapes where the other holds."""

from __future__ import annotations

import operator
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import sympy
import torch
from torch.fx import GraphModule, Node

from ...torch_private import pytree
from ..agreement import leaves_of
from ..layouts import keeps_values
from ..lines import Place
from ..regions import Region
from ..snapshot import is_equal
from ..traits import has_trait
from .capture import Captured, place_of
from .walk import assertions, spelling_of, walk

_KINDS = {torch.SymInt: int, torch.SymFloat: float, torch.SymBool: bool}


@dataclass(eq=False)
class _Result:
    """What a node of either graph computes. Equal computations share one."""

    traced: Any


@dataclass(eq=False)
class Mismatch:
    place: Place = ()
    # The shapes at which the two give an op different numbers, if that is all that differs.
    region: Region | None = None


def _expression(number: Any) -> Any:
    return number.node.expr if type(number) in _KINDS else sympy.sympify(number)


class _Matcher:
    def __init__(self, other: Captured, region: Region) -> None:
        self._other, self._region = other, region
        self._known: dict[Any, list[tuple[list[Any], _Result]]] = defaultdict(list)
        self._unequal: dict[Any, Region | None] = {}
        self.last_unequal: Region | None = None

    def same(self, a: Any, b: Any) -> bool:
        if isinstance(a, GraphModule) and isinstance(b, GraphModule):
            return [each.code for each in a.modules()] == [each.code for each in b.modules()]
        if _KINDS.get(type(a), type(a)) is not _KINDS.get(type(b), type(b)):
            return False
        if type(a) not in _KINDS and type(b) not in _KINDS:
            return a is b if isinstance(a, _Result) else is_equal(a, b) and repr(a) == repr(b)
        pair = _expression(a), _expression(b)
        if pair[0] == pair[1]:
            return True
        if pair not in self._unequal:
            condition = self._other.assumptions.condition(sympy.Ne(*pair, evaluate=False))
            self._unequal[pair] = self._region.where(condition) if condition else None
        region = self._unequal[pair]
        if region and not region.count:
            return True
        self.last_unequal = region
        return False

    def weight(self, data: torch.Tensor) -> _Result:
        """A parameter is known by its identity. A constant may be made anew in each trace."""
        is_parameter = isinstance(data, torch.nn.Parameter)
        known = self._known[id(data) if is_parameter else (data.dtype, data.shape)]
        for equal in (operator.is_, is_equal):
            if found := next((result for (held,), result in known if equal(held, data)), None):
                return found
        known.append(([data], _Result(data)))
        return known[-1][1]

    def _find(self, node: Node, args: Any, kwargs: Any) -> tuple[Any, list[Any], _Result | None]:
        first = args[0].traced if args and isinstance(args[0], _Result) else None
        if first is not None and keeps_values(spelling_of(node.target), args, first):
            return None, [], args[0]
        if has_trait(spelling_of(node.target), "slices") and len(args) > 2 and args[2] is None:
            args = (*args[:2], 0, *args[3:])
        leaves, nesting = pytree.tree_flatten((args, kwargs))
        op = "reshape" if has_trait(spelling_of(node.target), "reshapes") else node.target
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
        """Sizes are computed anew from the other's, since this graph's hold on its path only."""
        leaves = pytree.tree_leaves((args, kwargs))
        if mismatch := next((leaf for leaf in leaves if isinstance(leaf, Mismatch)), None):
            return mismatch
        if type(node.meta.get("val")) in (*_KINDS, *_KINDS.values()):
            try:
                return node.target(*pytree.tree_map_only(_Result, lambda x: x.traced, args))  # type: ignore[operator]
            except (ArithmeticError, RuntimeError, ValueError):
                return Mismatch(place_of(node))
        self.last_unequal = None
        return self._find(node, args, kwargs)[2] or Mismatch(place_of(node), self.last_unequal)


def mismatch(base: Captured, other: Captured, region: Region) -> Mismatch | None:
    """None if the two give the same results by the same ops, at every shape of the region."""
    if len(base.others) != len(other.others):
        return Mismatch()
    pairs = zip([base, *base.others], [other, *other.others])
    found = (_of_graphs(*pair, region, bool(base.others)) for pair in pairs)
    return next(filter(None, found), None)


def _of_graphs(base: Captured, other: Captured, region: Region, asserts: bool) -> Mismatch | None:
    """With `asserts`, they must hold for the same values too."""
    matcher, given = _Matcher(other, region), [_Result(tensor) for tensor in other.traced]
    results = []
    for captured, apply in ((other, matcher.learn), (base, matcher.look_up)):
        wanted = [captured.results, assertions(captured.graph) if asserts else []]
        found, held = walk(captured.graph, captured.arguments(given, matcher.weight), apply, wanted)
        results.append(leaves_of([captured.nesting.filled(found), held]))
    theirs, ours = results
    if first := next((leaf for leaf in ours.values() if isinstance(leaf, Mismatch)), None):
        return first
    matcher.last_unequal = None
    if ours.keys() == theirs.keys() and all(matcher.same(ours[at], theirs[at]) for at in ours):
        return None
    nodes = [node for each in (other, base) for node in each.results if isinstance(node, Node)]
    return Mismatch(next(filter(None, map(place_of, nodes)), ()), matcher.last_unequal)
