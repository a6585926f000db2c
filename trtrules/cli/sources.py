"""Loads what a word on the command line names: a .pt2 file, a function's result, or scales."""

from __future__ import annotations

import json
import os
import pkgutil
import sys
from pathlib import Path
from typing import Any

import torch
from torch.export import ExportedProgram
from torch.export.passes import move_to_device_pass

from ..torch_private import pytree
from .archives import program_in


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
    device = "cuda" if torch.cuda.is_available() else "cpu"
    return pytree.tree_map_only(torch.Tensor, lambda x: x.detach().to(device, copy=True), tree)


def model_of(word: str) -> tuple[Any, Any]:
    """Loads the model, to the GPU if there is one. Gives it with its example inputs or None."""
    is_function = ":" in word and not word.endswith(".pt2") and not Path(word).is_file()
    made = result_of(word) if is_function else program_in(Path(word))
    model, inputs = made if isinstance(made, tuple | list) and len(made) == 2 else (made, None)
    if not callable(model):
        raise ValueError(
            f"{word}() must give a model, a model and its inputs, or an ExportedProgram, "
            f"not a {type(made).__name__}"
        )
    if isinstance(model, torch.nn.Module) and not isinstance(model, torch.fx.GraphModule):
        model.eval()
    if torch.cuda.is_available() and isinstance(model, ExportedProgram):
        # With its index, since the program asserts that its tensors have exactly this device.
        model = move_to_device_pass(model, f"cuda:{torch.cuda.current_device()}")
    elif torch.cuda.is_available() and isinstance(model, torch.nn.Module):
        model.cuda()
    return model, inputs
