"""The engine that serves one form of a module's calls."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch

from ..runtime.converted import Converted
from ..runtime.tensors import device_of
from ..runtime.tree import Engines
from .describing import Description
from .watching import Libraries


def _run_on_card(engines: Engines, tensors: Sequence[torch.Tensor]) -> list[Any]:
    card = next((x.device for x in tensors if x.is_cuda), device_of(tensors))
    return Engines.run(engines, [x.to(card) for x in tensors])


@dataclass
class Variant:
    converted: Converted
    description: Description  # of the module that it was built from
    libraries: Libraries  # as they were then
    autocast: list[str]
    takes_host_tensors: bool  # beside those on the card, such as a timestep
    form: str = ""
    probed: Description | None = None  # digests of the weights, for which its self-test holds
    error: float | None = None  # the largest by norm, over the recorded calls
    speed: float | None = None  # as a multiple of eager's
    changed: str | None = None  # something in which the module differs from that now

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        run = _run_on_card if self.takes_host_tensors else Engines.run
        return self.converted.call(args, kwargs, run)

    def __str__(self) -> str:
        interface = self.converted.root.interface
        ranges: dict[str, list[str]] = {}
        for port in interface.inputs:
            ends = zip(port.min_shape, port.max_shape)
            shown = ", ".join(str(low) if low == high else f"{low}..{high}" for low, high in ends)
            ranges.setdefault("any" if port.is_number else f"[{shown}]", []).append(port.name)
        parts = [
            f"{names[0]}{f' and {len(names) - 1} more' * (len(names) > 1)} {shape}"
            for shape, names in ranges.items()
        ]
        parts += ["error not measured" if self.error is None else f"error {self.error:.1e}"]
        parts += [f"{self.speed:.2f} times as fast" if self.speed else "speed not measured"]
        parts += [f"idle, since '{self.changed}' has changed"] * bool(self.changed)
        return "; ".join(parts)
