"""A conversion from start to end: trace, plan, lower, build and verify."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import torch

from . import progress, targets
from .build.building import build
from .build.engines import Sources
from .lower.fallback.partition import leaving
from .lower.fallback.segments import Unfit
from .lower.lowering import lower
from .options import Options
from .plan.planning import Plan, plan
from .plan.quantization.price import warn_if_high
from .runtime import cache
from .runtime.converted import Converted
from .target_settings import check_quantizable, settings_for
from .trace.model import Model
from .trace.tracing import trace
from .verify import engine_check
from .verify.verifying import verify


def planned(model: Model, options: Options) -> Plan:
    settings = settings_for(options)  # first, since it may refuse the options
    return plan(trace(model, options), options, settings)


@progress.shown()
def convert(
    model: Model, options: Options, reused: Mapping[str, torch.Tensor] | None = None
) -> Converted:
    """For a refit, `reused` has the engines to take in place of building any."""
    check_quantizable(options, targets.current())
    verifies = options.check_results and engine_check.can_run()
    chosen = planned(model, options)
    if chosen.quantization:
        warn_if_high(chosen.quantization)
    left: dict[Any, str] = {}
    while True:
        lowered = lower(chosen, left)
        try:
            built = build(lowered, Sources(cache.folder() is not None, verifies, reused))
            unverified = (engine for engines in built.engines for engine in engines)
            for engine in verify(built, reused is not None) if verifies else unverified:
                engine.store()
            return built.converted
        except Unfit as unfit:  # with fallback, PyTorch takes over a segment that TensorRT fails
            left = leaving(left, unfit)
