"""The work of `trtrules convert`. Files appear only once all of it has gone well."""

from __future__ import annotations

import logging
import re
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import torch
from torch.export import ExportedProgram

from .. import backend, progress
from ..conversion import convert
from ..engine.bindings import path_beside
from ..hosts import examples
from . import made_up, outcome, shapes, sources, triton

PLAIN = (".engine", ".plan")


@contextmanager
def _staged(folder: Path) -> Iterator[Path]:
    """A place beside the folder's files. What is written there is moved in at a good end."""
    with tempfile.TemporaryDirectory(dir=folder, prefix=".trtrules-") as temporary:
        yield Path(temporary)
        for made in list(Path(temporary).iterdir()):
            made.replace(folder / made.name)


@contextmanager
def _stages_as_lines() -> Iterator[None]:
    """Where there is no terminal to animate."""
    handler, level = logging.StreamHandler(sys.stderr), progress.LOG.level
    if not sys.stderr.isatty():
        progress.LOG.setLevel(logging.DEBUG)
        progress.LOG.addHandler(handler)
    try:
        yield
    finally:
        progress.LOG.removeHandler(handler)
        progress.LOG.setLevel(level)


def _check(word: str, out: Path | None, served: Path | None, options: dict[str, Any]) -> None:
    if out and out.suffix not in (".pt", *PLAIN):
        raise ValueError(f"{out} must end in .pt for the module, or in .engine or .plan")
    if out and (out.is_dir() or not out.parent.is_dir()):
        raise ValueError(f"{out} must be a file in a folder that exists")
    if out and out.suffix in PLAIN and path_beside(out).is_dir():
        raise ValueError(f"{path_beside(out)} is a folder, and the engine's description goes there")
    if out and out.exists() and Path(word).exists() and out.samefile(word):
        raise ValueError(f"{out} is the model's own file, which would be lost; give another -o")
    if served and served.parent.is_file():
        raise ValueError(f"--triton needs a folder, and {served.parent} is a file")
    if served and served.exists():
        raise ValueError(f"{served} exists already; move it away first")
    unfit = ["fallback", "refittable"] if served or (out and out.suffix in PLAIN) else []
    for option in filter(options.get, unfit + ["stateful"] * bool(served)):
        raise ValueError(f"--{option} needs trtrules at run time, so write only a .pt file")


def run(
    word: str,
    out: Path | None,
    repository: Path | None,
    ranges: list[shapes.Named],
    options: dict[str, Any],
) -> list[str]:
    """Gives the lines to print. `ranges` has the least, the best and the largest shapes."""
    name = out.stem if out else re.split("[:/\\\\]", word.removesuffix(".pt2"))[-1]
    served = repository and repository / name
    _check(word, out, served, options)
    options["single_engine"] |= bool(served or (out and out.suffix in PLAIN))
    model, inputs = sources.model_of(word)
    lacks_inputs = inputs is None and not (
        isinstance(model, ExportedProgram) and model.example_inputs
    )
    module, inputs, program = examples.opened(model, [] if lacks_inputs else inputs)
    if lacks_inputs:
        inputs, options["input_names"] = made_up.inputs_for(module, options["input_names"], ranges)
    options |= shapes.arguments(module, sources.placed(inputs), options["input_names"], *ranges)
    if lacks_inputs and not program:  # which states the dtypes and shapes that it takes
        made_up.check_taken(module, options["inputs"])
    with _stages_as_lines():
        engine = convert(model, keep_network=False, **options)
    given = examples.read(module, options["inputs"], fallback=True)
    said = [f"left to PyTorch: {op}" for op in engine.left_to_pytorch]
    with ExitStack() as stack:
        if out and out.suffix in PLAIN:
            engine.save_engine(stack.enter_context(_staged(out.parent)) / out.name)
            said.append(f"wrote {out}, and its bindings to {out}.json")
        elif out:
            torch.save(engine.state_dict(), stack.enter_context(_staged(out.parent)) / out.name)
            said.append(f"wrote {out}")
        if served:
            served.parent.mkdir(parents=True, exist_ok=True)
            folder = stack.enter_context(_staged(served.parent)) / name
            said.append(f"wrote {served} for Triton: {triton.write(folder, engine, module, given)}")
            if backend.IS_RTX:
                said.append(
                    "Triton needs standard TensorRT: convert again with the server's release"
                )
        return [*said, *outcome.lines(engine, module, given, options["check_results"])]
