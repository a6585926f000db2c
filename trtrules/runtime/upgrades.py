"""Brings the header of a module that an earlier release saved to the present format."""

from __future__ import annotations

from typing import Any

from ..torch_private import pytree
from .nesting import Nesting

Header = dict[str, Any]

# What formats 2 and 3 added to an interface, with the values that mean what its absence did.
_ADDED: Header = {
    **{"key_orders": None, "axis_orders": None, "checks": [], "waits": False, "state": None},
    **{"output_shapes": {}, "guard": True, "identical": None, "reads_attributes": False},
    **{"sees_autograd": None, "untested": True},
}
_SETTINGS = ("fp16_mode", "tf32", "truncate_double", "refittable")


def _nesting(stored: Header) -> Header:
    """Format 1 had PyTorch's own serialization of a tree."""
    if "spec" not in stored:
        return stored
    return Nesting(pytree.treespec_loads(stored["spec"]), dict(stored["plain"])).to_json()


def _interface(stored: Header) -> Header:
    whole = _ADDED | stored | {key: _nesting(stored[key]) for key in ("arguments", "results")}
    return whole | {"errors": [None] * len(whole["checks"])}  # all were limits of the engine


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
