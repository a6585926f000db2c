"""Reads the names and the defaults of a model's parameters."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from typing import Any

import torch

from ..runtime.nesting import PLAIN
from ..runtime.signature import Defaults
from ..torch_private.modules import has_hooks

# Their decorators treat an argument that is left out as the wrapped function does.
_TRANSPARENT = ("torch", "transformers", "diffusers")


def _function(module: Callable[..., Any]) -> Any:
    return module.forward if isinstance(module, torch.nn.Module) else module


def _parameters(module: Callable[..., Any]) -> list[inspect.Parameter]:
    own = inspect.unwrap(function := _function(module))  # vmap may wrap a builtin
    has_signature = inspect.isfunction(own) or inspect.ismethod(own)
    return [*inspect.signature(function).parameters.values()] if has_signature else []


def parameter_names(module: Callable[..., Any]) -> list[str]:
    """Of those that may be given by position."""
    kinds = inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD
    return [each.name for each in _parameters(module) if each.kind in kinds]


def _is_opaque(function: Any) -> bool:
    return (
        getattr(function, "__globals__", {}).get("__name__", "").split(".")[0] not in _TRANSPARENT
    )


def _sees_spelling(module: Callable[..., Any]) -> bool:
    """Whether code stands before the function, which may tell if an argument is left out."""
    if isinstance(module, torch.nn.Module) and (
        has_hooks(module) or _is_opaque(type(module).__call__)
    ):
        return True
    return hasattr(inspect.unwrap(_function(module), stop=_is_opaque), "__wrapped__")


def defaults_of(module: Callable[..., Any]) -> Defaults:
    if _sees_spelling(module):
        return {}
    found = {x.name: [x.default] for x in _parameters(module) if type(x.default) in PLAIN}
    owner = getattr(module, "__self__", module)
    if type(owner).__module__.startswith("transformers.") and hasattr(owner, "config"):
        found["return_dict"] = [None, owner.config.return_dict]
    return found
