"""Answers requests with a saved module. It knows nothing of the server."""

from __future__ import annotations

import gc
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import torch

from ..runtime import storage
from ..runtime.converted import Converted
from ..runtime.functions import function_of
from ..runtime.interface import SHAPES, Port
from ..runtime.state import State
from ..runtime.tree import Engines, Run, Steps
from . import wires

Named = dict[str, torch.Tensor]
_WARMING_CALLS = 3  # to load the kernels, to capture a graph, and to launch it


def load(path: Path) -> Converted:
    """Raises if an op is not defined, or an engine cannot run on the current card."""
    converted = storage.restore(**torch.load(path, map_location="cpu", weights_only=True))
    for node in converted.root.walk():
        if isinstance(node, Engines):
            node.loaded()
        for step in node.runner.program.steps if isinstance(node, Steps) else ():
            if not step.is_engine:
                function_of(step.target)
    return converted


class Service:
    def __init__(self, converted: Converted, device: torch.device) -> None:
        self._converted, self._root, self._device = converted, converted.root, device

    def _made_up(self, port: Port, shape: Sequence[int]) -> torch.Tensor:
        """A number is as near to 1 as it may be, since Python refuses to divide by 0."""
        if not port.is_number:
            return torch.zeros(shape, dtype=port.dtype, device=self._device)
        least, most = port.limits or (1, 1)
        return torch.tensor(min(max(1, least), most), dtype=port.dtype, device="cpu")

    @torch.no_grad()
    def warm_up(self, state: State | None) -> None:
        """Calls the module on zeros at its least, usual and largest shapes."""
        interface = self._root.interface
        ports = interface.inputs[: interface.given_count]
        for shapes in dict.fromkeys(tuple(getattr(x, end) for x in ports) for end in SHAPES):
            given = [*map(self._made_up, ports, shapes)]
            with suppress(Exception):  # the model may reject zeros, in any way
                for _ in range(_WARMING_CALLS):
                    self._outputs(given, state, Engines.run_and_prepare)
        gc.collect()  # loading leaves so many objects that a full collection would soon be due

    def _outputs(self, given: Sequence[torch.Tensor], state: State | None, run: Run) -> Named:
        state = state or self._converted.state
        node = self._root.chosen([*given, *(state.present if state else ())])
        outputs = state.outputs(node, given, run) if state else node.outputs(given, run)
        ports = node.interface.outputs
        return {
            ports[at].name: wires.sent(outputs[at]) for at in wires.given_positions(node.interface)
        }

    @torch.no_grad()
    def answer(self, request: Named, state: State | None = None) -> Named:
        given = wires.received(self._root.interface, request, self._device)
        return self._outputs(given, state, Engines.run)

    def answers(self, requests: Sequence[Named]) -> list[Named | Exception]:
        """Joins the requests' rows. If that call fails, each half is tried, down to one."""
        try:
            if len(requests) == 1:
                return [self.answer(requests[0])]
            made = self.answer(
                {name: torch.cat([x[name] for x in requests]) for name in requests[0]}
            )
            rows = [len(next(iter(request.values()))) for request in requests]
            return [dict(zip(made, own)) for own in zip(*(x.split(rows) for x in made.values()))]
        except Exception as error:
            if not (half := len(requests) // 2):
                return [error]
        return [*self.answers(requests[:half]), *self.answers(requests[half:])]
