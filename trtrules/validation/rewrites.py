"""Tests that a rewrite fires on its samples, and leaves their results as they were."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from .. import target_settings, targets
from ..generated.tables import TARGETS
from ..generated.trials import FAULTS
from ..ir.rewriting import REWRITES
from .records import Trial
from .trials import outcomes


def can_be_tried(name: str) -> bool:
    """Whether the installed TensorRT can build the samples of a rewrite or a fault."""
    formulas = [each.function for each in REWRITES.values() if name in (each.name, each.fault)]
    formulas += [trial.graph for trial in FAULTS.get(name, ())]
    quantizes = any("fake_quantize" in formula.__code__.co_names for formula in formulas)
    return not quantizes or quantizes_convolutions()  # some targets build such layers only in part


def quantizes_convolutions() -> bool:
    return "CONVOLUTION" in TARGETS[targets.installed()].quantized


def check_rewrite(name: str, trials: Sequence[Trial]) -> list[str]:
    """Gives the failures of a rewrite, which is tried even if this TensorRT has no need of it."""
    rewrite = next(each for each in REWRITES.values() if each.name == name)
    settings = target_settings.settings()
    if rewrite.package not in (None, TARGETS[settings.target].package):
        table = next(key for key, each in TARGETS.items() if each.package == rewrite.package)
        settings = replace(settings, target=table)
    settings = replace(settings, faults=settings.faults | set(filter(None, [rewrite.fault])))
    failures = []
    for number, trial in enumerate(trials, 1):
        for outcome in outcomes(trial, settings):
            if name not in outcome.fired:
                failures.append(f"sample {number}: the rewrite does not fire")
            if outcome.difference:
                failures.append(f"sample {number}: {outcome.difference}")
    return failures
