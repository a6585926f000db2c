"""`trtrules.convert`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from . import targets
from .engine import build, cache
from .engine.module import TRTModule
from .errors import ConversionError
from .hosts import ONE_AT_A_TIME, examples, results
from .hosts.export.interpreter import Interpreter
from .hosts.export.locating import first_wrong_op
from .hosts.export.lowering import check_program, interpret
from .hosts.rounding import Precision
from .network.builder import Builder
from .progress import stages

_CAUSES = "TensorRT has miscompiled the network (check_results=False turns this check off)"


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
) -> TRTModule:
    """Converts a module or a function, or raises a ConversionError that names the cause.

    `inputs` is a list of example arguments, or a dict of example keyword arguments. The three
    shape options are nested like it, and default to the examples' shapes. docs/api.md has the rest.
    """
    given = examples.read(
        module, inputs, min_shapes, opt_shapes, max_shapes, max_batch_size, input_names
    )
    workspace = examples.count_of("max_workspace_size", max_workspace_size)
    g = Builder(targets.settings(disabled_rewrites, fp16_mode, tf32))
    interpreter = Interpreter(g)
    with ONE_AT_A_TIME, stages() as begin:
        begin("Exporting the model and applying the rules")
        lowered = interpret(module, given, interpreter, output_names)
        begin("Running the model, to find what export cannot see")
        check_program(lowered)
        options = build.Options(g.tf32.in_engine, workspace)

        def check(converted: TRTModule) -> bool:
            begin("Loading the engine, and holding it against PyTorch")
            precision = Precision(g.tf32.in_engine or g.tf32.in_eager, fp16_mode)
            counts = lowered.coverage.captured.element_counts
            tried = results.inputs_for(lowered.interface, lowered.eager, counts)
            try:
                return results.check(converted, lowered.eager, precision, tried, _CAUSES)
            except results.WrongResult as wrong:
                begin("The engine is wrong: building parts of it, to find the op")
                found = first_wrong_op(lowered, interpreter.steps, options, precision, wrong.given)
                raise ConversionError(f"{wrong}\n  {found}") from None

        checked = check if check_results and results.can_run() else None
        cached = cache.folder() is not None
        return lowered.to_module(options, keep_network, cached, checked, single_engine, begin)
