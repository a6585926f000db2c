"""Takes an ExportedProgram for a model, with the examples and the ranges that it holds."""

from __future__ import annotations

import linecache
import re
from typing import Any

import torch
from torch.export import ExportedProgram
from torch.export.graph_signature import InputKind

from ..errors import ConversionError
from ..quiet import no_warnings
from . import lines
from .dims import Axes, Stated

_FRAME = re.compile(r'File "(.+)", line (\d+)')


def _stated(program: ExportedProgram, size: Any) -> Stated | int:
    if isinstance(size, int) or not (formula := size.node.expr).free_symbols:
        return int(size)
    root, *others = formula.free_symbols
    offset = formula.subs(root, 0)
    scale = formula.subs(root, 1) - offset
    if others or scale <= 0 or formula != scale * root + offset:
        raise ConversionError(
            f"the program has an input of the size {formula}, and an engine takes only sizes "
            "such as 2*n + 1; export it with Dims of that form"
        )
    known = program.range_constraints[root]
    low = int(scale * known.lower + offset) or int(scale)
    high = int(scale * known.upper + offset) if known.upper.is_Integer else None
    return Stated(max(low, 1), high, (str(root), int(scale), int(offset)))


def _note_origins(module: torch.fx.GraphModule) -> None:
    """So that a refusal names the model's line. In the module's code, each op has a line."""
    traces = {node.name: node.meta.get("stack_trace") for node in module.graph.nodes}
    file = module.forward.__code__.co_filename
    for number, text in enumerate(linecache.getlines(file), 1):
        if trace := traces.get(text.partition("=")[0].strip()):
            lines.ORIGINS[file, number] = [(at, int(n)) for at, n in _FRAME.findall(trace)][::-1]


class Exported:
    def __init__(self, program: ExportedProgram) -> None:
        self._program = program
        specs = zip(program.graph.find_nodes(op="placeholder"), program.graph_signature.input_specs)
        traced = (node.meta.get("val") for node, s in specs if s.kind == InputKind.USER_INPUT)
        self._tensors = [x for x in traced if isinstance(x, torch.Tensor)]
        self._sizes = [[_stated(program, size) for size in x.shape] for x in self._tensors]

    def module(self) -> torch.nn.Module:
        with no_warnings():
            module: Any = self._program.module()
        module.validate_inputs = False  # that would fix sizes in a trace; we check the ranges
        for part in module.modules():
            if isinstance(part, torch.fx.GraphModule):
                _note_origins(part)
        return module

    def inputs(self, names: list[str]) -> Any:
        """`names` are those of the module's parameters."""
        if not self._program.example_inputs:
            raise ValueError("this ExportedProgram holds no example inputs, so give `inputs`")
        args, kwargs = self._program.example_inputs
        return dict(zip(names, args)) | kwargs if kwargs else list(args)

    @property
    def axes(self) -> list[Axes]:
        return [[None if isinstance(n, int) else n for n in row] for row in self._sizes]

    def check_inputs(self, tensors: list[torch.Tensor]) -> None:
        found, wanted = ([(x.dtype, x.ndim) for x in row] for row in (tensors, self._tensors))
        if found != wanted:
            raise ValueError(f"the program takes the dtypes and ranks {wanted}, not {found}")

    def check_range(self, position: int, name: str, *ends: tuple[int, ...]) -> None:
        """PyTorch lets a program that starts at 2 take less, since export never traces below 2."""
        for axis, (stated, low, high) in enumerate(zip(self._sizes[position], *ends)):
            if isinstance(stated, int):
                fits, said = low == high == stated, f"is fixed at {stated}"
            else:
                least = stated.low or 0
                fits = (least <= 2 or low >= least) and high <= (stated.high or high)
                said = f"goes from {least} to {stated.high or 'any size'}"
            if not fits:
                asked = low if low == high else f"{low} to {high}"
                raise ValueError(
                    f"axis {axis} of {name} {said} in the ExportedProgram, so it cannot be "
                    f"{asked}; export the model again with dynamic_shapes that allow it"
                )
