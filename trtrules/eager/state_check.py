"""Refuses a model whose calls change it, unless the change is shown to be a cache or scratch."""

from __future__ import annotations

import enum
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import numpy as np
import torch

from .. import lines
from ..errors import STATEFUL, ConversionError, DeclaredRefusal, KeepsState, first_line
from ..shapes import inputs
from ..shapes.inputs import Shapes, Tensors
from ..shapes.solver import Region
from ..torch_private import pytree
from . import harmless
from .model import Budget, Eager, NoAnswer
from .op_log import Origins, Tape
from .reachable import tensors_in
from .snapshot import Change, Snapshot, is_equal
from .state_kinds import CACHED_FUNCTION
from .tolerance import Leaves, is_repeated, leaves_of

_MOST_NAMES = 3
# A model is rerun more often if its code names a source of values outside Python.
_REPEATS, _MOST_REPEATS = 2, 32
_OUTSIDE = ("time", "datetime", "os", "open", "uuid", "secrets", "random", "ctypes", "perf_counter")
_TRACED = (torch.SymInt, torch.SymFloat, torch.SymBool)
_PLAIN = (int, float, str, type(None), np.generic, enum.Enum, torch.Size, *_TRACED)

Trial = tuple[Tensors, Leaves]  # inputs, and the results of a first call on them
# Traces a model, and gives shapes on each of its paths.
FindPaths = Callable[[Eager], Iterable[Shapes]]


def check_repeatable(eager: Eager, trial: Trial, budget: Budget, fewest: int) -> None:
    """Refuses a model whose results change between calls though its state was restored."""
    for count in range(_MOST_REPEATS if eager.snapshot.reach.mentions(*_OUTSIDE) else _REPEATS):
        if count >= fewest and not budget.take(inputs.shapes_of(trial[0])):
            return
        with suppress(NoAnswer):
            if not is_repeated(eager.answer(trial[0]), trial[1]):
                check(eager, budget)  # a generator that other threads share is not put back
                raise DeclaredRefusal(
                    "the model gives other results when it is called again, and an engine would "
                    "repeat the first call. It may read a clock or a random source, or keep state "
                    "outside Python. Pass such values in as tensors; or call .eval() if the model "
                    f"is in training mode{lines.at(lines.caller())}"
                )


def _names(changes: Iterable[Change]) -> list[str]:
    return list(dict.fromkeys(change.name for change in changes))


def _refusal(eager: Eager, changes: list[Change], why: str, may_name: bool = True) -> KeepsState:
    """The error for a model with state. `why` continues the sentence after the changes' names."""
    drawn = [change for change in changes if change.reached.holder.is_random]
    names = _names(drawn or changes)
    shown = ", ".join(f"'{name}'" for name in names[:_MOST_NAMES])
    shown += " and more" * (len(names) > _MOST_NAMES)
    advice = ["Pass such values in and out as tensors"]
    advice.append("call .eval() if the model is in training mode")
    if may_name:
        advice.append(f"pass {harmless.advice(_names(changes))} if an engine may leave that out")
    is_tensor = any(change.is_written or tensors_in(change.old) for change in changes)
    return KeepsState(
        f"the model {'draws random numbers from' if drawn else 'writes to'} {shown}{why}. "
        + "; or ".join(advice)
        + f". {STATEFUL}" * (is_tensor or not may_name)
        + lines.at(eager.snapshot.reach.place_of(names[0]))
    )


def _relevant(changes: Iterable[Change]) -> list[Change]:
    """The changes that matter: not those named as harmless, nor a memoized function's cache."""
    found = (each for each in changes if type(each.reached.owner) is not CACHED_FUNCTION)
    return [change for change in found if not harmless.covers(change.name)]


def _is_plain(item: Any) -> bool:
    return all(isinstance(leaf, _PLAIN) for leaf in pytree.tree_leaves(item))


class _Unread:
    """Takes the place of a value that no call may read. Any use of it raises."""

    def __init__(self, change: Change, read: list[Change]) -> None:
        self._change, self._read = change, read

    def _use(self, *args: Any, **kwargs: Any) -> Any:
        self._read.append(self._change)
        raise TypeError(f"'{self._change.name}' is read before it is written")

    __bool__ = __eq__ = __ne__ = __hash__ = __str__ = __format__ = __index__ = _use
    __lt__ = __le__ = __gt__ = __ge__ = __len__ = __iter__ = __getitem__ = __float__ = _use


