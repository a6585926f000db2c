"""Reads the arguments of `torch2trt.torch2trt`."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import torch

from ... import target_settings
from ...backend import PACKAGE, VERSION, trt
from ...errors import ConversionError
from ...ir.settings import Settings
from ...plan.quantization import request, samples
from ...runtime import objects
from ...runtime.nesting import Nesting
from ...shapes.inputs import resampled
from .. import examples
from . import arguments
from .stock import ALGORITHM_NAMES, WEAKLY_TYPED, core
from .trees import leaves, names_for, recast, replaced

Options = dict[str, Any]
_CHECKS = "check_ops", "check_sizes", "check_values", "check_results", "check_build"
DEFAULTS = dict.fromkeys(_CHECKS, True)


def needs_stock(options: Options) -> bool:
    """Whether an option needs what no rule can give: a weakly typed network, or the parser."""
    devices = [options["default_device_type"], *options["device_types"].values()]
    weak = ["DLA"] * (trt.DeviceType.DLA in devices)
    weak += [
        f"use_onnx with {m}"
        for m in ("int8_mode", "fp16_mode")
        if options[m] and options["use_onnx"]
    ]
    if weak and not WEAKLY_TYPED:
        raise ConversionError(
            f"{weak[0]} needs TensorRT 10's weak typing, which {PACKAGE} {VERSION} lacks; "
            "use fp16_mode or int8_mode with the converters"
        )
    if options["use_onnx"] and not hasattr(trt.NetworkDefinitionCreationFlag, "EXPLICIT_BATCH"):
        raise ConversionError(f"torch2trt's use_onnx does not work on {PACKAGE} {VERSION}")
    return bool(weak or options["use_onnx"])


def settings_of(options: Options) -> Settings:
    disabled = options.get("disabled_rewrites", ())
    settings = target_settings.settings(disabled, options["fp16_mode"], options.get("tf32"))
    return replace(settings, check_values=options["check_values"])


def _lies_within(tensor: torch.Tensor, low: Sequence[int], high: Sequence[int]) -> bool:
    return all(a <= n <= b for a, n, b in zip(low, tensor.shape, high))


def _shapes_for(argument: Any, given: Any) -> Any:
    """torch2trt passes over whatever stands in the place of an argument that has no tensor."""
    if isinstance(argument, Mapping) and isinstance(given, Mapping):
        return {key: _shapes_for(item, given.get(key)) for key, item in argument.items()}
    if isinstance(argument, list | tuple) and isinstance(given, list | tuple):
        return [*map(_shapes_for, argument, [*given, *[None] * len(argument)])]
    return given if Nesting.of(argument, (torch.Tensor,), "input")[0] else None


def model_of(options: Options) -> tuple[Callable[..., Any], examples.Examples]:
    """Gives the model as one that takes its objects opened, and its examples with their ranges."""
    inputs, shapes = options["inputs"], {}
    if isinstance(inputs, core.Dataset):
        if not len(inputs):
            raise ValueError("the dataset is empty")
        stats = inputs.min_shapes(), inputs.median_numel_shapes(), inputs.max_shapes()
        inputs, shapes = inputs[0], dict(zip(("min", "opt", "max"), stats))
    if not isinstance(inputs, list | tuple):
        raise TypeError(f"inputs must be a list of arguments, not {type(inputs).__name__}")
    for end in ("min", "opt", "max"):
        if (stated := options[f"{end}_shapes"]) is not None:
            shapes[end] = stated
    flat = {end: core.Flattener.from_value(inputs).flatten(each) for end, each in shapes.items()}
    if lacking := [end for end, each in flat.items() if None in each]:
        raise ValueError(f"{lacking[0]}_shapes must have a shape for each tensor of the inputs")
    tensors = leaves(inputs, torch.Tensor)
    if len(flat) == 3 and not all(map(_lies_within, tensors, flat["min"], flat["max"])):
        rest = iter(resampled(tensors, flat["opt"]))
        inputs = replaced(inputs, lambda x: next(rest) if torch.is_tensor(x) else x)
    model, opened = (
        arguments.taking_opened(options["module"], inputs),
        [*map(arguments.opened, inputs)],
    )
    nesting = Nesting.of(opened, (torch.Tensor,), "input")[1]
    names = names_for(nesting, examples.names_of("input_names", options["input_names"]), "input")
    ranges = {
        f"{end}_shapes": _shapes_for(objects.contents(opened), x) for end, x in shapes.items()
    }
    most = options["max_batch_size"]
    return model, examples.read(model, opened, max_batch_size=most, input_names=names, **ranges)


def _samples(options: Options, given: examples.Examples) -> Any:
    """A loader makes lists of tuples, so each sample is given the examples' form."""
    dataset = options["int8_calib_dataset"]
    if dataset is None and isinstance(options["inputs"], core.Dataset):
        dataset = options["inputs"]
    if dataset is None:
        return None
    form = given.nesting.filled(given.tensors)
    return (recast(arguments.opened(sample), form) for sample in samples.items(dataset))


def quantization_of(options: Options, given: examples.Examples) -> request.Request | None:
    """The algorithm is one of ours by name, or one of TensorRT's."""
    modes, algorithm = (
        (options["int8_mode"], options.get("fp8_mode", False)),
        options["int8_calib_algorithm"],
    )
    if not any(modes):
        return None
    return request.read(
        *modes,
        _samples(options, given),
        options.get("int8_calib_batch_size"),
        ALGORITHM_NAMES.get(getattr(algorithm, "name", None), algorithm),
        options.get("scales"),
        options.get("unquantized"),
    )
