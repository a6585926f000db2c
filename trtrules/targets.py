"""Picks the target's table and the faults to work around. Only this asks what is installed."""

from __future__ import annotations

import functools
import os
import warnings
from collections.abc import Iterable
from dataclasses import replace
from difflib import get_close_matches

import torch

from . import backend
from .errors import ConversionError
from .generated.tables import TARGETS, UNBUILDABLE
from .network import built_in  # noqa: F401  (registers the rewrites)
from .network.rewriting import REWRITES
from .network.settings import Settings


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


def _checked(disabled: Iterable[str]) -> frozenset[str]:
    if isinstance(disabled, str) or not isinstance(disabled, Iterable):
        raise TypeError(f"disabled_rewrites must be a list of names, not {disabled!r}")
    names = list(disabled)
    known = {rewrite.name for rewrite in REWRITES.values()}
    known |= {fault for target in TARGETS.values() for fault in target.faults}
    for name in names:
        if not isinstance(name, str) or name not in known:
            hint = "".join(f"; did you mean '{n}'?" for n in get_close_matches(str(name), known, 1))
            raise ValueError(f"disabled_rewrites: no rewrite or fault is named {name!r}{hint}")
        if any(rewrite.needed and rewrite.name == name for rewrite in REWRITES.values()):
            raise ValueError(
                f"disabled_rewrites: no layer takes what {name} matches, so it stays on"
            )
    return frozenset(names)


def settings_of(
    target: str, disabled: Iterable[str] = (), fp16_mode: bool = False, tf32: bool | None = None
) -> Settings:
    """Those of an engine for just that target, whatever is installed."""
    off = _checked(disabled)
    return Settings(target, frozenset(TARGETS[target].faults) - off, off, fp16_mode, tf32)


def settings(
    disabled: Iterable[str] = (), fp16_mode: bool = False, tf32: bool | None = None
) -> Settings:
    """Those of an engine that the installed TensorRT builds, which may have another's table.

    With no GPU such an engine is only evaluated, so it gets the lowering of the table as it is.
    """
    stated = settings_of(current(), disabled, fp16_mode, tf32)
    lacking = set(TARGETS[installed()].faults) - stated.faults - stated.disabled
    added = lacking if torch.cuda.is_available() else lacking.intersection(UNBUILDABLE)
    if lacking - added:
        warnings.warn(
            f"TRTRULES_TARGET is {stated.target}, whose table lacks the faults of the installed "
            f"{backend.PACKAGE} {backend.VERSION}, so this engine may be wrong when that runs it",
            stacklevel=3,
        )
    return replace(stated, faults=stated.faults | added)
