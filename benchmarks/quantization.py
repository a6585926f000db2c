"""A model of large products in float16, int8 and float8."""

from __future__ import annotations

from functools import partial

import torch
from torch import nn

import trtrules

from .comparison import Comparison, Timer
from .measure import latency, shown, warm

WIDTH, LAYERS = 4096, 4


def _prepared(mode: str) -> Timer:
    pairs = ((nn.Linear(WIDTH, WIDTH), nn.ReLU()) for _ in range(LAYERS))
    model = nn.Sequential(*(layer for pair in pairs for layer in pair)).cuda()
    example, other = ([torch.randn(WIDTH, WIDTH).cuda()] for _ in range(2))
    module, expected = trtrules.convert(model, example, **{mode: True}), model(*other)
    size = module.state_dict()["engine"].nbytes >> 20
    error = (module(*other) - expected).norm() / expected.norm()
    warm(module, [other])
    return lambda: [shown(latency(module, [other])), str(size), f"{error:.2%}"]


COMPARISON = Comparison(
    [f"{LAYERS} products of {WIDTH:,}³", "µs per call", "MiB", "Error"],
    {f"`{mode}`": partial(_prepared, mode) for mode in ("fp16_mode", "int8_mode", "fp8_mode")},
)
