"""Picks the table of the installed TensorRT."""

from __future__ import annotations

import functools
import os
import warnings
from collections.abc import Iterable, Mapping

from . import backend
from .errors import ConversionError
from .generated.tables import TARGETS
from .versions import release_of

Release = tuple[int, ...]


@functools.cache
def for_version(package: str, version: str) -> str:
    """The table of this version, or else the nearest older one."""
    installed = release_of(version)
    tables = {t.version: name for name, t in TARGETS.items() if t.package == package}
    older = {first: name for first, name in tables.items() if first <= installed}
    if not older:
        first = min(tables)
        raise ConversionError(
            f"{package} {version} is too old: trtrules needs {'.'.join(map(str, first))} or later"
        )
    nearest = max(older)
    if installed[: len(nearest)] != nearest:
        warnings.warn(
            f"trtrules has no table for {package} {version} and uses that of {older[nearest]}; "
            "`trtrules probe` checks it",
            stacklevel=2,
        )
    return older[nearest]


def named(name: str, option: str) -> str:
    if name not in TARGETS:
        raise ConversionError(f"{option} is '{name}', not one of {', '.join(TARGETS)}")
    return name


def installed() -> str:
    return for_version(backend.PACKAGE, backend.VERSION)


def forced() -> str | None:
    name = os.environ.get("TRTRULES_TARGET")
    return named(name, "TRTRULES_TARGET") if name else None


def current() -> str:
    return forced() or installed()


def held_here(
    faults: Iterable[str], releases: Mapping[str, tuple[Release, Release]], release: Release = ()
) -> list[str]:
    """Those of a table's faults that a release has, by default the installed one."""
    release = release or release_of(backend.VERSION)
    spans = ((name, *releases.get(name, ((), ()))) for name in faults)
    return [name for name, since, end in spans if since <= release and release[: len(end)] <= end]


def installed_faults() -> list[str]:
    table = TARGETS[installed()]
    return held_here(table.faults, table.releases)


def current_faults() -> list[str]:
    """A table that is only named stands for all its releases."""
    return TARGETS[name].faults if (name := forced()) else installed_faults()
