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

from ..errors import TORCHSCRIPT
from ..torch_private.exporting import load_archive
from ..torch_private.operators import operator_named
from ..trace.capture import quiet
from ..versions import is_torch_since

_FOLDER = 0x10  # among a zip entry's attributes
_PROGRAM = re.compile(r"/models/[^/]+\.json$")
_RELEASE = re.compile(r'"torch_version": "(\d+\.\d+)')
_CLASS = re.compile(r'\\"type\\": \\"([\w.]+)')
_OP = re.compile(r'"torch\.ops\.((\w+)\.[\w.]+)"')
# Any other namespace of ops is taken for the name of its package, as torchvision's is.
_PACKAGES = {"quantized_decomposed": "trtrules.quantized", "trtrules": "trtrules.quantized"}
_INSTEAD = "Give a file of torch.export.save, or a package.module:function that returns the model."
# PyTorch's other kinds of archive, by a part of an entry's name. The first match is reported.
_OTHER_KINDS = {
    "/constants.pkl": f"TorchScript. {TORCHSCRIPT}",
    "/data.pkl": f"a file of torch.save, which holds no exported program. {_INSTEAD}",
    "/data/aotinductor/": f"compiled by AOTInductor, and holds no exported program. {_INSTEAD}",
}


def _needs(programs: str) -> Iterator[str]:
    """Yields the names to import, so that the classes and ops of these programs are registered."""
    yield from _CLASS.findall(programs)
    for op, namespace in set(_OP.findall(programs)):
        if not operator_named(op):
            yield _PACKAGES.get(namespace, namespace)


def _advice(programs: str) -> str:
    if (saver := _RELEASE.search(programs)) and not is_torch_since(saver[1]):
        return (
            f"It was saved by torch {saver[1]}, and an older torch may not know its format; "
            "export the model with the release that converts it"
        )
    return (
        "If it needs a class or an op of your own, give a package.module:function "
        "that imports those and returns torch.export.load(...)"
    )


def _loaded(path: Path, programs: str) -> ExportedProgram:
    for need in set(_needs(programs)):
        with suppress(ImportError, AttributeError):  # loading then names what it lacks
            pkgutil.resolve_name(need)
    with quiet(), path.open("rb") as file:
        try:
            return torch.export.load(file)
        except Exception:
            load_archive(str(path))  # it raises the cause, which load only logs
            raise


def _check_intact(path: Path) -> None:
    """Checks the archive's checksums, which PyTorch does not."""
    try:
        with zipfile.ZipFile(path) as archive:
            for entry in archive.infolist():
                if entry.external_attr & _FOLDER and entry.file_size:  # PyTorch would not read it
                    raise ValueError(f"{entry.filename} is marked as a folder")
                with archive.open(entry) as content:
                    while content.read(1 << 24):
                        pass
    except Exception as error:  # a damaged directory can make zipfile raise anything
        raise ValueError(
            f"{path} is not a file of torch.export.save, or it is truncated or damaged: {error}"
        ) from None


def program_in(path: Path) -> ExportedProgram:
    if not path.is_file():
        raise ValueError(
            f"{path} is neither a file nor of the form package.module:function. "
            "A published model is given with its owner, as timm/resnet18.a1_in1k"
        )
    _check_intact(path)
    with zipfile.ZipFile(path) as archive:
        names = archive.namelist()
        contents = [archive.read(name) for name in names if _PROGRAM.search(name)]
    for part, kind in _OTHER_KINDS.items():
        if not contents and any(part in name for name in names):
            raise ValueError(f"{path} is {kind}")
    programs = b"".join(contents).decode(errors="replace")
    try:
        return _loaded(path, programs)
    except Exception as error:
        cause = error.__cause__ or error
        raise ValueError(
            f"torch {torch.__version__} cannot load {path}: {cause}\n{_advice(programs)}"
        ) from error
