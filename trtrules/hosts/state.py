"""Tells state, on which later results depend, from a cache or a log, on which they do not."""

from __future__ import annotations

import itertools
import time
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

import torch

from ..errors import STATEFUL, DeclaredRefusal, KeepsState
from . import harmless, inputs, lines
from .agreement import Leaves, difference, is_repeated
from .eager import Budget, Eager, NoAnswer
from .inputs import Tensors
from .snapshot import Change, Snapshot, is_equal

_MOST_INPUTS, _MOST_REPEATS = 8, 32
# What changes at every call may show only later, so such a model is called for this long.
_MOST_CALLS, _MOST_SECONDS = 2048, 2
# A counter is also wound forward to just before these. The last is a multiple of any round number.
_FAR_CALLS = (1000, 1024, 10_000, 100_000, 2**20 * 5**6 * 63)

Trial = tuple[Tensors, Leaves]  # inputs, and the results of a first call on them


def _trials(eager: Eager, budget: Budget) -> list[Trial]:
    """Inputs that changed the model, by kind of change and by shape, and others of other values."""
    by_change = {
        frozenset(c.name for c in changes): given for given, changes in eager.changing[::-1]
    }
    needed = [*by_change.values()][::-1][:_MOST_INPUTS]
    shapes = inputs.shapes_of(needed[0])
    needed.append(inputs.signed(eager.examples, shapes, seed=1))
    others = [inputs.resampled(eager.examples, shapes, shuffled=True, seed=n) for n in (2, 3)]
    if not all(tensor.is_floating_point() for tensor in eager.examples):
        needed.append(others.pop())
    by_shapes = {inputs.shapes_of(given): given for given, _ in eager.changing}
    others += [given for _, given in sorted(by_shapes.items())[::-1][:_MOST_INPUTS]]
    others += [given for name, given in inputs.awkward(eager.examples, shapes) if "large" in name]
    trials = []
    for given in needed + [each for each in others if budget.take(inputs.shapes_of(each))]:
        with suppress(NoAnswer):
            trials.append((given, eager.answer(given)))
    return trials


def _departures(eager: Eager, trials: Iterable[Trial]) -> list[tuple[Trial, Leaves]]:
    """Calls the model on each in turn. Gives the first few and the last results that depart."""
    found: list[tuple[Trial, Leaves]] = []
    for trial in trials:
        with suppress(NoAnswer):
            later = eager.guarded(eager.call, trial[0])
            if not is_equal(later, trial[1]) and difference(later, trial[1], lambda seed: None):
                found[_MOST_INPUTS:] = [(trial, later)]
    return found


def _drift(eager: Eager, trial: Trial) -> tuple[list[Change], list[tuple[Trial, Leaves]]]:
    """What still changes at a second call with the same inputs, and how that call departs."""
    _departures(eager, [trial])
    eager.snapshots.append(after_one := Snapshot(eager.module))
    try:
        departures = _departures(eager, [trial])
        changes = after_one.changes()
    finally:
        eager.snapshots.pop()
    return [c for c in changes if c.is_written or not is_equal(c.old, c.new)], departures


def _for_a_while(trials: list[Trial]) -> Iterator[Trial]:
    end = time.monotonic() + _MOST_SECONDS
    for trial in itertools.islice(itertools.cycle(trials), _MOST_CALLS):
        yield trial
        if time.monotonic() > end:
            return


def _is_counter(change: Change) -> bool:
    old, new = change.old, change.new
    if torch.is_tensor(old) and torch.is_tensor(new):
        return old.numel() == new.numel() == 1 and new.dtype != torch.bool
    return type(old) in (int, float) and type(new) in (int, float)


def _wound_forward(counters: list[Change], trial: Trial) -> Iterator[Trial]:
    for calls in _FAR_CALLS if counters else ():
        for counter in counters:
            holder, owner = counter.reached.holder, counter.reached.owner
            far: Any = counter.new + (counter.new - counter.old) * (calls - 4)
            holder.write(owner, holder.read(owner) | {counter.key: far})
        yield from [trial] * 4


def _what(changes: list[Change]) -> str:
    if drawn := [change.name for change in changes if change.reached.holder.is_random]:
        return f"draws random numbers from '{drawn[0]}'"
    names = list(dict.fromkeys(f"'{change.name}'" for change in changes))
    return f"writes to {', '.join(names[:3])}" + " and more" * (len(names) > 3)


def _line(eager: Eager, changes: list[Change]) -> str:
    first = max(changes, key=lambda change: change.reached.holder.is_random)
    return lines.at(eager.snapshot.reach.place_of(first.name))


def check_repeatable(eager: Eager, trial: Trial, budget: Budget, fewest: int) -> None:
    """Refuses a model whose results change though all that it can reach was put back."""
    for count in range(_MOST_REPEATS):
        if count >= fewest and not budget.take(inputs.shapes_of(trial[0])):
            return
        with suppress(NoAnswer):
            if not is_repeated(eager.answer(trial[0]), trial[1]):
                raise DeclaredRefusal(
                    "the model gives other results when it is called again, and an engine would "
                    "repeat the first call. It may read a clock or a random source, or keep state "
                    f"outside Python; pass such values in as tensors{lines.at(lines.caller())}"
                )


def check(eager: Eager, budget: Budget) -> None:
    """Refuses a model whose results depend on earlier calls. It goes by the runs made so far."""
    if not eager.changing:
        return
    trials = _trials(eager, budget)
    all_changes = [change for _, changes in eager.changing for change in changes]
    kinds = len({frozenset(c.name for c in changes) for _, changes in eager.changing})
    endless: list[Change] = []
    for number, trial in enumerate(trials[: max(min(kinds, _MOST_INPUTS), 2)]):
        with eager.kept():
            drifting, departures = _drift(eager, trial)
            departures += _departures(eager, trials[::-1] if number else trials[1:] + trials[:1])
            if drifting and not departures and not endless:
                departures += _departures(eager, _for_a_while([trial, trials[-1]]))
                counters = list(filter(_is_counter, drifting))
                departures += _departures(eager, _wound_forward(counters, trial))
        if any(eager.difference(later, *first) for first, later in departures):
            changes = drifting or all_changes
            raise KeepsState(
                f"the model {_what(changes)}, on which the results of later calls depend, and an "
                f"engine would repeat the first call. {STATEFUL}; or pass such values in and out "
                "as tensors, or call .eval() if the model is in training mode"
                + _line(eager, changes)
            )
        endless = endless or drifting
    if endless := [change for change in endless if not harmless.covers(change.name)]:
        warnings.warn(
            f"the model {_what(endless)} at each call, which an engine does not; no result was "
            f"found to depend on it{_line(eager, endless)}",
            stacklevel=2,
        )
