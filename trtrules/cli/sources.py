"""Loads what a word on the command line names: a model, a function's result, or scales."""

from __future__ import annotations

import json
import os
import pkgutil
import sys
from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch.export import ExportedProgram
from torch.export.passes import move_to_device_pass

from ..runtime.signature import Call
from ..torch_private import pytree
from . import checkpoints, published
from .archives import program_in
from .shapes import Named


class Source(NamedTuple):
    word: str
    checkpoint: Path | None = None
    trusts_remote_code: bool = False


def result_of(word: str) -> Any:
    """Calls `package.module:function`."""
    sys.path.append(os.getcwd())  # as `python -m` does
    try:
        function = pkgutil.resolve_name(word)
    except (Exception, SystemExit) as error:  # a script may exit when it is imported
        raise ValueError(f"cannot import {word}: {type(error).__name__}: {error}") from error
    if isinstance(function, torch.nn.Module | ExportedProgram):
        return function
    try:
        return function()
    except (Exception, SystemExit) as error:
        raise ValueError(f"{word}() fails: {type(error).__name__}: {error}") from error


def scales_in(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except ValueError as error:
        raise ValueError(f"--scales needs JSON, and {path} is none: {error}") from error


def placed(tree: Any) -> Any:
    """Copies each tensor, to the GPU if there is one, so that none stands in the tree twice."""
    if isinstance(tree, Call):
        return Call(*placed(tree.args), **placed(tree.kwargs))
    device = "cuda" if torch.cuda.is_available() else "cpu"
    return pytree.tree_map_only(torch.Tensor, lambda x: x.detach().to(device, copy=True), tree)


def model_of(source: Source) -> tuple[Any, Any, list[Named]]:
    """Loads the model, to the GPU if there is one.

    Gives it with its example inputs or None, and the ranges for which flags may be left out.
    """
    word, ranges = source.word, list[Named]([{}, {}, {}])
    is_function = ":" in word and not word.endswith(".pt2") and not Path(word).is_file()
    if source.checkpoint and not is_function:
        raise ValueError("--checkpoint is for the model of a package.module:function")
    made: Any
    if is_function:
        made = result_of(word)
    elif published.is_named_by(word):
        *made, ranges = published.loaded(word, source.trusts_remote_code)
    else:
        made = program_in(Path(word))
    model, inputs = made if isinstance(made, tuple | list) and len(made) == 2 else (made, None)
    if not callable(model):
        raise ValueError(
            f"{word}() must give a model, a model and its inputs, or an ExportedProgram, "
            f"not a {type(made).__name__}"
        )
    if source.checkpoint:
        checkpoints.load(model, source.checkpoint)
    if isinstance(model, torch.nn.Module) and not isinstance(model, torch.fx.GraphModule):
        model.eval()
    if torch.cuda.is_available() and isinstance(model, ExportedProgram):
        # With its index, since the program asserts that its tensors have exactly this device.
        model = move_to_device_pass(model, f"cuda:{torch.cuda.current_device()}")
    elif torch.cuda.is_available() and isinstance(model, torch.nn.Module):
        model.cuda()
    return model, inputs, ranges
