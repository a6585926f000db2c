"""The option `harmless`: what a model changes in Python, and the user allows an engine to skip."""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from .. import lines
from ..errors import DeclaredRefusal

# The names that the running conversion was given, and whether each has matched anything yet.
_MATCHED: ContextVar[dict[str, bool]] = ContextVar("harmless")


@contextmanager
def declared(names: Iterable[str]) -> Iterator[None]:
    """Applies the option to the conversion within, and warns of a name that matches nothing."""
    matched = dict.fromkeys(names, False)
    token = _MATCHED.set(matched)
    try:
        yield
    finally:
        _MATCHED.reset(token)
    if unused := [name for name, has_matched in matched.items() if not has_matched]:
        warnings.warn(
            f"harmless names {unused}, but the model changes nothing of such a name", stacklevel=4
        )


def covers(name: str) -> bool:
    """Whether the user named this, or an object that holds it. A `*` stands for any text."""
    matched = _MATCHED.get({})
    patterns = {given: ".*".join(map(re.escape, given.split("*"))) for given in matched}
    found = [given for given, each in patterns.items() if re.match(rf"{each}($|[.\[])", name)]
    matched.update(dict.fromkeys(found, True))
    return bool(found)


def advice(names: Iterable[str]) -> str:
    """The option that a refusal offers, with the names that were given already."""
    return f"harmless={list(dict.fromkeys([*_MATCHED.get({}), *names]))}"


def require(name: str, cause: str, kind: type = DeclaredRefusal, place: lines.Place = ()) -> None:
    """Refuses a side effect unless the user has named it."""
    if not covers(name):
        way_out = f"or pass {advice([name])} if an engine may leave that out"
        raise kind(f"{cause}; {way_out}{lines.at(place or lines.caller())}")
