"""Converts the generated cases with torch2trt, for `trtrules validate --host torch2trt`."""

from __future__ import annotations

import importlib
from typing import Any

import torch

from .cases import SIZED, Case
from .evaluator import device
from .raising import RaisingCase


def host(module: torch.nn.Module, inputs: list[torch.Tensor], lows: Any, highs: Any) -> Any:
    """Converts with torch2trt. It skips verification, since the cases' comparison is stricter."""
    importlib.import_module("trtrules.converters")
    convert = importlib.import_module("torch2trt").torch2trt
    options = {"log_level": None, "tf32": False, "check_results": False}
    return convert(module, inputs, min_shapes=lows, max_shapes=highs, **options)


def takes(case: Case) -> bool:
    """Whether torch2trt can trace this case."""
    if isinstance(case, RaisingCase) and case.has_data_dependent_size:
        return False
    # An op of `torch.ops` cannot be hooked, and tries its overloads by making ints of arguments.
    if not case.spelling.startswith("torch.") and (SIZED in case.draws() or case.op == "to.other"):
        return False
    try:  # torch2trt runs each call, and CUDA lacks some kernels that the CPU has
        case({draw: draw.tensor(0).to(device()) for draw in case.draws()})
    except RuntimeError:
        return False
    return True
