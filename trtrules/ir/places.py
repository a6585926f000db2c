"""Finds the rule in which a converter failed, from the comments in its generated code."""

from __future__ import annotations

import linecache
import re
import traceback

_ORIGIN = re.compile(r"# (.+\.ya?ml: \S+)$")


def _place(file: str, line: int) -> str | None:
    lines = linecache.getlines(file)
    if not lines or not lines[0].startswith("# Written by `trtrules generate`"):
        return None
    above = lines[line - 1 :: -1]
    return next((found[1] for text in above if (found := _ORIGIN.match(text.rstrip()))), None)


def formula_at(error: BaseException) -> str:
    """A line for the formula that failed, and one for each that called it."""
    frames = reversed(list(traceback.walk_tb(error.__traceback__)))
    places = dict.fromkeys(_place(frame.f_code.co_filename, line) for frame, line in frames)
    return "".join(f"\n  in {place}" for place in places if place)
