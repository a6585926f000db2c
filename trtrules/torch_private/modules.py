"""A module's members and hooks."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import torch

# The attributes in which a module keeps its members.
MODULE_MEMBERS = ("_modules", "_parameters", "_buffers")


def has_shared_hooks() -> bool:
    """Whether a hook runs around the `forward` of every module."""
    shared = torch.nn.modules.module
    return bool(shared._global_forward_pre_hooks or shared._global_forward_hooks)


def has_hooks(module: torch.nn.Module) -> bool:
    """Whether a call of this module runs more than its `forward`."""
    return bool(module._forward_pre_hooks or module._forward_hooks or has_shared_hooks())


def set_state_dict_hooks(module: torch.nn.Module, *hooks: Callable[..., Any]) -> None:
    module._state_dict_hooks.clear()
    for hook in hooks:
        module._register_state_dict_hook(hook)
