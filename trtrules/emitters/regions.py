"""TensorRT's loops and conditionals. Closing one gives a way to add each of its results."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from ..backend import trt
from .emitter import Emitter, emits

Results = list[Callable[[], Any]]


@emits("step_of")
def _step_of(emitter: Emitter, xs: Any, count: Any, opens: int) -> Any:
    loop = emitter.network.add_loop()
    loop.add_trip_limit(count, trt.TripLimit.COUNT)
    emitter.regions[opens].update(loop=loop, count=count)
    return loop.add_iterator(xs)


@emits("carried")
def _carried(emitter: Emitter, step: Any, initial: Any, region: int, number: int) -> Any:
    shared = emitter.regions[region]
    shared[number] = shared["loop"].add_recurrence(initial)
    return shared[number]


@emits("looped")
def _looped(emitter: Emitter, *operands: Any, closes: int) -> Results:
    shared, count = emitter.regions[closes], len(operands) // 2
    loop, states, updates = shared["loop"], operands[:count], operands[count:]
    for number, update in enumerate(updates):
        shared[number].set_input(1, update)

    def stacked() -> Any:
        layer = loop.add_loop_output(updates[0], trt.LoopOutput.CONCATENATE)
        layer.set_input(1, shared["count"])
        return layer

    return [stacked, *(partial(loop.add_loop_output, x, trt.LoopOutput.LAST_VALUE) for x in states)]


def _conditional(emitter: Emitter, condition: Any, region: int) -> Any:
    shared = emitter.regions[region]
    if not shared:
        shared["conditional"] = emitter.network.add_if_conditional()
        shared["conditional"].set_condition(condition)
    return shared["conditional"]


@emits("entered")
def _entered(emitter: Emitter, condition: Any, x: Any, opens: int) -> Any:
    return _conditional(emitter, condition, opens).add_input(x)


@emits("branched")
def _branched(emitter: Emitter, condition: Any, *results: Any, closes: int) -> Results:
    conditional, count = _conditional(emitter, condition, closes), len(results) // 2
    return [partial(conditional.add_output, *pair) for pair in zip(results, results[count:])]


@emits("result_of")
def _result_of(emitter: Emitter, results: Results, number: int) -> Any:
    return results[number]()
