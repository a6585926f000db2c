"""Finds the tokens of a batch of texts whose rows can reach a result.

A value is *partial* if it may be wrong at all other places. Each use of one must either keep
places apart, or be shown to ignore those: attention under a mask, a masked sum, or one token.
"""

from __future__ import annotations

import math
from collections.abc import Sequence

import torch

from ..errors import Refusal
from ..generated.tables import TENSORRT
from .attention import HIDDEN, scores_of
from .early import is_early
from .meanings import ELEMENTWISE
from .router import Router
from .sizes import Extent, same
from .values import Value
from .walks import ancestry

Axes = tuple[int, int]  # of the batch, and of the tokens
_OPERAND_AXES = [(0, 2), (0, 3), (0, 2)]  # of attention's query, transposed key and value


def _depends_on_inputs(x: Value) -> bool:
    return any(each.primitive == "source" for each in ancestry([x]))


def _mask_of(product: Value) -> Value | None:
    """The mask or the bias, if this is attention under one that is known before the model runs."""
    scores = scores_of(*product.inputs) if product.primitive == "matmul" else None
    mask = scores and (scores.fill[0] if scores.fill else scores.bias)
    return mask if mask and mask.ndim == 4 and is_early(mask) and _depends_on_inputs(mask) else None


def texts_shape(values: Sequence[Value]) -> list[Extent] | None:
    """The batch size and the length of the keys, in the first attention with such a mask."""
    keys = next((x.inputs[1] for x in values if _mask_of(x)), None)
    return [keys.shape[0], keys.shape[2]] if keys else None


def is_row_product(x: Value, shape: list[Extent]) -> bool:
    """Whether it is a product of the rows of such texts with a matrix."""
    is_product = x.primitive == "matmul" and [each.ndim for each in x.inputs] == [3, 2]
    return is_product and same(x.shape[:2], shape)


def _after_reshape(x: Value, axis: int) -> int | None:
    old = x.inputs[0].shape
    place = [math.prod(old[:axis]), old[axis]]
    return next(
        (n for n in range(x.ndim) if same([math.prod(x.shape[:n]), x.shape[n]], place)), None
    )


def moved_axis(x: Value, operand: Value, axis: int) -> int | None:
    """Where x has an operand's axis, or None if x mixes its elements or leaves some out."""
    given, last = x.arguments, operand.ndim - 1
    match x.primitive:
        case name if name in ELEMENTWISE:
            moved = axis + x.ndim - operand.ndim
            return moved if same(x.shape[moved], operand.shape[axis]) else None
        case "permute":
            return given["order"].index(axis)
        case "reshape":
            return _after_reshape(x, axis)
        case "strided":
            taken = [given[key][axis] for key in ("start", "size", "step")]
            return axis if same(taken, [0, operand.shape[axis], 1]) else None
        case "concat" | "softmax":
            return None if axis == given.get("axis", given.get("dim")) else axis
        case "standardize" if operand is x.inputs[0]:
            return axis if axis <= last - given["count"] else None
        case "matmul" if operand is not x.inputs[1] and x.inputs[1].ndim == 2:
            return axis if axis < last else None
        case name if name in TENSORRT["reductions"] and axis not in given.get("dims", [axis]):
            return axis - (0 if given["keepdim"] else sum(dim < axis for dim in given["dims"]))
    return None


