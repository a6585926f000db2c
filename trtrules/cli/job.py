"""The work of `trtrules convert`. Files appear only once all of it has gone well."""

from __future__ import annotations

import logging
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import torch
from torch.export import ExportedProgram

from .. import backend, progress
from ..api import convert
from ..frontends import examples
from ..module import TRTModule
from ..options import Options
from ..runtime import files
from . import destinations, made_up, outcome, shapes, sources, triton
from .destinations import PLAIN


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


def _check_options(out: Path | None, served: Path | None, options: dict[str, Any]) -> None:
    unfit = ["fallback", "refittable"] if served or (out and out.suffix in PLAIN) else []
    for option in filter(options.get, unfit + ["stateful"] * bool(served)):
        raise ValueError(f"--{option} needs trtrules at run time, so write only a .pt file")


def _write(engine: TRTModule, out: Path) -> str:
    if out.suffix in PLAIN:
        engine.save_engine(out)
        return f"wrote {out}, and its bindings to {out}.json"
    with files.replaced(out) as (draft,):
        torch.save(engine.state_dict(), draft)
    return f"wrote {out}"


def run(
    source: sources.Source,
    out: Path | None,
    repository: Path | None,
    ranges: list[shapes.Named],
    dtypes: dict[str, torch.dtype],
    options: dict[str, Any],
) -> list[str]:
    """Gives the lines to print. `ranges` has the least, the best and the largest shapes."""
    word = source.word
    if out:
        destinations.check_output(out, word)
    served = repository and destinations.triton_folder(repository, out, word)
    _check_options(out, served, options)
    for option in ("single_engine", "own_names"):
        options[option] |= bool(served or (out and out.suffix in PLAIN))
    model, inputs, usual = sources.model_of(source)
    ranges = ranges if any(ranges) or options["max_batch_size"] else usual
    lacks_inputs = inputs is None and not (
        isinstance(model, ExportedProgram) and model.example_inputs
    )
    module, inputs, program = examples.opened(model, [] if lacks_inputs else inputs)
    if lacks_inputs:
        stated = options["input_names"]
        inputs, options["input_names"] = made_up.inputs_for(module, stated, ranges, dtypes)
    options |= shapes.arguments(module, sources.placed(inputs), options, ranges, dtypes)
    if lacks_inputs and not program:  # which states the dtypes and shapes that it takes
        made_up.check_taken(module, options["inputs"])
    with _stages_as_lines():
        engine = convert(model, keep_network=False, **options)
    given = examples.read(module, options["inputs"], Options(fallback=True))
    said = [f"mended {mend}" for mend in engine.mends]
    said += [f"tuned {change}" for change in engine.tuning]
    said += [f"left to PyTorch: {op}" for op in engine.left_to_pytorch]
    with ExitStack() as stack:
        if served:
            served.parent.mkdir(parents=True, exist_ok=True)
            (folder,) = stack.enter_context(files.replaced(served))
            said.append(f"wrote {served} for Triton: {triton.write(folder, engine, module, given)}")
            if backend.IS_RTX:
                said.append(
                    "Triton needs standard TensorRT: convert again with the server's release"
                )
        measured = list(outcome.lines(engine, module, given, options["check_results"]))
        if out:
            destinations.check_output(out, word)  # a file may have appeared meanwhile
            said.append(_write(engine, out))
    return [*said, *measured]
