"""The file that `trtrules doctor --full` writes. docs/validation.md describes its keys."""

from __future__ import annotations

import json
from collections import Counter
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from ..codegen import document, limits
from ..codegen.entries import PACKAGE
from ..codegen.faults import Fault, RuleError
from ..codegen.readers import (
    COUNT,
    FLAG,
    LITERAL,
    TEXT,
    Reader,
    choice,
    key,
    list_of,
    record,
    table_of,
)
from ..runtime import files
from ..versions import release_of

KIND, FORMAT = "trtrules doctor", 1
UNKNOWN = "not known"
FAILED = ("wrong", "died", "hung")  # TensorRT gave a bad answer, or none
BAD = (*FAILED, "refused", "raised")
OPEN = ("skipped", "unfinished", "not reached")


@dataclass(frozen=True)
class Result:
    outcome: str = key(choice("outcome", ("right", "mended", "probed", *BAD, *OPEN)), "Its end.")
    detail: str = key(TEXT, "The cause, or the mends.", "")
    dtypes: tuple[str, ...] = key(list_of(TEXT), "Those in which a layer builds.", ())


NOT_REACHED = Result("not reached")


def _by_name(value: Reader) -> Reader:
    table = table_of(value)
    return Reader(lambda node: {x.text: y for x, y in table.read(node).items()}, table.schema)


@dataclass
class Report:
    package: str = key(PACKAGE, "TensorRT's Python module.")
    version: str = key(TEXT, "Its version.")
    software: dict[str, str] = key(_by_name(TEXT), "Other versions, and the settings.")
    sections: dict[str, dict[str, Result]] = key(_by_name(_by_name(record(Result))), "By item.")
    machine: str = key(TEXT, "The system and the card.", UNKNOWN)
    has_gpu: bool = key(FLAG, "Whether engines were run.", False)
    lacks: tuple[str, ...] = key(list_of(TEXT), "The dtypes for which the card is too old.", ())
    seconds: int = key(COUNT, "How long the run has taken.", 1)
    ended: bool = key(FLAG, "False if it was interrupted.", False)

    def counts(self) -> dict[str, Counter[str]]:
        return {
            name: Counter(result.outcome for result in items.values())
            for name, items in self.sections.items()
        }


@dataclass
class _File(Report):
    kind: str = key(TEXT, "What the file is.", KIND)
    format: int = key(COUNT, "The version of its keys.", FORMAT)
    counts: Any = key(LITERAL, "Each section's outcomes, for people to read.", None)


def write(report: Report, path: Path) -> None:
    stated = asdict(
        report, dict_factory=lambda pairs: {k: v for k, v in pairs if v not in ("", ())}
    )
    sections = stated.pop("sections")
    whole = {"kind": KIND, "format": FORMAT, **stated, "counts": report.counts()}
    with files.replaced(path) as (draft,):
        draft.write_text(json.dumps(whole | {"sections": sections}, indent=1) + "\n")


def format_of(path: Path) -> Any:
    """Gives a report's format number, and raises a ValueError for any other file."""
    try:
        is_small = path.is_file() and path.stat().st_size <= limits.FILE_BYTES
        found = json.loads(path.read_bytes()) if is_small else None
    except (ValueError, RecursionError):
        found = None
    if not isinstance(found, dict) or found.get("kind") != KIND:
        raise ValueError(f"{path} is not a whole report of `trtrules doctor --full`")
    return found.get("format")


def read(path: Path) -> Report:
    """Raises a ValueError that says what is wrong with the file, and where."""
    if (number := format_of(path)) != FORMAT:
        raise ValueError(f"{path} has format {number!r}, and this trtrules reads only {FORMAT}")
    try:
        found = vars(record(_File).read(document.read(path)))  # JSON is YAML too
        release_of(found["version"])
    except (Fault, RuleError, ValueError) as error:
        raise ValueError(f"{path} is damaged:\n{error}") from None
    return Report(**{name: found[name] for name in Report.__dataclass_fields__})
