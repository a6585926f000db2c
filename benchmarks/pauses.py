"""The slowest call of a server that has prepared its shapes."""

from __future__ import annotations

import random
import statistics
import time
from collections import defaultdict

import torch

import trtrules

from .comparison import Comparison, Timer

CALLS, WIDTH = 1000, 256
SHAPES = [(batch, length, WIDTH) for batch in (1, 2, 4, 8) for length in range(32, 193, 32)]


def _prepared() -> Timer:
    layer = torch.nn.TransformerEncoderLayer(WIDTH, 4, 1024, batch_first=True).eval().half().cuda()
    inputs = [torch.randn(shape).half().cuda() for shape in SHAPES]
    module = trtrules.convert(layer, [inputs[14]], [SHAPES[0]], None, [SHAPES[-1]])
    module.prepare([x] for x in inputs)

    def timed() -> list[str]:
        order = random.Random(0).choices(inputs, k=CALLS)
        module.prepare([x] for x in inputs)  # the card has slept while others were timed
        calls, seconds = [], defaultdict(list)
        for x in order:
            start = time.perf_counter()
            module(x)
            torch.cuda.synchronize()
            calls.append(time.perf_counter() - start)
        for x, taken in zip(order, calls):
            seconds[x.shape].append(taken)
        medians = {shape: statistics.median(each) for shape, each in seconds.items()}
        ratios = sorted((calls[at] / medians[x.shape], at + 1) for at, x in enumerate(order))
        slowest = [f"{ratio:.1f}, at call {at}" for ratio, at in reversed(ratios[-2:])]
        return [f"{statistics.median(medians.values()) * 1e6:.0f}", *slowest]

    return timed


COMPARISON = Comparison(
    [
        f"An encoder layer, {CALLS:,} calls at {len(SHAPES)} shapes",
        "Median, µs",
        "Slowest, in medians of its shape",
        "The next",
    ],
    {"After `prepare`": _prepared},
)
