"""A detector with its NMS in the engine, beside the same detector followed by torchvision's."""

from __future__ import annotations

import torch

import trtrules
from tests.detectors import WithNms, suppressed, yolo

from .comparison import Comparison, Timer
from .timing import latency, shown, warm

SIDE, CANDIDATES = 640, 300


def _prepared(is_whole: bool) -> Timer:
    model = yolo(SIDE, CANDIDATES).cuda()
    example, *calls = ([torch.rand(1, 3, SIDE, SIDE).cuda()] for _ in range(5))
    engine = trtrules.convert(WithNms(model) if is_whole else model, example, fp16_mode=True)
    run = engine if is_whole else lambda image: suppressed(*engine(image))
    counts = [len(run(*inputs)[0]) for inputs in calls]
    warm(run, calls)
    return lambda: [shown(latency(run, calls)), str(counts)]


COMPARISON = Comparison(
    [f"YOLO at {SIDE}×{SIDE}, with fp16_mode", "µs per call", "Boxes kept"],
    {
        "NMS in the engine": lambda: _prepared(is_whole=True),
        "The engine, then torchvision's NMS": lambda: _prepared(is_whole=False),
    },
)
