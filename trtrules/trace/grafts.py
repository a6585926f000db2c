"""Finds where another path's graph differs from the base's, so that the two can share the rest."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

import torch

from ..shapes.solver import Region
from ..torch_private import pytree
from ..torch_private.operators import is_operator, is_overload
from ..torch_private.symbols import is_data_dependent
from .graph_equal import Matching, Mismatch, Outline, sizes_in
from .ops import Op
from .raising import indices_of

# An op of the base, or None for its results, and a position among the leaves that it takes.
Edge = tuple[Op | None, int]
_FLOATS = (float, torch.SymFloat)


class Unmergeable(Exception):
    """The paths need an engine each."""


def traced(leaf: Any) -> Any:
    return leaf.traced if isinstance(leaf, Op) else leaf


def is_tensor(leaf: Any) -> bool:
    return torch.is_tensor(traced(leaf))


def is_number(leaf: Any) -> bool:
    return type(traced(leaf)) in (int, torch.SymInt, *_FLOATS)


def _hint(size: Any) -> int | None:
    return size if type(size) is int else size.node.hint


def leaves_taken(op: Op) -> tuple[list[Any], pytree.TreeSpec]:
    return pytree.tree_flatten((op.args, op.kwargs))


def _runs_anywhere(op: Op, outline: Outline) -> bool:
    """Whether the op can run at shapes where the model skips it. A loop might never end."""
    depends_on_values = any(map(is_data_dependent, sizes_in(op.traced)))
    is_control = is_operator(op.target) and not is_overload(op.target)
    return not (depends_on_values or is_control or outline.has_effect(op, indices_of(op)))


@dataclass
class Graft:
    """The ops of another path that replace some of the base's, at the shapes of one region."""

    other: Outline
    region: Region
    edges: dict[Edge, Op] = field(default_factory=dict)  # each with the other's op that goes there
    twins: dict[Op, Op] = field(default_factory=dict)  # for an op of the other, the base's own
    unused: list[Op] = field(default_factory=list)  # the base's ops that the region does not run
    # For each twin, the sizes that the region fixes, since the other's ops may take only those.
    fixed: dict[Op, dict[int, int]] = field(default_factory=dict)
    # Pairs of numbers that were assumed equal in the region. The merged graph must show it.
    equal: list[tuple[Any, Any]] = field(default_factory=list)
    has_own_weights: bool = False


