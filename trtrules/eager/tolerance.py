"""Tells a wrong result from a rounding error, by how far coarser rounding moves PyTorch's own."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import torch

from ..runtime.containers import one_level
from ..runtime.objects import opened_object
from ..tensor_types import dtype_name

# Each result that is no container, by its path through the lists, tuples and dicts.
Leaves = dict[tuple[Any, ...], Any]
# Gives PyTorch's results under a coarser rounding, which the seed chooses; None if it has none.
Coarse = Callable[[int], Leaves | None]

# The numbers of coarse runs after which a result is judged. It passes once they explain it.
FIRST_ROUND = 2
_ROUNDS = (FIRST_ROUND, 4, 8, 16, 32)
# An element may be off by this many times the most that a coarse run moved it.
_MARGIN = 2
# Of the elements that rounding moves, this share may be further off, since ties can fall anew.
_RARE = {True: 0.001, False: 0.01}  # by whether they are floats
# A result is biased if over this share of its elements are off by twice their typical movement.
# That is tested only if at least this many elements move.
_BIASED, _FEWEST_FOR_BIAS = 1 / 3, 32
_LEAST_SCALE = 0.01
# The share of a result's elements that may differ between two runs of the same call.
_UNSTEADY = 0.05


@dataclass(frozen=True)
class Difference:
    path: tuple[Any, ...]
    how: str


def leaves_of(tree: Any, path: tuple[Any, ...] = ()) -> Leaves:
    """Flattens results by path. Unlike pytree, it ignores key order and container subclasses."""
    if isinstance(tree, torch.Tensor):
        return {path: tree}
    tree = opened_object(tree)
    if isinstance(tree, Mapping):
        kind, items = "dict", list(tree.items())
    elif isinstance(tree, list | tuple):
        kind, items = "list" if isinstance(tree, list) else "tuple", list(enumerate(tree))
    else:
        children, level = one_level(tree)
        if level.is_leaf():
            return {path: tree}
        kind, items = type(tree).__name__, list(enumerate(children))
    found = [leaves_of(item, (*path, (kind, key))) for key, item in items]
    return {at: leaf for leaves in found for at, leaf in leaves.items()} or {path: kind}


def _real(tensor: torch.Tensor) -> torch.Tensor:
    return torch.view_as_real(tensor.resolve_conj()) if tensor.is_complex() else tensor


def wide(tensor: torch.Tensor) -> torch.Tensor:
    tensor = _real(tensor)
    return tensor.float() if tensor.is_floating_point() else tensor.long()


def _gap(a: torch.Tensor, b: torch.Tensor) -> torch.Tensor:
    """The absolute difference. It is infinite where NaNs or infinities do not match."""
    gap = (a - b).float().abs().nan_to_num(torch.inf, torch.inf)
    return gap.masked_fill_((a == b) | (a.isnan() & b.isnan()), 0)


class _Comparison:
    """Compares one result with PyTorch's, within what the coarse runs have moved each element."""

    def __init__(self, actual: torch.Tensor, expected: torch.Tensor, bits: int | None) -> None:
        self.actual, self.expected = wide(actual.to(expected.device)), wide(expected)
        self.is_float = self.expected.is_floating_point()
        self.excess = _gap(self.actual, self.expected)
        if self.is_float:
            # Allow one last rounding, which near 0 is that of the largest result, or of 1. For an
            # engine it has a floor, since exp, log and erf have absolute errors.
            info, sizes = torch.finfo(expected.dtype), self.expected.nan_to_num(0, 0, 0).abs_()
            step = max(info.eps, 2.0 ** (1 - (bits or 20)))
            floor = min(max(float(sizes.max()), _LEAST_SCALE if bits else info.tiny), 1)
            self.excess.sub_(sizes.add_(floor).mul_(step)).clamp_(min=0)
        self.most: Any = 0
        self.squares: Any = 0
        self.runs = 0
        self.first_moved: Any = 0  # how many elements the last run moved, and none before it

    def add(self, coarse: Any) -> None:
        if not torch.is_tensor(coarse):
            return
        coarse = wide(coarse)
        if coarse.shape != self.expected.shape:  # rounding decides which elements there are
            self.excess.zero_()
            return
        moved = _gap(coarse, self.expected)
        # Where rounding decides whether an element is finite, it explains an engine that agrees.
        alike = coarse.isfinite() == self.actual.isfinite()
        alike &= coarse.isnan() == self.actual.isnan()
        self.excess.masked_fill_(moved.isinf() & self.excess.isinf() & alike, 0)
        moved.nan_to_num_(0, 0)
        self.first_moved = ((moved > 0) & (self.most == 0)).sum()
        self.most = torch.maximum(self.most, moved) if self.runs else moved
        self.squares = self.squares + moved.square()
        self.runs += 1

    def fault(self) -> str | None:
        far = self.excess > _MARGIN * self.most
        if self.runs:
            moves = self.most > 0
            small = far & (self.excess <= self.most.max())
            if int((small & moves).sum()) <= _RARE[self.is_float] * int(moves.sum()):
                far &= ~(small & moves)
            # Rounding can make a zero slightly positive. Allow twice as many as the last run added.
            most_lifted = _MARGIN * int(self.first_moved) if self.runs == _ROUNDS[-1] else 0
            if int((small & ~moves).sum()) <= most_lifted:
                far &= ~(small & ~moves)
            count = int((moves | (self.excess > 0)).sum())
            biased = self.excess > 2 * (self.squares / self.runs).sqrt()
            if self.is_float and count >= _FEWEST_FOR_BIAS and biased.sum() > _BIASED * count:
                far |= biased
        if not far.any():
            return None
        worst = self.excess.masked_fill(~far, -1).argmax()
        place = [int(at) for at in torch.unravel_index(worst, far.shape)]
        found, wanted = (x.flatten()[worst].item() for x in (self.actual, self.expected))
        return (
            f"{int(far.sum())} of {far.numel()} elements differ by more than rounding explains, "
            f"such as {found:.7g} for {wanted:.7g} at {place}"
        )


