"""Runs as much of each kind of validation as fits into a time limit, for a report."""

from __future__ import annotations

import io
import os
import platform
import random
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, redirect_stderr
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

import torch
from cuda.bindings import driver

from .. import __version__, backend, targets
from ..runtime import machine
from ..tensor_types import dtype_name
from ..versions import without_suffix
from . import faults, pool, random_programs, refusals, suite, tables
from .models import MODELS
from .privacy import anonymous
from .records import Cases
from .report import NOT_REACHED, UNKNOWN, Report, Result

_CASES = 4  # of each op
_SEEDS = range(2000, 2060)  # all right on TensorRT-RTX 1.4
_NO_GPU = Result("skipped", "it needs a GPU")
_MEND_SECONDS = 40  # well below the time after which an item hangs


@dataclass(frozen=True)
class Section:
    name: str
    share: int  # of the time
    items: dict[str, Callable[[], Result]]
    needs_gpu: bool = False


class _Job(NamedTuple):
    section: str
    name: str
    run: Callable[[], Any]


def _machine() -> dict[str, Any]:
    """Gives the report's keys on the machine."""
    if not torch.cuda.is_available():
        return {"machine": f"{machine.described()}: networks were evaluated on the CPU, not run"}
    machine.check_card()  # or else every fault would seem present
    memory, cuda = torch.cuda.mem_get_info()[1], driver.cuDriverGetVersion()[1]
    more = f"{memory / 2**30:.0f} GiB, driver for CUDA {cuda // 1000}.{cuda % 1000 // 10}"
    described = f"{machine.described()}, {more}"
    return {"machine": described, "has_gpu": True, "lacks": tables.lacking_dtypes()}


def _fits_card(*dtypes: torch.dtype) -> bool:
    return set(map(dtype_name, dtypes)).isdisjoint(tables.lacking_dtypes())


def _layer(row: str) -> Result:
    return Result("probed", dtypes=tables.probed(row))


def _cases(record: Cases) -> Result:
    verdicts = suite.validate_op(
        record, keep=lambda case: _fits_card(*(x.dtype for x in case.draws())), most=_CASES
    )
    wrong = (each for each in verdicts if each.outcome == "wrong")
    for bad in (*wrong, *filter(refusals.is_new, verdicts)):
        return Result(bad.outcome, f"{bad.case}: {bad.detail}")
    # An op has no cases if it needs a later torch, or a package that is not installed.
    return Result("right" if verdicts else "skipped")


def _model(made: random_programs.Subject) -> Result:
    found = random_programs.judged(made, mend_seconds=_MEND_SECONDS)
    outcome = "mended" if found.mends and found.outcome == "right" else found.outcome
    return Result(outcome, "\n".join([found.detail, *found.mends]))


def _program(seed: int) -> Result:
    made = random_programs.program(seed)
    return _model(made) if _fits_card(made.dtype) else Result("skipped", "the card lacks its dtype")


def sections() -> list[Section]:
    # Shuffled, so that a short run meets ops of all kinds.
    records = random.Random(0).sample(suite.CASES, len(suite.CASES))
    listed, samples = targets.installed_faults(), faults.samples()
    # Only a fault that the table lacks can change it, so those stand first.
    unlisted_first = sorted(samples, key=lambda name: samples[name][0] in listed)
    return [
        Section("layers", 3, {row: partial(_layer, row) for row in tables.ROWS}),
        Section("models", 2, {str(made): partial(_model, made) for made in MODELS}),
        Section("cases", 3, {record.op: partial(_cases, record) for record in records}),
        Section("programs", 2, {f"seed {seed}": partial(_program, seed) for seed in _SEEDS}),
        Section("workarounds", 3, {x: partial(faults.tried, x, True) for x in samples}, True),
        # These are last, since a fault may write past its buffer and spoil its worker.
        Section("faults", 4, {x: partial(faults.tried, x, False) for x in unlisted_first}, True),
    ]


def blank_report(planned: Sequence[Section]) -> Report:
    """Only what is named here is told of the software, since other names may be private."""
    software = {
        "trtrules": __version__,
        "python": platform.python_version(),
        "torch": without_suffix(torch.__version__),
        "torch_cuda": torch.version.cuda or "none",
        "table": targets.current(),
        "cuda_graphs": "off" if os.environ.get("TRTRULES_CUDA_GRAPHS") == "0" else "on",
    }
    items = {section.name: dict.fromkeys(section.items, NOT_REACHED) for section in planned}
    return Report(backend.PACKAGE, without_suffix(backend.VERSION), software, items)


def _jobs(planned: Sequence[Section], deadline: float) -> Iterator[_Job]:
    """Gives each section's items until its share of the remaining time is spent."""
    for at, section in enumerate(planned):
        now, shares = time.monotonic(), sum(later.share for later in planned[at:])
        end = now + (deadline - now) * section.share / shares
        for name, run in section.items.items():
            yield _Job(section.name, name, run)
            if time.monotonic() > end:
                break


def _quietly(job: _Job) -> Any:
    with redirect_stderr(io.StringIO()):  # a conversion would draw over the progress bars
        return job.run()


def fill(
    report: Report, planned: Sequence[Section], workers: int, seconds: float, deadline: float
) -> Generator[str, None, None]:
    """Enters each result in the report as it comes, and yields the name of its section."""
    # Even the card is asked in a worker, since a bad driver can hang or end the process.
    for _, found in pool.results(_quietly, [_Job("", "", _machine)], 1, seconds, deadline):
        if isinstance(found, pool.Lost):
            found = {"machine": f"{UNKNOWN}: {anonymous(found.cause)}"}
        vars(report).update(found)
    for section in planned:
        if section.needs_gpu and not report.has_gpu:
            report.sections[section.name] = dict.fromkeys(section.items, _NO_GPU)
    jobs = _jobs([x for x in planned if report.has_gpu or not x.needs_gpu], deadline)
    with closing(pool.results(_quietly, jobs, workers, seconds, deadline)) as results:
        for job, found in results:
            result = Result(found.how, found.cause) if isinstance(found, pool.Lost) else found
            result = replace(result, detail=anonymous(result.detail))
            report.sections[job.section][job.name] = result
            yield job.section
