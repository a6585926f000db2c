"""The modes that follow each op or function, and ways to get past them."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch
from torch.utils._python_dispatch import TorchDispatchMode

from . import Setting


class Mode(TorchDispatchMode):
    """The base of our dispatch modes."""

    @classmethod
    def _should_skip_dynamo(cls) -> bool:
        """Keeps the first op from importing Dynamo, which would take our hooks for PyTorch's."""
        return False


def function_modes() -> list[Any]:
    """The TorchFunctionModes that are active in this thread."""
    return torch.overrides._get_current_function_mode_stack()


def overrides_functions(tensor: Any) -> bool:
    """Whether it is of a subclass with a `__torch_function__`."""
    own = getattr(type(tensor), "__torch_function__", None)
    disabled = torch._C._disabled_torch_function_impl
    return type(tensor) is not torch.Tensor and own not in (None, disabled)


def is_intercepted() -> bool:
    """Whether something follows each op that runs: a mode, TorchScript or forward-mode autograd."""
    has_tangents = torch.autograd.forward_ad._current_level >= 0
    return has_tangents or torch._C._len_torch_dispatch_stack() > 0 or torch.jit.is_tracing()


def below_autograd() -> Setting:
    """Lets ATen's composite ops reach a dispatch mode whole, as the rules name them."""
    return torch._C._AutoDispatchBelowAutograd()


def without_dispatch_modes() -> Setting:
    return torch._C._DisableTorchDispatch()


@contextmanager
def untraced() -> Iterator[None]:
    """Runs ops for real and unrecorded, even in the middle of an export."""
    with torch._C.DisableTorchFunction(), torch.utils._python_dispatch._disable_current_modes():
        yield


def cache_device_constructors() -> None:
    """Has PyTorch note the functions that a default device applies to, before any is hooked."""
    from torch.utils._device import _device_constructors

    _device_constructors()