class _SizeComparison:
    """Compares a data-dependent shape, which rounding can change when a score is at a threshold."""

    def __init__(self, actual: torch.Tensor, expected: torch.Tensor) -> None:
        self.how = f"it is {_described(actual)} for {_described(expected)}"
        self.shape = torch.tensor(expected.shape)
        self.gap = (torch.tensor(actual.shape) - self.shape).abs()
        self.most = torch.zeros_like(self.gap)

    def add(self, coarse: Any) -> None:
        if torch.is_tensor(coarse) and coarse.ndim == len(self.shape):
            self.most = self.most.maximum((torch.tensor(coarse.shape) - self.shape).abs())

    def fault(self) -> str | None:
        return self.how if (self.gap > _MARGIN * self.most).any() else None


def is_repeated(again: Leaves, first: Leaves) -> bool:
    """Whether two runs differ by no more than a GPU's changing order of sums could explain."""

    def is_near(a: Any, b: Any) -> bool:
        if _described(a) != _described(b) or not torch.is_tensor(b):
            return _described(a) == _described(b)
        a, b = _real(a), _real(b)
        far = a != b
        if b.is_floating_point() and far.any():
            error, sizes = _gap(a.float(), b.float()), b.float().nan_to_num(0, 0, 0).abs()
            far = error > torch.finfo(b.dtype).eps ** 0.5 * (sizes + sizes.median())
        return bool(far.sum() <= _UNSTEADY * b.numel())

    return again.keys() == first.keys() and all(is_near(again[at], first[at]) for at in first)


def relative_errors(actual: Leaves, expected: Leaves) -> dict[tuple[Any, ...], float]:
    """The error by norm of each float result that has kept its shape, over its finite elements."""
    errors = {}
    for at, wanted in expected.items():
        pair = actual.get(at), wanted
        is_float = all(torch.is_tensor(x) and _real(x).is_floating_point() for x in pair)
        if is_float and actual[at].shape == wanted.shape:
            found, wanted = (_real(x.to(wanted.device)).double() for x in pair)  # type: ignore[union-attr]
            gap, size = (x.where(wanted.isfinite(), 0).norm() for x in (found - wanted, wanted))
            errors[at] = float((gap / size.clamp(min=1e-30)).nan_to_num(torch.inf, torch.inf))
    return errors


def _described(leaf: Any) -> str:
    if isinstance(leaf, torch.Tensor):
        return f"{dtype_name(leaf.dtype)}{list(leaf.shape)}"
    return repr(leaf) if isinstance(leaf, int | float | str | None) else type(leaf).__name__


def difference(
    actual: Leaves, expected: Leaves, coarse: Coarse, bits: int | None = None
) -> Difference | None:
    """The first difference that rounding and ties do not explain. `bits`: an engine's precision."""
    if actual.keys() != expected.keys():
        return Difference((), "the results are nested differently")
    pending: dict[tuple[Any, ...], _Comparison | _SizeComparison] = {}
    for path, wanted in expected.items():
        if (found := _described(actual[path])) != _described(wanted):
            pair = actual[path], wanted
            kinds = {(x.dtype, x.ndim) if torch.is_tensor(x) else id(x) for x in pair}
            if bits is None or len(kinds) > 1:
                return Difference(path, f"it is {found} for {_described(wanted)}")
            pending[path] = _SizeComparison(actual[path], wanted)
        elif torch.is_tensor(wanted) and not torch.equal(actual[path].to(wanted.device), wanted):
            pending[path] = _Comparison(actual[path], wanted, bits)
    faults: dict[tuple[Any, ...], str] = {}
    for seed in range(_ROUNDS[-1] + 1):
        if seed == 0 or seed in _ROUNDS:
            faults = {path: how for path, each in pending.items() if (how := each.fault())}
            pending = {path: pending[path] for path in faults}
        if not faults or seed == _ROUNDS[-1]:
            break
        leaves = coarse(seed) or {}
        for path, comparison in pending.items():
            comparison.add(leaves.get(path))
    return next((Difference(*fault) for fault in faults.items()), None)
