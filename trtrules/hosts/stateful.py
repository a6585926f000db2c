"""Makes a model that keeps state into a function of it, which returns all that it writes."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, nullcontext, suppress
from dataclasses import replace
from functools import partial
from typing import Any

import torch
from torch.overrides import TorchFunctionMode

from ..engine.interface import Port
from ..engine.state import overlap
from ..errors import STATEFUL, KeepsState
from ..torch_private import TensorBase, pytree, storage_id, version_of
from . import inputs, lines
from .agreement import leaves_of
from .eager import Budget, Eager, NoAnswer
from .examples import Examples
from .inputs import Tensors
from .slots import Place, form_of, places_of, writes_of
from .spaces import Space

_CALLS_IN_A_ROW = 4


def _changes_form(name: str, old: Any, new: Any) -> KeepsState:
    was, now = (
        pytree.tree_map_only(torch.Tensor, lambda x: f"{x.dtype}{list(x.shape)}", each)
        for each in (old, new)
    )
    return KeepsState(
        f"the model changes '{name}' from {was} to {now}, and {STATEFUL}{lines.at(lines.caller())}"
    )


class _DataAsTheTensor(TorchFunctionMode):
    """Export loses sight of a tensor's `data`, through which many models write."""

    def __init__(self, tensors: Tensors) -> None:
        super().__init__()
        self._ids = set(map(id, tensors))

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if getattr(func, "__self__", None) is not TensorBase.data or id(args[0]) not in self._ids:
            return func(*args, **kwargs or {})
        if len(args) > 1 and form_of(args[0]) != form_of(args[1]):
            raise _changes_form("data", *args)
        return args[0].copy_(args[1]) if len(args) > 1 else args[0].detach()


def _run(
    model: Callable[..., Any],
    places: Sequence[Place],
    count: int,
    written: frozenset[int],
    uses_data: bool,
    tensors: Tensors,
    /,
    *args: Any,
    **kwargs: Any,
) -> tuple[Any, list[torch.Tensor | None]]:
    """`tensors` are the `count` among the arguments, of which some are `written`, and the state."""
    given, state = tensors[:count], [tensor.clone() for tensor in tensors[count:]]
    before = [(version_of(tensor), tensor.shape) for tensor in given]
    with ExitStack() as stack:
        put = []
        for place in places:
            stack.callback(place.write, place.read())
            rows = enumerate(place.leaves)
            put.append([state[place.slots[at]] if at in place.slots else x for at, x in rows])
            place.write(place.spec.unflatten(put[-1]))
        forms = [form_of(place.read()) for place in places]
        with _DataAsTheTensor([*given, *state]) if uses_data else nullcontext():
            results = model(*args, **kwargs)
        for place, leaves, form in zip(places, put, forms):
            if form_of(content := place.read()) != form:
                raise _changes_form(place.name, place.spec.unflatten(leaves), content)
            for at, slot in place.slots.items():
                state[slot] = place.spec.flatten_up_to(content)[at]
    contents: list[torch.Tensor | None] = []
    for position, (tensor, (version, shape)) in enumerate(zip(given, before)):
        if tensor.shape != shape:
            raise KeepsState(f"the model changes the shape of input {position} in place")
        contents.append(tensor if position in written or version_of(tensor) != version else None)
    return results, [*contents, *state]


def _trials(eager: Eager, examples: Examples) -> Iterator[Tensors]:
    """A write may happen on some paths only. One that is missed here is refused later."""
    space, example = Space(examples.ports), inputs.shapes_of(examples.tensors)
    beside = space.beside(example, [2, *(n + 1 for n in eager.snapshot.reach.numbers())])
    budget = Budget(eager, lambda shapes: [1] * len(eager.snapshot.reach.found))
    yield inputs.realistic(examples.tensors, example)
    for shapes in dict.fromkeys([space.end(0), *beside]):
        if shapes != example and space.has(shapes) and budget.take(shapes):
            yield inputs.realistic(examples.tensors, shapes)


def _check_in_a_row(eager: Eager, pure: Eager, count: int) -> None:
    """The function must do what the model does, which it would not if the model's tensors alias."""
    given = inputs.realistic(eager.examples, inputs.shapes_of(eager.examples))
    expected, tensors = list[Any](), [*given, *pure.examples[count:]]
    with eager.kept(), suppress(NoAnswer):
        expected += (eager.guarded(eager.call, given) for _ in range(_CALLS_IN_A_ROW))
    for number, wanted in enumerate(expected, 1):
        with suppress(NoAnswer):
            actual = pure.answer(tensors)
            own = {(("tuple", 0), *path): leaf for path, leaf in wanted.items()}
            if found := pure.difference(actual | own, tensors, actual):
                raise KeepsState(
                    f"at call {number}, the model gives another result than when its state is "
                    f"handed in and out ({found.how}). {STATEFUL}; two that share memory, or a "
                    f"Python number or list that changes, cannot be kept{lines.at(lines.caller())}"
                )
            paths = leaves_of((None, tensors))
            tensors = [*given, *(actual[path] for path in list(paths)[1 + count :])]


def as_function(model: Callable[..., Any], examples: Examples) -> tuple[Any, Examples]:
    """It gives the model's results, and then for each tensor its new content, or None."""
    eager, count = Eager(model, examples.bind, examples.tensors), len(examples.tensors)
    writes = writes_of(eager, _trials(eager, examples))
    places, firsts = places_of(eager, writes)
    in_place = [at for at, x in enumerate(firsts.values()) if storage_id(x) in writes.memory]
    if pair := overlap([*firsts.values()], in_place):
        raise KeepsState(
            "the model writes to memory that '{}' and '{}' share; keep one of them, and take the "
            "view within the call".format(*([*firsts][at] for at in pair))
        )
    state = [
        first.detach().clone(memory_format=torch.contiguous_format) for first in firsts.values()
    ]
    ports = [Port(f"state.{n}", x.dtype, *[tuple(x.shape)] * 3) for n, x in firsts.items()]  # type: ignore[arg-type]
    uses_data = eager.snapshot.reach.mentions("data")
    function = partial(_run, model, places, count, frozenset(writes.inputs), uses_data)
    whole = replace(
        examples,
        tensors=[*examples.tensors, *state],
        ports=[*examples.ports, *ports],
        state=len(state),
    )
    return function, whole


def check(model: Callable[..., Any], function: Any, whole: Examples) -> None:
    """For what `as_function` gave. The other checks come first, since they can name a cause."""
    if whole.state:
        count = whole.nesting.count
        eager = Eager(model, replace(whole, state=None).bind, whole.tensors[:count])
        _check_in_a_row(eager, Eager(function, whole.bind, whole.tensors), count)
