"""Chooses the settings of a lowering: the target's table, and the faults to work around."""

from __future__ import annotations

import warnings
from collections.abc import Iterable
from dataclasses import replace

import torch

from . import backend
from .errors import DeclaredRefusal
from .generated.tables import ALTERNATIVES, SLOW, TARGETS, UNBUILDABLE
from .ir import built_in  # noqa: F401  (registers the rewrites)
from .ir.rewriting import REWRITES
from .ir.settings import Settings
from .options import Options, did_you_mean
from .runtime import machine
from .runtime.precisions import why_lacking
from .targets import current, current_faults, installed_faults, named


def _checked(disabled: Iterable[str]) -> frozenset[str]:
    names = list(disabled)
    known = {*SLOW, *ALTERNATIVES, *(rewrite.name for rewrite in REWRITES.values())}
    known |= {fault for target in TARGETS.values() for fault in target.faults}
    for name in names:
        if name not in known:
            hint = did_you_mean(name, known)
            raise ValueError(f"disabled_rewrites: no rewrite or fault is named {name!r}{hint}")
        if any(rewrite.needed and rewrite.name == name for rewrite in REWRITES.values()):
            raise ValueError(
                f"disabled_rewrites: no layer takes what {name} matches, so it stays on"
            )
    return frozenset(names)


def settings_of(
    target: str, disabled: Iterable[str] = (), fp16_mode: bool = False, tf32: bool | None = None
) -> Settings:
    """Gives the settings for all releases of one target, whichever TensorRT is installed."""
    off = _checked(disabled)
    return Settings(target, frozenset(TARGETS[target].faults) - off, off, fp16_mode, tf32)


def settings(
    disabled: Iterable[str] = (), fp16_mode: bool = False, tf32: bool | None = None
) -> Settings:
    """Gives the settings for the installed TensorRT, adding its faults to a forced table's.

    With no GPU the engine never runs, so only the faults that stop a build are added.
    """
    stated = settings_of(current(), disabled, fp16_mode, tf32)
    stated = replace(stated, faults=stated.faults.intersection(current_faults()))
    lacking = set(installed_faults()) - stated.faults - stated.disabled
    added = lacking if torch.cuda.is_available() else lacking.intersection(UNBUILDABLE)
    if lacking - added:
        warnings.warn(
            f"TRTRULES_TARGET is {stated.target}, whose table lacks the faults of the installed "
            f"{backend.PACKAGE} {backend.VERSION}, so this engine may be wrong when that runs it",
            stacklevel=3,
        )
    capability = machine.capability()
    card = capability and capability // 10
    return replace(stated, faults=stated.faults | added, card=card, capability=capability)


def settings_for(options: Options) -> Settings:
    how = options.disabled_rewrites, options.fp16_mode, options.tf32
    found = settings_of(named(options.target, "target"), *how) if options.target else settings(*how)
    return replace(
        found,
        truncate_double=options.truncate_double,
        refittable=options.refittable,
        check_values=options.check_values,
        size_limit=options.size_limit,
        is_plain=options.single_engine,
    )


def check_quantizable(options: Options, target: str) -> None:
    """Refuses a quantized engine that cannot be built here, before any work is done."""
    if not options.levels:
        return
    mode, table = "int8_mode" if options.int8_mode else "fp8_mode", TARGETS[target]
    if not any(options.levels in row for row in table.quantized.values()):
        raise DeclaredRefusal(f"{mode}: target {target} has no layer that takes {options.levels}")
    if "QUANTIZE" in table.needs_gpu and not torch.cuda.is_available():
        raise DeclaredRefusal(
            f"{mode}: target {target} builds its quantize layers only where there is a GPU"
        )
    if cause := why_lacking(target, machine.capability(), options.levels):
        raise DeclaredRefusal(f"{mode}: {cause}")