class _Calls:
    """Compares later calls of a model with its first."""

    def __init__(self, eager: Eager) -> None:
        self.eager = eager
        self.changes = [change for _, changes in eager.changing.values() for change in changes]
        self.tables: set[str] = set()  # the names of changes that cache a tensor
        written = {change.memory for change in self.changes}
        self.origins = Origins(eager.snapshot.held_memory() - written)

    def taped(self, given: Tensors) -> tuple[Tape, Leaves]:
        """Calls the model, and gives its tape and its results. Raises NoAnswer."""
        tape = Tape(self.origins)

        def call(tensors: Tensors) -> Any:
            tape.note("inputs", (), tensors)
            with tape:
                result = self.eager.call(tensors)
            leaves = leaves_of(self.eager.returned(result))
            tape.note("results", [repr(list(leaves)), *leaves.values()])
            return result

        with torch.inference_mode(False):  # where composite ops reach a mode as their parts
            return tape, self.eager.guarded(call, given)

    @contextmanager
    def from_here(self) -> Iterator[Snapshot]:
        """A snapshot of the model as the calls so far have left it."""
        self.eager.snapshots.append(snapshot := Snapshot(self.eager.module))
        try:
            yield snapshot
        finally:
            self.eager.snapshots.pop()

    def _is_computed(self, change: Change) -> bool:
        held = [change.reached.owner] if change.is_written else tensors_in(change.new)
        return any(map(self.origins.has, held))

    def _still_changes(self, change: Change) -> bool:
        """Whether a second call really changed it. Computed tensors can vary on a GPU anyway."""
        if change.is_written or change.reached.is_librarys and _is_plain(change.new):
            return True
        return not is_equal(change.old, change.new, ignores=self.origins.has)

    def check_repeat(self, given: Tensors) -> None:
        """Refuses what still changes when a call is repeated, or is stored for the caller."""
        eager = self.eager
        with eager.kept():
            expected = self.taped(given)[1]
            first = eager.snapshot.changes()
            stored = [c for c in first if c.reached.is_callers and self._is_computed(c)]
            with self.from_here() as snapshot:
                actual = self.taped(given)[1]
                second = snapshot.changes()
            ongoing = list(filter(self._still_changes, second))
        if eager.difference(actual, given, expected) and (ongoing or first):
            why = ", on which the results of later calls depend"
            why += ", and an engine would repeat the first"
            raise _refusal(eager, ongoing or first, why, may_name=False)
        stored += [change for change in second if change.reached.is_callers]
        drawn = [change for change in first if change.reached.holder.is_random]
        if changes := _relevant([*drawn, *ongoing]):
            named = [*changes, *_relevant(stored)]
            raise _refusal(eager, named, " at each call, and an engine keeps no such state")
        if changes := _relevant(stored):
            raise self._stored(changes)

    def check_rounds(self, setters: list[Tensors]) -> None:
        """Refuses what keeps changing when calls of several sizes alternate."""
        with self.eager.kept():
            for given in setters:
                self.taped(given)
            with self.from_here() as snapshot:
                for given in setters:
                    self.taped(given)
                changes = _relevant(filter(self._still_changes, snapshot.changes()))
        if changes:
            why = " whenever the sizes change, and an engine keeps no such state"
            raise _refusal(self.eager, changes, why)

    def _stored(self, changes: list[Change]) -> KeepsState:
        why = ", outside its own modules, and an engine would store no such state for the caller"
        return _refusal(self.eager, changes, why)

    def _is_constant(self, change: Change) -> bool:
        """Whether every call gives it this value."""
        runs = (changes for _, changes in self.eager.changing.values())
        return not self.eager.unchanged and all(
            any(each.place == change.place and is_equal(each.new, change.new) for each in changes)
            for changes in runs
        )

    def _by_size(self) -> list[Change]:
        """The plain values that depend on sizes, and are not the key of a cached tensor."""
        found: dict[Any, Change] = {}
        cached = {c.reached.name for c in self.changes if c.name in self.tables}
        for change in (x for _, changes in self.eager.changing.values() for x in changes):
            if change.place not in found and change.is_assignment and _is_plain(change.new):
                found[change.place] = change
        varying = {at: change for at, change in found.items() if not self._is_constant(change)}
        for change in (change for changes in self.eager.traced.values() for change in changes):
            leaves = pytree.tree_leaves(change.new)
            is_sized = any(isinstance(x, (*_TRACED, torch.Size)) for x in leaves)
            if is_sized and change.is_assignment and _is_plain(change.new):
                varying.setdefault(change.place, change)
        return _relevant(c for c in varying.values() if c.reached.name not in cached)

    def firsts(self, trials: Iterable[Tensors]) -> list[tuple[Tensors, Tape]]:
        """Records a first call on each input, and notes which changes cache a tensor."""
        found = []
        for given in trials:
            with self.eager.kept(), suppress(NoAnswer):
                found.append((given, self.taped(given)[0]))
                changes = self.eager.snapshot.changes()
                made = (c for c in changes if tensors_in(c.new) and not self._is_computed(c))
                self.tables.update(_names(made))
        return found

    def _repeats(self, given: Tensors, first: Tape) -> bool:
        try:
            return self.taped(given)[0].is_like(first)
        except NoAnswer as error:
            return isinstance(error.__cause__, torch.OutOfMemoryError)

    def check_scratch(self, firsts: list[tuple[Tensors, Tape]]) -> None:
        """Refuses a plain value that depends on sizes, unless no call reads it before writing."""
        changes = self._by_size()
        if stored := [change for change in changes if change.reached.is_callers]:
            raise self._stored(stored)
        for given, first in firsts if changes else ():
            read: list[Change] = []
            with self.eager.kept():
                for change in changes:
                    change.reached.put(change.key, _Unread(change, read))
                is_same = self._repeats(given, first)
            if read or not is_same:
                why = " at some sizes, and later calls read that state, which an engine would not"
                raise _refusal(self.eager, read or changes, why)

    def paths_after(self, setter: Tensors, find: FindPaths) -> list[Shapes]:
        """Shapes on each path of the model after a call on `setter`, which may add branches."""
        eager, scratch = self.eager, {change.place for change in self._by_size()}
        with eager.kept():
            eager.guarded(eager.call, setter)
            found = (c for c in eager.snapshot.changes() if not is_equal(c.old, c.new))
            if not (changes := [c for c in _relevant(found) if c.place not in scratch]):
                return []
            later = Eager(eager.module, eager.bind, eager.examples, eager.returned)
            try:
                return list(find(later))
            except ConversionError as error:
                cause = first_line(error)
                why = f", and with that state later calls cannot be traced ({cause})"
                raise _refusal(eager, changes, why) from error

    def check_after(self, setter: Tensors, firsts: list[tuple[Tensors, Tape]]) -> None:
        """Refuses unless each call computes the same after a call on `setter` as before."""
        eager = self.eager
        with eager.kept():
            self.taped(setter)
            changes = eager.snapshot.changes()
            eager.snapshot.restore([c for c in changes if harmless.covers(c.name)])
            changes = [change for change in changes if not harmless.covers(change.name)]
            with self.from_here() as snapshot:
                for given, first in firsts if changes else ():
                    if not self._repeats(given, first):
                        shapes = [[list(x.shape) for x in each] for each in (setter, given)]
                        why = (
                            ", on which later calls depend: after a call at the shapes {}, one "
                            "at {} computes something else than as a first call".format(*shapes)
                        )
                        raise _refusal(eager, changes, why)
                    snapshot.restore()


