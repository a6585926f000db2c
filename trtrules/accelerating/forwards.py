"""Puts a function in the place of one module's `forward`."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from functools import partial
from typing import Any

import torch


class Forward:
    """An attribute of the module, whose class stays as it is. Copies of the module lack it."""

    def __init__(self, module: torch.nn.Module, handle: Callable[..., Any]) -> None:
        """`handle` takes the module's own forward, and a call's `args` and `kwargs`."""
        self._module, self.replaced = module, vars(module).get("forward")
        self._handle: Callable[..., Any] | None = handle
        vars(module)["forward"] = self

    @property
    def __wrapped__(self) -> Any:
        """The module's own, also after a patch of its class. `inspect` reads its signature."""
        own = self.replaced or inspect.getattr_static(type(self._module), "forward")
        return own if self.replaced or not hasattr(own, "__get__") else own.__get__(self._module)

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        if torch.compiler.is_compiling() or not self._handle:
            return self.__wrapped__(*args, **kwargs)
        return self._handle(self.__wrapped__, args, kwargs)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.__wrapped__, name)

    def __reduce__(self) -> tuple[Any, ...]:
        own = (self.replaced,) if self.replaced else (type(self._module).forward, self._module)
        return partial, own

    def remove(self) -> None:
        """If other code has wrapped it meanwhile, it only hands its calls on."""
        self._handle, members = None, vars(self._module)
        if members.get("forward") is self and self.replaced:
            members["forward"] = self.replaced
        elif members.get("forward") is self:
            del members["forward"]


def without_ours(item: Any) -> Any:
    """For a Forward, the attribute that the module had before, or None."""
    return item.replaced if type(item) is Forward else item
