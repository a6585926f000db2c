"""The list of generated cases that may be refused. Any other refusal fails the validation."""

from __future__ import annotations

import functools
import textwrap
from collections.abc import Iterable
from pathlib import Path

import yaml

from .judge import Verdict

FILE = Path(__file__).with_suffix(".yaml")
_HEADING = (
    "# The generated cases that may be refused, by entry and reason. Some are refused only by one\n"
    "# host or one release of PyTorch. `trtrules validate --accept-refusals` adds to this file.\n"
)
_LONGEST_REASON = 100

Known = dict[str, dict[str, list[str]]]


@functools.cache
def _known() -> Known:
    return yaml.safe_load(FILE.read_text(encoding="utf-8")) or {}


def is_new(verdict: Verdict) -> bool:
    is_listed = any(verdict.case in cases for cases in _known().get(verdict.op, {}).values())
    return verdict.outcome == "refused" and not (is_listed or verdict.by_front_end)


def accept(verdicts: Iterable[Verdict]) -> None:
    known = _known()
    for verdict in filter(is_new, verdicts):
        reason = verdict.detail.partition("): ")[2] or verdict.detail
        reason = textwrap.shorten(reason.partition(";")[0], _LONGEST_REASON)
        cases = known.setdefault(verdict.op, {}).setdefault(reason, [])
        cases[:] = sorted([*cases, verdict.case])
    FILE.write_text(_HEADING + yaml.safe_dump(known, width=10**6), encoding="utf-8")
