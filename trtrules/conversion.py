"""`trtrules.convert`."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import torch

from .backend import LOGGER, trt
from .engine import build, cache, parts
from .engine.fingerprint import fingerprint
from .engine.module import TRTModule
from .errors import ConversionError
from .hosts import ONE_AT_A_TIME, examples, results
from .hosts.export.interpreter import Interpreter
from .hosts.export.lowering import Lowered, check_program, interpret
from .hosts.export.paths import failing_end
from .hosts.rounding import Precision
from .network.builder import Builder
from .progress import stages

_CAUSES = "TensorRT has miscompiled the network (check_results=False turns this check off)"


def _built(lowered: Lowered, *arguments: Any) -> torch.Tensor:
    try:
        return build.build(*arguments)
    except ConversionError as error:
        if likely_cause := failing_end(lowered.eager, lowered.coverage):
            raise ConversionError(f"{likely_cause}\n  {error}") from None
        raise


def to_module(
    lowered: Lowered,
    options: build.Options,
    keep_network: bool = True,
    cached: bool = False,
    check: Callable[[TRTModule], bool] | None = None,
    single_engine: bool = True,
    begin: Callable[[str], None] = lambda stage: None,
) -> TRTModule:
    """An engine enters the cache once it has passed the check, which a hit then leaves out."""
    whole = parts.whole(lowered.interface, lowered.sources, lowered.outputs)
    pieces = [whole] if single_engine else parts.split(lowered.g, whole)
    builder = trt.Builder(LOGGER)
    plans, emitters, new = [], [], []
    for number, part in enumerate(pieces, 1):
        begin(f"Building engine {number} of {len(pieces)}, for {len(lowered.g.sites)} ops")
        emitter = build.emit(builder, part)
        key = fingerprint(part, options, checked=bool(check)) if cached else None
        if not key or (plan := cache.read(key)) is None:
            plan = _built(lowered, builder, emitter, list(part.inputs.values()), options)
            new.append((key, plan))
        plans.append(plan)
        emitters += [emitter] if keep_network else []
    converted = TRTModule()._set(plans, lowered.interface, emitters)
    if check and new and not check(converted):
        return converted
    for key, plan in new:
        if key:
            cache.write(key, plan)
    return converted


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
) -> TRTModule:
    """Converts a module or a function, or raises a ConversionError that names the cause.

    `inputs` is a list of example arguments, or a dict of example keyword arguments. The three
    shape options are nested like it, and default to the examples' shapes. docs/api.md has the rest.
    """
    given = examples.read(
        module, inputs, min_shapes, opt_shapes, max_shapes, max_batch_size, input_names
    )
    workspace = examples.count_of("max_workspace_size", max_workspace_size)
    g = Builder(fp16_mode=fp16_mode, tf32=tf32)
    with ONE_AT_A_TIME, stages() as begin:
        begin("Exporting the model and applying the rules")
        lowered = interpret(module, given, Interpreter(g), output_names)
        begin("Running the model, to find what export cannot see")
        check_program(lowered)
        options = build.Options(g.uses_tf32, workspace)

        def check(converted: TRTModule) -> bool:
            begin("Loading the engine, and holding it against PyTorch")
            precision = Precision(g.uses_tf32 or g.eager_uses_tf32, fp16_mode)
            counts = lowered.coverage.captured.element_counts
            tried = results.inputs_for(lowered.interface, lowered.eager, counts)
            return results.check(converted, lowered.eager, precision, tried, _CAUSES)

        checked = check if check_results and results.can_run() else None
        cached = cache.folder() is not None
        return to_module(lowered, options, keep_network, cached, checked, single_engine, begin)
