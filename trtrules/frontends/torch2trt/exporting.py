"""Converts as `trtrules.convert` does, where the tracer cannot, or calibration needs a graph."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

import torch

from ... import pipeline
from ...eager.model import Eager, NoAnswer
from ...options import Options
from ...runtime.nesting import Nesting
from ...trace.model import Examples, Model
from ...trace.paths import PathsDiffer
from .module import TRTModule
from .trees import names_for


def _output_names(options: Options, eager: Eager) -> list[str]:
    """Numbers the results as torch2trt does, unless one is an int, which may be an output."""
    stated, found = options.output_names, []
    with suppress(NoAnswer), eager.kept():
        eager.guarded(lambda tensors: found.append(eager.call(tensors)), eager.examples)
    for result in found:
        nesting = Nesting.of(result, (torch.Tensor,), "result")[1]
        if stated or int not in map(type, nesting.plain.values()):
            return names_for(nesting, stated, "output")
    return stated


def by_export(options: Options, eager: Eager, given: Examples) -> TRTModule:
    model = Model(eager.module, given)
    options = replace(options, output_names=_output_names(options, eager))
    try:
        return TRTModule(pipeline.convert(model, options))
    except PathsDiffer:
        return TRTModule(pipeline.convert(model, replace(options, single_engine=False)))
