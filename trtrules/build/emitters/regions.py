"""TensorRT's loops and conditionals. Closing one gives a function that adds each result."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from ...backend import trt
from .emitter import Emitter, emits

Results = list[Callable[[], Any]]


@emits("step_of")
def _step_of(emitter: Emitter, xs: Any, count: Any, opens: int) -> Any:
    loop = emitter.network.add_loop()
    loop.add_trip_limit(count, trt.TripLimit.COUNT)
    emitter.regions[opens].update(loop=loop, count=count)
    return loop.add_iterator(xs)


@emits("item_of")
def _item_of(emitter: Emitter, step: Any, xs: Any, region: int) -> Any:
    return emitter.regions[region]["loop"].add_iterator(xs)


@emits("carried")
def _carried(emitter: Emitter, step: Any, initial: Any, region: int, number: int) -> Any:
    shared = emitter.regions[region]
    shared[number] = shared["loop"].add_recurrence(initial)
    return shared[number]


def _final_states(shared: dict[Any, Any], states: Sequence[Any], updates: Sequence[Any]) -> Results:
    for number, update in enumerate(updates):
        shared[number].set_input(1, update)
    return [partial(shared["loop"].add_loop_output, x, trt.LoopOutput.LAST_VALUE) for x in states]


@emits("looped")
def _looped(emitter: Emitter, step: Any, *operands: Any, closes: int, count: int) -> Results:
    """Closes a loop. The operands are `count` states, their updates, and then what is stacked."""
    shared = emitter.regions[closes]

    def stacked(x: Any) -> Any:
        layer = shared["loop"].add_loop_output(x, trt.LoopOutput.CONCATENATE)
        layer.set_input(1, shared["count"])
        return layer

    finals = _final_states(shared, operands[:count], operands[count : 2 * count])
    return [*(partial(stacked, x) for x in operands[2 * count :]), *finals]


@emits("repeating")
def _repeating(emitter: Emitter, initial: Any, opens: int, number: int) -> Any:
    shared = emitter.regions[opens]
    if not shared:
        shared["loop"] = emitter.network.add_loop()
    return _carried(emitter, None, initial, opens, number)


@emits("repeated_while")
def _repeated_while(emitter: Emitter, going: Any, *operands: Any, closes: int) -> Results:
    shared, count = emitter.regions[closes], len(operands) // 2
    shared["loop"].add_trip_limit(going, trt.TripLimit.WHILE)
    return _final_states(shared, operands[:count], operands[count:])


def _conditional(emitter: Emitter, condition: Any, region: int) -> Any:
    shared = emitter.regions[region]
    if not shared:
        shared["conditional"] = emitter.network.add_if_conditional()
        shared["conditional"].set_condition(condition)
    return shared["conditional"]


@emits("entered")
def _entered(emitter: Emitter, condition: Any, x: Any, opens: int, number: int) -> Any:
    return _conditional(emitter, condition, opens).add_input(x)


@emits("branched")
def _branched(emitter: Emitter, condition: Any, *results: Any, closes: int) -> Results:
    conditional, count = _conditional(emitter, condition, closes), len(results) // 2
    return [partial(conditional.add_output, *pair) for pair in zip(results, results[count:])]


@emits("result_of")
def _result_of(emitter: Emitter, results: Results, number: int) -> Any:
    return results[number]()
