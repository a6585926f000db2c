"""What a call of `torch2trt.torch2trt` does once the rules are installed."""

from __future__ import annotations

import warnings
from collections.abc import Iterator
from contextlib import nullcontext, suppress
from dataclasses import replace
from typing import Any
from unittest.mock import patch

import torch

from ... import progress
from ...backend import LOGGER
from ...eager.isolation import isolated
from ...eager.model import Eager
from ...errors import ConversionError, KeepsState
from ...options import Options
from ...shapes.inputs import Tensors, resampled, shapes_of
from ...shapes.ranges import Space
from ...trace.model import Examples
from ..context import converting
from . import registration
from .exporting import by_export
from .half_precision import is_unsafe_in_half
from .module import TRTModule
from .options import DEFAULTS, Keywords, model_of, needs_stock, options_of, samples_of
from .stock import WEAKLY_TYPED, core, own_torch2trt
from .tracing import by_tracer
from .users import UsersCalls, users_entries


def _as_stock(keywords: Keywords) -> Any:
    warnings.warn("with these options torch2trt runs as stock, without the rules", stacklevel=4)
    algorithm = keywords["int8_calib_algorithm"]
    algorithm = core.DEFAULT_CALIBRATION_ALGORITHM if algorithm is None else algorithm
    converted = own_torch2trt(**keywords | {"int8_calib_algorithm": algorithm})
    if converted.engine is None and keywords["check_build"] and torch.cuda.is_available():
        raise ConversionError("TensorRT could not build the engine; its log has the cause")
    return converted


def _example_and_ends(given: Examples) -> Iterator[Tensors]:
    yield given.tensors
    for shapes in {Space(given.ports).end(side) for side in (0, 1)} - {shapes_of(given.tensors)}:
        yield resampled(given.tensors, shapes)


def _in_floats(
    keywords: Keywords, options: Options, eager: Eager, given: Examples, users: UsersCalls
) -> TRTModule:
    """What the tracer cannot take, or cannot show to be right, goes through export."""
    if not users.names and is_unsafe_in_half(eager, options):
        with suppress(ConversionError):  # the tracer may take it, and its engine is verified too
            return by_export(options, eager, given)
    try:
        return by_tracer(keywords, options, eager, given, users)
    except KeepsState:
        raise
    except ConversionError as error:
        cause = error
    if users.names:
        cause.advise(
            f"Export might take this model, but not with your converter of {users.names[0]}; "
            "trtrules.convert goes without it."
        )
        raise cause
    try:
        return by_export(options, eager, given)
    except ConversionError as error:
        cause.advise(f"Export does not take the model either: {error}")
    raise cause


def _initialize_lazy_layers(module: Any, model: Any, given: Examples) -> None:
    parameters = module.parameters() if isinstance(module, torch.nn.Module) else ()
    if any(map(torch.nn.parameter.is_lazy, parameters)):
        model(*given.bind([tensor.clone() for tensor in given.tensors])[0])


def _converted(keywords: Keywords, options: Options, model: Any, given: Examples) -> Any:
    eager = Eager(model, given.bind, given.tensors)
    users = UsersCalls(eager, _example_and_ends(given))
    if not (options.levels or options.keep_float32 or options.max_error):
        return _in_floats(keywords, options, eager, given, users)
    if users.names:
        asks_for_ours = isinstance(keywords["int8_calib_algorithm"], str) or "scales" in keywords
        if WEAKLY_TYPED and keywords["int8_mode"] and not asks_for_ours:
            return _as_stock(keywords)  # TensorRT 10 can calibrate around their layers
        warnings.warn(
            f"your converter of {users.names[0]} is not used, since these options go through "
            "export, which converts that function's own ops",
            stacklevel=4,
        )
    if options.levels:
        options = replace(options, int8_calib_dataset=samples_of(keywords, given))
    return by_export(options, eager, given)


def convert(arguments: dict[str, Any]) -> Any:
    """Takes the arguments of `torch2trt.torch2trt` by name, with its `kwargs` among them."""
    named = {name: arg for name, arg in arguments.items() if name != "kwargs"} | arguments["kwargs"]
    keywords = DEFAULTS | named
    registration.register()  # rule packs may have been imported since
    if needs_stock(keywords):
        return _as_stock(keywords)
    options = options_of(keywords)
    model, given = model_of(keywords, options)
    with (
        converting(options, given.tensors),
        progress.shown(),
        patch.object(LOGGER, "print_from", keywords["log_level"]),
    ):
        _initialize_lazy_layers(keywords["module"], model, given)
        # A user's converter is hooked onto the user's own functions, and may know their modules.
        with nullcontext(model) if users_entries() else isolated(model) as private:
            return _converted(keywords, options, private, given)
