"""Runs the generated cases of many ops."""

from __future__ import annotations

import importlib
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any

import torch

from .. import backend, targets
from ..generated.cases import CASES
from ..ir.registry import CONVERTERS
from . import pool
from .cases import Case
from .expansion import expand
from .journal import Journal
from .judge import Host, Verdict, built_in, judge
from .raising import raising_cases
from .records import Cases

PARTS = 3
TRIES = 6  # of an op's cases, whose process may end each time
WHOLE = slice(None)


def where() -> str:
    """Describes the device and the versions, for a report."""
    place = "no GPU: built, evaluated on the CPU"
    if torch.cuda.is_available():
        place = f"run on {torch.cuda.get_device_name()}"
    versions = f"{backend.PACKAGE} {backend.VERSION}, torch {torch.__version__}"
    return f"{place}; {versions}, table {targets.current()}"


def of_pack(package: str) -> list[Cases]:
    """Gives a pack's records. Each names the package, for a worker process to import."""
    return [replace(r, pack=package) for r in importlib.import_module(f"{package}.cases").CASES]


def matching(patterns: Sequence[str], aliases: dict[str, list[str]], what: str) -> list[str]:
    """Gives the names of which an alias matches a glob. With no pattern, it gives all."""
    found = set[str]()
    for pattern in patterns:
        matches = [n for n in aliases if any(fnmatchcase(alias, pattern) for alias in aliases[n])]
        if not matches:
            raise ValueError(f"no {what} matches '{pattern}'")
        found.update(matches)
    return [name for name in aliases if name in found or not patterns]


def select(patterns: Sequence[str], records: Sequence[Cases] = CASES) -> list[Cases]:
    """Selects records by a glob or an op's name, which stands for its overloads too."""
    ops = matching(patterns, {r.op: [r.op, r.op.partition(".")[0]] for r in records}, "op")
    return [record for record in records if record.op in ops]


def _some(cases: list[Case], most: int, chance: random.Random) -> list[Case]:
    """Picks the first case, then one in each dtype, and then others at random."""
    by_dtype: dict[Any, int] = {}
    for at, case in enumerate(cases):
        by_dtype.setdefault(next((draw.dtype for draw in case.draws()), None), at)
    first, *typed = by_dtype.values()
    others = [at for at in range(len(cases)) if at not in by_dtype.values()]
    order = [first, *chance.sample(typed, len(typed)), *chance.sample(others, len(others))]
    return [cases[at] for at in order[:most]]


def validate_op(
    record: Cases,
    host: Host = built_in,
    keep: Callable[[Case], bool] | None = None,
    most: int | None = None,
    part: slice = WHOLE,
    journal: Journal | None = None,
) -> list[Verdict]:
    """Converts and judges an op's cases.

    `most` limits them to a seeded choice, to which all cases that must raise are added.
    """
    if record.pack:
        importlib.import_module(record.pack)
    try:
        cases = list(filter(keep, expand(record)))
        raising = list(filter(keep, raising_cases(record))) if cases else []
    except ValueError as error:
        return [Verdict(record.op, "its samples", "wrong", str(error))]
    if most and most < len(cases):
        cases = _some(cases, most, random.Random(record.op))
    # Dynamic cases go apart, so that the others are built as a static engine would be.
    groups = [
        [c for c in cases[part] if any(d.other_shape for d in c.draws()) == b] for b in (0, 1)
    ]
    groups += [[case] for case in raising[part]]  # an engine reports only its first failure
    groups = _with_suspects_apart(groups, journal) if journal else groups
    return [verdict for group in groups for verdict in judge(group, host, journal)]


def _with_suspects_apart(groups: list[list[Case]], journal: Journal) -> list[list[Case]]:
    """A case that was in an engine when a process ended goes alone, until it is the culprit."""
    suspects = {name for names, _ in journal.losses() for name in names}
    unproven = suspects - journal.culprits().keys()
    alone = [[case] for group in groups for case in group if str(case) in unproven]
    return alone + [[case for case in group if str(case) not in suspects] for group in groups]


def _validate_part(job: tuple[Cases, slice, Journal], **options: Any) -> list[Verdict]:
    return validate_op(job[0], part=job[1], journal=job[2], **options)


def _parts(record: Cases, most: int | None) -> list[slice]:
    """Splits an op's cases among processes, if it has operands and so hundreds of cases."""
    roles = [parameter.role for parameter in CONVERTERS[record.op].parameters]
    count = PARTS if "Operand" in roles and not most else 1
    return [slice(first, None, count) for first in range(count)]


def validate(
    records: Sequence[Cases],
    host: Host = built_in,
    workers: int | None = None,
    keep: Callable[[Case], bool] | None = None,
    most: int | None = None,
    seconds: float = 120,
) -> Iterator[Verdict]:
    """Yields verdicts as workers finish, so that an interrupted run has shown what it found.

    A case that crashes its worker, or takes more than `seconds`, is wrong, and the others go on.
    """
    parts = [(record, part) for record in records for part in _parts(record, most)]
    parts.sort(key=lambda each: -each[1].step)
    work = partial(_validate_part, host=host, keep=keep, most=most)
    with TemporaryDirectory() as notes:
        jobs = [(*each, Journal(Path(mkdtemp(dir=notes)), seconds)) for each in parts]
        for tries in range(1, TRIES + 1):
            again = []
            for job, found in pool.each(work, jobs, "Validating", workers) if jobs else ():
                record, _, journal = job
                if found is not None:
                    yield from found
                    continue
                losses = journal.losses()
                is_noted = len(losses) == tries  # or else it ended between two engines
                names, cause = losses[-1] if is_noted else ([], "the process died")
                if len(names) == 1:
                    yield Verdict(record.op, names[0], "wrong", cause)
                if is_noted and tries < TRIES:
                    again.append(job)
                else:
                    yield Verdict(record.op, "its cases", "wrong", cause)
            jobs = again
