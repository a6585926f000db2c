"""Describes a plain engine's inputs and outputs. docs/deploying.md has the format."""

from __future__ import annotations

import json
import os
import zlib
from pathlib import Path
from typing import Any

import torch

from ..tensor_types import bound_dtype, dtype_name
from . import domains, files, storage
from .interface import FAILED_CHECK, SHAPES, Interface, Port
from .redaction import redacted
from .tree import Engines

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


def described(plan: torch.Tensor, interface: Interface, built_on: str | None) -> dict[str, Any]:
    names = [port.name for port in interface.inputs]
    outputs = [
        _binding(
            port,
            interface.output_shapes.get(port.name),
            counts=list(port.counts),
            overwrites=port.overwrites,
            messages=port.name == FAILED_CHECK and [redacted(x.message) for x in interface.checks],
            errors=port.name == FAILED_CHECK and [x.error for x in interface.checks],
        )
        for port in interface.outputs
    ]
    return {
        "format": FORMAT,
        **storage.versions(),
        "built_on": built_on,
        "length": len(plan),
        "crc32": zlib.crc32(plan.numpy().data),
        "inputs": [*map(_input, interface.inputs)],
        "outputs": outputs,
        "equal_axes": [[[names[at], axis] for at, axis in axes] for axes in interface.equal],
    } | ({} if interface.guard is True else {"guard": interface.guard})


def _description_in(path: Path) -> dict[str, Any]:
    try:
        found = json.loads(path.read_bytes())
    except (ValueError, RecursionError):
        found = None
    if not (
        isinstance(found, dict) and found.keys() >= {"format", "trtrules", "inputs", "outputs"}
    ):
        raise ValueError(f"{path} is not an engine's description, or it is damaged")
    return found


def read(engine: Path) -> dict[str, Any]:
    """Gives an engine's description. Raises ValueError if the engine does not match it."""
    plan, description = engine.read_bytes(), _description_in(path_beside(engine))
    if description["format"] != FORMAT:
        raise ValueError(f"its description has format {description['format']}; upgrade trtrules")
    # Release 0.2 wrote neither of these.
    actual = {"length": len(plan), "crc32": zlib.crc32(plan)}
    for key, own in actual.items():
        if description.get(key, own) != own:
            raise ValueError(
                f"the engine is damaged, or {path_beside(engine)} describes another: "
                f"its {key} is {own}, and should be {description[key]}"
            )
    return description


def check_replaceable(description: Path) -> None:
    """Raises if something else has this name, which the user did not choose."""
    if description.is_dir():
        raise FileExistsError(f"{description} is a folder, and the engine's description goes there")
    try:
        if description.exists() and description.stat().st_size:
            _description_in(description)
    except ValueError as error:
        raise FileExistsError(f"{error}; move it away, or give the engine another name") from None


def save(path: str | os.PathLike[str], engines: Engines) -> None:
    """Writes the engine and its description, both or neither."""
    if engines.weights:
        raise RuntimeError(
            "a refittable engine takes its weights as inputs, so it is of no use alone; "
            "convert the model without refittable=True"
        )
    if computed := engines.interface.computed:
        raise RuntimeError(
            f"the model's Python computes {len(computed)} values of numbers that vary, "
            "which only a module can do exactly; for a plain engine, pass those values in as "
            "arguments, or compute them with tensors"
        )
    if (untested := engines.interface.untested) is not True:
        needed = domains.shown(untested, [port.name for port in engines.interface.inputs])
        raise RuntimeError(
            f"the model needs {needed}, which a plain engine cannot test; choose a range "
            "in which that always holds, or save the module's state dict"
        )
    check_replaceable(path_beside(path))
    (plan,) = engines.plans
    text = json.dumps(described(plan, engines.interface, engines.built_on), indent=2)
    # If the process is killed between the two, the new checksum shows it.
    with files.replaced(path_beside(path), path) as (description, engine):
        description.write_text(text, encoding="utf-8")
        engine.write_bytes(plan.numpy().data)
