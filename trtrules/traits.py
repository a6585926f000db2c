"""Looks an op up in rules/traits.yaml."""

from __future__ import annotations

import functools
import itertools
import math
from collections.abc import Callable
from fnmatch import fnmatchcase
from typing import Any

import torch

from .errors import ConversionError
from .generated.tables import TRAITS

Formula = Callable[..., Any]


@functools.cache
def has_trait(spelling: str, trait: str) -> bool:
    return any(fnmatchcase(spelling, pattern) for pattern in TRAITS[trait])


@functools.cache
def formulas_of(trait: str) -> dict[str, Formula]:
    """Compiles a trait's formulas, and gives them by op name."""
    found: dict[str, Formula] = {}
    names: dict[str, Any] = {x.__name__: x for x in (torch, math, itertools, ConversionError)}
    names["for_ops"] = lambda *ops: lambda formula: found.update(dict.fromkeys(ops, formula))
    file = f"{__file__}:{trait}"  # within the package, or `lines` would take it for the user's code
    exec(compile("\n".join(TRAITS[trait]), file, "exec"), names)
    return found


@functools.cache
def formula_for(spelling: str, trait: str) -> Formula | None:
    return next((f for op, f in formulas_of(trait).items() if fnmatchcase(spelling, op)), None)
