"""Tries each alternative on all ops, and then on fewer: for a mend, or for speed."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Generic, Protocol, TypeVar

from .. import progress
from ..errors import EngineFault
from ..generated.tables import ALTERNATIVES
from ..options import Options

Made = TypeVar("Made")
# An accumulated error is met by about as few ops as can be, to this share of their number.
_NEAR_ENOUGH = 1 / 16


class Subject(Protocol[Made]):  # type: ignore[misc]
    """A model or a sample whose engine has a fault."""

    def ops_for(self, alternative: str) -> Sequence[Any]:
        """The ops that it would change. Like ones stand together, or the likeliest first."""

    def tried(self, alternative: str, ops: Sequence[Any]) -> Made | None:
        """Builds and verifies it with this alternative on these ops. None if the fault stays."""


class Tunable(Subject[Made], Protocol[Made]):  # type: ignore[misc]
    """A model whose `tried` keeps what is faster, and gives None for all else."""

    def share_of(self, ops: Sequence[Any]) -> float:
        """Of a call's time."""

    def parts_of(self, alternative: str, ops: Sequence[Any]) -> Sequence[Sequence[Any]]:
        """The smaller sets that are worth a try."""


def is_ranked(alternative: str, fault: EngineFault) -> bool:
    """Whether the alternative takes away rounding, of which each op adds its share."""
    return fault.symptom == "rounding" and fault.symptom in ALTERNATIVES[alternative]["first_for"]


class Search(Generic[Made]):
    def __init__(self, options: Options, seconds: float | None, narrows: bool = True) -> None:
        self._seconds = seconds or 0
        self._options, self._narrows, self._start = options, narrows, time.monotonic()
        self.tried: list[str] = []
        self.ran_out = False

    def has_time(self, share: float = 1) -> bool:
        return time.monotonic() - self._start < share * self._seconds

    def is_allowed(self, name: str) -> bool:
        needs, unless = (ALTERNATIVES[name][key] for key in ("needs", "unless"))
        is_off = name in self._options.disabled_rewrites or vars(self._options).get(unless)
        return not is_off and (not needs or getattr(self._options, needs))

    def _alternatives(self, fault: EngineFault) -> list[str]:
        entries = ALTERNATIVES.items()
        first = [name for name, x in entries if fault.symptom in x["first_for"] + x["only_for"]]
        others = [name for name, x in entries if name not in first and not x["only_for"]]
        later = [] if fault.is_only_inexact else others
        return [*filter(self.is_allowed, first + later)]

    def mend(self, subject: Subject[Made], fault: EngineFault) -> Made | None:
        for name in self._alternatives(fault):
            if not self.has_time():
                self.ran_out = True
                break
            with progress.within(f"Mending by {name}"):
                if not (ops := subject.ops_for(name)):
                    continue
                self.tried.append(name)
                if made := subject.tried(name, ops):
                    return self._narrowed(
                        partial(subject.tried, name), ops, made, is_ranked(name, fault)
                    )
        return None

    def speed_up(self, subject: Tunable[Made]) -> None:
        """Tries each alternative on all its ops, and if that gains nothing on their parts."""
        names = [name for name, x in ALTERNATIVES.items() if x["tunes"] and self.is_allowed(name)]
        for name in sorted(names, key=lambda name: ALTERNATIVES[name]["tunes"]):
            pending = [subject.ops_for(name)] if self.has_time() else []
            while pending and self.has_time():
                pending.sort(key=subject.share_of)
                with progress.within(f"Tuning by {name}, {len(ops := pending.pop())} ops"):
                    if ops and not subject.tried(name, ops):
                        pending += subject.parts_of(name, ops)

    def _narrowed(
        self,
        tried: Callable[[Sequence[Any]], Made | None],
        ops: Sequence[Any],
        made: Made,
        is_in_order: bool,
    ) -> Made:
        """Bisects for the shortest start of the list that is enough, and then for its shortest end.

        That stops after a third of the time, since what is found is right already.
        """
        for _ in range(self._narrows and (1 if is_in_order else 2)):
            too_few, near = 0, max(is_in_order * _NEAR_ENOUGH * len(ops), 1)
            while len(ops) - too_few > near and self.has_time(1 / 3):
                part = ops[: (too_few + len(ops)) // 2]
                with progress.within(f"{len(part)} ops"):
                    if better := tried(part):
                        ops, made = part, better
                    else:
                        too_few = len(part)
            ops = ops[::-1]
        return made
