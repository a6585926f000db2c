"""A module's engines as a folder, for TensorRT alone. docs/deploying.md has the format."""

from __future__ import annotations

import json
import os
from pathlib import Path
from typing import Any

import torch

from ..tensor_types import dtype_name
from . import bindings, files, storage
from .tree import Engines, Node

FORMAT = 2  # of a description, whose first format is that of one engine
DESCRIPTION = "engines.json"


class _Writer:
    def __init__(self, folder: Path) -> None:
        self._folder, self._written = folder, dict[int, dict[str, Any]]()

    def _file(self, tensor: torch.Tensor, suffix: str) -> dict[str, Any]:
        """A weight that paths share is written once."""
        if id(tensor) not in self._written:
            name = f"{len(self._written)}.{suffix}"
            content = tensor.cpu().contiguous().view(-1).view(torch.uint8).numpy().data
            (self._folder / name).write_bytes(content)
            self._written[id(tensor)] = {"file": name, **bindings.checksum_of(content)}
        return self._written[id(tensor)]

    def path(self, engines: Engines) -> dict[str, Any]:
        plans = [self._file(plan, "engine") for plan in engines.plans]
        weights = [
            {
                "name": name,
                "dtype": dtype_name(x.dtype),
                "shape": [*x.shape],
                **self._file(x, "weight"),
            }
            for name, x in engines.weights.items()
        ]
        call = bindings.call_of(engines.interface)
        for binding, port in zip(call["inputs"], engines.interface.inputs):
            if port.limits:  # the engines may rely on them, as a module tests them
                binding["limits"] = [*port.limits]
        return call | {
            "engines": plans,
            "weights": weights,
            "general_kernels": not engines.interface.specializes,
        }


def check_new(folder: Path) -> None:
    if os.path.lexists(folder):
        raise FileExistsError(f"{folder} exists already; move it away first")


def save(folder: Path, root: Node) -> None:
    """Writes all of it, or nothing."""
    for path in root.each_path():
        if cause := bindings.why_not_alone(path):
            raise RuntimeError(cause)
    check_new(folder)
    with files.replaced(folder) as (draft,):
        draft.mkdir()
        origin = {"format": FORMAT, **storage.versions(), "built_on": root.leaves()[0].built_on}
        text = json.dumps(origin | {"paths": [*map(_Writer(draft).path, root.leaves())]}, indent=2)
        (draft / DESCRIPTION).write_text(text, encoding="utf-8")


def read(folder: Path) -> dict[str, Any]:
    """Gives the description. Raises ValueError if a file does not match it."""
    description = json.loads((folder / DESCRIPTION).read_bytes())
    if description["format"] != FORMAT:
        raise ValueError(f"its description has format {description['format']}; upgrade trtrules")
    for each in (x for path in description["paths"] for x in (*path["engines"], *path["weights"])):
        if not bindings.checksum_of((folder / each["file"]).read_bytes()).items() <= each.items():
            raise ValueError(f"{each['file']} is damaged, or belongs to another description")
    return description
