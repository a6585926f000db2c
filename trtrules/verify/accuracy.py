"""Bounds an engine's error by norm: by `max_error`, or else by a multiple of PyTorch's own."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import Any

import torch

from ..eager.chunks import chunks
from ..eager.model import Eager, unless_it_fails
from ..eager.precise import precisely, widened
from ..eager.rounding import with_other_ties
from ..eager.tolerance import Leaves, error_by_norm, relative_errors, wide
from ..errors import EngineFault
from ..options import Options
from .engine_check import Trial

MOST_TIMES_EAGERS = 8
HARMLESS_ERROR = 1e-3
# Of a bound, this share may be used up, so that it also holds for other inputs.
_WITH_RESERVE = 0.75
_FEWEST_ELEMENTS = 32  # with fewer, the ratio of two errors is chance
# An element has jumped if it is off by this share, and by this many times the median.
_LEAST_JUMP, _TIMES_MEDIAN = 0.01, 64


def _exact(trial: Trial, eager: Eager) -> Leaves:
    with unless_it_fails():
        return eager.answer([*map(widened, trial.given)], precisely())
    return {}


def _beyond_stated(
    trials: Sequence[Trial], eager: Eager, bound: float
) -> Iterator[tuple[float, Trial, str]]:
    for trial in trials:
        found = [relative_errors(actual, trial.expected).items() for actual in trial.actual]
        if near := [(at, x) for each in found for at, x in each if x > _WITH_RESERVE * bound]:
            eagers = relative_errors(trial.expected, _exact(trial, eager))
        for at, error in near:
            # PyTorch's own error is part of the difference. No engine can keep a reserve on that.
            own = eagers.get(at, 0)
            steady = own if own < bound else 0
            allowed = math.hypot(steady, _WITH_RESERVE * math.sqrt(bound**2 - steady**2))
            if error > allowed:
                said = f"and max_error allows {allowed:.2g} on these inputs"
                yield error, trial, f"{said}, where eager PyTorch's own is {own:.2g}"


def _comparable(results: Leaves, exact: Leaves) -> Leaves:
    """The float results that are large enough, and have the shapes of the exact ones."""
    return {
        at: x
        for at, x in results.items()
        if torch.is_tensor(x) and (x.is_floating_point() or x.is_complex())
        if x.numel() >= _FEWEST_ELEMENTS and x.shape == getattr(exact.get(at), "shape", None)
    }


def _steady_errors(results: Leaves, exact: Leaves) -> dict[tuple[Any, ...], float]:
    """The errors by norm, without the elements that a tie or a threshold has made jump."""

    def steady(parts: list[torch.Tensor]) -> tuple[torch.Tensor, torch.Tensor]:
        wanted, found = map(wide, parts)
        sizes = wanted.abs().nan_to_num(0, 0, 0)
        off = (found - wanted).abs() / (sizes + sizes.median())
        jumps = (off > _LEAST_JUMP) & (off > _TIMES_MEDIAN * off[sizes > 0].nanmedian())
        return wanted, wanted.where(jumps, found)

    large = _comparable(results, exact).items()
    return {at: error_by_norm(map(steady, chunks(exact[at], x))) for at, x in large}


def _ordered(trial: Trial, eager: Eager) -> set[tuple[Any, ...]]:
    """The results whose order PyTorch does not leave open, as it does in an unsorted topk."""
    with unless_it_fails():
        moved = relative_errors(eager.answer(trial.given, with_other_ties()), trial.expected)
        return {at for at, error in moved.items() if error <= HARMLESS_ERROR}
    return set()


def _beyond_eagers(
    trials: Sequence[Trial], eager: Eager, share: float
) -> Iterator[tuple[float, Trial, str]]:
    for trial in trials:
        large = _comparable(trial.expected, trial.expected)
        gaps = (gap for actual in trial.actual for gap in relative_errors(actual, large).values())
        if max(gaps, default=0) <= share * HARMLESS_ERROR * (1 - 1 / MOST_TIMES_EAGERS):
            continue  # the engine is too near eager for the bound to be broken
        eagers = _steady_errors(large, exact := _exact(trial, eager))
        ordered = cache(partial(_ordered, trial, eager))
        for errors in (_steady_errors(actual, exact) for actual in trial.actual):
            for at in errors.keys() & eagers.keys():
                bound = share * max(MOST_TIMES_EAGERS * eagers[at], HARMLESS_ERROR)
                if errors[at] > bound and at in ordered():
                    yield errors[at], trial, f"where eager PyTorch's is {eagers[at]:.2g}"


def is_bounded(options: Options) -> bool:
    """A user who has asked for less precision than the model's gets no default bound."""
    is_lowered = options.fp16_mode or options.tf32 or options.levels or options.truncate_double
    return options.max_error is not None or not is_lowered


def excess(trials: Sequence[Trial], eager: Eager, options: Options) -> EngineFault | None:
    """Gives the fault of an engine whose error is too large."""
    if options.max_error is not None:
        found = _beyond_stated(trials, eager, options.max_error)
    else:
        # With no mend to be had, an engine that is within the bound is better than none.
        found = _beyond_eagers(trials, eager, _WITH_RESERVE if options.mend_seconds else 1)
    if not (worst := max(found, key=lambda row: row[0], default=None)):
        return None
    error, trial, allowed = worst
    said = f"the engine's error by norm is {error:.2g} at {trial.shown}, {allowed}"
    fault = EngineFault(said, "race" if trial.is_unsteady else "rounding", trial.given)
    fault.is_only_inexact = not trial.is_unsteady
    return fault
