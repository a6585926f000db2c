"""Shows by induction that one traced step stands for all steps of a loop after the first.

The first step runs as it is. The next gets an unknown number, and copies of the tensors that the
first one set. If it leaves all else as it found it, each later step must run the same ops.
The copies are markers, by which `rolling` finds that step in the exported graph.
"""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

import torch

from ...torch_private.fakes import is_fake
from ...torch_private.tensors import base_of, storage_id
from .frames import Path, Variables
from .sequences import Collected, NoLoop, Stack, Steps
from .step import Step, check_holders, is_alike, made_memory, nodes_from, position, written_memory


@dataclass
class Markers:
    """Those of one loop: tensors in the trace, and then nodes of the graph."""

    numbers: Any  # of the steps, and that of the traced one
    number: Any
    states: list[tuple[Any, Any]] = field(default_factory=list)  # before that step, and after all
    stacks: list[tuple[Any, Any]] = field(default_factory=list)  # that step's item, and all items


def _has_grown(before: dict[Path, Any], name: str, now: Any) -> bool:
    """Whether a variable is a list or a tuple that has one more tensor than before."""
    if type(now) not in (list, tuple) or not now or not is_fake(now[-1]):
        return False
    old = [x for path, x in before.items() if path[0] == name]
    return len(old) == len(now) - 1 and all(a is b for a, b in zip(old, now))


class Loop:
    def __init__(self, variables: Variables, answers: Callable[[], Any]) -> None:
        """`answers` gives those of the trace's tests of values so far."""
        self._variables, self._answers = variables, answers
        # A copy hides that two tensors share memory, so nothing may write to this from then on.
        self.frozen, self.frozen_from = set[int](), 0

    def steps(self, steps: Steps, end: Any) -> Iterator[Any]:
        """Gives the first item, and then one that stands for all others before `end`."""
        (containers, before), start = self._variables.contents(), position()
        names = [path[0] for path in containers if len(path) == 1]
        del containers
        yield steps.item(0)
        self._first = nodes_from(start)
        self._collect(names, before)
        self.markers = self._open(before, end)
        number = self.markers.number.item()
        for fact in (number >= 1, number < end, *(steps.whole(number) if steps.whole else ())):
            torch._check(fact)
        yield steps.item(number)
        self._close(self.markers)

    def _collect(self, names: list[str], before: dict[Path, Any]) -> None:
        """Puts a Collected in the place of each list that the first step has added to."""
        self._lists: dict[str, list[Any]] = {}
        for name in names:
            if _has_grown(before, name, grown := self._variables.values().get(name)):
                self._lists[name] = parts = [*grown]  # type: ignore[misc]
                self._variables.assign({name: Collected(type(grown), parts, parts[-1].clone())})
                if type(grown) is list and sys.getrefcount(grown) > 2:  # `grown` and the argument
                    raise NoLoop(f"it adds to the list '{name}', which is also held elsewhere")

    def _open(self, before: dict[Path, Any], end: Any) -> Markers:
        """Marks the tensors that the first step has set or written to."""
        containers, leaves = self._variables.contents()
        tensors = {path: x for path, x in leaves.items() if is_fake(x)}
        self._set = {path: x for path, x in tensors.items() if x is not before.get(path)}
        check_holders(containers, self._set)
        memory = written_memory(self._first) - made_memory(self._first)
        bases = (base_of(x) for x in tensors.values() if storage_id(x) in memory)
        self._buffers = [*{storage_id(x): x for x in bases}.values()]
        self._given = {path: x.clone() for path, x in self._set.items()}
        self._variables.replace(self._given)
        self._lasts = {name: leaves[name,].last for name in self._lists}
        # After this write, each view of a buffer is computed from its marker.
        self._contents = [x.clone() for x in self._buffers]
        for buffer, content in zip(self._buffers, self._contents):
            buffer.copy_(content)
        numbers = torch.arange(1, end)
        markers = Markers(numbers, numbers[0].clone())
        self._step = Step(self._variables, self._answers)
        return markers

    def _check_lists(self, leaves: dict[Path, Any]) -> None:
        for name, parts in self._lists.items():
            now = leaves[name,].parts if type(leaves[name,]) is Collected else []
            is_next = len(now) == len(parts) + 1 and all(a is b for a, b in zip(now, parts))
            if not (is_next and is_alike(parts[-1], now[-1])):
                raise NoLoop(f"its steps do not each add one tensor of one shape to '{name}'")

    def _close(self, markers: Markers) -> None:
        """Verifies the step, and gives the variables what they hold after all steps."""
        step, leaves = nodes_from(self._step.start), self._step.ended(self._given, self._lists)
        self._check_lists(leaves)
        made = made_memory(step)
        if written_memory(step) - made - {*map(storage_id, self._buffers)}:
            raise NoLoop(
                "it writes in place to a tensor that it did not write to in its first step"
            )
        updates = {path: leaves[path] for path in self._given}
        updates |= {(name,): leaves[name,].last for name in self._lists}
        firsts = self._set | {(name,): parts[-1] for name, parts in self._lists.items()}
        finals = {path: x.clone() for path, x in updates.items()}
        contents = [x.clone() for x in self._buffers]
        if any(x.requires_grad for x in (*finals.values(), *contents)):
            raise NoLoop("autograd records it")
        markers.states += zip([*self._given.values(), *self._lasts.values()], finals.values())
        markers.states += zip(self._contents, contents)
        for name, parts in self._lists.items():
            item, collected = updates[name,].clone(), leaves[name,]
            markers.stacks.append((item, item.expand(*markers.numbers.shape, *item.shape).clone()))
            collected.parts, collected.last = [*parts, Stack(markers.stacks[-1][1])], finals[name,]
        self._variables.replace({path: finals[path] for path in self._given})
        for buffer, content in zip(self._buffers, contents):
            buffer.copy_(content)
        self._freeze(firsts, updates, finals, made | made_memory(self._first))

    def _freeze(self, firsts: Any, updates: Any, finals: Any, made: set[int]) -> None:
        """A result may be written to later only if no other tensor can share its memory."""
        uses = Counter(map(storage_id, [*firsts.values(), *updates.values()]))
        own = {key for key in made if uses[key] == 1}
        for path, final in finals.items():
            memory = {storage_id(firsts[path]), storage_id(updates[path])}
            is_own = memory <= own and path[0] not in self._lists
            self.frozen |= memory if is_own else {*memory, storage_id(final)}
        self.frozen_from = self._step.start
        self._held = updates, finals  # so that no other storage gets their numbers
