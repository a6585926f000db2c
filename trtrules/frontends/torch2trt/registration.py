"""Puts the rules' Python spellings into torch2trt's registry."""

from __future__ import annotations

import functools
import operator
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import Any
from unittest.mock import patch

import torch

from ...ir.registry import SPELLINGS
from ...torch_private.operators import functions_like_aten, is_overload_packet
from .stock import core


@dataclass(frozen=True)
class Rule:
    """Stands for a spelling's rules. Where torch2trt runs as stock, it is what it displaced."""

    spelling: str
    displaced: dict[str, Any] | None

    def __call__(self, ctx: Any) -> None:
        if self.displaced:
            self.displaced["converter"](ctx)


def is_stock(entry: dict[str, Any]) -> bool:
    return getattr(entry["converter"], "__module__", "").startswith("torch2trt.converters.")


def is_users(entry: dict[str, Any]) -> bool:
    return not (isinstance(entry["converter"], Rule) or is_stock(entry))


def patched(entry: dict[str, Any], wrap: Callable[..., Any]) -> AbstractContextManager[Any]:
    """Replaces the function of a converter's entry with `wrap(entry, function)`."""
    path, _, name = entry["qual_name"].rpartition(".")
    owner = operator.attrgetter(path)(entry["module"]) if path else entry["module"]
    function = getattr(owner, name)
    # An op of torch.ops cannot be replaced, and ATen's dispatcher brings it anyway.
    if not callable(function) or is_overload_packet(function):
        return nullcontext()
    return patch.object(owner, name, functools.wraps(function)(wrap(entry, function)))


def _is_python(spelling: str) -> bool:
    """As opposed to an op of `torch.ops`, which the tracer meets in the dispatcher."""
    head, _, name = spelling.partition(".")
    return head == "torch" or head in sys.modules and not hasattr(getattr(torch.ops, head), name)


def _spellings() -> dict[str, str]:
    """For each Python function, the spelling by which its rules are found."""
    # Only a hook on such a twin sees that an argument is a size, since ATen gets an int.
    twins = {
        f"{prefix}.{name}": spelling
        for spelling in SPELLINGS
        for head, _, name in [spelling.partition(".")]
        for prefix, namespace in functions_like_aten().items()
        if head == "aten" and isinstance(vars(namespace).get(name), type(len))
    }
    return twins | {s: s for s in SPELLINGS if _is_python(s)}


def register() -> None:
    """Adds what is new since the last call. A user's own converter is never displaced."""
    for function, spelling in _spellings().items():
        entry = core.CONVERTERS.get(function)
        if entry and isinstance(entry["converter"], Rule):
            entry["converter"] = Rule(spelling, entry["converter"].displaced)
        elif entry is None or is_stock(entry):
            is_real = bool(entry and entry["is_real"])
            core.tensorrt_converter(function, is_real)(Rule(spelling, entry))
