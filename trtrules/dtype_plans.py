"""The rows of the generated tables."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

import torch

NATIVE = "native"
REWRITE = "rewrite"
BY_PARTS = "by parts"


@dataclass(frozen=True)
class Target:
    package: str
    version: tuple[int, ...]  # the first to which the table applies
    uint8_via: torch.dtype | None  # the dtype that casts of uint8 must pass
    limits: dict[str, int]
    faults: list[str]
    quantized: dict[str, list[str]]  # the formats to which each layer can be quantized
    needs_gpu: list[str]
    # The first and last release of each fault that only some have. An open end is empty.
    releases: dict[str, tuple[tuple[int, ...], tuple[int, ...]]] = field(default_factory=dict)


@dataclass(frozen=True)
class Refused:
    reason: str


@dataclass(frozen=True)
class Plan:
    compute: torch.dtype
    result: torch.dtype
    common: Any = None  # the key of the row, once it is chosen
    widened: bool = False  # a float32 call that fp16_mode runs as a float16 one


@dataclass(frozen=True)
class Plans:
    """How an op runs, by common dtype."""

    rows: dict[torch.dtype, Plan | Refused]
    fp16: str = "float"


@dataclass(frozen=True)
class Routes:
    """How a primitive runs, by dtype: NATIVE, by its detour (REWRITE), BY_PARTS, wider, or not."""

    parameters: list[str]
    shared: list[str]
    results: list[str]
    rows: dict[torch.dtype, Any]
    overrides: dict[str, dict[torch.dtype, Any]] = field(default_factory=dict)

    def row(self, target: str, dtype: torch.dtype) -> Any:
        return self.overrides.get(target, {}).get(dtype) or self.rows.get(dtype, NATIVE)
