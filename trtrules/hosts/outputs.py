"""Holds what a converter gives against PyTorch, and makes a model's results an engine's outputs."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import torch

from ..engine.interface import Port
from ..errors import ConversionError, Refusal
from ..network import ports as edges
from ..network.builder import Builder
from ..network.reals import Real
from ..network.values import Value


def is_unlike(made: Value, wanted: torch.Tensor) -> bool:
    """Whether the dtype, the rank or a size that is fixed in both differs."""
    return (made.dtype, made.ndim) != (wanted.dtype, wanted.ndim) or any(
        isinstance(a, int) and isinstance(b, int) and a != b
        for a, b in zip(made.shape, wanted.shape)
    )


def _sent(g: Builder, name: str, result: Any) -> tuple[Port, Value]:
    if isinstance(result, Real):
        raise Refusal("it is a Python float that varies with the shape; make it a tensor")
    value = result if isinstance(result, Value) else g.constant(result, torch.int64)
    return Port(name, value.dtype, is_size=value is not result), edges.send(g, name, value)


def lowered_outputs(
    g: Builder,
    results: Sequence[Any],
    names: Sequence[str] | None,
    inputs: Sequence[Port],
    line_of: Callable[[int], str] = lambda position: "",
) -> dict[Port, Value]:
    """`results` are Values and sizes. What this gives has been through the passes."""
    if not results:
        raise ConversionError("the model returns no tensor")
    names = list(names or (f"output_{n}" for n in range(len(results))))
    if len(names) != len(results):
        raise ValueError(f"output_names has {len(names)} names for {len(results)} results")
    if len({*names, *(port.name for port in inputs)}) < len(names) + len(inputs):
        raise ValueError("input_names and output_names must all differ")
    sent = []
    for position, (name, result) in enumerate(zip(names, results)):
        try:
            sent.append(_sent(g, name, result))
        except Refusal as refusal:
            raise ConversionError(f"cannot return {name}: {refusal}{line_of(position)}") from None
    ports, values = zip(*sent)
    return dict(zip(ports, g.passes.lowered(values)))
