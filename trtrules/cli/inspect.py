"""`trtrules inspect`. It reads tensors and JSON, so no code from the file is run."""

from __future__ import annotations

import pickle
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

_FILE = "A module's state dict, a plain engine beside its description, or a folder of engines."


def _shape(sizes: list[int]) -> str:
    return "x".join(map(str, sizes)) or "scalar"


def _ports(inputs: list[Any], outputs: list[Any]) -> Iterator[str]:
    for port in inputs:
        low, opt, high = (_shape(port[f"{end}_shape"]) for end in ("min", "opt", "max"))
        shapes = low if low == high else f"min {low}, opt {opt}, max {high}"
        yield f"input {port['name']}: {port['dtype']}, {shapes}"
    for port in outputs:
        shape = "" if port.get("shape") is None else f", {_shape(port['shape'])}"
        yield f"output {port['name']}: {port['dtype']}{shape}"


def _versions(header: dict[str, Any], built_on: str | None) -> Iterator[str]:
    packages = (f"{name} {header[name]}" for name in ("trtrules", "torch") if name in header)
    yield f"built with {', '.join([header['tensorrt'], *packages])}; format {header['format']}"
    if built_on:
        yield f"built on {built_on}"


def _parts(header: dict[str, Any]) -> Iterator[dict[str, Any]]:
    yield header
    for part in (*header.get("paths", ()), *header.get("stages", ())):
        yield from _parts(part)


def _of_module(header: dict[str, Any]) -> Iterator[str]:
    interface, parts = header["interface"], list(_parts(header))
    shapes = interface.get("output_shapes", {})
    outputs = [port | {"shape": shapes.get(port["name"])} for port in interface["outputs"]]
    yield from _ports(interface["inputs"], outputs)
    lengths = [length for part in parts for length in part["lengths"]]
    yield f"engines: {len(lengths)}, of {sum(lengths):,} bytes"
    yield from dict.fromkeys(
        f"left to PyTorch: {x}" for part in parts for x in part.get("left", ())
    )
    yield from _versions(header, next(filter(None, (x.get("built_on") for x in parts)), None))


def _of_state_dict(path: Path) -> Iterator[str]:
    import torch

    from ..runtime import storage

    if path.suffix == ".pt2":
        raise ValueError("it is a model that is not converted yet; give it to `trtrules convert`")
    if path.is_file() and not zipfile.is_zipfile(path):
        raise ValueError("it is not a file of torch.save, or it is truncated")
    try:
        saved = torch.load(path, map_location="cpu", weights_only=True)
    except pickle.UnpicklingError:
        raise ValueError(
            "it is no state dict, and any other pickle could run code; save module.state_dict()"
        ) from None
    keys = (
        [key for key in saved if f".{key}".endswith(".trtrules")] if isinstance(saved, dict) else []
    )
    if not keys:
        raise ValueError("it holds no TRTModule")
    for prefix in (key.removesuffix("trtrules") for key in keys):
        header = storage.header_of(saved[f"{prefix}trtrules"])
        storage.check_engine(header, saved[f"{prefix}engine"])
        yield from [f"module {prefix[:-1]}"] if prefix else []
        yield from _of_module(header)


def _of_engine(path: Path) -> Iterator[str]:
    from ..runtime import bindings

    size, description = path.stat().st_size, bindings.read(path)
    yield from _ports(description["inputs"], description["outputs"])
    yield f"engines: 1, of {size:,} bytes"
    yield from _versions(description, description["built_on"])


def _of_folder(folder: Path) -> Iterator[str]:
    from ..runtime import domains, engine_folder

    description = engine_folder.read(folder)
    for number, path in enumerate(description["paths"], 1):
        names = [port["name"] for port in path["inputs"]]
        yield f"path {number}" + (
            f", where {domains.shown(path['guard'], names)}" if "guard" in path else ""
        )
        yield from _ports(path["inputs"], path["outputs"])
        lengths = [each["length"] for each in path["engines"]]
        yield f"engines: {len(lengths)}, of {sum(lengths):,} bytes"
    yield from _versions(description, description["built_on"])


def inspect(file: Annotated[Path, typer.Argument(help=_FILE)]) -> None:
    """Show a saved module's inputs, outputs, ranges and versions. It needs no GPU."""
    try:
        of_file = _of_engine if file.suffix in (".engine", ".plan") else _of_state_dict
        lines = list((_of_folder if file.is_dir() else of_file)(file))
    except Exception as error:  # a damaged file can make torch.load raise anything
        typer.echo(f"error: cannot read {file}: {str(error) or 'it is truncated'}", err=True)
        raise typer.Exit(1) from None
    typer.echo("\n".join(lines))
