"""Lets the CUDA graphs of many shapes share one context and one buffer.

A context takes up to a second to make, and a change of its shapes several calls' time. Sharing
needs an engine that has the same kernels for all shapes.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import accumulate

import torch

from ..torch_private.tensors import copy_all
from .calls import Call, Replay
from .contexts import Context, aligned
from .tensors import has_same_bits
from .workspace import Workspace

COMPARED_REPLAYS = 4
Buffers = dict[int, torch.Tensor]  # by position


class SharedGraphs:
    def __init__(self, device: torch.device) -> None:
        self._device, self._uncompared = device, COMPARED_REPLAYS
        self.blocks: list[torch.Tensor] = []  # earlier graphs go on using the smaller ones

    def _like(self, tensors: Sequence[torch.Tensor]) -> list[torch.Tensor]:
        *starts, size = accumulate((aligned(x.nbytes) for x in tensors), initial=0)
        with torch.inference_mode(False):  # so that calls outside that mode can write to them
            if not self.blocks or size > len(self.blocks[-1]):
                self.blocks.append(torch.empty(2 * size, dtype=torch.uint8, device=self._device))
            spans = (self.blocks[-1][at : at + x.nbytes] for at, x in zip(starts, tensors))
            return [span.view(x.dtype).view(x.shape) for span, x in zip(spans, tensors)]

    def bind(
        self,
        context: Context,
        call: Call,
        inputs: Sequence[torch.Tensor],
        stream: int,
        workspace: Workspace,
    ) -> tuple[Buffers, Buffers]:
        """Readies the context for a capture, and gives that graph's inputs and outputs."""
        buffers = self._like([*inputs, *call.like])
        copies, addresses = buffers[: len(inputs)], [x.data_ptr() for x in buffers]
        context.lend(call.shapes, workspace)
        if context.warm_shapes == call.shapes:
            context.bind(addresses)
        else:
            copy_all(copies, [x.detach() for x in inputs])
            context.run(call.shapes, addresses, stream, workspace)
        return dict(enumerate(copies)), dict(enumerate(buffers[len(inputs) :]))

    def deliver(
        self,
        replay: Replay,
        call: Call,
        outputs: Sequence[torch.Tensor],
        launch: Callable[[list[int]], None],
    ) -> bool:
        """Fills `outputs` with a call's results after its replay. Tells whether that was right.

        NVIDIA does not promise that a graph outlasts its context's shapes, so the first few
        that have to are compared with a launch.
        """
        made = [*replay.outputs.values()]
        if not self._uncompared or replay.context.warm_shapes == call.shapes:
            copy_all(outputs, made)
            return True
        self._uncompared -= 1
        addresses = [x.data_ptr() for x in (*replay.inputs.values(), *outputs)]
        launch(addresses)
        return all(map(has_same_bits, made, outputs))
