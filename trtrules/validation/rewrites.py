"""The generated test of a rewrite: it fires on its samples, and they mean what they did."""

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
    """A rewrite or a fault with quantized pairs needs a TensorRT that builds every such layer."""
    formulas = [each.function for each in REWRITES.values() if name in (each.name, each.fault)]
    formulas += [trial.graph for trial in FAULTS.get(name, ())]
    return all("stepped" not in f.__code__.co_names for f in formulas) or quantizes_convolutions()


def quantizes_convolutions() -> bool:
    return "CONVOLUTION" in TARGETS[targets.installed()].quantized


def check_rewrite(name: str, trials: Sequence[Trial]) -> list[str]:
    """What fails. The rewrite is tried also where the installed TensorRT has no need of it."""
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