class _Aligner:
    """Pairs the ops of two graphs, from their results backwards, for as long as they agree."""

    def __init__(self, base: Outline, other: Outline, region: Region) -> None:
        self._base, self._graft = base, Graft(other, region)
        self._matching = Matching(base, other, region)
        self._paired: dict[Op, Op] = {}
        self._layers: dict[Any, list[Op]] = defaultdict(list)  # the other's, by their weights
        for op in reversed(other.flat.calls):
            for weight in filter(_is_layers_weight, op.operands):
                self._layers[self._matching.of(weight)].append(op)
        self._samples = [region.at(share) for share in (0, 0.5, 1)]

    def _is_same(self, ours: Op, theirs: Op) -> bool:
        return self._matching.of(ours) is self._matching.of(theirs)

    def _seem_equal(self, ours: Any, theirs: Any) -> bool:
        """Whether two sizes agree at sample shapes. The merged graph proves it later."""

        def value(outline: Outline, number: Any, shapes: Any) -> Any:
            if isinstance(number, int | float):
                return number
            return outline.captured.assumptions.evaluate(number.node.expr, shapes)

        try:
            return all(
                value(self._base, ours, shapes) == value(self._graft.other, theirs, shapes)
                for shapes in self._samples
            )
        except (KeyError, ArithmeticError):
            return False

    def _fits(self, ours: Any, theirs: Any, is_result: bool = False) -> bool:
        """Whether the other's operand could replace the base's. A result may differ in shape."""
        a, b = traced(ours), traced(theirs)
        if is_tensor(ours) and is_tensor(theirs):
            is_alike = (a.dtype, a.ndim, a.device) == (b.dtype, b.ndim, b.device)
            return is_alike and (is_result or all(map(self._seem_equal, a.shape, b.shape)))
        if is_number(ours) and is_number(theirs):
            return (type(a) in _FLOATS) == (type(b) in _FLOATS) and self._seem_equal(a, b)
        if isinstance(ours, Op) and isinstance(theirs, Op):  # each gives several results
            return self._is_same(ours, theirs) or self._can_pair(ours, theirs)
        return self._matching.same(ours, theirs)

    def _can_pair(self, ours: Op, theirs: Op) -> bool:
        """Whether the base's op gives the other's result, once it has the other's operands."""
        if ours in self._paired:
            return self._is_same(self._paired[ours], theirs)
        if not isinstance(self._matching.of(ours), Mismatch) or ours.target != theirs.target:
            return False
        (own, nesting), (others, other_nesting) = leaves_taken(ours), leaves_taken(theirs)
        if nesting != other_nesting or not all(map(self._fits, own, others)):
            return False
        # A product is fast only if its weight is a constant.
        return all(self._is_same(a, b) for a, b in zip(own, others) if _is_layers_weight(a))

    def _same_layer(self, ours: Op) -> Op | None:
        """The other's op with the same weight, from which pairing can go on after a difference."""
        weights = (self._matching.of(x) for x in ours.operands if _is_layers_weight(x))
        found = (x for weight in weights for x in self._layers.get(weight, ()))
        free = (x for x in found if x not in self._paired.values())
        return next((x for x in free if self._can_pair(ours, x)), None)

    def _join(self, user: Op | None, ours: list[Any], theirs: list[Any]) -> None:
        for at, (a, b) in enumerate(zip(ours, theirs)):
            if is_number(a):
                self._graft.equal += [(a, b)] * (isinstance(a, Op) or isinstance(b, Op))
            elif not isinstance(a, Op) or self._is_same(a, b):
                continue
            elif self._can_pair(a, b):
                self._paired[a] = b
            elif is_tensor(a):
                self._graft.edges[user, at] = b
            else:
                raise Unmergeable

    def _fixed_sizes(self, theirs: Op, ours: Op) -> dict[int, int]:
        found = {}
        for axis, size in enumerate(theirs.traced.shape if is_tensor(theirs) else ()):
            hint, own = _hint(size), ours.traced.shape[axis]
            is_static = type(own) is int and own == hint
            if hint is not None and not is_static and self._matching.same(size, hint):
                found[axis] = hint
        return found

    def aligned(self) -> Graft:
        base, graft, result_of = self._base, self._graft, self._matching.of
        ours, theirs = base.results, graft.other.results
        fits = (self._fits(ours[path], theirs[path], True) for path in ours)
        if ours.keys() != theirs.keys() or not all(fits):
            raise Unmergeable
        self._join(None, [*ours.values()], [theirs[path] for path in ours])
        for op in reversed(base.flat.calls):
            if op not in self._paired and (layer := self._same_layer(op)):
                self._paired[op] = layer
            if op in self._paired:
                self._join(op, leaves_taken(op)[0], leaves_taken(self._paired[op])[0])
        made = [op for op in base.flat.calls if not op.is_arithmetic and not is_number(op)]
        # Of several ops with one result, the first is taken. The others only pass it on.
        serving = {id(result_of(self._paired.get(op, op))): op for op in reversed(made)}
        calls = graft.other.flat.calls
        graft.twins = {op: x for op in calls if (x := serving.get(id(result_of(op))))}
        graft.twins.update(zip(graft.other.flat.inputs, base.flat.inputs))
        graft.fixed = {op: self._fixed_sizes(op, twin) for op, twin in graft.twins.items()}
        unpaired = (op for op in made if op not in self._paired)
        graft.unused = [op for op in unpaired if isinstance(result_of(op), Mismatch)]
        if not all(_runs_anywhere(op, base) for op in graft.unused):
            raise Unmergeable
        if not all(_runs_anywhere(op, graft.other) for op in calls if op not in graft.twins):
            raise Unmergeable
        weights = [
            {id(result_of(x)) for op in flat.calls for x in op.operands if _is_layers_weight(x)}
            for flat in (base.flat, graft.other.flat)
        ]
        graft.has_own_weights = weights[0] != weights[1]
        return graft


def _is_layers_weight(leaf: Any) -> bool:
    is_weight = isinstance(leaf, Op) and leaf.weight is not None
    return is_weight and leaf.weight.ndim > 1 and leaf.weight.is_floating_point()


def graft_of(base: Outline, other: Outline, region: Region) -> Graft:
    """What the base needs of the other graph to serve its region too. Raises Unmergeable."""
    if base.captured.others or other.captured.others:
        raise Unmergeable
    return _Aligner(base, other, region).aligned()
