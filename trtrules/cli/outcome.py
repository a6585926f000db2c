"""What `trtrules convert` says last: how right the engine is, and how fast."""

from __future__ import annotations

import math
import statistics
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import torch

from ..engine.module import TRTModule
from ..hosts.agreement import leaves_of
from ..hosts.examples import Examples

_WARM_CALLS, _BATCHES, _CALLS = 10, 5, 10


def _microseconds(call: Callable[[], Any]) -> float:
    def batch(count: int) -> float:
        torch.cuda.synchronize()
        start = time.perf_counter()
        for _ in range(count):
            call()
        torch.cuda.synchronize()
        return (time.perf_counter() - start) / count * 1e6

    batch(_WARM_CALLS)
    return statistics.median(batch(_CALLS) for _ in range(_BATCHES))


def _difference(actual: torch.Tensor, expected: torch.Tensor) -> float:
    """It is infinite where the shapes differ, or only one of them has a NaN."""
    if actual.shape != expected.shape:
        return math.inf
    a, e = actual.to(torch.complex128), expected.to(torch.complex128)
    gaps = (a - e).abs()[~a.isclose(e, 0, 0, equal_nan=True)]
    return float(gaps.nan_to_num(math.inf, math.inf).max()) if gaps.numel() else 0


def _largest_difference(actual: Any, expected: Any) -> float:
    pairs = zip(leaves_of(actual).values(), leaves_of(expected).values())
    return max((_difference(a, e) for a, e in pairs if torch.is_tensor(a)), default=0)


def lines(engine: TRTModule, model: Any, given: Examples, is_checked: bool) -> Iterator[str]:
    if not torch.cuda.is_available():
        yield "check: not run, since there is no GPU"
        yield "latency: not measured, since there is no GPU"
        return

    def bound(function: Any) -> Callable[[], Any]:
        args, kwargs = given.bind([tensor.clone() for tensor in given.tensors])
        return partial(function, *args, **kwargs)

    ours, eager = bound(engine), bound(model)
    with torch.no_grad():
        state, gap = "passed" if is_checked else "turned off", _largest_difference(ours(), eager())
        yield f"check: {state}; at the example, it is off from eager by at most {gap:.3g}"
        fast, slow = _microseconds(ours), _microseconds(eager)
    yield (
        f"latency: {fast:,.0f} µs, against {slow:,.0f} µs in eager PyTorch "
        f"({slow / fast:.2f} times as fast), on {torch.cuda.get_device_name()}"
    )
