"""Describes a plain engine's inputs and outputs. docs/deploying.md has the format."""

from __future__ import annotations

import json
import os
import zlib
from pathlib import Path
from typing import Any

from ..tensor_types import bound_dtype, dtype_name
from . import domains, files, storage
from .interface import FAILED_CHECK, SHAPES, Interface, Port
from .redaction import redacted
from .tree import Engines, Node, Switch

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


def _outputs(interface: Interface) -> list[dict[str, Any]]:
    return [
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


def call_of(interface: Interface) -> dict[str, Any]:
    """What an engine takes and gives, and at which shapes."""
    names = [port.name for port in interface.inputs]
    return {
        "inputs": [*map(_input, interface.inputs)],
        "outputs": _outputs(interface),
        "equal_axes": [[[names[at], axis] for at, axis in axes] for axes in interface.equal],
    } | ({} if interface.guard is True else {"guard": interface.guard})


def checksum_of(content: Any) -> dict[str, int]:
    return {"length": len(content), "crc32": zlib.crc32(content)}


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
    for key, own in checksum_of(plan).items():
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


def why_not_alone(node: Node) -> str | None:
    """Why a path's engines cannot run with no module."""
    if not isinstance(node, Engines):
        return (
            "this module runs some ops in PyTorch, so no one engine is the model; "
            "left_to_pytorch lists them"
        )
    if node.counter:
        return (
            "this module leaves out the padding of its texts, which a second engine counts; "
            "convert it with single_engine=True, or with disabled_rewrites=['computed_padding']"
        )
    if computed := node.interface.computed:
        return (
            f"the model's Python computes {len(computed)} values of numbers that vary, "
            "which only a module can do exactly; for a plain engine, pass those values in as "
            "arguments, or compute them with tensors"
        )
    return None


def why_not_one_engine(root: Node) -> str | None:
    match root:
        case Switch(paths=paths) if not root.interface.state:
            return (
                f"this model branches on a size, and has an engine for each of {len(paths)} "
                "paths; narrow its shape range to one of them, or write all with save_engines"
            )
        case Switch(paths=paths):
            cause = (
                f"this stateful module has {len(paths)} engines, for its smallest shapes or "
                "for the branches on a size"
            )
        case Engines(counter=None, plans=[_]) if root.interface.specializes:
            return None
        case Engines(counter=None, plans=[_]):
            cause = "only the module keeps this engine to general kernels"
        case Engines(counter=None, plans=plans):
            cause = f"this long model was built as {len(plans)} engines that run in turn"
        case _:
            return why_not_alone(root)
    return f"{cause}; convert it with single_engine=True to get one, or write all with save_engines"


def why_not_plain(root: Node) -> str | None:
    if cause := why_not_one_engine(root) or why_not_alone(root):
        return cause
    if getattr(root, "weights", None):
        return (
            "a refittable engine takes its weights as inputs, so it is of no use alone; "
            "convert the model without refittable=True"
        )
    if (untested := root.interface.untested) is not True:
        needed = domains.shown(untested, [port.name for port in root.interface.inputs])
        return (
            f"the model needs {needed}, which a plain engine cannot test; choose a range "
            "in which that always holds, or save the module's state dict"
        )
    return None


def save(path: str | os.PathLike[str], root: Node) -> None:
    """Writes the engine and its description, both or neither."""
    if cause := why_not_plain(root):
        raise RuntimeError(cause)
    check_replaceable(path_beside(path))
    (engines,) = root.leaves()
    plan = engines.plans[0].numpy().data
    origin = {"format": FORMAT, **storage.versions(), "built_on": engines.built_on}
    text = json.dumps(origin | checksum_of(plan) | call_of(root.interface), indent=2)
    # If the process is killed between the two, the new checksum shows it.
    with files.replaced(path_beside(path), path) as (description, engine):
        description.write_text(text, encoding="utf-8")
        engine.write_bytes(plan)
