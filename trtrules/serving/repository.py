"""Writes a model's folder in a Triton repository, for the backend that can run it."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import torch

from .. import backend
from ..runtime import bindings, domains, files, storage
from ..runtime.batching import why_no_batches
from ..runtime.converted import Converted
from ..runtime.interface import SHAPES, Interface, Port
from ..runtime.tree import Engines, Node
from ..tensor_types import bound_dtype
from . import config, wires
from .wires import Wire

_MODEL_PY = "from trtrules.serving.backend import TritonPythonModel  # noqa: F401\n"


@dataclass(frozen=True)
class Settings:
    batched: bool | None = None  # None batches where that is shown to be right
    imports: Sequence[str] = ()

    def __post_init__(self) -> None:
        is_list = isinstance(self.imports, Collection) and not isinstance(self.imports, str)
        if not is_list or not all(
            isinstance(name, str) and all(map(str.isidentifier, name.split(".")))
            for name in self.imports
        ):
            raise ValueError(
                f"imports must be a list of Python modules' names, not {self.imports!r}"
            )
        if not isinstance(self.batched, bool | None):
            raise TypeError(f"batched must be True, False or None, not {self.batched!r}")


def new_folder(repository: Path, name: str) -> Path:
    """Raises unless a model of this name can be added."""
    is_text = isinstance(name, str) and name.isprintable()
    if not (is_text and name) or name.startswith(".") or {"/", "\\"} & {*name}:
        raise ValueError(f"{name!r} cannot name a model's folder for Triton")
    if repository.is_file():
        raise ValueError(f"a Triton repository is a folder, and {repository} is a file")
    if os.path.lexists(repository / name):
        raise ValueError(f"{repository / name} exists already; move it away first")
    return repository / name


def _why_unbatched(root: Node, batched: bool | None) -> str | None:
    interface = root.interface
    if interface.state:
        cause: str | None = "each sequence has a state of its own"
    elif not (cause := why_no_batches(interface.inputs)) and any(
        x.shape[:1] != [-1] for x in wires.outputs_of(root)
    ):
        cause = "the first axis does not vary in every output"
    if batched and cause:
        raise ValueError(f"requests cannot be batched, since {cause}")
    if batched is None:
        return cause or interface.unbatched
    return None if batched else "that was turned off"


def _why_not_by_tensorrt(root: Node) -> str | None:
    interface = root.interface
    if backend.IS_RTX:
        return "Triton's own is for standard TensorRT"
    if bindings.why_not_plain(root):
        return "the module is more than one plain engine"
    if interface.checks:
        return "a request that fails a check must get an error"
    if interface.state or interface.overwritten:
        return "the engine writes to its state or its inputs"
    if any(not x.shape or 0 in x.shape for x in (*wires.inputs_of(root), *wires.outputs_of(root))):
        return "a tensor is a scalar or empty"
    if interface.identical or any(port.counts for port in interface.outputs):
        return "the module must prepare the engine's inputs or results"
    return None


def _bound(port: Port, shape: Sequence[int]) -> Wire:
    return Wire(port.name, bound_dtype(port.of_engine.dtype), [*shape])


def _warm_ups(interface: Interface, most_rows: int) -> list[str]:
    stated = {tuple(getattr(x.of_engine, end) for x in interface.inputs): end for end in SHAPES}
    lines = []
    for shapes, end in stated.items():
        if most_rows:
            shapes = tuple((min(shapes[0][0], most_rows), *shape[1:]) for shape in shapes)
        if domains.holds(interface.guard, shapes) and not any(0 in shape for shape in shapes):
            lines.append(
                config.warm_up(end, [*map(_bound, interface.inputs, shapes)], most_rows > 0)
            )
    return lines


def _write_plan(folder: Path, root: Engines, most_rows: int) -> str:
    bindings.save(folder / "1" / config.PLAN_FILE, root)
    interface = root.interface
    inputs = [*map(_bound, interface.inputs, (x.shape for x in wires.inputs_of(root)))]
    outputs = [*map(_bound, interface.outputs, (x.shape for x in wires.outputs_of(root)))]
    more = [*config.for_tensorrt(not interface.waits), *_warm_ups(interface, most_rows)]
    return config.text(folder.name, inputs, outputs, most_rows, more)


def _write_module(
    folder: Path, converted: Converted, most_rows: int, imports: Sequence[str]
) -> str:
    root = converted.root
    torch.save(storage.store(converted), folder / "1" / config.MODULE_FILE)
    (folder / "1/model.py").write_text(_MODEL_PY, encoding="utf-8")
    more = config.for_python(bool(root.interface.state), imports)
    return config.text(folder.name, wires.inputs_of(root), wires.outputs_of(root), most_rows, more)


def write(folder: Path, converted: Converted, settings: Settings) -> str:
    """Makes the folder. Tells which backend runs the model, and whether requests are batched."""
    root = converted.root
    if not (wires.inputs_of(root) and wires.outputs_of(root)):
        raise ValueError("Triton needs a model with an input and a result that are tensors")
    unbatched = _why_unbatched(root, settings.batched)
    most_rows = 0 if unbatched else min(port.max_shape[0] for port in root.interface.inputs)
    (folder / "1").mkdir(parents=True)
    if cause := _why_not_by_tensorrt(root):
        text, runs = (
            _write_module(folder, converted, most_rows, settings.imports),
            f"Python backend, since {cause}",
        )
    else:
        assert isinstance(root, Engines)
        text, runs = _write_plan(folder, root, most_rows), "TensorRT backend"
    (folder / "config.pbtxt").write_text(text, encoding="utf-8")
    batches = (
        f"requests are not batched, since {unbatched}"
        if unbatched
        else f"batches of up to {most_rows} rows"
    )
    return f"it runs in the {runs}; {batches}"


@contextmanager
def drafted(folder: Path) -> Iterator[Path]:
    """Gives a draft of a model's folder, which appears whole or not at all."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with files.replaced(folder) as (draft,):
        yield draft
