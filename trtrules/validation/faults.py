"""Runs the samples of each known fault with its workaround on, with it off, and mended."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from .. import target_settings, targets
from ..errors import EngineFault
from ..generated.trials import FAULTS
from ..ir.settings import Settings
from ..mend.search import Search
from ..options import Options
from . import pool
from .trials import Faulty, symptom

_MEND_SECONDS = 30


@dataclass(frozen=True)
class Finding:
    fault: str
    shown: str | None  # what went wrong, if the fault is present
    despite_workaround: str | None
    mended_by: list[str]  # the alternatives that make all its samples right, with no workaround


def _settings(fault: str, is_worked_around: bool) -> Settings:
    known = frozenset(targets.installed_faults())
    faults = known | {fault} if is_worked_around else known - {fault}
    return replace(target_settings.settings_of(targets.installed()), faults=faults)


def _symptom(job: tuple[str, int, bool]) -> str:
    fault, number, is_worked_around = job
    return symptom(FAULTS[fault][number], _settings(fault, is_worked_around))


def _mend(job: tuple[str, int]) -> str | None:
    """The alternative with which a sample is right, though its fault's workaround is off."""
    fault, number = job
    sample = Faulty(FAULTS[fault][number], _settings(fault, False))
    return Search[str](Options(), _MEND_SECONDS, narrows=False).mend(
        sample, EngineFault(fault, "wrong")
    )


def findings(workers: int | None = None) -> Iterator[Finding]:
    """Samples run in other processes, since a fault may end the one that it is in."""
    samples = [(fault, number) for fault, trials in FAULTS.items() for number in range(len(trials))]
    # Those with their workarounds come first, since a fault may also write past its buffer.
    jobs = [(*sample, is_worked_around) for is_worked_around in (True, False) for sample in samples]
    results = dict(pool.each(_symptom, jobs, "Probing faults", workers))
    shown = [sample for sample in samples if results[sample + (False,)] != ""]
    mends = dict(pool.each(_mend, shown, "Mending them", workers))

    def first(fault: str, is_worked_around: bool) -> str | None:
        found = (results[fault, number, is_worked_around] for number in range(len(FAULTS[fault])))
        return next(filter(None, ("the process died" if x is None else x for x in found)), None)

    for fault in FAULTS:
        own = [mends[sample] for sample in shown if sample[0] == fault]
        # A fault that strikes only now and then may show in either run.
        despite = first(fault, True)
        yield Finding(
            fault,
            first(fault, False) or despite,
            despite,
            [*dict.fromkeys(own)] if all(own) else [],
        )
