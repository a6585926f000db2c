"""Finds the modules that files of releases 0.1 and 0.2 name."""

from __future__ import annotations

import importlib.abc
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

# A pickle names its class by the module that held it.
_PICKLED = {
    "trtrules.engine.module": "trtrules.module",
    "trtrules.hosts.torch2trt.module": "trtrules.frontends.torch2trt.module",
}


class Finder(importlib.abc.Loader):
    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        if name == "trtrules.network":  # the first import of a pack of those releases
            raise ImportError(
                "an earlier trtrules generated this rule pack; run `trtrules generate` on its rules"
            )
        is_pickled = any(f"{old}.".startswith(f"{name}.") for old in _PICKLED)
        return ModuleSpec(name, self, is_package=True) if is_pickled else None

    def exec_module(self, module: ModuleType) -> None:
        if new := _PICKLED.get(module.__name__):
            vars(module)["TRTModule"] = importlib.import_module(new).TRTModule
