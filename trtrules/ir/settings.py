"""All that decides how a graph is lowered, apart from the model."""

from __future__ import annotations

from dataclasses import dataclass

from ..generated.tables import SLOW
from ..runtime import precisions


@dataclass(frozen=True)
class Settings:
    target: str
    faults: frozenset[str]  # those that are worked around
    disabled: frozenset[str] = frozenset()  # rewrites
    fp16_mode: bool = False
    tf32: bool | None = None  # None follows PyTorch's settings
    truncate_double: bool = False
    refittable: bool = False
    check_values: bool = True  # whether a call raises where PyTorch would for its values
    size_limit: int | None = None  # of the sizes that `.item()` gives to shapes
    is_plain: bool = False  # whether the engine may be run with no module around it
    shares_weights: bool = False  # whether large weights are inputs, which other engines take too
    card: int | None = None  # the major compute capability of the GPU, if there is one
    capability: int | None = None  # its whole one, as 89 for 8.9, which decides its precisions

    def has_fault(self, name: str) -> bool:
        return name in self.faults or (name in SLOW and name not in self.disabled)

    def why_lacking(self, precision: str) -> str | None:
        return precisions.why_lacking(self.target, self.capability, precision)
