"""Describes a plain engine's inputs and outputs. docs/deploying.md has the format."""

from __future__ import annotations

import json
import os
from pathlib import Path
from typing import Any

import torch

from ..network.ports import bound_dtype
from ..network.values import dtype_name
from . import storage
from .interface import FAILED_CHECK, SHAPES, Interface, Port

FORMAT = 1


def path_beside(engine: str | os.PathLike[str]) -> Path:
    return Path(f"{os.fspath(engine)}.json")


def _binding(port: Port, shape: list[int] | None, **more: Any) -> dict[str, Any]:
    dtype = bound_dtype(port.of_engine.dtype)
    more["torch_dtype"] = dtype != port.dtype and dtype_name(port.dtype)
    own = {"name": port.name, "dtype": dtype_name(dtype), "shape": shape}
    return own | {key: content for key, content in more.items() if content}


def _input(port: Port) -> dict[str, Any]:
    ranges = {end: list(getattr(port.of_engine, end)) for end in SHAPES}
    shape = [low if low == high else -1 for low, high in zip(*map(ranges.get, SHAPES[::2]))]
    related = [dim and dict(zip(("dim", "scale", "offset"), dim)) for dim in port.dims]
    return _binding(port, shape, relations=related) | ranges


def described(interface: Interface, built_on: str | None) -> dict[str, Any]:
    names = [port.name for port in interface.inputs]
    outputs = [
        _binding(
            port,
            interface.output_shapes.get(port.name),
            counts=list(port.counts),
            overwrites=port.overwrites,
            messages=port.name == FAILED_CHECK and [check.message for check in interface.checks],
        )
        for port in interface.outputs
    ]
    return {
        "format": FORMAT,
        **storage.versions(),
        "built_on": built_on,
        "inputs": [*map(_input, interface.inputs)],
        "outputs": outputs,
        "equal_axes": [[[names[at], axis] for at, axis in axes] for axes in interface.equal],
    }


def save(
    path: str | os.PathLike[str], plan: torch.Tensor, interface: Interface, built_on: str | None
) -> None:
    """Writes the engine, and its description beside it."""
    Path(path).write_bytes(plan.numpy().data)
    text = json.dumps(described(interface, built_on), indent=2)
    path_beside(path).write_text(text, encoding="utf-8")
