"""Brings the header of a module that an earlier release saved to the present format."""

from __future__ import annotations

from typing import Any

from ..torch_private import pytree
from .nesting import Nesting

Header = dict[str, Any]

_SETTINGS = ("fp16_mode", "tf32", "truncate_double", "refittable")


def _nesting(stored: Header) -> Header:
    """Format 1 had PyTorch's own serialization of a tree."""
    if "spec" not in stored:
        return stored
    return Nesting(pytree.treespec_loads(stored["spec"]), dict(stored["plain"])).to_json()


def _interface(stored: Header) -> Header:
    nestings = {key: _nesting(stored[key]) for key in ("arguments", "results")}
    checks = stored.get("checks", [])  # all were limits of the engine
    return stored | nestings | {"checks": checks, "errors": [None] * len(checks)}


def _recipe(stored: Header) -> Header:
    options = dict(stored["options"])
    settings = options.pop("settings")
    options |= {name: settings[name] for name in _SETTINGS}
    options["disabled_rewrites"] = settings["disabled"]
    return stored | {"options": options, "call": _interface(stored["call"]), "release": "0.2"}


def upgraded(header: Header) -> Header:
    """Takes a header of format 1 or 2, or one of its parts."""
    parts = {key: [*map(upgraded, header[key])] for key in ("paths", "stages") if key in header}
    recipe = {"recipe": _recipe(header["recipe"])} if "recipe" in header else {}
    return header | parts | recipe | {"interface": _interface(header["interface"])}
