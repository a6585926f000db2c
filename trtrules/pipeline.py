"""A conversion from start to end: trace, plan, lower, build, verify, mend and tune."""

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
from .mend.tuning import tuned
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


def _built(lowered: Lowered, earlier: Sequence[Engines], sources: Sources) -> Attempt:
    try:
        built = build(lowered, sources)
    except EngineFault as fault:
        return Attempt(lowered, fault=fault.with_traceback(None))
    for engines, like in zip(built.converted.root.leaves(), earlier):
        engines.compiled = like.kernels()  # another choice leaves most of them as they are
    return Attempt(lowered, built, [engine for each in built.engines for engine in each])


def _verified(made: Attempt, checks_all: bool) -> Attempt:
    if not made.built:
        return made
    try:
        verdict = verify(made.built, checks_all)
    except EngineFault as fault:
        return replace(made, passed=[], fault=fault.with_traceback(None))  # which holds contexts
    return replace(made, passed=verdict.passed, fault=verdict.excess)


def attempt(lowered: Lowered, earlier: Sequence[Engines], sources: Sources) -> Attempt:
    checks_all = sources.reused is not None or lowered.plan.options.max_error is not None
    made = _built(lowered, earlier, sources)
    return _verified(made, checks_all) if sources.verified else made


def finished(chosen: Plan, reused: Mapping[str, torch.Tensor] | None = None) -> Built:
    options = chosen.options
    verifies = options.check_results and engine_check.can_run()
    if options.max_error and not verifies:
        raise DeclaredRefusal("max_error is measured by the check of results, which needs a GPU")
    if options.tune and not verifies:
        raise DeclaredRefusal("tune times engines, which needs a GPU")
    sources = Sources(cache.folder() is not None, verifies, reused)
    tried = partial(attempt, sources=sources)
    best = mended(tried(lower(chosen), ()), tried)
    if options.max_error and best.passed is None:
        raise DeclaredRefusal("max_error cannot be measured, since the model fails on the examples")
    if options.tune and not chosen.is_tuned and best.passed is not None:
        best = tuned(best, partial(_built, sources=sources), partial(_verified, checks_all=True))
    assert best.built
    for engine in best.passed or ():
        engine.store()
    if reused is None:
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
    chosen = planned(
        model, options if reused is None else replace(options, mend_seconds=0, tune=False)
    )
    if chosen.quantization:
        warn_if_high(chosen.quantization)
    again = (*choices.from_json(old_choices, chosen.paths), *chosen.choices)
    built = finished(recalled(chosen) if reused is None else replace(chosen, choices=again), reused)
    if options.check_results and model.one_path is None:  # a compiled graph is never saved
        progress.report("Running the model, for the self-test")
        add_probes(built)
    return built.converted
