"""Makes a model that keeps state into a function of it, which returns all that it writes."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from typing import Any

import torch

from .. import lines
from ..eager.model import Budget, Eager, NoAnswer
from ..eager.tolerance import Leaves, leaves_of
from ..errors import STATEFUL, KeepsState
from ..runtime.interface import Port
from ..runtime.state import overlap
from ..shapes import inputs
from ..shapes.inputs import Tensors
from ..shapes.ranges import Space
from ..torch_private.tensors import storage_id
from .model import Examples
from .state_slots import Place, form_of, places_of, writes_of
from .writes import Arguments, changes_form, data_followed

_CALLS_IN_A_ROW = 4


def _run(
    model: Callable[..., Any],
    places: Sequence[Place],
    count: int,
    written: frozenset[int],
    uses_data: bool,
    keywords: list[str],
    tensors: Tensors,
    /,
    *args: Any,
    **kwargs: Any,
) -> Any:
    """Calls the model with its state put in place. `tensors`: `count` arguments, then the state."""
    arguments = Arguments(args, kwargs, keywords)
    state = [tensor.clone() for tensor in tensors[count:]]
    with ExitStack() as stack:
        put = []
        for place in places:
            stack.callback(place.reached.put, place.key, place.read())
            rows = enumerate(place.leaves)
            put.append([state[place.slots[at]] if at in place.slots else x for at, x in rows])
            place.reached.put(place.key, place.spec.unflatten(put[-1]))
        forms = [form_of(place.read()) for place in places]
        with data_followed([*arguments.tensors, *state], uses_data):
            results = model(*args, **kwargs)
        for place, leaves, form in zip(places, put, forms):
            if form_of(content := place.read()) != form:
                raise changes_form(place.name, place.spec.unflatten(leaves), content)
            for at, slot in place.slots.items():
                state[slot] = place.spec.flatten_up_to(content)[at]
    numbers = [None] * (count - len(arguments.tensors))  # which lie before the state
    return arguments.with_effects(results, [*numbers, *state], written)


def _trials(eager: Eager, examples: Examples) -> Iterator[Tensors]:
    """Inputs on which to look for writes. One that only another path makes is refused later."""
    space, example = Space(examples.ports), inputs.shapes_of(examples.tensors)
    beside = space.beside(example, [2, *(n + 1 for n in eager.snapshot.reach.numbers())])
    budget = Budget(eager, lambda shapes: [1] * len(eager.snapshot.reach.found))
    yield inputs.realistic(examples.tensors, example)
    for shapes in dict.fromkeys([space.end(0), *beside]):
        if shapes != example and space.has(shapes) and budget.take(shapes):
            yield inputs.realistic(examples.tensors, shapes)


def new_state(results: Leaves, tensors: Tensors, count: int) -> Tensors:
    """Picks the state out of a lifted model's results. The first `count` tensors are arguments."""
    return [results[path] for path in list(leaves_of((None, tensors)))[1 + count :]]


def check(model: Callable[..., Any], function: Any, whole: Examples) -> None:
    """Verifies the function of `as_function` against several calls of the model in a row.

    It runs after the other checks, since those can name a cause.
    """
    if not whole.state:
        return
    count, pure = whole.nesting.count, Eager(function, whole.bind, whole.tensors)
    eager = Eager(model, replace(whole, state=None).bind, whole.tensors[:count])
    given = inputs.realistic(eager.examples, inputs.shapes_of(eager.examples))
    expected, tensors = list[Any](), [*given, *pure.examples[count:]]
    with eager.kept(), suppress(NoAnswer):
        expected += (eager.guarded(eager.call, given) for _ in range(_CALLS_IN_A_ROW))
    for number, wanted in enumerate(expected, 1):
        with suppress(NoAnswer):
            actual = pure.answer(tensors)
            own = {(("tuple", 0), *path): leaf for path, leaf in wanted.items()}
            own = {path: own[path] for path in own.keys() & actual.keys()}  # less the arguments
            if found := pure.difference(actual | own, tensors, actual):
                raise KeepsState(
                    f"at call {number}, the model gives another result than when its state is "
                    f"handed in and out ({found.how}). {STATEFUL}; two that share memory, or a "
                    f"Python number or list that changes, cannot be kept{lines.at(lines.caller())}"
                )
            tensors = [*given, *new_state(actual, tensors, count)]


def as_function(model: Callable[..., Any], examples: Examples) -> tuple[Any, Examples]:
    """Gives a function that takes all tensors first and returns `Effects`, with its examples."""
    eager, count = Eager(model, examples.bind, examples.tensors), len(examples.tensors)
    writes = writes_of(eager, _trials(eager, examples))
    places, firsts = places_of(eager, writes)
    in_place = [at for at, x in enumerate(firsts.values()) if storage_id(x) in writes.memory]
    if pair := overlap([*firsts.values()], in_place):
        raise KeepsState(
            "the model writes to memory that '{}' and '{}' share; keep one of them, and take the "
            "view within the call".format(*([*firsts][at] for at in pair))
        )
    state = [x.detach().clone(memory_format=torch.contiguous_format) for x in firsts.values()]
    ports = [Port(f"state.{n}", x.dtype, *[tuple(x.shape)] * 3) for n, x in firsts.items()]  # type: ignore[arg-type]
    uses_data = eager.snapshot.reach.mentions("data")
    function = partial(
        _run, model, places, count, frozenset(writes.inputs), uses_data, examples.keywords
    )
    tensors, ports = [*examples.tensors, *state], [*examples.ports, *ports]
    return function, replace(examples, tensors=tensors, ports=ports, state=len(state))
