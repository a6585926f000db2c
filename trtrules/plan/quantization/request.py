"""Reads the options of `int8_mode` and `fp8_mode`."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any

import torch

from ...errors import DeclaredRefusal
from ...frontends.examples import count_of, names_of
from ...generated.tables import TARGETS
from .histogram import ALGORITHMS

MODES = {"int8_mode": "int8", "fp8_mode": "float8"}
_USUAL_ALGORITHM = {"int8": "percentile", "float8": "minmax"}


@dataclass(frozen=True)
class Request:
    levels: str
    dataset: Any
    algorithm: str
    scales: dict[str, float]
    unquantized: list[str]


def _scales(given: Any) -> dict[str, float]:
    if not isinstance(given, Mapping):
        raise TypeError(f"scales must be a dict of numbers by layer, not {type(given).__name__}")
    for name, scale in given.items():
        if not isinstance(scale, Real) or not torch.finfo().tiny <= float(scale) < math.inf:
            raise ValueError(f"scales has {scale!r} for '{name}', where a number above 0 is needed")
    return {name: float(scale) for name, scale in given.items()}


def read(
    int8_mode: bool,
    fp8_mode: bool,
    dataset: Any,
    batch_size: int | None,
    algorithm: str | None,
    scales: Any,
    unquantized: Any,
    **excluded: bool,
) -> Request | None:
    """`excluded` has the options that do not go with quantization."""
    modes = [mode for mode, is_on in zip(MODES, (int8_mode, fp8_mode)) if is_on]
    if not modes:
        if any(given is not None for given in (dataset, algorithm, scales, unquantized)):
            raise ValueError("the options of quantization need int8_mode=True or fp8_mode=True")
        return None
    if other := next((name for name, is_on in excluded.items() if is_on), "".join(modes[1:])):
        raise ValueError(f"{modes[0]} cannot be combined with {other}")
    count_of("int8_calib_batch_size", batch_size, least=1)
    if algorithm not in (None, *ALGORITHMS):
        raise ValueError(f"int8_calib_algorithm is {algorithm!r}, not one of {[*ALGORITHMS]}")
    levels, stated = MODES[modes[0]], _scales({} if scales is None else scales)
    names = names_of("unquantized", unquantized)
    return Request(levels, dataset, algorithm or _USUAL_ALGORITHM[levels], stated, names)


def check_buildable(request: Request, target: str) -> None:
    mode = next(mode for mode, levels in MODES.items() if levels == request.levels)
    table = TARGETS[target]
    if not any(request.levels in row for row in table.quantized.values()):
        raise DeclaredRefusal(f"{mode}: target {target} has no layer that takes {request.levels}")
    if "QUANTIZE" in table.needs_gpu and not torch.cuda.is_available():
        raise DeclaredRefusal(
            f"{mode}: target {target} builds its quantize layers only where there is a GPU"
        )
