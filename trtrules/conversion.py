"""`trtrules.convert`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from . import targets
from .engine import build, cache, making
from .engine.module import TRTModule
from .errors import ConversionError
from .hosts import ONE_AT_A_TIME, examples, results
from .hosts.export.interpreter import Interpreter
from .hosts.export.locating import first_wrong_op
from .hosts.export.lowering import Lowered, check_program, lower, paths_of
from .hosts.rounding import Precision
from .network.builder import Builder
from .progress import stages

_CAUSES = "TensorRT has miscompiled the network (check_results=False turns this check off)"


def _check(
    lowered: Lowered,
    interpreter: Interpreter,
    options: build.Options,
    begin: Callable[[str], None],
    converted: TRTModule,
) -> bool:
    begin("Loading the engine, and holding it against PyTorch")
    tf32, settings, coverage = lowered.g.tf32, lowered.g.settings, lowered.coverage
    precision = Precision(
        tf32.in_engine or tf32.in_eager, settings.fp16_mode, settings.truncate_double
    )
    tried = results.inputs_for(coverage.space, lowered.eager, coverage.captured.element_counts)
    try:
        return results.check(converted, lowered.eager, precision, tried, _CAUSES)
    except results.WrongResult as wrong:
        begin("The engine is wrong: building parts of it, to find the op")
        found = first_wrong_op(lowered, interpreter.steps, options, precision, wrong.given)
        raise ConversionError(f"{wrong}\n  {found}") from None


def convert(
    module: Callable[..., Any],
    inputs: Sequence[Any] | Mapping[str, Any],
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
) -> TRTModule:
    """Converts a module or a function, or raises a ConversionError that names the cause.

    `inputs` is a list of example arguments, or a dict of example keyword arguments. The three
    shape options are nested like it, and default to the examples' shapes. docs/api.md has the rest.
    """
    shapes = min_shapes, opt_shapes, max_shapes, max_batch_size
    given = examples.read(module, inputs, *shapes, input_names, dynamic_shapes, truncate_double)
    workspace = examples.count_of("max_workspace_size", max_workspace_size)
    names = examples.names_of("output_names", output_names)
    settings = targets.settings(disabled_rewrites, fp16_mode, tf32)
    settings = replace(settings, truncate_double=truncate_double)
    cached, checks = cache.folder() is not None, check_results and results.can_run()
    with ONE_AT_A_TIME, stages() as begin:
        begin("Exporting the model")
        built = []
        for eager, coverage in paths_of(module, given, as_one=single_engine):
            begin("Applying the rules")
            interpreter = Interpreter(Builder(settings))
            lowered = lower(eager, coverage, given, interpreter, names)
            begin("Running the model, to find what export cannot see")
            check_program(lowered)
            options = build.Options(lowered.g.tf32.in_engine, workspace)
            check = partial(_check, lowered, interpreter, options, begin) if checks else None
            made = lowered.to_module(options, keep_network, cached, check, single_engine, begin)
            built.append((coverage.space.where, made))
    return built[0][1] if built[0][0] is True else making.joined(given.ports, built)
