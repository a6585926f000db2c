"""Runs an engine's checks beside it, so that a call need not wait for the engine to end."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import torch

from . import graphs
from .calls import bindable
from .contexts import Loaded
from .interface import Interface


class GatePlan(NamedTuple):
    """A small engine that gives only the other's `failed_check`, from some of its inputs."""

    plan: torch.Tensor
    interface: Interface


class Gate:
    """It runs on a stream of its own."""

    def __init__(self, built: GatePlan, guarded: Interface, device: torch.device) -> None:
        names = [port.name for port in guarded.inputs]
        self._positions = [names.index(port.name) for port in built.interface.inputs]
        self._context = Loaded([built.plan], built.interface, {}, None).new_context("NONE")
        # Once TensorRT has written to the host's memory itself, all kernels start more slowly.
        with torch.inference_mode(False):
            self._output = torch.empty((), dtype=torch.int64, device=device)
            self._answer = torch.empty((), dtype=torch.int64, device="cpu", pin_memory=True)
        self._stream, self._ready = graphs.new_stream(device), torch.cuda.Event()
        self._inputs: list[torch.Tensor] | None = None

    def take(self, tensors: Sequence[torch.Tensor], stream: torch.cuda.Stream) -> None:
        """Notes a call's inputs, which are ready once the stream has done its work so far."""
        self._inputs = [bindable(tensors[position]) for position in self._positions]
        self._ready.record(stream)

    def failure(self) -> int:
        """Gives the number of the check that those inputs fail, or 0, and forgets them."""
        if (inputs := self._inputs) is None:
            return 0
        self._inputs = None
        shapes = tuple([tuple(tensor.shape) for tensor in inputs])
        addresses = [tensor.data_ptr() for tensor in (*inputs, self._output)]
        self._stream.wait_event(self._ready)
        self._context.run(shapes, addresses, self._stream.cuda_stream)
        with torch.cuda.stream(self._stream):
            self._answer.copy_(self._output, non_blocking=True)
        self._stream.synchronize()
        return int(self._answer)
