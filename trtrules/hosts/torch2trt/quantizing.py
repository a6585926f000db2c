"""`int8_mode` and `fp8_mode` in torch2trt. Calibration needs a graph, so they use export."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import torch

from ...engine.nesting import Nesting
from ...network.settings import Settings
from ...progress import stages
from ..examples import Examples, level_of, names_of
from ..quantization import request, samples
from .module import TRTModule
from .stock import ALGORITHM_NAMES, core
from .trees import plain, replaced


def _in_call_order(inputs: Any, given: Examples) -> Examples:
    """torch2trt numbers a dict's tensors by their sorted keys, and the model gets its own order."""
    ports = {x.detach(): port for x, port in zip(given.tensors, given.ports)}
    rest = iter(ports)
    arguments = replaced(inputs, lambda x: next(rest) if torch.is_tensor(x) else x)
    tensors, nesting = Nesting.of(plain(arguments, list), (torch.Tensor,), "input")
    return Examples(tensors, [ports[x] for x in tensors], nesting, [], len(inputs))


def _dataset(options: dict[str, Any]) -> Any:
    dataset = options["int8_calib_dataset"]
    if dataset is None and isinstance(options["inputs"], core.Dataset):
        dataset = options["inputs"]
    if dataset is None:
        return None
    return (x if isinstance(x, Mapping) else plain(x, list) for x in samples.items(dataset))


def _algorithm(options: dict[str, Any]) -> Any:
    """One of ours by name, or one of TensorRT's. torch2trt's default is meant for int8."""
    given = options["int8_calib_algorithm"]
    if options.get("fp8_mode") and given is core.DEFAULT_CALIBRATION_ALGORITHM:
        return None
    return ALGORITHM_NAMES.get(getattr(given, "name", None), given)


def quantized(
    options: dict[str, Any], inputs: Any, given: Examples, settings: Settings
) -> TRTModule:
    from ..export.building import Building, Recipe  # it takes half a second, and few calls need it

    wanted = request.read(
        options["int8_mode"],
        options.get("fp8_mode", False),
        _dataset(options),
        options.get("int8_calib_batch_size"),
        _algorithm(options),
        options.get("scales"),
        options.get("unquantized"),
    )
    assert wanted
    request.check_buildable(wanted, settings.target)
    names = names_of("output_names", options["output_names"])
    recipe = Recipe(settings, names, None, options["keep_network"], options["check_results"], True)
    recipe = replace(recipe, optimization_level=level_of(options.get("optimization_level")))
    with stages() as begin:
        building = Building(recipe, begin, quantization=wanted)
        converted = building.of_model(options["module"], _in_call_order(inputs, given))
    converted.__class__ = TRTModule
    return converted  # type: ignore[return-value]
