"""Runs the samples of each known fault with its workaround on, with it off, and mended."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from .. import target_settings, targets
from ..errors import EngineFault
from ..generated.trials import FAULTS
from ..ir.settings import Settings
from ..mend.search import Search
from ..options import Options
from ..runtime import machine
from . import pool
from .records import Trial
from .report import FAILED, Result
from .trials import Faulty, refusal, symptom

_MEND_SECONDS = 30


@dataclass(frozen=True)
class Finding:
    fault: str
    shown: str | None  # what went wrong, if the fault is present
    despite_workaround: str | None
    is_absent: bool  # whether all its samples ran, and were right with no workaround
    # The alternatives that make all its samples right with no workaround, if they were sought.
    mended_by: list[str] | None = None


def _settings(fault: str, is_worked_around: bool) -> Settings:
    known = frozenset(targets.installed_faults())
    faults = known | {fault} if is_worked_around else known - {fault}
    settings = target_settings.settings_of(targets.installed())
    return replace(settings, faults=faults, capability=machine.capability())


def samples() -> dict[str, tuple[str, Trial]]:
    """Gives each sample by its name, which is its fault's and a number."""
    return {
        f"{fault} {number}": (fault, trial)
        for fault, trials in FAULTS.items()
        for number, trial in enumerate(trials, 1)
    }


def tried(name: str, is_worked_around: bool) -> Result:
    fault, trial = samples()[name]
    settings = _settings(fault, is_worked_around)
    if cause := refusal(trial, settings):
        return Result("skipped", cause)
    found = symptom(trial, settings)
    return Result("wrong" if found else "right", found)


def _mend(name: str) -> str | None:
    """The alternative with which a sample is right, though its fault's workaround is off."""
    fault, trial = samples()[name]
    return Search[str](Options(), _MEND_SECONDS, narrows=False).mend(
        Faulty(trial, _settings(fault, False)), EngineFault(fault, "wrong")
    )


def _fault_of(name: str) -> str:
    return name.partition(" ")[0]


def concluded(bare: Mapping[str, Result], worked_around: Mapping[str, Result]) -> Iterator[Finding]:
    """Gives each fault's finding, from its samples' results without its workaround and with it."""

    def first(fault: str, results: Mapping[str, Result]) -> str | None:
        own = (x for name, x in results.items() if _fault_of(name) == fault)
        return next((x.detail or x.outcome for x in own if x.outcome in FAILED), None)

    for fault in dict.fromkeys(map(_fault_of, (*bare, *worked_around))):
        outcomes = {x.outcome for name, x in bare.items() if _fault_of(name) == fault}
        # A fault that strikes only now and then may show in either run.
        despite = first(fault, worked_around)
        yield Finding(fault, first(fault, bare) or despite, despite, outcomes == {"right"})


def _tried(job: tuple[str, bool]) -> Result:
    return tried(*job)


def findings(workers: int | None = None) -> Iterator[Finding]:
    """Samples run in other processes, since a fault may end the one that it is in."""
    # Those with their workarounds come first, since a fault may also write past its buffer.
    jobs = [(name, is_worked_around) for is_worked_around in (True, False) for name in samples()]
    results = dict(pool.each(_tried, jobs, "Probing faults", workers))
    died = Result("died", "the process died")
    bare, worked_around = ({x: results[x, on] or died for x in samples()} for on in (False, True))
    shown = [name for name, result in bare.items() if result.outcome in FAILED]
    mends = dict(pool.each(_mend, shown, "Mending them", workers))
    for finding in concluded(bare, worked_around):
        own = [mends[name] for name in shown if _fault_of(name) == finding.fault]
        yield replace(finding, mended_by=[*dict.fromkeys(own)] if all(own) else [])
