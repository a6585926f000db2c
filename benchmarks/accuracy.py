"""What accuracy costs: ResNet-50 with `max_error` at half of the error that `fp16_mode` has."""

from __future__ import annotations

import time
from functools import partial
from typing import Any

import torch

import trtrules
from tests.models import MODELS

from .comparison import Comparison, Timer
from .timing import latency, shown, warm

BATCH = 32


def _prepared(halves_error: bool = False, **options: Any) -> Timer:
    torch.manual_seed(0)
    model = MODELS["resnet50"](full=True)[0].cuda()
    example, *fresh = torch.randn(5, BATCH, 3, 224, 224, device="cuda")

    def error(module: trtrules.TRTModule, x: torch.Tensor) -> float:
        return float((module(x) - (expected := model(x))).norm() / expected.norm())

    if halves_error:
        unchecked = trtrules.convert(model, [example], check_results=False, **options)
        options["max_error"] = error(unchecked, example) / 2
    start, module = time.monotonic(), trtrules.convert(model, [example], **options)
    cells = [
        f"{time.monotonic() - start:.0f} s",
        f"{options['max_error']:.2e}" if halves_error else "",
    ]
    cells += [
        f"{max(error(module, x) for x in fresh):.2e}",
        " ".join(x.partition("\n")[0] for x in module.mends),
    ]
    warm(module, calls := [[x] for x in fresh])
    return lambda: [shown(latency(module, calls)), *cells]


COMPARISON = Comparison(
    [
        f"ResNet-50, batch {BATCH}",
        "µs per call",
        "Conversion",
        "Bound",
        "Worst error on fresh inputs",
        "Mends",
    ],
    {
        "fp16_mode": partial(_prepared, fp16_mode=True),
        "fp16_mode with max_error": partial(_prepared, True, fp16_mode=True),
        "TF32": partial(_prepared, tf32=True),
    },
)
