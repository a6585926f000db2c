"""A model of large products in float16, int8 and float8."""

from __future__ import annotations

from functools import partial
from typing import Any

import torch
from torch import nn

import trtrules

from .comparison import Comparison, Timer
from .timing import latency, shown, warm

WIDTH, LAYERS = 4096, 4
MODES = ("fp16_mode", "int8_mode", "fp8_mode")


def _prepared(dtype: torch.dtype = torch.float32, **options: Any) -> Timer:
    pairs = ((nn.Linear(WIDTH, WIDTH), nn.ReLU()) for _ in range(LAYERS))
    model = nn.Sequential(*(layer for pair in pairs for layer in pair)).cuda()
    example, other = ([torch.randn(WIDTH, WIDTH).cuda()] for _ in range(2))
    expected, other = model(*other), [other[0].to(dtype)]
    module = trtrules.convert(model.to(dtype), [example[0].to(dtype)], **options)
    size = module.state_dict()["engine"].nbytes >> 20
    error = (module(*other) - expected).norm() / expected.norm()
    warm(module, [other])
    return lambda: [shown(latency(module, [other])), str(size), f"{error:.2%}"]


COMPARISON = Comparison(
    [f"{LAYERS} products of {WIDTH:,}³", "µs per call", "MiB", "Error"],
    {"A float16 model": partial(_prepared, torch.float16)}
    | {f"`{mode}`": partial(_prepared, **{mode: True}) for mode in MODES},
)
