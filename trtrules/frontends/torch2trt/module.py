"""The module that `torch2trt` returns: one of torch2trt's by type, and ours in what it does."""

from __future__ import annotations

from typing import Any

import torch

from ... import module
from ...backend import trt
from ...runtime.profile import Profile
from ...torch_private.modules import set_state_dict_hooks
from .arguments import opened
from .stock import core
from .trees import recast

_load_stock = core.TRTModule._load_from_state_dict


class _Bare(core.TRTModule):
    def __init__(self) -> None:
        torch.nn.Module.__init__(self)


class TRTModule(module.TRTModule, _Bare):
    _emitter: Any = None  # of a module whose build has failed

    def _opened(self, args: Any, kwargs: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
        if kwargs or not all(isinstance(arg, torch.Tensor) for arg in args):
            interface = self._root.interface
            args, kwargs = (*map(opened, args),), {k: opened(arg) for k, arg in kwargs.items()}
            if interface.positional is None:  # 0.2 stored lists in the place of tuples
                args = recast(args, interface.arguments.filled(range(interface.arguments.count)))
        return args, kwargs

    def forward(self, *args: Any, **kwargs: Any) -> Any:
        args, kwargs = self._opened(args, kwargs)
        return super().forward(*args, **kwargs)

    def profile(self, /, *args: Any, **kwargs: Any) -> Profile:
        args, kwargs = self._opened(args, kwargs)
        return super().profile(*args, **kwargs)

    def enable_profiling(self, profiler: Any = None) -> None:
        for engines in self._root.leaves():
            engines.loaded().profile(profiler or trt.Profiler())

    def _load_from_state_dict(self, state_dict: Any, prefix: str, *rest: Any, **named: Any) -> None:
        load(self, state_dict, prefix, *rest)


def load(instance: Any, state_dict: Any, prefix: str, *rest: Any) -> None:
    """Loads a file of ours or of stock torch2trt, and gives the module the class that runs it."""
    kind = type(instance)
    if prefix + "input_names" in state_dict:
        if isinstance(instance, TRTModule):
            instance._hold(None)
            instance.__class__ = core.TRTModule if kind is TRTModule else kind.__bases__[0]
            set_state_dict_hooks(instance, core.TRTModule._on_state_dict)
        _load_stock(instance, state_dict, prefix, *rest)
        return
    if not isinstance(instance, TRTModule):
        is_users = kind is not core.TRTModule  # a subclass keeps its own methods
        instance.__class__ = type(kind.__name__, (kind, TRTModule), {}) if is_users else TRTModule
        set_state_dict_hooks(instance)
        for name in ("context", "engine"):
            vars(instance).pop(name, None)
        instance._hold(None)
    module.TRTModule._load_from_state_dict(instance, state_dict, prefix, *rest)
