"""The time and the error of a call. It imports no trtrules, so it serves earlier trees too."""

from __future__ import annotations

import copy
import itertools
import math
import statistics
import time
from collections.abc import Callable
from typing import Any

import torch

from .workloads import Inputs, Workload

BATCHES = 15
BATCH_SECONDS = 0.02
WARM_ROUNDS = 10


def _seconds(run: Callable[..., Any], calls: list[Inputs], count: int) -> float:
    """Per call, over `count` calls in a row and the wait for the last."""
    torch.cuda.synchronize()
    start = time.perf_counter()
    for inputs in itertools.islice(itertools.cycle(calls), count):
        run(*inputs)
    torch.cuda.synchronize()
    return (time.perf_counter() - start) / count


def latency(run: Callable[..., Any], calls: list[Inputs]) -> dict[str, float]:
    once = _seconds(run, calls, max(2 * len(calls), 10))
    count = len(calls) * max(round(BATCH_SECONDS / once / len(calls)), 10 // len(calls), 1)
    batches = 5 if once * count > 5 * BATCH_SECONDS else BATCHES
    low, median, high = statistics.quantiles(_seconds(run, calls, count) for _ in range(batches))
    return {"median_us": median * 1e6, "spread_us": (high - low) * 1e6}


def warm(run: Callable[..., Any], calls: list[Inputs], rounds: int = WARM_ROUNDS) -> None:
    for inputs in calls * rounds:
        run(*inputs)


def shown(timed: dict[str, float]) -> str:
    return f"{timed['median_us']:,.0f} ± {timed['spread_us']:.0f}"


def times_eagers_error(
    actual: torch.Tensor, w: Workload, inputs: Inputs, order: float = math.inf
) -> float:
    """Each one's is a norm of its difference from a run in a wider dtype."""
    expected = w.module(*inputs)
    if (actual.dtype, actual.shape) != (expected.dtype, expected.shape):
        return math.inf
    wide = torch.float64 if expected.dtype == torch.float32 else torch.float32
    model = copy.deepcopy(w.module).to(wide)
    exact = model(*(t.to(wide) if t.is_floating_point() else t for t in inputs)).to(wide)
    errors = [
        torch.linalg.vector_norm(tensor.to(wide) - exact, order) for tensor in (actual, expected)
    ]
    return float((errors[0] / errors[1]).nan_to_num(math.inf, math.inf)) if errors[0] else 0
