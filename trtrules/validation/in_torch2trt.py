"""The generated cases' second host."""

from __future__ import annotations

import importlib
from typing import Any

import torch

from .cases import SIZED, Case
from .evaluator import device
from .raising import RaisingCase


def host(module: torch.nn.Module, inputs: list[torch.Tensor], lows: Any, highs: Any) -> Any:
    """Its own check of the results is off, since the judge's is stricter."""
    importlib.import_module("trtrules.converters")
    convert = importlib.import_module("torch2trt").torch2trt
    options = {"log_level": None, "tf32": False, "check_results": False}
    return convert(module, inputs, min_shapes=lows, max_shapes=highs, **options)


def takes(case: Case) -> bool:
    """Not every call can be made while torch2trt traces."""
    if isinstance(case, RaisingCase) and case.has_data_dependent_size:
        return False
    # An op of `torch.ops` cannot be hooked, and tries its overloads by making ints of arguments.
    if not case.spelling.startswith("torch.") and (SIZED in case.draws() or case.op == "to.other"):
        return False
    try:  # it runs each call, and CUDA lacks some that the CPU has
        case({draw: draw.tensor(0).to(device()) for draw in case.draws()})
    except RuntimeError:
        return False
    return True
