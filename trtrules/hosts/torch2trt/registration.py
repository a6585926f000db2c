"""Puts the rules' Python spellings into torch2trt's registry."""

from __future__ import annotations

import sys
from dataclasses import dataclass
from typing import Any

import torch

from ...network.registry import SPELLINGS
from ...torch_private import functions_like_aten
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
