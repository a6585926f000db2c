"""A conversion from start to end: trace, plan, lower, build, verify and mend."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import torch

from . import progress, targets
from .build.building import Built, build
from .build.engines import Sources
from .errors import DeclaredRefusal, EngineFault
from .lower.lowering import Lowered, lower
from .mend.memory import recalled, remember
from .mend.mending import Attempt, mended
from .options import Options
from .plan import choices
from .plan.planning import Plan, plan
from .plan.quantization.price import warn_if_high
from .runtime import cache
from .runtime.converted import Converted
from .runtime.tree import Engines
from .target_settings import check_quantizable, settings_for
from .trace.model import Model
from .trace.tracing import trace
from .verify import engine_check
from .verify.verifying import add_probes, verify


def planned(model: Model, options: Options) -> Plan:
    settings = settings_for(options)  # first, since it may refuse the options
    traced = trace(model, options, lambda t: lower(Plan(t.model, options, settings, t.paths)))
    return plan(traced, options, settings)


def attempt(lowered: Lowered, earlier: Sequence[Engines], sources: Sources) -> Attempt:
    checks_all = sources.reused is not None or lowered.plan.options.max_error is not None
    built = None
    try:
        built = build(lowered, sources)
        for engines, like in zip(built.converted.root.leaves(), earlier):
            engines.compiled = like.compiled  # a mend leaves most kernels as they are
        if not sources.verified:
            return Attempt(lowered, built, [engine for each in built.engines for engine in each])
        verdict = verify(built, checks_all)
    except EngineFault as fault:
        return Attempt(lowered, built, fault=fault.with_traceback(None))  # which holds contexts
    return Attempt(lowered, built, verdict.passed, verdict.excess)


def finished(chosen: Plan, reused: Mapping[str, torch.Tensor] | None = None) -> Built:
    options = chosen.options
    verifies = options.check_results and engine_check.can_run()
    if options.max_error and not verifies:
        raise DeclaredRefusal("max_error is measured by the check of results, which needs a GPU")
    tried = partial(attempt, sources=Sources(cache.folder() is not None, verifies, reused))
    best = mended(tried(lower(chosen), ()), tried)
    assert best.built
    if options.max_error and best.passed is None:
        raise DeclaredRefusal("max_error cannot be measured, since the model fails on the examples")
    for engine in best.passed or ():
        engine.store()
    remember(best.lowered.plan)
    return best.built


@progress.shown()
def convert(
    model: Model,
    options: Options,
    reused: Mapping[str, torch.Tensor] | None = None,
    old_choices: Sequence[Any] = (),
) -> Converted:
    """A refit takes the engines in `reused`, and so makes their choices again, and no others."""
    check_quantizable(options, targets.current())
    chosen = planned(model, options if reused is None else replace(options, mend_seconds=0))
    if chosen.quantization:
        warn_if_high(chosen.quantization)
    again = (*choices.from_json(old_choices, chosen.paths), *chosen.choices)
    built = finished(recalled(chosen) if reused is None else replace(chosen, choices=again), reused)
    if options.check_results and model.one_path is None:  # a compiled graph is never saved
        progress.report("Running the model, for the self-test")
        add_probes(built)
    return built.converted
