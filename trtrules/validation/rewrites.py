"""Tests that a rewrite fires on its samples, and leaves their results as they were."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from .. import target_settings
from ..errors import DeclaredRefusal, Refusal
from ..generated.tables import TARGETS
from ..ir.rewriting import REWRITES
from .records import Trial
from .trials import outcomes


def check_rewrite(name: str, trials: Sequence[Trial]) -> list[str]:
    """Gives the failures of a rewrite, which is tried even if this TensorRT has no need of it."""
    rewrite = next(each for each in REWRITES.values() if each.name == name)
    settings = target_settings.settings()
    if rewrite.package not in (None, TARGETS[settings.target].package):
        table = next(key for key, each in TARGETS.items() if each.package == rewrite.package)
        settings = replace(settings, target=table)
    settings = replace(settings, card=next(iter(rewrite.cards), settings.card))
    settings = replace(settings, faults=settings.faults | set(filter(None, [rewrite.fault])))
    failures = []
    for number, trial in enumerate(trials, 1):
        found = outcomes(trial, settings, lambda _: frozenset(filter(None, [rewrite.alternative])))
        if trial.compare == "refused":
            with suppress(Refusal, DeclaredRefusal):
                next(found)
                failures.append(f"sample {number}: it is not refused")
            continue
        for outcome in found:
            if name not in outcome.fired:
                failures.append(f"sample {number}: the rewrite does not fire")
            if outcome.difference:
                failures.append(f"sample {number}: {outcome.difference}")
    return failures
