"""Weights that an engine reads where the model keeps them, so that it sees every write to them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

import torch

from .tensors import axis_order

if TYPE_CHECKING:  # the graph uses this file, and needs no TensorRT
    from .tree import Engines, Node

PREFIX = "trtrules/live/"  # and then the weight's name, as the name of an engine's input


def as_bound(weight: torch.Tensor) -> torch.Tensor:
    """A view of it with the axes in the order of its memory."""
    return weight.detach().permute(axis_order(weight))


def places(root: Node) -> Iterator[tuple[Engines, str]]:
    """Each engine with the name of each of its inputs that is such a weight."""
    for node in root.stored():
        names = [*getattr(node, "weights", ())]
        yield from ((node, name) for name in names if name.startswith(PREFIX))


def _address(weight: torch.Tensor) -> tuple[Any, ...]:
    return weight.device, weight.data_ptr()


def bind(root: Node, weights: Mapping[str, torch.Tensor]) -> None:
    """Points the engines at these tensors. If one has moved, they are loaded again."""
    is_moved = False
    for engines, name in places(root):
        view = as_bound(weights[name.removeprefix(PREFIX)])
        is_moved |= _address(view) != _address(engines.weights[name])
        engines.weights[name] = view
    for engines in root.leaves() if is_moved else ():
        engines.unload()


def release(root: Node) -> None:
    """Lets go of the weights, so that the model alone decides how long they live."""
    for engines, name in places(root):
        engines.weights[name] = torch.empty(0, device="cpu")
    for engines in root.leaves():
        engines.unload()