class Places:
    """Raises a Refusal if padded places may reach a root."""

    def __init__(self, g: Router, roots: Sequence[Value], shape: list[Extent]) -> None:
        self._g, self.shape = g, shape
        self.partial: dict[Value, Axes] = {}
        self.masking: set[Value] = set()  # they mask a partial value, so they are right throughout
        self._mixed: dict[Value, Value] = {}  # each with the first value that mixes places
        self._used: list[Value] = []  # masks of the places that sums and slices use
        self._biases: dict[Value, None] = {}
        self._values = ancestry(roots)
        for value in self._values:
            self._visit(value)
        for root in roots:
            if root in self._mixed or (root in self.partial and not self._are_masked([root])):
                site = self._mixed.get(root, root).site
                raise Refusal("padded places reach a result" + (f", by {site.op}" if site else ""))

    def left_whole(self) -> set[Value]:
        """What must be computed at every place, though it takes a partial value."""
        return self.masking | {x for x in self._values if self.partial.get(x) != (0, 1)}

    def _visit(self, x: Value) -> None:
        if self._attends(x):
            self.partial[x] = 0, 2
        elif mixed := [self._mixed[each] for each in x.inputs if each in self._mixed]:
            self._mixed[x] = mixed[0]
        elif given := [each for each in x.inputs if each in self.partial]:
            moved = {tuple(moved_axis(x, y, axis) for axis in self.partial[y]) for y in given}
            if len(moved) == 1 and len({*(axes := moved.pop())} - {None}) == 2:
                self.partial[x] = axes  # type: ignore[assignment]
            elif not (self._takes_one_token(x) or self._are_masked(given)):
                self._mixed[x] = x
        elif is_row_product(x, self.shape):
            self.partial[x] = 0, 1

    def _attends(self, x: Value) -> bool:
        """Notes the bias of attention over the texts, whose hidden keys then count for nothing."""
        if not (mask := _mask_of(x)) or not (scores := scores_of(*x.inputs)):
            return False
        operands, (batch, length) = (*scores.product.inputs, x.inputs[1]), self.shape
        axes = [self.partial.get(each, own) for each, own in zip(operands, _OPERAND_AXES)]
        is_square = same([x.shape[0], *scores.product.shape[2:]], [batch, length, length])
        if not is_square or axes != _OPERAND_AXES or not self._mixed.keys().isdisjoint(operands):
            return False
        if scores.fill:
            kept = mask if scores.fill[1] else self._g.logical_not(mask)
            mask = self._g.select(kept, self._g.constant(0, torch.float32), HIDDEN)
        self._biases[mask] = None
        return True

    def _takes_one_token(self, x: Value) -> bool:
        if x.primitive != "strided" or not same(x.shape[tokens := self.partial[x.inputs[0]][1]], 1):
            return False
        self._used.append(self._g.equal(self._g.iota(self.shape[1]), x.arguments["start"][tokens]))
        return True

    def _masking_before(self, x: Value) -> tuple[Value, Value] | None:
        """The product or selection by a mask of places from which x is made, with that mask."""
        while x.primitive in ELEMENTWISE or x.primitive in ("reshape", "permute"):
            given = [each for each in x.inputs if each in self.partial]
            if len(given) != 1:
                return None
            mask = next(each for each in (*x.inputs, x) if each is not given[0])
            is_masking = x.primitive == "mul" or (x.primitive == "select" and mask is x.inputs[0])
            if is_masking and is_early(mask) and _depends_on_inputs(mask):
                return x, mask
            x = given[0]
        return None

    def _are_masked(self, values: Sequence[Value]) -> bool:
        """If so, the places that their masks let through are used."""
        g, found = self._g, [*filter(None, map(self._masking_before, values))]
        if len(found) < len(values):
            return False
        for made, mask in found:
            mask = g.reshape(mask, [1] * (made.ndim - mask.ndim) + mask.shape)
            used = g.equal(mask, g.constant(0, mask.dtype))
            is_inverse = made.primitive == "select" and made.inputs[2] in self.partial
            used, axes = used if is_inverse else g.logical_not(used), self.partial[made]
            used = self._any(used, [axis for axis in range(made.ndim) if axis not in axes])
            self._used.append(used if axes[0] < axes[1] else g.permute(used, [1, 0]))
            self.masking.add(made)
        return True

    def _any(self, mask: Value, dims: list[int]) -> Value:
        counts = self._g.cast(mask, torch.int32)
        return self._g.greater(self._g.reduce_sum(counts, dims, False), 0) if dims else mask

    def needed(self) -> Value:
        """A mask of the places to compute. It has each text's first, which others can copy."""
        g = self._g
        needed = g.equal(g.iota(self.shape[1]), 0)
        biases = [g.cast(each, torch.float32) for each in self._biases]
        seen = (self._any(g.logical_not(g.less(x, HIDDEN + 1)), [1, 2]) for x in biases)
        for mask in (*self._used, *seen):
            needed = g.logical_or(needed, mask)
        # Where a finite bias hides all keys from a query, that query sees them all alike.
        whole = g.constant(False, torch.bool)
        for bias in biases:
            best = g.reduce_larger(bias, [3], False)
            is_blind = g.logical_and(g.less(best, HIDDEN / 2), g.greater(best, -math.inf))
            whole = g.logical_or(
                whole, self._any(g.logical_and(self._any(is_blind, [1]), needed), [1])
            )
        return g.expand(g.logical_or(needed, g.reshape(whole, [-1, 1])), self.shape)
