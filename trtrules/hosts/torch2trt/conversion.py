"""What a call of `torch2trt.torch2trt` does once the rules are installed."""

from __future__ import annotations

import itertools
import types
import warnings
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any
from unittest.mock import patch

import torch

from ... import targets
from ...backend import LOGGER, PACKAGE, VERSION, new_builder, new_network, trt
from ...emitters import Emitter
from ...engine import build, machine
from ...engine.interface import Interface
from ...engine.nesting import Nesting
from ...errors import ConversionError, DeclaredRefusal
from .. import ONE_AT_A_TIME, arrangement, examples, results, state
from ..eager import Budget, Eager, NoAnswer
from ..inputs import Shapes, awkward, realistic, resampled, shapes_of
from ..outputs import lowered_outputs
from ..rounding import Precision
from ..spaces import Space
from . import checks, registration
from .context import Context
from .module import TRTModule
from .quantizing import quantized
from .session import Session
from .stock import WEAKLY_TYPED, core
from .trees import leaves, plain, replaced

_as_stock = types.FunctionType(core.torch2trt.__code__, vars(core))
_CAUSES = (
    "a size or a value was frozen outside PyTorch, one of torch2trt's converters is wrong for this "
    "call, or TensorRT has miscompiled the network (check_results=False turns this off). For the "
    "last, trtrules.convert(model, inputs) names the first op at which its engine is wrong"
)
_BRANCHES = "the model branches on a size (check_sizes=False turns this off)"
_GUARDS = dict.fromkeys(
    ("check_ops", "check_sizes", "check_values", "check_results", "check_build"), True
)


class _Function(torch.nn.Module):
    def __init__(self, function: Any) -> None:
        super().__init__()
        self.forward = function  # type: ignore[method-assign]


def _needs_stock(options: dict[str, Any]) -> bool:
    """Whether an option needs what no rule can give: a weakly typed network, or the parser."""
    devices = [options["default_device_type"], *options["device_types"].values()]
    weak = ["DLA"] * (trt.DeviceType.DLA in devices)
    is_ours = isinstance(options["int8_calib_algorithm"], str) or "scales" in options
    if options["int8_mode"] and (options["use_onnx"] or (WEAKLY_TYPED and not is_ours)):
        weak.append("use_onnx with int8_mode" if options["use_onnx"] else "int8_mode")
    if options["use_onnx"] and options["fp16_mode"]:
        weak.append("use_onnx with fp16_mode")
    if weak and not WEAKLY_TYPED:
        raise ConversionError(
            f"{weak[0]} needs TensorRT 10's weak typing, which {PACKAGE} {VERSION} lacks; "
            "use fp16_mode or int8_mode with the converters"
        )
    if options["use_onnx"] and not hasattr(trt.NetworkDefinitionCreationFlag, "EXPLICIT_BATCH"):
        raise ConversionError(f"torch2trt's use_onnx does not work on {PACKAGE} {VERSION}")
    return bool(weak or options["use_onnx"])


def _lies_within(tensor: torch.Tensor, low: Sequence[int], high: Sequence[int]) -> bool:
    return all(a <= n <= b for a, n, b in zip(low, tensor.shape, high))


def _read(module: Any, options: dict[str, Any]) -> tuple[Any, examples.Examples]:
    """The model's arguments, and its tensors with their ranges as torch2trt orders them."""
    inputs, shapes = options["inputs"], {}
    if isinstance(inputs, core.Dataset):
        if not len(inputs):
            raise ValueError("the dataset is empty")
        stats = inputs.min_shapes, inputs.median_numel_shapes, inputs.max_shapes
        shapes = {end: stat(flat=True) for end, stat in zip(("min", "opt", "max"), stats)}
        inputs = inputs[0]
    if not isinstance(inputs, list | tuple):
        raise TypeError(f"inputs must be a list of arguments, not {type(inputs).__name__}")
    for end in ("min", "opt", "max"):
        if (given := options[f"{end}_shapes"]) is not None:
            shapes[end] = core.Flattener.from_value(inputs).flatten(given)
            if None in shapes[end]:
                raise ValueError(f"{end}_shapes must have a shape for each tensor of the inputs")
    tensors = leaves(inputs, torch.Tensor)
    if len(shapes) == 3 and not all(map(_lies_within, tensors, shapes["min"], shapes["max"])):
        tensors = resampled(tensors, shapes["opt"])
    return inputs, examples.read(
        module,
        tensors,
        max_batch_size=options["max_batch_size"],
        input_names=options["input_names"],
        **{f"{end}_shapes": given for end, given in shapes.items()},
    )


def _eager(module: torch.nn.Module, inputs: Any, tensors: list[torch.Tensor]) -> Eager:
    def bind(given: Sequence[Any]) -> tuple[Any, dict[str, Any]]:
        rest = iter(given)
        return replaced(inputs, lambda x: next(rest) if torch.is_tensor(x) else x), {}

    return Eager(module, bind, tensors, returned=plain)


