"""A module's inputs and outputs, as the tensors that Triton takes and gives."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import torch

from ..runtime.interface import Interface, Port
from ..runtime.tree import Node


@dataclass(frozen=True)
class Wire:
    name: str
    dtype: torch.dtype
    shape: list[int]  # with -1 for a size that varies


def _wire_dtype(dtype: torch.dtype) -> torch.dtype:
    """Triton has no complex numbers and no float8."""
    return torch.float32 if dtype.is_floating_point and dtype.itemsize == 1 else dtype.to_real()


def _sources(interface: Interface) -> list[int]:
    """For each input, the first that must be the same tensor. A request has only those."""
    return [*(interface.identical or range(interface.given_count))][: interface.given_count]


def given_positions(interface: Interface) -> list[int]:
    """Of the outputs that a response has: all but the new state, the counts and the check."""
    kept = {at for old, at in interface.new_contents.items() if old >= interface.given_count}
    return [at for at in range(interface.results.count) if at not in kept]


def _input(port: Port) -> Wire:
    shape = [low if low == high else -1 for low, high in zip(port.min_shape, port.max_shape)]
    return Wire(port.name, _wire_dtype(port.dtype), shape + [2] * port.dtype.is_complex)


def inputs_of(root: Node) -> list[Wire]:
    return [_input(root.interface.inputs[at]) for at in dict.fromkeys(_sources(root.interface))]


def _output(port: Port, interface: Interface) -> Wire:
    # Earlier releases stored some or no shapes. The Python backend does not hold an output to them.
    shape = [] if port.is_size else interface.output_shapes.get(port.name, [-1])
    counted = [at for at, count in enumerate(port.counts) if count]
    return Wire(
        port.name,
        _wire_dtype(port.dtype),
        [-1 if at in counted else n for at, n in enumerate(shape)],
    )


def outputs_of(root: Node) -> list[Wire]:
    """Those of all its paths. An axis varies if they do not agree on it."""
    found: dict[str, Wire] = {}
    for path in root.each_path():
        for at in given_positions(path.interface):
            own = _output(path.interface.outputs[at], path.interface)
            first = found.setdefault(own.name, own)
            if len(first.shape) == len(own.shape):
                first.shape[:] = [a if a == b else -1 for a, b in zip(first.shape, own.shape)]
    return [*found.values()]


def received(
    interface: Interface, request: dict[str, torch.Tensor], device: torch.device
) -> list[torch.Tensor]:
    """Copies of a request's tensors, in the dtypes and the layouts that the module takes."""
    tensors = {}
    for at in dict.fromkeys(sources := _sources(interface)):
        port = interface.inputs[at]
        x = (
            torch.complex(*request[port.name].unbind(-1))
            if port.dtype.is_complex
            else request[port.name]
        )
        x = x if port.min_shape else x.reshape(())
        order = interface.axis_orders[at] if interface.axis_orders else [*range(x.ndim)]
        place = "cpu" if port.is_number else device
        tensors[at] = torch.empty_permuted(x.shape, order, dtype=port.dtype, device=place).copy_(x)
    return [tensors[at] for at in sources]


def sent(output: Any) -> torch.Tensor:
    """A copy on the host, since the next call may overwrite a graph's buffers."""
    x = torch.as_tensor(output)
    x = torch.view_as_real(x.resolve_conj()) if x.is_complex() else x
    x = x.to("cpu", _wire_dtype(x.dtype), memory_format=torch.contiguous_format, copy=True)
    return torch.atleast_1d(x)
