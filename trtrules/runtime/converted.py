"""A converted model: what the pipeline gives, and what a module holds and stores."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import torch

from . import gradients
from .state import State
from .tree import Node, Run


@dataclass(frozen=True)
class Converted:
    root: Node
    state: State | None = None  # also for a model that only writes to its arguments
    scales: dict[str, float] = field(default_factory=dict)  # of each quantized layer's input
    recipe: dict[str, Any] | None = None  # how to convert it again, if it is refittable
    mends: list[str] = field(default_factory=list)
    tuning: list[str] = field(default_factory=list)
    choices: list[Any] = field(default_factory=list)  # which a refit must make again

    def __post_init__(self) -> None:
        self.root.share_workspace(self.root)

    @staticmethod
    def of(root: Node, first_state: Sequence[torch.Tensor] = ()) -> Converted:
        writes = root.interface.state is not None
        return Converted(root, State(first_state, first_state) if writes else None)

    def call(self, args: Sequence[Any], kwargs: dict[str, Any], run: Run) -> Any:
        interface = self.root.interface
        tensors = interface.tensors(args, kwargs)
        if self.state:
            return self.state.call(self.root, tensors, run, interface.in_order(args, kwargs))
        node = self.root.chosen(tensors)
        outputs = node.outputs(tensors, run)
        if gradients.are_needed(tensors):
            gradients.forbid(tensors, outputs)
        return node.interface.results.join(outputs)

    def rehearse(self, tensors: Sequence[Any], run: Run) -> None:
        """Makes a call that leaves the state and the caller's arguments as they were."""
        if self.state:
            self.state.rehearse(self.root, tensors, run)
        else:
            self.root.outputs(tensors, run)
