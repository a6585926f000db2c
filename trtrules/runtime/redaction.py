"""Takes source text and folders out of the messages that go into files."""

from __future__ import annotations

import re

from ..errors import Check

# A line of the model, as `trtrules.lines` shows it.
_LOCATION = re.compile(r"^  (at|from) (?:[^\n]*?[/\\])??([^/\\\n]*?:\d+)(?:: .*)?$", re.MULTILINE)
# The folders of an absolute path within a cause, such as a rule file's.
_FOLDERS = re.compile(r"""(?<![^\s'"(=\[])(?:[A-Za-z]:)?[/\\](?:[^\s/\\'"]+[/\\])+""")


def redacted(message: str) -> str:
    """Gives the message with only the base name and the line number of each location."""
    return _FOLDERS.sub("", _LOCATION.sub(r"  \1 \2", message))


def location(line: str) -> str:
    """Gives the base name and the line number of the innermost line that is shown, or ""."""
    found = _LOCATION.match(f"  at {line}")
    return found[2] if found else ""


def redacted_checks(checks: list[Check]) -> list[Check]:
    return [check._replace(message=redacted(check.message)) for check in checks]
