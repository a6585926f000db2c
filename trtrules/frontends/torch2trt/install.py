"""Changes torch2trt's objects in place, since users may have imported them by name already."""

from __future__ import annotations

import inspect
from typing import Any

import torch

from . import module, registration
from .stock import core


def _convert(arguments: dict[str, Any]) -> Any:
    from .conversion import convert  # it loads the exporter, which takes half a second

    return convert(arguments)


def _redirect(function: Any) -> None:
    """Keeps the function and its signature, and has its body call ours."""
    *names, rest = inspect.signature(function).parameters
    scope: dict[str, Any] = {}
    source = f"def torch2trt({', '.join(names)}, **{rest}): return _by_trtrules(locals())"
    exec(compile(source, __file__, "exec"), scope)
    function.__globals__["_by_trtrules"] = _convert
    function.__code__ = scope["torch2trt"].__code__
    # A caller who names torch2trt's default algorithm must be told from one who names none.
    defaults = zip(names[-len(function.__defaults__) :], function.__defaults__)
    function.__defaults__ = tuple(None if n == "int8_calib_algorithm" else x for n, x in defaults)


def install() -> None:
    registration.register()
    _redirect(core.torch2trt)
    core.TRTModule._load_from_state_dict = module.load
    # Stock torch2trt counts only float32, float16 and bool tensors, and freezes the others.
    core.Flattener.from_value.__defaults__ = (torch.is_tensor,)
