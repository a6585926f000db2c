"""Branches and loops whose bodies are Python functions of values."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import torch

from .builder import Builder
from .comparisons import Truth
from .counts import room
from .primitives.regions import (
    branched,
    carried,
    entered,
    item_of,
    repeated_while,
    repeating,
    scanned,
    step_of,
)
from .sizes import Extent, is_counted, larger, same
from .storage_form import held, restored
from .values import Value

Body = Callable[..., Sequence[Any]]


def as_mask(g: Builder, truth: Any) -> Value:
    if isinstance(truth, Truth):
        return g.greater(g.constant(truth.size, torch.int64), 0)
    return g.reshape(g.constant(truth, torch.bool), [])


def _as_tensor(g: Builder, x: Any) -> Value:
    return g.truncated(x) if isinstance(x, Value) else g.constant(x, torch.int64)


def _held(g: Builder, items: Sequence[Any], likes: Sequence[Any] = ()) -> list[Value]:
    """Flattens values and ints into plain tensors, padded to the shapes of `likes`."""
    shapes = [like.shape if isinstance(like, Value) else [] for like in likes or items]
    return [part for x, shape in zip(items, shapes) for part in held(g, _as_tensor(g, x), shape)]


def _restored(g: Builder, tensors: Sequence[Value], likes: Sequence[Any]) -> list[Any]:
    rest = iter(tensors)
    return [
        restored(g, rest, g.truncated(x).dtype, x.shape)
        if isinstance(x, Value)
        else g.facts.size_from(next(rest))
        for x in likes
    ]


def _joined_shape(a: Value, b: Value) -> tuple[list[Extent], list[int]]:
    """Gives a shape that bounds both results, and the axes whose size depends on the branch."""
    open_axes = [
        at for at, ns in enumerate(zip(a.shape, b.shape)) if not same(*ns) or is_counted(ns)
    ]
    return [larger(*pair) for pair in zip(room(a.shape), room(b.shape))], open_axes


def _where(g: Builder, mask: Value | None, convert: Callable[[], Any]) -> tuple[Any, Value | None]:
    """Converts code that counts only where the mask holds. Gives its results and its failure."""
    outer = g.is_reached
    g.is_reached = g.logical_and(outer, mask) if outer and mask else outer or mask
    try:
        return g.checks.apart(convert)
    finally:
        g.is_reached = outer


def branch(
    g: Builder, truth: Any, sides: Sequence[Body], operands: Sequence[Any], skips: bool
) -> list[Any]:
    """Lowers an if. With `skips` only the taken side runs; else both do, and one is selected."""
    condition = as_mask(g, truth)
    if condition.data is not None:
        return list(sides[not condition.data](*operands))
    live = [x for x in operands if isinstance(x, Value) and x.data is None]
    # Each side has copies of its own, since TensorRT lets no layer belong to both.
    inside = entered(g, condition, _held(g, live * 2)) if skips and live else []
    copies = _restored(g, inside, live * 2) if inside else live * 2

    def given(own: Sequence[Value]) -> list[Any]:
        return [own[live.index(x)] if isinstance(x, Value) and x in live else x for x in operands]

    masks = (None, None) if inside else (condition, g.logical_not(condition))
    calls = (partial(side, *given(copies[n * len(live) :])) for n, side in enumerate(sides))
    found, failures = zip(*map(partial(_where, g), masks, calls))
    pairs = [[_as_tensor(g, x) for x in pair] for pair in zip(*found)]
    shapes = [_joined_shape(*pair) for pair in pairs]
    flat: list[list[Value]] = [[], []]
    for side, tensors in enumerate(flat):
        for pair, (shape, open_axes) in zip(pairs, shapes):
            tensors += [g.constant(pair[side].shape[at], torch.int64) for at in open_axes]
            tensors += held(g, pair[side], shape)
        tensors += [g.constant(failures[side] or 0, torch.int64)] * any(failures)
    if inside:
        rest = iter(branched(g, inside[0], *flat))
    else:
        rest = (g.select(condition, *pair) for pair in zip(*flat))
    results = []
    for first, (x, _), (shape, open_axes) in zip(found[0], pairs, shapes):
        for at in open_axes:
            shape[at] = g.facts.size_from(next(rest), shape[at])
        made = restored(g, rest, x.dtype, shape)
        results.append(made if isinstance(first, Value) else g.facts.size_from(made))
    if any(failures):
        g.checks.fail_with(next(rest))
    return results


def selected(g: Builder, truth: Value, yes: Sequence[Any], no: Sequence[Any]) -> list[Any]:
    return branch(g, truth, [lambda: yes, lambda: no], [], skips=False)


def loop_while(g: Builder, going: Body, body: Body, initial: Sequence[Any]) -> list[Any]:
    """Lowers a while loop. Lest it never end, it stops at a failed check or where not reached."""
    # The last state carries the number of a failed check.
    *tensors, failed = repeating(g, [*_held(g, initial), g.constant([0], torch.int64)])
    states = _restored(g, tensors, initial)
    (truth,), test_failure = g.checks.apart(partial(going, *states))
    updates, failure = g.checks.apart(partial(body, *states))
    goes_on, updates = as_mask(g, truth), _held(g, updates, initial)
    if test_failure:  # one more step carries it out of the loop
        has_failed = g.greater(test_failure, 0)
        goes_on = g.logical_or(goes_on, has_failed)
        failure = g.select(has_failed, test_failure, failure or 0)
    if failure:
        goes_on = g.logical_and(goes_on, g.equal(failed, 0))
        tensors, updates = [*tensors, failed], [*updates, g.larger(failed, failure)]
    goes_on = g.logical_and(goes_on, g.is_reached) if g.is_reached else goes_on
    finals = repeated_while(g, goes_on, tensors, updates)
    if failure:
        g.checks.fail_with(g.reshape(finals.pop(), []))
    return _restored(g, finals, initial)


def _lengthened(g: Builder, x: Value, count: Extent) -> Value:
    """Pads the first axis by `count` items, or crops it if that is negative."""
    none = [0] * x.ndim
    return x if same(count, 0) else g.pad(x, none, [count, *none[1:]], 0)


def scan(g: Builder, body: Body, initial: Sequence[Any], xs: Sequence[Value]) -> list[Any]:
    """Lowers a scan. The body gives new states and outputs; this gives final states and stacks."""
    length = xs[0].shape[0]
    spare = g.facts.spare_steps(room(length))
    step = step_of(g, g.iota(room(length) + spare))
    items = (
        item_of(g, step, _lengthened(g, part, spare))
        for x in xs
        for part in held(g, g.truncated(x), [length, *x.shape[1:]])
    )
    given = [restored(g, items, g.truncated(x).dtype, x.shape[1:]) for x in xs]
    *tensors, failed = carried(g, step, [*_held(g, initial), g.constant([0], torch.int64)])
    is_real = g.less(step, length) if is_counted(length) or not same(spare, 0) else None
    made, failure = _where(g, is_real, partial(body, *_restored(g, tensors, initial), *given))
    updates, stacked = _held(g, made[: len(initial)], initial), made[len(initial) :]
    if failure:
        tensors.append(failed)
        updates.append(g.select(g.greater(failed, 0), failed, failure))
    if is_real:  # the steps in the padding change no state
        updates = [g.select(is_real, *pair) for pair in zip(updates, tensors)]
    parts = _held(g, stacked)
    results = scanned(g, step, tensors, updates, parts)
    if failure:
        g.checks.fail_with(g.reshape(results.pop(), []))
    rest = (_lengthened(g, x, -spare) for x in results)
    stacks = [restored(g, rest, g.truncated(x).dtype, [length, *x.shape]) for x in stacked]
    return [*_restored(g, results[len(parts) :], initial), *stacks]
