"""Looks an op up in rules/traits.yaml."""

from __future__ import annotations

import functools
from fnmatch import fnmatchcase
from typing import Any

from .generated.tables import TRAITS
from .generated.traits import FORMULAS


@functools.cache
def has_trait(spelling: str, trait: str) -> bool:
    return any(fnmatchcase(spelling, pattern) for pattern in TRAITS[trait])


@functools.cache
def formula_for(spelling: str, trait: str) -> Any:
    return next((f for op, f in FORMULAS[trait].items() if fnmatchcase(spelling, op)), None)
