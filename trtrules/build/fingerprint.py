"""A key for all that decides an engine: layers, weights, shapes, options and our own code."""

from __future__ import annotations

import functools
import hashlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import torch

from ..ir.walks import layer_ancestry
from ..runtime import cache
from .serialization import Config
from .split import Part


@functools.cache
def _code() -> str:
    """Hashes the code that makes layers of a graph. The rules show in the graph itself."""
    paths = sorted(Path(__file__).parent.rglob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()


def digest(data: torch.Tensor) -> str:
    # Tensor.numpy() would forbid its owner to resize it.
    flat = data.detach().cpu().contiguous().view(-1)
    raw = np.from_dlpack(flat.view(torch.uint8)) if data.numel() else b""
    return f"{data.dtype}{list(data.shape)}{hashlib.sha256(raw).hexdigest()}"  # type: ignore[arg-type]


def structure(part: Part, options: Config) -> str:
    """Hashes a network's layers, weights, ports and options."""
    values = layer_ancestry(part.outputs, part.inputs)
    numbers = {value: number for number, value in enumerate([*part.inputs, *values])}
    weights: list[torch.Tensor] = []

    def plain(setting: Any) -> Any:
        if isinstance(setting, torch.Tensor):
            weights.append(setting)
            return "weights"
        if isinstance(setting, list | tuple):
            return [plain(item) for item in setting]
        if not isinstance(setting, bool | int | float | str | torch.dtype | None):
            raise TypeError(f"a layer's setting must be a plain value, not {setting!r}")
        return setting

    layers = [
        (v.primitive, [numbers[x] for x in v.layer.operands], plain([*v.layer.settings.items()]))
        for v in values
        if v.layer
    ]
    with ThreadPoolExecutor() as pool:  # hashlib lets go of the interpreter
        digests = list(pool.map(digest, weights))
    outputs = [(numbers[value], port) for value, port in part.outputs.items()]
    ports = [*part.inputs.values()], outputs, part.equal, part.guard
    return hashlib.sha256(repr((layers, digests, ports, options)).encode()).hexdigest()


def fingerprint(structure: str, checked: bool, specializes: bool) -> str:
    """An engine that has passed with general kernels may fail with specialised ones."""
    return cache.key(_code(), structure, checked, specializes)
