"""Eager PyTorch's answers to a case. Where the CPU and CUDA differ, CUDA is right."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

import torch

from ..eager.bases import invariants
from ..traits import formula_for
from ..versions import needs_patch
from .cases import Case, Tensors
from .evaluator import device
from .tolerance import difference_beyond_rounding, first_difference


def _answer(case: Case, tensors: Tensors) -> list[torch.Tensor]:
    filled = formula_for(case.spelling, "older_unset_results")
    if filled and needs_patch("older_unset_results"):
        return [filled(*case(tensors), *(case.value_of(arg, tensors) for arg in case.args))]
    return case(tensors)


def eager(case: Case, tensors: Tensors) -> list[torch.Tensor]:
    """Runs a case in PyTorch: on the GPU if there is one, unless CUDA lacks the dtype."""
    try:
        with torch.device(device()):
            return _answer(case, tensors)
    except RuntimeError:
        return _answer(case, {draw: tensors[draw].cpu() for draw in case.draws()})


def _in_float64(case: Case, tensors: Tensors) -> list[torch.Tensor]:
    floats = [d for d in case.draws() if d.dtype.is_floating_point or d.dtype.is_complex]
    wide = {d: torch.promote_types(d.dtype, torch.float64) for d in floats or case.draws()}
    return eager(case, tensors | {draw: tensors[draw].to(dtype) for draw, dtype in wide.items()})


def _as_cuda_would(
    case: Case, tensors: Tensors, expected: list[torch.Tensor]
) -> Iterator[list[torch.Tensor]]:
    """Yields the CPU's results for variants of the call that imitate CUDA's kernels."""
    draws, dtype = list(case.draws()), expected[0].dtype
    if dtype.is_complex and any(0 in draw.shape for draw in draws):
        # Where CUDA fills a result with NaN, it has no imaginary part.
        yield [torch.where(expected[0].isnan(), torch.nan, expected[0])]
    if not dtype.is_floating_point:
        return
    if len(draws) == 2 and draws[0].shape and not draws[1].shape:
        # The CPU takes a 0-dim tensor for a number, and CUDA for a tensor of the common dtype.
        spread = tensors[draws[1]].to(dtype).expand_as(tensors[draws[0]]).contiguous()
        yield eager(case, tensors | {draws[1]: spread})
    elif dtype.itemsize == 2 and any(type(arg) in (int, float) for arg in case.args[:2]):
        # CUDA keeps a number beside a half in float32, where the CPU may round it first.
        widened = {draw: tensors[draw].float() for draw in draws if draw.dtype == dtype}
        yield [result.to(dtype) for result in eager(case, tensors | widened)]
    if dtype in (torch.float32, torch.bfloat16) and expected[0].isnan().any():
        # The CPU's vectorized fmod gives NaN when the quotient overflows.
        args = (float(torch.tensor(a).float()) if type(a) in (int, float) else a for a in case.args)
        widened = {draw: tensors[draw].float().double() for draw in draws}
        doubled = eager(replace(case, args=tuple(args)), tensors | widened)
        yield [torch.where(expected[0].isnan(), doubled[0].to(dtype), expected[0])]


def _defined(case: Case, results: list[torch.Tensor]) -> list[torch.Tensor]:
    if formula := formula_for(case.spelling, "open_bases"):
        return invariants(*formula(results, *case.args, **case.kwargs)) or results
    return results


def difference(
    case: Case, actual: list[torch.Tensor], expected: list[torch.Tensor], tensors: Tensors
) -> str | None:
    """Describes how the engine's results are wrong, or gives None if they are right."""
    part = partial(_defined, case)
    exact = (lambda: part(_in_float64(case, tensors))) if case.accumulates else None
    if [x.shape for x in actual] == [x.shape for x in expected]:
        actual, expected = part(actual), part(expected)
    found = difference_beyond_rounding(actual, expected, exact, case.half_sums)
    if found and device() == "cpu":
        with suppress(RuntimeError):
            answers = _as_cuda_would(case, tensors, expected)
            if any(first_difference(actual, answer) is None for answer in answers):
                return None
    return found
