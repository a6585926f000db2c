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
from ..serving import repository as triton
from . import destinations, made_up, outcome, shapes, sources
from .destinations import FOLDER, PLAIN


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


def _fitted(options: dict[str, Any], out: Path | None, is_served: bool) -> dict[str, Any]:
    """The options, with what the output's form needs."""
    is_plain, is_folder = bool(out and out.suffix in PLAIN), bool(out and out.suffix == FOLDER)
    for option in filter(
        options.get, ["fallback"] * (is_plain or is_folder) + ["refittable"] * is_plain
    ):
        raise ValueError(f"--{option} needs trtrules at run time, so write only a .pt file")
    # Triton's TensorRT backend takes one engine, and none of TensorRT-RTX.
    needs_python = backend.IS_RTX or any(
        map(options.get, ("fallback", "refittable", "stateful", "padding_mask"))
    )
    return options | {
        "single_engine": options["single_engine"] or is_plain or (is_served and not needs_python),
        "own_names": options["own_names"] or is_plain or is_folder or is_served,
        "disabled_rewrites": options["disabled_rewrites"] + ["computed_padding"] * is_folder,
    }


def _write(engine: TRTModule, out: Path) -> str:
    if out.suffix in PLAIN:
        engine.save_engine(out)
        return f"wrote {out}, and its bindings to {out}.json"
    if out.suffix == FOLDER:
        engine.save_engines(out)
        return f"wrote {out}"
    with files.replaced(out) as (draft,):
        torch.save(engine.state_dict(), draft)
    return f"wrote {out}"


def run(
    source: sources.Source,
    out: Path | None,
    repository: Path | None,
    serving: triton.Settings,
    ranges: list[shapes.Named],
    dtypes: dict[str, torch.dtype],
    options: dict[str, Any],
) -> list[str]:
    """Gives the lines to print. `ranges` has the least, the best and the largest shapes."""
    word = source.word
    if out:
        destinations.check_output(out, word)
    served = repository and destinations.triton_folder(repository, out, word)
    options = _fitted(options, out, bool(served))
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
            how = triton.write(
                stack.enter_context(triton.drafted(served)), engine._converted, serving
            )
            said.append(f"wrote {served} for Triton: {how}")
        measured = list(outcome.lines(engine, module, given, options["check_results"]))
        if out:
            destinations.check_output(out, word)  # a file may have appeared meanwhile
            said.append(_write(engine, out))
    return [*said, *measured]
