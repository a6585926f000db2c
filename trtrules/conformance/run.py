"""Distributes the entries among worker processes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..validation import pool
from . import database
from .report import HEADLINE, Row
from .trial import Job, attempt


def jobs(names: Sequence[str], dtypes: Sequence[str], samples: int, seed: int) -> list[Job]:
    """Makes the jobs. Headline dtypes come first, so that an interrupted run has that figure."""
    first, later = [], []
    for name in names:
        taken = [dtype for dtype in dtypes if dtype in database.dtypes_of(name)]
        headline = [dtype for dtype in HEADLINE if dtype in taken][:1]
        first.append(Job(name, tuple(headline), samples, seed, with_errors=True))
        later.append(Job(name, tuple(d for d in taken if d not in headline), samples, seed))
    return [job for job in first + later if job.dtypes]


def rows(waiting: Sequence[Job], workers: int | None) -> Iterator[Row]:
    """Yields rows as they come. A job whose process dies is tried again, one dtype at a time."""
    again: list[Job] = []
    for job, found in pool.each(attempt, waiting, "Converting", workers):
        if found is not None:
            yield from found
        elif len(job.dtypes) == 1:
            yield Row(job.entry, job.dtypes[0], wrong=[f"({job.dtypes[0]}): the process died"])
        else:
            again += [replace(job, dtypes=(dtype,)) for dtype in job.dtypes]
    if again:
        yield from rows(again, workers)
