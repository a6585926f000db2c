"""Picks the table of the installed TensorRT."""

from __future__ import annotations

import functools
import os
import warnings

from . import backend
from .errors import ConversionError
from .generated.tables import TARGETS


@functools.cache
def for_version(package: str, version: str) -> str:
    """The table of this version, or else the nearest older one."""
    installed = tuple(map(int, version.split(".")[:2]))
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


def current() -> str:
    if forced := os.environ.get("TRTRULES_TARGET"):
        return named(forced, "TRTRULES_TARGET")
    return installed()
