"""A key for all that decides an engine: layers, weights, shapes, options and our own code."""

from __future__ import annotations

import functools
import hashlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import torch

from ..network.emit import ancestry
from ..network.values import Value
from . import cache
from .build import Options
from .parts import Part


@functools.cache
def _code() -> str:
    """The rules show in the graph; this covers the code that makes layers of it."""
    package = Path(__file__).parent.parent
    paths = sorted([*package.glob("network/**/*.py"), package / "engine" / "build.py"])
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()


def _digest(data: torch.Tensor) -> str:
    raw = data.contiguous().view(-1).view(torch.uint8).numpy() if data.numel() else b""
    return f"{data.dtype}{list(data.shape)}{hashlib.sha256(raw).hexdigest()}"  # type: ignore[arg-type]


def fingerprint(part: Part, options: Options, checked: bool) -> str:
    values = ancestry(list(part.outputs), part.inputs)
    numbers = {value: number for number, value in enumerate([*part.inputs, *values])}
    weights: list[torch.Tensor] = []

    def plain(setting: Any) -> Any:
        if isinstance(setting, Value) and setting.data is not None:
            weights.append(setting.data)
            return "weights"
        if isinstance(setting, list | tuple):
            return [plain(item) for item in setting]
        if not isinstance(setting, bool | int | float | str | torch.dtype | None):
            raise TypeError(f"a layer's setting must be a plain value, not {setting!r}")
        return setting

    if any(value.add.__closure__ for value in values):  # type: ignore[attr-defined]
        raise TypeError("what a layer depends on must be among its settings, not in a closure")
    layers = [
        (v.add.__module__, v.add.__name__, [numbers[x] for x in v.inputs], plain(v.settings))
        + (v.dtype, v.slot)
        for v in values
    ]
    with ThreadPoolExecutor() as pool:  # hashlib lets go of the interpreter
        digests = list(pool.map(_digest, weights))
    outputs = [(numbers[value], port) for value, port in part.outputs.items()]
    ports = list(part.inputs.values()), outputs, part.equal
    return cache.key(_code(), layers, digests, ports, options, checked)
