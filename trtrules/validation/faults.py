"""Runs the samples of each known fault with its workaround off, and then with it on."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from .. import target_settings, targets
from ..errors import ConversionError
from ..generated.trials import FAULTS
from . import pool
from .trials import outcomes


@dataclass(frozen=True)
class Finding:
    fault: str
    shown: str | None  # what went wrong, if the fault is present
    despite_workaround: str | None


def _symptom(job: tuple[str, int, bool]) -> str:
    """What goes wrong in one sample, or an empty string."""
    fault, number, is_worked_around = job
    settings = target_settings.settings_of(targets.installed())
    known = frozenset(targets.installed_faults())
    faults = known | {fault} if is_worked_around else known - {fault}
    try:
        found = [
            each.difference
            for each in outcomes(FAULTS[fault][number], replace(settings, faults=faults))
        ]
    except (ConversionError, RuntimeError) as error:
        pool.end_if_cuda_is_lost()
        return " ".join(str(error).split())
    return next(filter(None, found), "")


def findings(workers: int | None = None) -> Iterator[Finding]:
    """Samples run in other processes, since a fault may end the one that it is in."""
    jobs = [
        (fault, number, is_worked_around)
        for is_worked_around in (True, False)  # a fault may also write past its buffer
        for fault, trials in FAULTS.items()
        for number in range(len(trials))
    ]
    results = dict(pool.each(_symptom, jobs, "Probing faults", workers))

    def first(fault: str, is_worked_around: bool) -> str | None:
        found = (results[fault, number, is_worked_around] for number in range(len(FAULTS[fault])))
        return next(filter(None, ("the process died" if x is None else x for x in found)), None)

    for fault in FAULTS:
        # A fault that strikes only now and then may show in either run.
        despite = first(fault, True)
        yield Finding(fault, first(fault, False) or despite, despite)
