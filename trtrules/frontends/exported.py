"""Treats an ExportedProgram as a model, with the examples and the ranges that it holds."""

from __future__ import annotations

import copy
import linecache
import re
import weakref
from typing import Any

import torch
from torch.export import ExportedProgram
from torch.export.graph_signature import InputKind

from .. import lines
from ..errors import ConversionError
from ..quiet import no_warnings
from ..shapes.dims import Axes, Stated
from ..torch_private import pytree
from .conditions import Conditions, unmet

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
    """Maps the lines of a module's generated code to the model's, which refusals then name."""
    traces = {node.name: node.meta.get("stack_trace") for node in module.graph.nodes}
    file = module.forward.__code__.co_filename
    origins = lines.ORIGINS[file] = {}
    weakref.finalize(module, lines.ORIGINS.pop, file, None)
    for number, text in enumerate(linecache.getlines(file), 1):
        if trace := traces.get(text.partition("=")[0].strip()):
            origins[number] = [(at, int(n)) for at, n in _FRAME.findall(trace)][::-1]


class Exported:
    def __init__(self, program: ExportedProgram) -> None:
        self._examples, self._nesting = program.example_inputs, program.call_spec.in_spec
        specs = zip(program.graph.find_nodes(op="placeholder"), program.graph_signature.input_specs)
        inputs = [node for node, spec in specs if spec.kind == InputKind.USER_INPUT]
        self._names, self._traced = [x.name for x in inputs], [x.meta.get("val") for x in inputs]
        self._tensors = [x for x in self._traced if isinstance(x, torch.Tensor)]
        self._sizes = [[_stated(program, size) for size in x.shape] for x in self._tensors]
        self._leaves = self._traced
        if not self._examples:  # without which the module would get no guards
            program = copy.copy(program)
            program.example_inputs = self._nesting.unflatten(self._traced)
        with no_warnings():
            module: Any = program.module()
        module.validate_inputs = False  # that would fix sizes in a trace; we check the ranges
        self.module, self._conditions = module, Conditions(module)
        for part in module.modules():
            if isinstance(part, torch.fx.GraphModule):
                _note_origins(part)

    def inputs(self, names: list[str]) -> Any:
        """Gives the program's example inputs. `names` are those of the module's parameters."""
        if not self._examples:
            raise ValueError("this ExportedProgram holds no example inputs, so give `inputs`")
        args, kwargs = self._examples
        return dict(zip(names, args)) | kwargs if kwargs else list(args)

    @property
    def axes(self) -> list[Axes]:
        return [[None if isinstance(n, int) else n for n in row] for row in self._sizes]

    def take_inputs(self, arguments: list[Any], tensors: list[torch.Tensor]) -> None:
        """Notes the inputs. Raises if dtypes, ranks, nesting or non-tensor values differ."""
        found, wanted = ([(x.dtype, x.ndim) for x in row] for row in (tensors, self._tensors))
        if found != wanted:
            raise ValueError(f"the program takes the dtypes and ranks {wanted}, not {found}")
        args, kwargs = self._nesting.unflatten(self._traced)
        given, own = (
            {pytree.keystr(at): leaf for at, leaf in pytree.tree_flatten_with_path(tree)[0]}
            for tree in (arguments, [*args, *kwargs.values()])
        )
        if [*given] != [*own]:
            raise ValueError(
                f"the ExportedProgram takes {', '.join(self._names)}; nest and order the inputs "
                f"as they were exported, which is {', '.join(own)} and not {', '.join(given)}"
            )
        self._leaves = [*given.values()]
        for name, traced, leaf in zip(self._names, self._traced, self._leaves):
            if isinstance(traced, int | float | str) and repr(leaf) != repr(traced):
                raise ValueError(
                    f"{name} is fixed at {traced!r} in the ExportedProgram, so it cannot be "
                    f"{leaf!r}; export the model again with that value"
                )

    def require(self, *tensors: torch.Tensor) -> None:
        """Refuses unless the program holds at these tensors' shapes."""
        roots: dict[str, Any] = {}
        names = (name for name, x in zip(self._names, self._traced) if torch.is_tensor(x))
        for name, tensor, axes in zip(names, tensors, self.axes):
            for at, (size, axis) in enumerate(zip(tensor.shape, axes)):
                if axis and axis.dim:
                    root, scale, offset = axis.dim
                    if size != roots.setdefault(root, (size - offset) // scale) * scale + offset:
                        raise unmet(f"{name}.size()[{at}] keeps the relation of its Dim")
        rest = iter(tensors)
        self._conditions.require([next(rest) if torch.is_tensor(x) else x for x in self._leaves])

    def check_range(self, position: int, name: str, *ends: tuple[int, ...]) -> None:
        """Raises if an input's range goes beyond the program's."""
        for axis, (stated, low, high) in enumerate(zip(self._sizes[position], *ends)):
            if isinstance(stated, int):
                fits, said = low == high == stated, f"is fixed at {stated}"
            else:
                least = stated.low or 0  # export traces from 2 up, and PyTorch then allows less
                fits = (least <= 2 or low >= least) and high <= (stated.high or high)
                said = f"goes from {least} to {stated.high or 'any size'}"
            if not fits:
                asked = low if low == high else f"{low} to {high}"
                raise ValueError(
                    f"axis {axis} of {name} {said} in the ExportedProgram, so it cannot be "
                    f"{asked}; export the model again with dynamic_shapes that allow it"
                )