def _check_state(eager: Eager, counts: Callable[[Shapes], list[int]], refuses: bool) -> None:
    given = realistic(eager.examples, shapes_of(eager.examples))
    try:
        with suppress(NoAnswer):
            state.check_repeatable(eager, (given, eager.answer(given)), Budget(eager, counts), 1)
        state.check(eager, Budget(eager, counts))
    except DeclaredRefusal as refusal:
        if refuses:
            raise DeclaredRefusal(f"{refusal}\n  check_ops=False freezes the first call") from None
        warnings.warn(f"a value is frozen: {refusal}", stacklevel=2)


def _branching_inputs(eager: Eager, branching: list[Shapes]) -> list[list[torch.Tensor]]:
    """An engine may differ from PyTorch on extreme values for other reasons than a branch."""
    found = []
    for shapes in branching:
        found += [given for _, given in itertools.islice(awkward(eager.examples, shapes), 4)]
    return found


def _by_rules(options: dict[str, Any], inputs: Any, given: examples.Examples) -> TRTModule:
    module = options["module"]
    if not isinstance(module, torch.nn.Module):
        module = _Function(module)
    disabled = options.get("disabled_rewrites", ())
    settings = targets.settings(disabled, options["fp16_mode"], options.get("tf32"))
    settings = replace(settings, check_values=options["check_values"])
    if options["int8_mode"] or options.get("fp8_mode"):
        return quantized(options, inputs, given, settings)
    builder = new_builder()
    emitter, config = (
        Emitter(new_network(builder), settings.target),
        builder.create_builder_config(),
    )
    if options["avg_timing_iterations"] is not None:
        config.avg_timing_iterations = options["avg_timing_iterations"]
    # Converters get float32 tensors in fp16_mode, and a strongly typed layer takes no precision.
    seen = options | {"module": module, "fp16_mode": False}
    context = Context(emitter, torch2trt_kwargs=seen, builder_config=config, logger=LOGGER)
    if any(map(torch.nn.parameter.is_lazy, module.parameters())):
        module(*inputs)
    eager = _eager(module, inputs, given.tensors)
    session = Session(eager, given.ports, emitter, context, settings, options["check_ops"])
    try:
        trace = session.trace(given.tensors)
        outputs = lowered_outputs(session.g, trace.results, options["output_names"], given.ports)
        counts = results.element_counts(session.sources, list(outputs.values()))
        branching = checks.check_sizes(session, trace) if options["check_sizes"] else []
        _check_state(eager, counts, options["check_ops"])
    finally:
        session.branches.open = False
    tf32, eager_tf32 = session.g.tf32.in_engine, session.g.tf32.in_eager
    for port, value in outputs.items():
        build.mark_output(emitter, port, value)
    arguments = Nesting.of(plain(plain(inputs), list), (torch.Tensor,), "input")[1]
    interface = Interface(given.ports, list(outputs), arguments, trace.nesting)
    interface.checks = session.g.checks.found
    arrangement.require(interface, eager, counts)
    interface.output_shapes = build.output_shapes(emitter, interface.outputs)
    level = examples.level_of(options.get("optimization_level"))
    how = build.Options(tf32, optimization_level=level)
    try:
        plan = build.build(builder, emitter, interface.of_engine.inputs, how, config)
    except ConversionError as error:
        if options["check_build"]:
            raise
        warnings.warn(f"the module has no engine: {error}", stacklevel=2)
        plan = None
    converted = TRTModule()
    kept = [emitter] if options["keep_network"] else []
    converted._set([] if plan is None else [plan], interface, kept)
    converted._built_on = machine.described()
    if plan is not None and results.can_run():
        check = partial(
            results.check, converted, eager, Precision(tf32 or eager_tf32, options["fp16_mode"])
        )
        if branching:
            check(_branching_inputs(eager, branching), _BRANCHES)
        if options["check_results"]:
            check(results.inputs_for(Space(given.ports), eager, counts), _CAUSES)
    return converted


def convert(arguments: dict[str, Any]) -> Any:
    """Takes the arguments of `torch2trt.torch2trt` by name, with its `kwargs` among them."""
    named = {name: arg for name, arg in arguments.items() if name != "kwargs"} | arguments["kwargs"]
    options = _GUARDS | named
    registration.register()  # rule packs may have been imported since
    if not _needs_stock(options):
        inputs, given = _read(options["module"], options)
        logged = patch.object(LOGGER, "print_from", options["log_level"])
        with ONE_AT_A_TIME, logged, machine.card_of(given.tensors):
            return _by_rules(options, inputs, given)
    warnings.warn("with these options torch2trt runs as stock, without the rules", stacklevel=3)
    converted = _as_stock(**named)
    if converted.engine is None and options["check_build"] and torch.cuda.is_available():
        raise ConversionError("TensorRT could not build the engine; its log has the cause")
    return converted
