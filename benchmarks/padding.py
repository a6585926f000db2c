"""What leaving out the padding gains: ModernBERT-base as an embedding model."""

from __future__ import annotations

from functools import partial
from typing import Any

import torch

import trtrules

from .comparison import Comparison, Timer
from .profiles import summary
from .timing import latency, shown, warm
from .workloads import WORKLOADS


class MaskedMean(torch.nn.Module):
    def __init__(self, encoder: torch.nn.Module) -> None:
        super().__init__()
        self.encoder = encoder

    def forward(self, ids: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        weights = mask[..., None]
        return (self.encoder(ids, mask) * weights).sum(1) / weights.sum(1)


def _prepared(**options: Any) -> Timer:
    w = WORKLOADS["modernbert"]()
    module = trtrules.convert(model := MaskedMean(w.module), w.example, **options)
    warm(module, w.calls)
    pairs = ((module(*inputs).float(), model(*inputs).float()) for inputs in w.calls)
    error = max(float((found - wanted).norm() / wanted.norm()) for found, wanted in pairs)
    padding = 1 - torch.stack([mask for _, mask in w.calls]).float().mean()
    return lambda: [
        shown(latency(module, w.calls)),
        f"{padding:.0%}",
        f"{error:.1e}",
        summary(module.profile(*w.calls[0])),
    ]


COMPARISON = Comparison(
    [
        "ModernBERT-base with a masked mean, 32×256",
        "µs per call",
        "Padding",
        "Error against eager",
        "Where the time goes",
    ],
    {"Packed": _prepared, "Unpacked": partial(_prepared, disabled_rewrites=["computed_padding"])},
)
