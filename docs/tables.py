"""Writes the tables of docs/api.md that come from `trtrules.options`. `make generate` runs it."""

import inspect
import re
from pathlib import Path

from trtrules import options
from trtrules.cli.convert import convert

PAGE = Path(__file__).with_name("api.md")
_ENTRIES = {"explain": "`explain`", "command": "the command", "backend": "`compile`"}
_ENTRIES |= {"accelerate": "`accelerate`"}


def _row(field):
    entries, about = field.metadata["entries"], field.metadata["about"]
    if field.name in inspect.signature(convert).parameters:  # the shapes have flags of their own
        entries = {*entries, "command"}
    lacking = ", ".join(name for entry, name in _ENTRIES.items() if entry not in entries)
    applies = lacking and f"Not to {lacking}"
    if "convert" not in entries:
        applies = f"Only to {' and '.join(_ENTRIES[x] for x in sorted(entries))}"
    default = "" if field.default is None else f"`{field.default}`"
    return f"| `{field.name}` | {default} | {about} | {applies} |"


def tables():
    """By their headers."""
    pairs = (
        f"| `{a}` and `{b}` | {why[0].upper()}{why[1:]}. |" for a, b, why in options.EXCLUSIONS
    )
    return {
        "| Option | Default | Meaning | Applies |": [*map(_row, options.fields(options.Options))],
        "| Options that do not combine | Why |": [*pairs],
    }


def written(page):
    for header, rows in tables().items():
        table = "\n".join([header, "|---" * (header.count("|") - 1) + "|", *rows, ""])
        page = re.sub(rf"{re.escape(header)}\n(\|.*\n)*", table, page)
    return page


if __name__ == "__main__":
    PAGE.write_text(written(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
