"""Reads the arguments of `torch2trt.torch2trt`."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import torch

from ...backend import PACKAGE, VERSION, trt
from ...errors import ConversionError
from ...options import Options
from ...plan.quantization import samples
from ...runtime import objects
from ...runtime.nesting import Nesting
from ...shapes.inputs import resampled
from ...trace.model import Examples
from .. import examples
from . import arguments
from .stock import ALGORITHM_NAMES, WEAKLY_TYPED, core
from .trees import leaves, names_for, recast, replaced

Keywords = dict[str, Any]
_CHECKS = "check_ops", "check_sizes", "check_values", "check_results", "check_build"
DEFAULTS = dict.fromkeys(_CHECKS, True)
_SHARED = (
    "fp16_mode",
    "keep_float32",
    "max_error",
    "mend_seconds",
    "tf32",
    "disabled_rewrites",
    "harmless",
    "optimization_level",
    "keep_network",
    "check_values",
    "check_results",
    "max_batch_size",
    "input_names",
    "output_names",
)
_CALIBRATION = "int8_calib_batch_size", "int8_calib_algorithm", "scales", "unquantized"


def needs_stock(keywords: Keywords) -> bool:
    """Whether an option needs what no rule can give: a weakly typed network, or the parser."""
    devices = [keywords["default_device_type"], *keywords["device_types"].values()]
    weak = ["DLA"] * (trt.DeviceType.DLA in devices)
    weak += [
        f"use_onnx with {m}"
        for m in ("int8_mode", "fp16_mode")
        if keywords[m] and keywords["use_onnx"]
    ]
    if weak and not WEAKLY_TYPED:
        raise ConversionError(
            f"trtrules leaves {weak[0]} to stock torch2trt, which needs TensorRT 10's weak typing "
            f"for it, and {PACKAGE} {VERSION} has none; use the converters on the GPU, with "
            "fp16_mode or int8_mode"
        )
    if keywords["use_onnx"] and not hasattr(trt.NetworkDefinitionCreationFlag, "EXPLICIT_BATCH"):
        raise ConversionError(f"torch2trt's use_onnx does not work on {PACKAGE} {VERSION}")
    return bool(weak or keywords["use_onnx"])


def options_of(keywords: Keywords) -> Options:
    """Gives the options that trtrules shares with torch2trt, or adds, but for the samples."""
    modes = "int8_mode", "fp8_mode"
    taken = {*_SHARED, *modes, *(_CALIBRATION if any(map(keywords.get, modes)) else ())}
    given = {name: keywords[name] for name in taken & keywords.keys()}
    if algorithm := getattr(given.get("int8_calib_algorithm"), "name", None):  # one of TensorRT's
        given["int8_calib_algorithm"] = ALGORITHM_NAMES.get(algorithm, algorithm)
    return Options(**given, single_engine=True)


def _lies_within(tensor: torch.Tensor, low: Sequence[int], high: Sequence[int]) -> bool:
    return all(a <= n <= b for a, n, b in zip(low, tensor.shape, high))


def _shapes_for(argument: Any, given: Any) -> Any:
    """torch2trt passes over whatever stands in the place of an argument that has no tensor."""
    if isinstance(argument, Mapping) and isinstance(given, Mapping):
        return {key: _shapes_for(item, given.get(key)) for key, item in argument.items()}
    if isinstance(argument, list | tuple) and isinstance(given, list | tuple):
        return [*map(_shapes_for, argument, [*given, *[None] * len(argument)])]
    return given if Nesting.of(argument, (torch.Tensor,), "input")[0] else None


def model_of(keywords: Keywords, options: Options) -> tuple[Callable[..., Any], Examples]:
    """Gives the model as one that takes its objects opened, and its examples with their ranges."""
    inputs, shapes = keywords["inputs"], {}
    if isinstance(inputs, core.Dataset):
        if not len(inputs):
            raise ValueError("the dataset is empty")
        stats = inputs.min_shapes(), inputs.median_numel_shapes(), inputs.max_shapes()
        inputs, shapes = inputs[0], dict(zip(("min", "opt", "max"), stats))
    if not isinstance(inputs, list | tuple):
        raise TypeError(f"inputs must be a list of arguments, not {type(inputs).__name__}")
    for end in ("min", "opt", "max"):
        if (stated := keywords[f"{end}_shapes"]) is not None:
            shapes[end] = stated
    flat = {end: core.Flattener.from_value(inputs).flatten(each) for end, each in shapes.items()}
    if lacking := [end for end, each in flat.items() if None in each]:
        raise ValueError(f"{lacking[0]}_shapes must have a shape for each tensor of the inputs")
    tensors = leaves(inputs, torch.Tensor)
    if len(flat) == 3 and not all(map(_lies_within, tensors, flat["min"], flat["max"])):
        rest = iter(resampled(tensors, flat["opt"]))
        inputs = replaced(inputs, lambda x: next(rest) if torch.is_tensor(x) else x)
    model, opened = (
        arguments.taking_opened(keywords["module"], inputs),
        [*map(arguments.opened, inputs)],
    )
    nesting = Nesting.of(opened, (torch.Tensor,), "input")[1]
    names = names_for(nesting, options.input_names, "input")
    ranges = {
        f"{end}_shapes": _shapes_for(objects.contents(opened), x) for end, x in shapes.items()
    }
    return model, examples.read(model, opened, replace(options, input_names=names, **ranges))


def samples_of(keywords: Keywords, given: Examples) -> Any:
    """A loader makes lists of tuples, so each sample is given the examples' form."""
    dataset = keywords["int8_calib_dataset"]
    if dataset is None and isinstance(keywords["inputs"], core.Dataset):
        dataset = keywords["inputs"]
    if dataset is None:
        return None
    form = given.nesting.filled(given.tensors)
    return (recast(arguments.opened(sample), form) for sample in samples.items(dataset))
