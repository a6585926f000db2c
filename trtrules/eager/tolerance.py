"""Tells a wrong result from a rounding error, by how far coarser rounding moves PyTorch's own."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import starmap
from operator import itemgetter
from typing import Any

import numpy as np
import torch

from ..runtime.containers import one_level
from ..runtime.objects import opened_object
from ..tensor_types import dtype_name
from .chunks import CHUNK, chunks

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


class _Chunk:
    """A part of one result, with how far the coarse runs have moved each of its elements."""

    def __init__(self, parts: list[torch.Tensor], step: float, floor: float) -> None:
        self.expected, self.actual = wide(parts[0]), wide(parts[1])
        self.excess = _gap(self.actual, self.expected)
        if step:  # allow one last rounding
            sizes = self.expected.nan_to_num(0, 0, 0).abs_()
            self.excess.sub_(sizes.add_(floor).mul_(step)).clamp_(min=0)
        self.most, self.squares = torch.zeros_like(self.excess), torch.zeros_like(self.excess)
        self.first_moved = self.most > 0  # by the last run, and by none before it
        for coarse in parts[2:]:
            self._add(wide(coarse))

    def _add(self, coarse: torch.Tensor) -> None:
        moved = _gap(coarse, self.expected)
        # Where rounding decides whether an element is finite, it explains an engine that agrees.
        alike = coarse.isfinite() == self.actual.isfinite()
        alike &= coarse.isnan() == self.actual.isnan()
        self.excess.masked_fill_(moved.isinf() & self.excess.isinf() & alike, 0)
        moved.nan_to_num_(0, 0)
        self.first_moved = (moved > 0) & (self.most == 0)
        self.most.clamp_(min=moved)
        self.squares.addcmul_(moved, moved)

    def kinds(self, largest_move: float, runs: int) -> dict[str, torch.Tensor]:
        """The elements of each kind. Those that are too far off are large, rare or lifted."""
        far, moves = self.excess > _MARGIN * self.most, self.most > 0
        small = far & (self.excess <= largest_move)
        return {
            "large": far & ~small,
            "rare": small & moves,
            "lifted": small & ~moves,
            "biased": self.excess > 2 * (self.squares / max(runs, 1)).sqrt(),
            "moving": moves,
            "inexact": moves | (self.excess > 0),
            "first moved": self.first_moved,
        }


class _Comparison:
    """Compares one result with PyTorch's, within what the coarse runs have moved each element."""

    def __init__(self, actual: torch.Tensor, expected: torch.Tensor, bits: int | None) -> None:
        self._results = [_real(expected), _real(actual)]  # and then the coarse ones
        self._is_float, self._is_open = self._results[0].is_floating_point(), False
        self._step = self._floor = self._largest_move = 0.0
        if self._is_float:
            # Near 0, the last rounding is that of the largest result, or of 1. For an engine it
            # has a floor, since exp, log and erf have absolute errors.
            info, parts = torch.finfo(expected.dtype), chunks(self._results[0])
            largest = max(float(wide(x).nan_to_num(0, 0, 0).abs_().max()) for (x,) in parts)
            self._step = max(info.eps, 2.0 ** (1 - (bits or 20)))
            self._floor = min(max(largest, _LEAST_SCALE if bits else info.tiny), 1)

    def add(self, coarse: Any) -> None:
        if not torch.is_tensor(coarse):
            return
        if (coarse := _real(coarse)).shape != self._results[0].shape:
            self._is_open = True  # rounding decides which elements there are
            return
        self._results.append(coarse)
        moves = (_gap(*map(wide, x)).nan_to_num_(0, 0) for x in chunks(self._results[0], coarse))
        self._largest_move = max(self._largest_move, *(float(x.max()) for x in moves))

    def _chunks(self) -> Iterator[tuple[torch.Tensor, dict[str, torch.Tensor]]]:
        for parts in chunks(*self._results):
            chunk = _Chunk(parts, self._step, self._floor)
            yield chunk.excess, chunk.kinds(self._largest_move, len(self._results) - 2)

    def faults(self) -> list[str]:
        """The kinds of element of which there are too many."""
        runs, counts = len(self._results) - 2, Counter[str]()
        for _, kinds in () if self._is_open else self._chunks():
            counts.update(
                dict(zip(kinds, torch.stack([x.count_nonzero() for x in kinds.values()]).tolist()))
            )
            if counts["large"] and not runs:
                return ["large"]
        tests_bias = self._is_float and counts["inexact"] >= _FEWEST_FOR_BIAS
        allowed = {
            "large": 0,
            "rare": _RARE[self._is_float] * counts["moving"],
            # Rounding can make a zero slightly positive. Allow twice as many as the last run added.
            "lifted": _MARGIN * counts["first moved"] if runs == _ROUNDS[-1] else 0,
            "biased": _BIASED * counts["inexact"] if tests_bias else math.inf,
        }
        return [kind for kind, most in allowed.items() if counts[kind] > most]

    def how(self) -> str:
        faults, count, worst = self.faults(), 0, (-1.0, 0)
        for number, (excess, kinds) in enumerate(self._chunks()):
            far = torch.stack([kinds[kind] for kind in faults]).any(0)
            most, at = excess.masked_fill(~far, -1).max(0)
            count += int(far.sum())
            worst = max(worst, (float(most), number * CHUNK + int(at)), key=itemgetter(0))
        expected = self._results[0]
        place = [int(at) for at in np.unravel_index(worst[1], expected.shape)]
        wanted, found = (wide(x[tuple(place)]).item() for x in self._results[:2])
        return (
            f"{count} of {expected.numel()} elements differ by more than rounding explains, "
            f"such as {found:.7g} for {wanted:.7g} at {place}"
        )


