"""Finds whether results depend on the order of the inputs' keys, their strides, or autograd.

An engine knows none of these, so such a module refuses a call that differs from the example.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

import torch
from torch.autograd.graph import saved_tensors_hooks

from .. import lines
from ..eager.model import Budget, Eager, NoAnswer
from ..eager.tolerance import Leaves
from ..errors import DeclaredRefusal
from ..runtime.nesting import dicts_of
from ..runtime.tensors import axis_order
from ..shapes import inputs
from ..shapes.inputs import Shapes, Tensors
from ..shapes.ranges import Space


class Orders(NamedTuple):
    """What a call must share with the example, as in Interface. None where it does not matter."""

    key_orders: list[str | None] | None = None
    axis_orders: list[list[int]] | None = None
    sees_autograd: str | None = None


def _dicts(args: Any, kwargs: dict[str, Any]) -> list[dict[Any, Any]]:
    return [kwargs, *dicts_of([*args, *kwargs.values()])]


def _trials(eager: Eager, shapes: Shapes) -> Iterator[tuple[Tensors, Leaves]]:
    """Inputs with their results. They differ from each other, since equal ones hide a mix-up."""
    floats = inputs.signed(eager.examples, shapes, seed=0)
    mixed = inputs.resampled(eager.examples, shapes, shuffled=True)
    both = [a if a.is_floating_point() else b for a, b in zip(floats, mixed)]
    for given in (both, inputs.realistic(eager.examples, shapes)):
        with suppress(NoAnswer):
            yield given, eager.answer(given)


def _changes(
    eager: Eager, trial: tuple[Tensors, Leaves], call: Callable[..., Any], **how: Any
) -> bool:
    try:
        with eager.kept():
            other = eager.guarded(call, trial[0], **how)
    except NoAnswer:
        return False
    return eager.difference(other, *trial) is not None


def _key_orders(eager: Eager) -> list[str | None] | None:
    """For the keywords and for each dict, the order of its keys, if that matters."""
    examples = _dicts(*eager.bind(eager.examples))
    if all(len(example) < 2 for example in examples):
        return None

    def reordered(number: int, keys: tuple[Any, ...], tensors: Tensors) -> Any:
        args, kwargs = eager.bind(tensors)
        mapping = _dicts(args, kwargs)[number]
        mapping.update({key: mapping.pop(key) for key in keys})
        return eager.module(*args, **kwargs)

    trials = list(_trials(eager, inputs.shapes_of(eager.examples)))
    found: list[str | None] = []
    for number, example in enumerate(examples):
        keys = tuple(example)
        orders = dict.fromkeys([keys[::-1], keys[1:] + keys[:1], keys[1::-1] + keys[2:]])
        calls = [partial(reordered, number, order) for order in orders if order != keys]
        matters = any(_changes(eager, trial, call) for trial in trials for call in calls)
        found.append(repr(list(keys)) if matters else None)
    return found if any(found) else None


def _laid_out(order: str, gaps: bool, tensor: torch.Tensor) -> torch.Tensor:
    """A copy with its axes in this order in memory. With `gaps`, its strides are doubled."""
    axes = list(range(tensor.ndim))
    channels_last = axes[:1] + axes[2:] + axes[1:2]
    orders = {"plain": axes, "reversed": axes[::-1], "channels last": channels_last}
    shape, axes = [*tensor.shape, 1 + gaps], [*orders[order], tensor.ndim]
    memory = torch.empty_permuted(shape, axes, dtype=tensor.dtype, device=tensor.device)
    return memory[..., 0].copy_(tensor)


def _axis_orders(eager: Eager, shapes: Shapes, budget: Budget) -> list[list[int]] | None:
    """Each input's axis order in memory, if results depend on it through a write or a test."""
    if not (eager.writes_in_place or eager.snapshot.reach.mentions("is_contiguous", "stride")):
        return None
    layouts = [("reversed", True)]
    others = ("plain", True), ("channels last", False), ("plain", False)
    layouts += [layout for layout in others if budget.take(shapes)]
    if trial := next(_trials(eager, shapes), None):
        for layout in layouts:
            if _changes(eager, trial, eager.call, copy=partial(_laid_out, *layout)):
                return [*map(axis_order, eager.examples)]
    return None


def _further_in(tensor: torch.Tensor) -> torch.Tensor:
    return torch.stack([tensor, tensor])[1]


def _check_unknowable(eager: Eager, shapes: Shapes) -> None:
    """Refuses a model whose results depend on something that a module does not check."""
    other_mode = torch.inference_mode(not torch.is_inference_mode_enabled())
    for word, what, how in (
        ("storage_offset", "where in its storage an input starts", {"copy": _further_in}),
        ("is_inference_mode_enabled", "whether inference mode is on", {"mode": other_mode}),
    ):
        trials = _trials(eager, shapes) if eager.snapshot.reach.mentions(word) else ()
        if any(_changes(eager, trial, eager.call, **how) for trial in trials):
            cause = f"the model's results depend on {what}, which an engine does not know"
            raise DeclaredRefusal(cause + lines.at(lines.caller()))


def _sees_autograd(eager: Eager, shapes: Shapes) -> str | None:
    """Whether results depend on the grad "mode", or on `requires_grad` of the "inputs"."""

    def recorded(marks_inputs: bool, tensors: Tensors) -> Any:
        marked = (x.requires_grad_(marks_inputs and x.is_floating_point()) for x in tensors)
        # No backward pass follows, so nothing is saved for one.
        with torch.enable_grad(), saved_tensors_hooks(lambda x: None, lambda x: x):
            return eager.call([x.clone() for x in marked])

    asks = eager.snapshot.reach.mentions("is_grad_enabled", "requires_grad", "grad_fn")
    for trial in itertools.islice(_trials(eager, shapes), asks):
        for seen in ("mode", "inputs"):
            if _changes(eager, trial, partial(recorded, seen == "inputs")):
                return seen
    return None


def orders(space: Space, eager: Eager, counts: Callable[[Shapes], list[int]]) -> Orders:
    """Gives what each call must share with the example."""
    example = inputs.shapes_of(eager.examples)
    _check_unknowable(eager, example)
    # An axis of one element has no stride to speak of.
    sizes = {(p, a): min(max(example[p][a], 2), high) for (p, a), (_, high) in space.ranges.items()}
    key_orders = _key_orders(eager)
    axis_orders = _axis_orders(eager, space.shapes(sizes), Budget(eager, counts))
    return Orders(key_orders, axis_orders, _sees_autograd(eager, example))
