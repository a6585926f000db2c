"""Takes all that could identify a user out of a message that is to be sent to others."""

from __future__ import annotations

import os
import platform
import re
import sys

from ..ir.registry import CONVERTERS

_HIDDEN = "<hidden>"
_LONGEST = 600
# Unlike `runtime.redaction`, these leave no base name, since it may be a user's or a pack's.
_LOCATION = re.compile(r"^  (at|from) .*:\d+.*$", re.MULTILINE)
_PATH = re.compile(r"""(['"])[^'"\n]*[/\\][^'"\n]*\1|\S+[/\\]\S*|[/\\]\S+""")


def _private() -> list[str]:
    """Gives names, and folders, which may have spaces. Longer ones come first."""
    home, host = os.path.expanduser("~"), platform.node()
    names = {os.path.basename(home), host, host.partition(".")[0]}
    names |= {os.environ.get(each, "") for each in ("USER", "LOGNAME", "USERNAME", "HOSTNAME")}
    names |= {x for name, x in os.environ.items() if re.match("TRTRULES_(?!TARGET$)", name)}
    packs = (x.function.__module__ for x in CONVERTERS.values() if not x.is_built_in)
    names |= {module.partition(".")[0] for module in packs}
    values = (part for value in os.environ.values() for part in value.split(os.pathsep))
    names |= set(filter(os.path.isabs, (home, os.getcwd(), sys.prefix, *sys.path, *values)))
    return sorted((x for x in names if len(x) > 1 and not x.isdigit()), key=len, reverse=True)


def anonymous(message: str) -> str:
    """Gives the message as one short line of ASCII, with no path, user, host or rule pack."""
    for name in _private():
        word = rf"(?<![a-z0-9]){re.escape(name)}(?![a-z0-9])"
        message = re.sub(word, _HIDDEN, message, flags=re.IGNORECASE)
    line = " ".join(_PATH.sub(_HIDDEN, _LOCATION.sub("", message)).split())
    return re.sub("[^ -~]", "?", line)[:_LONGEST]
