"""`trtrules.convert`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import torch

from . import refitting, target_settings
from .eager.harmless import declared
from .eager.isolation import isolated
from .frontends import ONE_AT_A_TIME, examples
from .frontends.validity import check_validity
from .pipeline import Building, Recipe
from .plan.quantization import request
from .progress import stages
from .runtime import machine
from .runtime.module import TRTModule


def convert(
    module: Callable[..., Any] | torch.export.ExportedProgram,
    inputs: Sequence[Any] | Mapping[str, Any] | None = None,
    min_shapes: Any = None,
    opt_shapes: Any = None,
    max_shapes: Any = None,
    *,
    max_batch_size: int | None = None,
    input_names: Sequence[str] | None = None,
    output_names: Sequence[str] | None = None,
    fp16_mode: bool = False,
    tf32: bool | None = None,
    max_workspace_size: int | None = None,
    keep_network: bool = True,
    check_results: bool = True,
    single_engine: bool = False,
    disabled_rewrites: Iterable[str] = (),
    dynamic_shapes: Any = None,
    truncate_double: bool = False,
    fallback: bool = False,
    stateful: bool = False,
    refittable: bool = False,
    int8_mode: bool = False,
    fp8_mode: bool = False,
    int8_calib_dataset: Any = None,
    int8_calib_batch_size: int = 1,
    int8_calib_algorithm: str | None = None,
    scales: Mapping[str, float] | None = None,
    unquantized: Iterable[str] | None = None,
    optimization_level: int | None = None,
    check_values: bool = True,
    harmless: Iterable[str] = (),
) -> TRTModule:
    """Converts a module, a function or a program, or raises a ConversionError that names the cause.

    `inputs` is a list of example arguments, or a dict of example keyword arguments. The three
    shape options are nested like it, and default to the examples' shapes. docs/api.md has the rest.
    """
    shapes = min_shapes, opt_shapes, max_shapes, max_batch_size
    dtypes = truncate_double, fallback
    module, inputs, program = examples.opened(module, inputs)
    given = examples.read(module, inputs, *shapes, input_names, dynamic_shapes, *dtypes, program)
    workspace = examples.count_of("max_workspace_size", max_workspace_size)
    names = examples.names_of("output_names", output_names)
    if fallback and single_engine:
        raise ValueError("fallback cuts a model into several engines, which single_engine forbids")
    settings = target_settings.settings(disabled_rewrites, fp16_mode, tf32)
    settings = replace(settings, truncate_double=truncate_double, refittable=refittable)
    settings = replace(settings, check_values=check_values)
    flags = keep_network, check_results, single_engine, fallback, stateful
    recipe = Recipe(settings, names, workspace, *flags, examples.level_of(optimization_level))
    calibration = int8_calib_dataset, int8_calib_batch_size, int8_calib_algorithm
    wanted = request.read(
        int8_mode,
        fp8_mode,
        *calibration,
        scales,
        unquantized,
        fallback=fallback,
        stateful=stateful,
        refittable=refittable,
    )
    if wanted:
        request.check_buildable(wanted, settings.target)
    with (
        ONE_AT_A_TIME,
        declared(harmless) as allowed,
        machine.card_of(given.tensors),
        isolated(module) as module,
        stages() as begin,
    ):
        if program:
            check_validity(program, given)
        converted = Building(recipe, begin, quantization=wanted).of_model(module, given)
    converted._recipe = refitting.to_json(recipe, given, allowed) if refittable else None
    return converted
