"""What `trtrules convert` says last: how right the engine is, and how fast."""

from __future__ import annotations

import math
import statistics
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import torch

from ..eager.tolerance import leaves_of
from ..module import TRTModule
from ..trace.model import Examples

_WARM_CALLS, _TIMED_CALLS, _CALLS_IN_A_ROW = 10, 50, 10


def _microseconds(prepared: Callable[[], Callable[[], Any]], calls: int) -> float:
    """`prepared` gives a call, which is made this many times in a row."""

    def batch() -> float:
        call = prepared()
        torch.cuda.synchronize()
        start = time.perf_counter()
        for _ in range(calls):
            call()
        torch.cuda.synchronize()
        return (time.perf_counter() - start) / calls * 1e6

    times = [batch() for _ in range((_WARM_CALLS + _TIMED_CALLS) // calls)]
    return statistics.median(times[_WARM_CALLS // calls :])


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
    """Leaves the engine's state as it was at conversion."""
    if not torch.cuda.is_available():
        yield "check: not run, since there is no GPU"
        yield "latency: not measured, since there is no GPU"
        return

    def bound(function: Any) -> Callable[[], Any]:
        engine.reset_state()
        args, kwargs = given.bind([tensor.clone() for tensor in given.tensors])
        return partial(function, *args, **kwargs)

    # A call that writes starts afresh each time, or a cache would fill up.
    state_count = engine._root.interface.state
    calls = _CALLS_IN_A_ROW if state_count is None else 1
    with torch.no_grad():
        gap = _largest_difference(bound(engine)(), bound(model)())
        state = "passed" if is_checked else "turned off"
        yield f"check: {state}; at the example, it is off from eager by at most {gap:.3g}"
        fast = _microseconds(partial(bound, engine), calls)
        if state_count:
            beside = "with eager PyTorch not timed, since its state cannot be reset"
        else:
            slow = _microseconds(partial(bound, model), calls)
            beside = f"against {slow:,.0f} µs in eager PyTorch ({slow / fast:.2f} times as fast)"
    engine.reset_state()
    yield f"latency: {fast:,.0f} µs, {beside}, on {torch.cuda.get_device_name()}"
