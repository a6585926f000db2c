"""Makes the probes against which an engine tests itself on another machine."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import islice
from typing import Any

import torch

from ..eager.model import Eager, NoAnswer
from ..eager.rounding import Precision, Undefined
from ..eager.tolerance import FIRST_ROUND
from ..runtime.interface import Interface
from ..runtime.self_test import Expected, Probe, gaps, inputs_of, sampled
from ..shapes.inputs import Tensors, shapes_of
from .engine_check import result_ports

# A false alarm would stop a module that is right, so the test is looser than the check of results.
_MARGIN = 4
_SPARE_SHARE = 0.05
_LEAST_SCALE = 0.01
_LARGEST_SCALE = 256  # a mask's huge numbers would overflow as noise


def _described(example: torch.Tensor, least_integer: int) -> tuple[list[int], float, float]:
    """Of a float example's values it keeps only their power of two, and whether any is negative."""
    if not (example.is_floating_point() or example.is_complex()):
        return [*example.shape], least_integer, 1
    values = sampled(example.detach()).nan_to_num(0, 0, 0)
    size = float(values.square().mean().sqrt()) if values.any() else 1
    high = 2.0 ** round(math.log2(min(size, _LARGEST_SCALE)))
    return [*example.shape], -high if (values < 0).any() else 0, high


def _expected(result: torch.Tensor, coarse: list[Any], precision: Precision) -> Expected:
    wanted = sampled(result)
    moved = torch.stack([gaps(sampled(each), wanted) for each in coarse]).amax(0)
    if not (result.is_floating_point() or result.is_complex()):
        margins, unsure = torch.zeros_like(wanted), moved > 0
    else:
        unsure, moved = moved.isinf(), moved.nan_to_num(0, 0)
        typical = moved[moved > 0].median() if moved.any() else 0
        sizes = wanted.nan_to_num(0, 0, 0).abs()
        step = max(torch.finfo(result.dtype).eps, 2.0 ** (1 - precision.result_bits))
        margins = _MARGIN * (
            moved + typical + step * (sizes + sizes.median().clamp(min=_LEAST_SCALE))
        )
    margins = margins.where(wanted.isfinite(), math.inf)  # kernels differ on what overflows
    spare = int(_SPARE_SHARE * len(wanted)) + _MARGIN * int(unsure.sum())
    return Expected(values=wanted.tolist(), margins=margins.tolist(), spare=spare)


def _probe(interface: Interface, eager: Eager, precision: Precision, like: Tensors) -> Probe | None:
    """None if the model takes no noise. Integers are 0 and 1, or else all 1."""
    for least_integer in () if any(x.is_meta for x in eager.examples) else (0, 1):
        described = [_described(example, least_integer) for example in like]
        made = inputs_of(described, interface.inputs)
        given = [x.to(example.device) for x, example in zip(made, eager.examples)]
        with suppress(NoAnswer, Undefined):
            expected, results = eager.answer(given), {}
            coarse = [
                eager.coarse_answer(given, precision, seed) or {} for seed in range(FIRST_ROUND)
            ]
            for at, port in result_ports(interface).items():
                # Rounding can change a size that depends on values, and with it every element.
                if port.is_size or port.counts or not expected[at].numel():
                    continue
                if all(at in each and each[at].shape == expected[at].shape for each in coarse):
                    results[port.name] = _expected(expected[at], [x[at] for x in coarse], precision)
            return Probe(inputs=described, results=results)
    return None


def probes_of(
    interface: Interface, eager: Eager, precision: Precision, tried: Callable[[], Iterable[Tensors]]
) -> list[Probe]:
    """One at the examples' shapes, and one at the next that the check tries, if shapes vary."""
    others = tried() if interface.varies else ()
    others = (each for each in others if shapes_of(each) != shapes_of(eager.examples))
    found = (_probe(interface, eager, precision, x) for x in (eager.examples, *islice(others, 1)))
    return [*filter(None, found)]