def _setters(eager: Eager) -> list[Tensors]:
    """For each set of things that a run has changed, the smallest and the largest such inputs."""
    kinds = defaultdict(list)
    for (_, names), (given, _) in eager.changing.items():
        kinds[names].append(given)
    ends = (
        end(alike, key=lambda given: sum(x.numel() for x in given))
        for alike in kinds.values()
        for end in (min, max)
    )
    return list({id(given): given for given in ends}.values())


def _run_at(eager: Eager, shapes: Shapes) -> None:
    if not eager.has_run_at(shapes):
        eager.has_answer(inputs.realistic(eager.examples, shapes))


def check(
    eager: Eager, budget: Budget, regions: Sequence[Region] = (), find: FindPaths | None = None
) -> None:
    """Refuses a model whose calls depend on earlier ones, or store something for the caller.

    It uses the runs and traces so far, and one run in each region. With `find`, it also checks
    the paths that only a later call takes.
    """
    example = inputs.shapes_of(eager.examples)
    nearest = {region.nearest(example): region for region in regions}
    for shapes in nearest:
        _run_at(eager, shapes)
    if not (eager.changing or any(eager.traced.values())):
        return
    # One path may read what another sets, and each may have an engine of its own.
    others = [each for each in eager.traced if not any(r.nearest(each) == each for r in regions)]
    tried = [example, *nearest, *others]
    for shapes in tried:
        _run_at(eager, shapes)
    for shapes, _ in list(eager.changing):  # a table that has grown is grown further
        if shapes in nearest:
            _run_at(eager, nearest[shapes].nearest(tuple(tuple(2 * n for n in s) for s in shapes)))
    if not regions:
        tried += filter(budget.take, eager.unchanged)
    calls, setters = _Calls(eager), _setters(eager)
    for given in setters:
        with suppress(NoAnswer):
            calls.check_repeat(given)
    trials = {shapes: inputs.realistic(eager.examples, shapes) for shapes in tried}
    trials |= {inputs.shapes_of(given): given for given in setters}
    firsts = calls.firsts(trials.values())
    calls.check_scratch(firsts)
    for given in setters:
        with suppress(NoAnswer):
            calls.check_after(given, firsts)
    if len(setters) > 1:
        with suppress(NoAnswer):
            calls.check_rounds(setters)
    for given in setters:
        with suppress(NoAnswer):
            found = calls.paths_after(given, find) if find else []
            if new := [inputs.realistic(eager.examples, s) for s in found if s not in trials]:
                calls.check_after(given, calls.firsts(new))
