"""Runs an engine's checks ahead of it, so that a call need not wait for the engine to end."""

from __future__ import annotations

from collections.abc import Sequence

import torch

from .calls import bindable
from .contexts import Loaded, Plans
from .interface import Interface
from .workspace import Workspace


class Gate:
    """A small engine that gives only another's `failed_check`, from some of that one's inputs.

    It takes the caller's stream. Running it on a second one slows all later kernels.
    """

    def __init__(self, own: Plans, guarded: Interface) -> None:
        names = [port.name for port in guarded.inputs]
        self._positions = [names.index(port.name) for port in own.interface.inputs]
        self._context = Loaded(own).new_context("NONE")
        with torch.inference_mode(False):
            # The card writes straight into this host memory, which saves a copy.
            self._answer = torch.empty((), dtype=torch.int64, device="cpu", pin_memory=True)
        self._number, self._answered = self._answer.numpy(), torch.cuda.Event()

    def launch(
        self, tensors: Sequence[torch.Tensor], stream: torch.cuda.Stream, workspace: Workspace
    ) -> None:
        inputs = [bindable(tensors[position]) for position in self._positions]
        shapes = tuple([tuple(tensor.shape) for tensor in inputs])
        addresses = [tensor.data_ptr() for tensor in (*inputs, self._answer)]
        self._context.run(shapes, addresses, stream.cuda_stream, workspace)
        self._answered.record(stream)

    def failure(self) -> int:
        """Waits for the last launch, and gives the number of the check that failed, or 0."""
        self._answered.synchronize()
        return int(self._number)
