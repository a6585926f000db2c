"""Makes an op's test cases: all dtypes and operand kinds on one spelling, and each other once."""

from __future__ import annotations

import importlib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

import torch

from ..generated.tables import ANY, PARTS
from ..ir.registry import CONVERTERS
from ..quiet import no_warnings
from ..versions import is_torch_since
from .cases import Case, SizeOperand
from .domains import NUMBERS, Draw
from .records import Cases
from .samples import Sample

_PREFERRED = [torch.float32, torch.int32, *ANY, *PARTS]
_FINITE = {"positive": "positive", "unit": "unit"}
SEEDS = (0, 1, 2)  # the first converts, and the others judge


def accepted(case: Case) -> bool:
    """Whether eager PyTorch runs the case without an error."""
    try:
        with no_warnings():
            for seed in SEEDS:
                case({draw: draw.tensor(seed) for draw in case.draws()})
    except Exception:
        return False
    return True


def _with(case: Case, changes: dict[Draw, Any]) -> Case:
    return case.with_draws(lambda draw: changes.get(draw, draw))


def _typed(sample: Sample, dtype: torch.dtype) -> dict[Draw, Any]:
    return {draw: replace(draw, dtype=dtype) for draw in sample.crossed}


def _dtypes(sample: Sample) -> list[torch.dtype]:
    chosen = [getattr(torch, name) for name in sample.written.get("dtypes", ())]
    if sample.converter.only_complex:
        return list(PARTS)
    return (chosen or list(ANY)) if sample.crossed else [torch.float32]


def _numbers(sample: Sample, draw: Draw) -> list[Any]:
    takes_numbers = sample.roles[draw] in ("Operand", "Fill")
    return [*NUMBERS[draw.domain], SizeOperand()] if takes_numbers else []


def _crossings(sample: Sample) -> Iterator[dict[Draw, Any]]:
    """Yields each pair of dtypes for the first two operands, also with 0-dim ones and numbers."""
    first, second = sample.crossed[:2]
    for dtype in _dtypes(sample):
        typed = _typed(sample, dtype)
        for other in _dtypes(sample):
            yield typed | {second: replace(second, dtype=other)}
            yield typed | {second: replace(second, dtype=other, shape=())}
        yield typed | {d: replace(d, dtype=dtype, shape=()) for d in (first, second)}
        yield from (typed | {second: number} for number in _numbers(sample, second))
        yield from (typed | {first: number} for number in _numbers(sample, first)[1::2])


def _with_complex(sample: Sample) -> Iterator[dict[Draw, Any]]:
    """Yields complex operands. They are finite, as the CPU and CUDA spread NaN differently."""
    for dtype in PARTS.keys() & sample.converter.plans.rows if sample.crossed else ():
        real = {
            draw: replace(draw, domain=_FINITE.get(draw.domain, "tame")) for draw in sample.crossed
        }
        typed = {draw: replace(finite, dtype=dtype) for draw, finite in real.items()}
        yield typed
        for draw in sample.crossed[:2] if len(sample.crossed) > 1 else ():
            numbers = [0.5 - 2j, 3] if _numbers(sample, draw) else []
            yield from (typed | {draw: other} for other in (real[draw], *numbers))


def _dynamic(case: Case) -> Iterator[Case]:
    """For each length in the first tensor, yields the case with all such axes made dynamic."""
    first = next(case.draws(), None)
    for length in dict.fromkeys(n for n in (first.shape if first else ()) if n > 1):

        def grown(draw: Draw, length: int = length) -> Draw:
            shape = tuple(2 * n if n == length else n for n in draw.shape)
            stays = shape == draw.shape or draw.data or draw.fixed
            return draw if stays else replace(draw, other_shape=shape)

        yield case.with_draws(grown)


def _candidates(sample: Sample, spelling: str) -> Iterator[Case]:
    """Yields calls to try. Some spellings take only a 0-dim tensor or a number in second place."""
    base = sample.case(spelling)
    for dtype in sorted(_dtypes(sample), key=_PREFERRED.index):
        typed = _typed(sample, dtype)
        yield _with(base, typed)
        for draw in sample.crossed[1:2]:
            for other in (replace(draw, dtype=dtype, shape=()), *_numbers(sample, draw)[1:2]):
                yield _with(base, typed | {draw: other})


def _first_accepted(samples: Iterable[Sample], spellings: Iterable[str]) -> Case | None:
    cases = (case for s in samples for spelling in spellings for case in _candidates(s, spelling))
    return next(filter(accepted, cases), None)


def usual_call(sample: Sample) -> Case:
    """Gives the first call of a sample that PyTorch takes, or raises a ValueError."""
    if case := _first_accepted([sample], sample.converter.spellings):
        return case
    raise ValueError(f"{sample.record.op}: PyTorch does not take the sample {sample.written}")


def expand(record: Cases) -> list[Case]:
    """Gives an op's cases. Raises a ValueError if PyTorch rejects a sample or a spelling."""
    if record.since and not is_torch_since(record.since):
        return []
    try:
        importlib.import_module(record.needs or "torch")
    except ImportError:
        return []
    converter = CONVERTERS[record.op]
    samples = [Sample(converter, record, written) for written in record.samples]
    cases = []
    for spelling in converter.spellings:
        if (case := _first_accepted(samples, [spelling])) is None:
            raise ValueError(f"{record.op}: PyTorch takes none of its samples as {spelling}")
        cases.append(case)
    for sample in samples:
        usual = usual_call(sample)
        base = sample.case(usual.spelling)
        changes = [_typed(sample, dtype) for dtype in _dtypes(sample)]
        if len(sample.crossed) > 1 and (sample is samples[0] or sample.written.get("crossed")):
            changes += _crossings(sample)
        changes += _with_complex(sample)
        cases += filter(accepted, [*(_with(base, change) for change in changes), *_dynamic(usual)])
    return list({(str(case), *case.draws()): case for case in cases}.values())
