"""What an executor remembers of the calls that it has served, and of their CUDA graphs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import torch

from ..torch_private.tensors import copy_all
from . import cuda_graphs
from .contexts import ALIGNMENT, Context, Shapes

# With more inputs than this, those of one dtype are copied by one kernel.
FEW_INPUTS = 4


@dataclass
class Replay:
    graph: cuda_graphs.Graph
    context: Context  # a graph is valid only while its context stays as it was
    workspace: torch.Tensor
    # A graph's own inputs and outputs, by position. For the others it uses the caller's addresses.
    inputs: dict[int, torch.Tensor]
    outputs: dict[int, torch.Tensor]
    last_call: int = 0

    def fill(self, tensors: Sequence[torch.Tensor]) -> None:
        if len(self.inputs) > FEW_INPUTS:
            with torch.no_grad():
                copy_all([*self.inputs.values()], [tensors[at] for at in self.inputs])
            return
        for position, buffer in self.inputs.items():
            tensor = tensors[position]
            buffer.copy_(tensor.detach() if tensor.requires_grad else tensor)


@dataclass(eq=False)
class Call:
    """What is known about calls with one set of dtypes, devices and shapes."""

    shapes: Shapes
    like: list[torch.Tensor]  # of one element each, with the outputs' shapes
    copy_seconds: float
    launch_seconds: float = float("inf")
    count: int = 0
    may_capture: bool = True  # until a capture has failed
    first_call: int = 0  # the clock when the count began
    addresses: Counter[tuple[int | None, ...]] = field(default_factory=Counter)
    sizes: dict[int, int] = field(default_factory=dict)  # the outputs that the shapes decide
    # Beside a large output, the small inputs. They are copied, so only that output must stay put.
    copied: set[int] = field(default_factory=set)

    def kept(self, addresses: tuple[int, ...]) -> tuple[int | None, ...]:
        """The caller's addresses that a graph would use, with None for each copied input."""
        return tuple([None if at in self.copied else x for at, x in enumerate(addresses)])


def bindable(tensor: torch.Tensor) -> torch.Tensor:
    if tensor.dtype == torch.int16:
        return tensor.to(torch.int32, memory_format=torch.contiguous_format)
    if tensor.data_ptr() % ALIGNMENT or not tensor.is_contiguous() or tensor.is_neg():
        return tensor.detach().clone(memory_format=torch.contiguous_format)
    return tensor
