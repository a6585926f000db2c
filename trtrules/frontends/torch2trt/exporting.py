"""Converts as `trtrules.convert` does, where the tracer cannot, or calibration needs a graph."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from typing import Any

import torch

from ...eager.model import Eager, NoAnswer
from ...plan.quantization import request
from ...progress import stages
from ...runtime.nesting import Nesting
from ..examples import Examples, level_of, names_of
from .module import TRTModule
from .options import Options, settings_of
from .trees import names_for


def _output_names(options: Options, eager: Eager) -> list[str]:
    """Numbers the results as torch2trt does, unless one is an int, which may be an output."""
    stated, found = names_of("output_names", options["output_names"]), []
    with suppress(NoAnswer), eager.kept():
        eager.guarded(lambda tensors: found.append(eager.call(tensors)), eager.examples)
    for result in found:
        nesting = Nesting.of(result, (torch.Tensor,), "result")[1]
        if stated or int not in map(type, nesting.plain.values()):
            return names_for(nesting, stated, "output")
    return stated


def by_export(
    options: Options, eager: Eager, given: Examples, quantization: request.Request | None = None
) -> TRTModule:
    from ...pipeline import Building, Recipe  # it takes half a second, and few calls need it
    from ...trace.paths import PathsDiffer

    recipe = Recipe(
        settings_of(options),
        _output_names(options, eager),
        keep_network=options["keep_network"],
        check_results=options["check_results"],
        single_engine=True,
        optimization_level=level_of(options.get("optimization_level")),
    )
    if quantization:
        request.check_buildable(quantization, recipe.settings.target)
    with stages() as begin:
        converted: Any
        try:
            converted = Building(recipe, begin, quantization=quantization).of_model(
                eager.module, given
            )
        except PathsDiffer:
            recipe = replace(recipe, single_engine=False)
            converted = Building(recipe, begin, quantization=quantization).of_model(
                eager.module, given
            )
    converted.__class__ = TRTModule
    return converted
