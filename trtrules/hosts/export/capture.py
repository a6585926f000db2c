"""Exports a call as a graph over a flat list of tensors."""

from __future__ import annotations

import io
import logging
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stderr
from dataclasses import dataclass
from typing import Any
from unittest.mock import patch

import torch
from torch.export import Dim, ExportedProgram
from torch.export.graph_signature import InputKind, OutputKind
from torch.fx.experimental import _config as shape_config
from torch.fx.experimental.proxy_tensor import get_proxy_mode
from torch.fx.experimental.symbolic_shapes import GuardOnDataDependentSymNode

from ...engine.interface import Port
from ...engine.nesting import Nesting
from ...errors import ConversionError, DeclaredRefusal
from .. import lines
from .aliasing import needs_functionalizing
from .stand_ins import standing_in

_COMPUTED = (torch.Tensor, torch.SymInt)


class Flat(torch.nn.Module):
    """Tensors in, tensors and sizes out. It notes how the results were nested."""

    def __init__(self, module: Callable[..., Any], bind: Callable[..., Any]) -> None:
        super().__init__()
        self.module, self._bind = module, bind
        # Export restores attributes and containers afterwards, but not what a closure holds.
        found: list[Nesting] = []
        self.found = lambda: found

    def forward(self, *tensors: torch.Tensor) -> tuple[Any, ...]:
        args, kwargs = self._bind(tensors)
        with _noting_lines():
            result = self.module(*args, **kwargs)
        computed, nesting = Nesting.of(result, _COMPUTED, "result")
        self.found().append(nesting)
        return tuple(computed)


@contextmanager
def _noting_lines() -> Iterator[None]:
    """Export's own stack traces keep only frames that are called `forward`."""
    mode = get_proxy_mode()
    if mode is None:
        yield
        return
    create = mode.tracer.create_node
    mode.tracer.record_stack_traces = False  # they can be a third of export's time

    def located(*args: Any, **kwargs: Any) -> torch.fx.Node:
        node = create(*args, **kwargs)
        node.meta["custom"] = {"place": lines.caller()}
        return node

    vars(mode.tracer)["create_node"] = located
    try:
        yield
    finally:
        del vars(mode.tracer)["create_node"]


@contextmanager
def as_exported() -> Iterator[None]:
    """Export never takes attention's fast path, which gives other values at padded places."""
    with torch.no_grad(), patch.object(torch.backends.mha, "_is_fastpath_enabled", False):
        yield


def line_of(node: torch.fx.Node) -> str:
    return lines.show(node.meta.get("custom", {}).get("place"))


@dataclass
class Captured:
    flat: Flat
    graph: torch.fx.GraphModule
    # For each placeholder: the weight that it stands for, or None for the next input.
    weights: list[torch.Tensor | None]
    results: list[Any]
    nesting: Nesting
    # The inputs as export saw them, whose sizes are its symbols.
    traced: list[torch.Tensor]

    def arguments(self, inputs: Sequence[Any], weight: Callable[[Any], Any]) -> list[Any]:
        given = iter(inputs)
        return [next(given) if data is None else weight(data) for data in self.weights]


def _cause(error: Exception) -> str:
    first = str(error).strip().split("\n")[0]
    if isinstance(error, GuardOnDataDependentSymNode):
        return (
            "the model branches on a tensor's value, or takes a size from one, and an engine "
            "would freeze one outcome; use torch.where, or decide outside the model"
        )
    if "numpy" in first.lower() or "data pointer" in first:
        return (
            "a tensor leaves PyTorch for NumPy, and an engine would freeze its value; "
            "use PyTorch's ops instead"
        )
    return f"the model cannot be exported: {type(error).__name__}: {first}"


@contextmanager
def _quiet() -> Iterator[None]:
    """Export logs and prints whole graphs on a failure, whose cause we report ourselves."""
    before = logging.root.manager.disable
    logging.disable(logging.ERROR)
    try:
        with warnings.catch_warnings(action="ignore"), redirect_stderr(io.StringIO()):
            yield
    finally:
        logging.disable(before)


@contextmanager
def _one_tf32_setting() -> Iterator[None]:
    """Export reads cuDNN's old TF32 flag, which raises once TF32 is set for one kind of op."""
    cudnn: Any = torch.backends.cudnn
    before = cudnn.conv.fp32_precision, cudnn.rnn.fp32_precision
    try:
        cudnn.allow_tf32  # noqa: B018
    except RuntimeError:
        cudnn.conv.fp32_precision = cudnn.rnn.fp32_precision = "tf32"
    try:
        yield
    finally:
        cudnn.conv.fp32_precision, cudnn.rnn.fp32_precision = before


def _export(flat: Flat, tensors: Sequence[torch.Tensor], ports: Sequence[Port]) -> ExportedProgram:
    dims = tuple(
        {
            axis: Dim.AUTO(min=low, max=high)
            for axis, (low, high) in enumerate(zip(port.min_shape, port.max_shape))
            if low != high
        }
        for port in ports
    )
    # Copies, so that export takes no two inputs for one.
    examples = tuple(tensor.detach().clone() for tensor in tensors)
    return torch.export.export(
        flat, examples, dynamic_shapes={"tensors": dims} if any(dims) else None, strict=False
    )


def _inputs(program: ExportedProgram) -> list[torch.Tensor]:
    pairs = zip(program.graph.find_nodes(op="placeholder"), program.graph_signature.input_specs)
    return [node.meta["val"] for node, spec in pairs if spec.kind == InputKind.USER_INPUT]


def capture(flat: Flat, tensors: Sequence[torch.Tensor], ports: Sequence[Port]) -> Captured:
    # Without the switch, export takes every dynamic size for 2 or more, and records no guard.
    oblivious = shape_config.patch(backed_size_oblivious=True)  # type: ignore[attr-defined]
    with torch.no_grad(), _quiet(), _one_tf32_setting(), oblivious, standing_in():
        try:
            program = _export(flat, tensors, ports)
            traced = _inputs(program)
            if needs_functionalizing(program.graph_module):
                program = program.run_decompositions({})
        except ConversionError:
            raise
        except Exception as error:
            line = lines.show(lines.raiser(error))
            raise DeclaredRefusal(_cause(error) + (line and f"\n  at {line}")) from error
    signature, held = program.graph_signature, {**program.state_dict, **program.constants}
    outputs = list(zip(program.graph.output_node().args[0], signature.output_specs))  # type: ignore[arg-type]
    for node, spec in outputs:
        if spec.kind not in (OutputKind.USER_OUTPUT, OutputKind.USER_INPUT_MUTATION):
            raise ConversionError(
                f"the model writes to '{str(spec.target).removeprefix('module.')}', and an engine "
                "keeps no state; if it is in training mode, call .eval(), or else pass the state "
                f"in and out\n  at {line_of(node)}".removesuffix("\n  at ")
            )
    return Captured(
        flat,
        program.graph_module,
        [None if s.kind == InputKind.USER_INPUT else held[s.target] for s in signature.input_specs],  # type: ignore[index, misc]
        [node for node, spec in outputs if spec.kind == OutputKind.USER_OUTPUT],
        flat.found()[0],
        traced,
    )
