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

_PROGRAM = re.compile(r"/models/[^/]+\.json$")
_CLASS = re.compile(r'\\"type\\": \\"([\w.]+)')
_OP = re.compile(r'"torch\.ops\.((\w+)\.[\w.]+)"')
# Any other namespace of ops is taken for the name of its package, as torchvision's is.
_PACKAGES = {"quantized_decomposed": "trtrules.quantized", "trtrules": "trtrules.quantized"}
_INSTEAD = "Give a file of torch.export.save, or a package.module:function that returns the model."
# PyTorch's other archives, by a part of a name within. The first that fits counts.
_OTHER_KINDS = {
    "/constants.pkl": f"TorchScript. {TORCHSCRIPT}",
    "/data.pkl": f"a file of torch.save, which holds no exported program. {_INSTEAD}",
    "/data/aotinductor/": f"compiled by AOTInductor, and holds no exported program. {_INSTEAD}",
}


def _needs(program: str) -> Iterator[str]:
    """Importing these registers what PyTorch must know to load the program."""
    yield from _CLASS.findall(program)
    for op, namespace in set(_OP.findall(program)):
        if not torch_private.operator_named(op):
            yield _PACKAGES.get(namespace, namespace)


def _loaded(path: Path, archive: zipfile.ZipFile) -> ExportedProgram:
    programs = filter(_PROGRAM.search, archive.namelist())
    for need in {need for name in programs for need in _needs(archive.read(name).decode())}:
        with suppress(ImportError, AttributeError):  # loading then names what it lacks
            pkgutil.resolve_name(need)
    with quiet(), path.open("rb") as file:
        try:
            return torch.export.load(file)
        except Exception:
            torch_private.load_archive(str(path))  # it raises the cause, which load only logs
            raise


def _refuse_other_kinds(path: Path, names: list[str]) -> None:
    for part, kind in _OTHER_KINDS.items():
        if any(part in name for name in names) and not any(map(_PROGRAM.search, names)):
            raise ValueError(f"{path} is {kind}")


def program_in(path: Path) -> ExportedProgram:
    if not path.is_file():
        raise ValueError(f"{path} is neither a file nor of the form package.module:function")
    if not zipfile.is_zipfile(path):
        raise ValueError(f"{path} is not a file of torch.export.save, or it is truncated")
    with zipfile.ZipFile(path) as archive:
        _refuse_other_kinds(path, archive.namelist())
        try:
            return _loaded(path, archive)
        except Exception as error:
            cause = error.__cause__ or error
            raise ValueError(
                f"torch {torch.__version__} cannot load {path}: {cause}\n"
                "If it needs a class or an op of your own, give a package.module:function "
                "that imports those and returns torch.export.load(...)"
            ) from error
