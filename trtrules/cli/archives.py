"""Loads a .pt2 file, after importing the packages whose classes and ops it names."""

from __future__ import annotations

import pkgutil
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import torch
from torch.export import ExportedProgram

from .. import torch_private
from ..errors import TORCHSCRIPT
from ..hosts.export.capture import quiet

_CLASS = re.compile(r'\\"type\\": \\"([\w.]+)')
_OP = re.compile(r'"torch\.ops\.((\w+)\.[\w.]+)"')
# Any other namespace of ops is taken for the name of its package, as torchvision's is.
_PACKAGES = {"quantized_decomposed": "trtrules.quantized", "trtrules": "trtrules.quantized"}


def _needs(archive: zipfile.ZipFile) -> Iterator[str]:
    """Importing these registers what PyTorch must know to load the file."""
    for name in filter(re.compile(r"models/.*\.json$").search, archive.namelist()):
        text = archive.read(name).decode()
        yield from _CLASS.findall(text)
        for op, namespace in set(_OP.findall(text)):
            if not torch_private.operator_named(op):
                yield _PACKAGES.get(namespace, namespace)


def _loaded(path: Path) -> ExportedProgram:
    with zipfile.ZipFile(path) as archive:
        for need in set(_needs(archive)):
            with suppress(ImportError, AttributeError):  # loading then names what it lacks
                pkgutil.resolve_name(need)
    with quiet(), path.open("rb") as file:
        try:
            return torch.export.load(file)
        except Exception:
            torch_private.load_archive(str(path))  # it raises the cause, which load only logs
            raise


def program_in(path: Path) -> ExportedProgram:
    if not path.is_file():
        raise ValueError(f"{path} is neither a file nor of the form package.module:function")
    if not zipfile.is_zipfile(path):
        raise ValueError(f"{path} is not a file of torch.export.save, or it is truncated")
    with zipfile.ZipFile(path) as archive:
        if any(name.endswith("/constants.pkl") for name in archive.namelist()):
            raise ValueError(f"{path} is TorchScript. {TORCHSCRIPT}")
    try:
        return _loaded(path)
    except Exception as error:
        cause = error.__cause__ or error
        raise ValueError(
            f"torch {torch.__version__} cannot load {path}: {cause}\n"
            "If it needs a class or an op of your own, give a package.module:function "
            "that imports those and returns torch.export.load(...)"
        ) from error
