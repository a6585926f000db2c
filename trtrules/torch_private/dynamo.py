"""What Dynamo puts into its graphs, and its lock."""

from __future__ import annotations

import importlib
from typing import Any

import torch

from . import Setting

# They keep Dynamo out of a function.
DYNAMO_WRAPPERS = ("torch._compile", "torch._dynamo.eval_frame")


def dynamo_functions() -> dict[str, Any]:
    """The functions that Dynamo puts into its graphs in place of what the model wrote."""
    return {
        "set_gradients": torch._C._set_grad_enabled,
        "get_data": torch._C._autograd._get_data_attr,  # type: ignore[attr-defined]
        "enter_autocast": torch.amp._enter_autocast,
        "exit_autocast": torch.amp._exit_autocast,
        "checkpoint": torch.ops.higher_order.tag_activation_checkpoint,
    }


def dynamo_paused() -> Setting:
    """Blocks Dynamo in other threads, where it would share export's global modes."""
    return importlib.import_module("torch._dynamo.convert_frame").compile_lock


def is_of_module(placeholder: torch.fx.Node) -> bool:
    """Whether Dynamo found this input in a module: a parameter, a buffer or an attribute."""
    argument = placeholder.meta.get("grapharg")
    if not (argument and argument.source):
        return False
    origin = argument.source.guard_source
    return "NN_MODULE" in (origin() if callable(origin) else origin).name  # a method in torch 2.8


def is_python_float(placeholder: torch.fx.Node) -> bool:
    """Whether this input is a Python float, which Dynamo passes as a tensor if it may change."""
    users = [user.target for user in placeholder.users]
    is_number = getattr(placeholder.meta.get("grapharg"), "pass_arg_as_tensor", False)
    return is_number and users == ["item"] * len(users)