class _SizeComparison:
    """Compares a data-dependent shape, which rounding can change when a score is at a threshold."""

    def __init__(self, actual: torch.Tensor, expected: torch.Tensor) -> None:
        self._how = f"it is {_described(actual)} for {_described(expected)}"
        self.shape = torch.tensor(expected.shape)
        self.gap = (torch.tensor(actual.shape) - self.shape).abs()
        self.most = torch.zeros_like(self.gap)

    def add(self, coarse: Any) -> None:
        if torch.is_tensor(coarse) and coarse.ndim == len(self.shape):
            self.most = self.most.maximum((torch.tensor(coarse.shape) - self.shape).abs())

    def faults(self) -> list[str]:
        return ["shape"] if (self.gap > _MARGIN * self.most).any() else []

    def how(self) -> str:
        return self._how


def is_repeated(again: Leaves, first: Leaves) -> bool:
    """Whether two runs differ by no more than a GPU's changing order of sums could explain."""

    def count_far(a: torch.Tensor, b: torch.Tensor) -> int:
        far = a != b
        if b.is_floating_point() and far.any():
            error, sizes = _gap(a.float(), b.float()), b.float().nan_to_num(0, 0, 0).abs()
            far = error > torch.finfo(b.dtype).eps ** 0.5 * (sizes + sizes.median())
        return int(far.count_nonzero())

    def is_near(a: Any, b: Any) -> bool:
        if _described(a) != _described(b) or not torch.is_tensor(b):
            return _described(a) == _described(b)
        return sum(starmap(count_far, chunks(_real(a), _real(b)))) <= _UNSTEADY * _real(b).numel()

    return again.keys() == first.keys() and all(is_near(again[at], first[at]) for at in first)


def error_by_norm(parts: Iterable[Sequence[torch.Tensor]]) -> float:
    """Each part is a pair of what is wanted and what is found."""

    def norms(wanted: torch.Tensor, found: torch.Tensor) -> torch.Tensor:
        wanted = _real(wanted).double()
        left_out, gap = ~wanted.isfinite(), _real(found).double() - wanted
        return torch.stack(
            [gap.masked_fill_(left_out, 0).norm(), wanted.masked_fill(left_out, 0).norm()]
        )

    gap, size = torch.stack([norms(*part) for part in parts]).norm(dim=0)
    return float((gap / size.clamp(min=1e-30)).nan_to_num(torch.inf, torch.inf))


def relative_errors(actual: Leaves, expected: Leaves) -> dict[tuple[Any, ...], float]:
    """The error by norm of each float result that has kept its shape, over its finite elements."""
    errors = {}
    for at, wanted in expected.items():
        pair = actual.get(at), wanted
        is_float = all(torch.is_tensor(x) and _real(x).is_floating_point() for x in pair)
        if is_float and actual[at].shape == wanted.shape:
            errors[at] = error_by_norm(chunks(wanted, actual[at]))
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
    for seed in range(_ROUNDS[-1] + 1):
        if seed == 0 or seed in _ROUNDS:
            pending = {path: each for path, each in pending.items() if each.faults()}
        if not pending or seed == _ROUNDS[-1]:
            break
        leaves = coarse(seed) or {}
        for path, comparison in pending.items():
            comparison.add(leaves.get(path))
    return next((Difference(path, each.how()) for path, each in pending.items()), None)
