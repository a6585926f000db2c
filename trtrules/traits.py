"""Looks an op up in rules/traits.yaml."""

from __future__ import annotations

import functools
from fnmatch import fnmatchcase

from .generated.tables import TRAITS


@functools.cache
def has_trait(spelling: str, trait: str) -> bool:
    return any(fnmatchcase(spelling, pattern) for pattern in TRAITS[trait])
