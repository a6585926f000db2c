"""The second stage: decides which engines the traced graphs become, and their precision."""

from __future__ import annotations

from dataclasses import dataclass, replace

from ..ir.settings import Settings
from ..options import Options
from ..trace.model import Model
from ..trace.tracing import Traced, TracedPath
from .choices import Choices
from .decode_step import step_paths
from .half_precision import half_choices
from .quantization.calibration import Calibration, calibrated


@dataclass(frozen=True)
class Plan:
    model: Model
    options: Options
    settings: Settings
    paths: list[TracedPath]  # a call takes the first that holds; a decoder's step comes first
    quantization: Calibration | None = None
    choices: Choices = ()
    is_tuned: bool = False  # its choices include all that `tune` would find


def plan(traced: Traced, options: Options, settings: Settings) -> Plan:
    quantization = calibrated(traced, options, settings.target) if options.levels else None
    steps = [] if options.single_engine else step_paths(traced)
    settings = replace(settings, shares_weights=bool(steps))
    choices = half_choices(traced.paths, options)
    return Plan(traced.model, options, settings, [*steps, *traced.paths], quantization, choices)
