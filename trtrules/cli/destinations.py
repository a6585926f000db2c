"""Checks where `trtrules convert` is to write, so that it replaces only its own files."""

from __future__ import annotations

import os
import re
from pathlib import Path

import torch

from ..runtime import bindings, engine_folder, storage
from ..serving.repository import new_folder

PLAIN, FOLDER = (".engine", ".plan"), ".engines"


def _is_saved_module(path: Path) -> bool:
    """Whether it is one module's state dict, with nothing else."""
    try:
        saved = torch.load(path, map_location="cpu", weights_only=True, mmap=True)
        return saved.keys() == set(storage.KEYS)
    except Exception:  # a foreign file can make torch.load raise anything
        return False


def _is_described_engine(path: Path) -> bool:
    try:
        bindings.read(path)
    except (ValueError, OSError):
        return False
    return True


def check_output(out: Path, model: str) -> None:
    """Raises if `-o` cannot be written, or would replace a file that trtrules did not write."""
    is_plain = out.suffix in PLAIN
    if not is_plain and out.suffix not in (".pt", FOLDER):
        raise ValueError(f"{out} must end in .pt for the module, or in .engine, .plan or {FOLDER}")
    if out.suffix == FOLDER:
        engine_folder.check_new(out)
    if out.is_dir() or not out.parent.is_dir():
        raise ValueError(f"{out} must be a file in a folder that exists")
    if is_plain:
        bindings.check_replaceable(bindings.path_beside(out))
    if not out.exists() or not out.stat().st_size:
        return
    if os.path.exists(model) and out.samefile(model):
        raise ValueError(f"{out} is the model's own file, which would be lost; give another -o")
    if not (_is_described_engine if is_plain else _is_saved_module)(out):
        own = "an engine that matches a description beside it" if is_plain else "a saved module"
        raise ValueError(
            f"{out} exists and is not {own}, so it would be lost; move it away or give another -o"
        )


def triton_folder(repository: Path, out: Path | None, model: str) -> Path:
    """Gives the model's folder, which is named after `-o`, or else after the model."""
    name = out.stem if out else re.split("[:/\\\\]", model.removesuffix(".pt2"))[-1]
    return new_folder(repository, name)
