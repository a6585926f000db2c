"""`trtrules.convert`, `explain`, `compare` and `accelerate`."""

from __future__ import annotations

import inspect
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

import torch

from . import comparison, explanation, pipeline, progress, refitting, targets
from .accelerating.accelerated import Accelerated
from .comparison import Comparison
from .errors import ConversionError
from .explanation import Explanation
from .frontends import models
from .mend.memory import recalled
from .module import TRTModule
from .options import fields_of, given_to
from .runtime.signature import Call
from .target_settings import check_quantizable

Source = Callable[..., Any] | torch.export.ExportedProgram
Inputs = Sequence[Any] | Mapping[str, Any] | Call | None
Function = TypeVar("Function", bound=Callable[..., Any])


def _with_options(function: Function) -> Function:
    """Spells `**options` out in the signature, for `help` and for editors."""
    signature = inspect.signature(function)
    *own, _ = signature.parameters.values()
    more = [
        inspect.Parameter(each.name, inspect.Parameter.KEYWORD_ONLY, default=each.default)
        for each in fields_of(function.__name__)
        if each.name not in signature.parameters
    ]
    vars(function)["__signature__"] = signature.replace(parameters=[*own, *more])
    return function


@_with_options
def convert(
    module: Source,
    inputs: Inputs = None,
    min_shapes: Any = None,
    opt_shapes: Any = None,
    max_shapes: Any = None,
    **options: Any,
) -> TRTModule:
    """Converts a module, a function or a program, or raises a ConversionError that names the cause.

    `inputs` is a list of example arguments, a dict of example keyword arguments, a `Call` with
    both, or a list of `Call`s. The three shape options are nested like it, and default to the
    examples' shapes. docs/api.md has the rest.
    """
    options |= {"min_shapes": min_shapes, "opt_shapes": opt_shapes, "max_shapes": max_shapes}
    chosen = given_to("convert", options)
    with models.of_arguments(module, inputs, chosen) as model:
        converted = pipeline.convert(model, chosen)
    recipe = refitting.recipe(chosen, model.examples) if chosen.refittable else None
    return TRTModule(replace(converted, recipe=recipe))


@_with_options
def explain(
    module: Source,
    inputs: Inputs = None,
    min_shapes: Any = None,
    opt_shapes: Any = None,
    max_shapes: Any = None,
    **options: Any,
) -> Explanation:
    """Lists each op's dtypes, casts, rewrites and layers, and all that is unsupported.

    It is `convert`, stopped before anything is built. `target` may name another table.
    """
    options |= {"min_shapes": min_shapes, "opt_shapes": opt_shapes, "max_shapes": max_shapes}
    # Only a table that is named stands for all its releases.
    options["target"] = options.get("target") or targets.forced()
    target = targets.named(options["target"] or targets.installed(), "target")
    chosen = given_to("explain", options)
    try:
        with models.of_arguments(module, inputs, chosen) as model, progress.shown():
            return explanation.of(pipeline.planned(model, chosen))
    except ConversionError as error:
        return Explanation(target, [], [str(error)])


def compare(
    module: Source,
    inputs: Inputs = None,
    min_shapes: Any = None,
    opt_shapes: Any = None,
    max_shapes: Any = None,
    **options: Any,
) -> Comparison:
    """Gives each module's error on `inputs`, in the engine that `convert` makes of these arguments.

    It builds twins of that engine, which have the modules' results as outputs.
    """
    options |= {"min_shapes": min_shapes, "opt_shapes": opt_shapes, "max_shapes": max_shapes}
    chosen = given_to("convert", options)
    with models.of_arguments(module, inputs, chosen) as model, progress.shown():
        check_quantizable(chosen, targets.current())
        return comparison.of(recalled(pipeline.planned(model, chosen)))


@_with_options
def accelerate(
    target: Any,
    run: Callable[[], Any] | None = None,
    load: str | os.PathLike[str] | None = None,
    **options: Any,
) -> Accelerated:
    """Puts engines behind the modules of `target` that `run` calls, or those of a saved file.

    `target` is a module or an object that holds some. docs/applications.md has the rest.
    """
    return Accelerated(target, run, load, given_to("accelerate", options))
