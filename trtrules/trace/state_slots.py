"""Finds the tensors that a model writes to or reassigns, and the places where it keeps them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import torch

from ..eager.model import Eager, NoAnswer
from ..eager.reachable import Reached
from ..eager.snapshot import Change, is_equal
from ..eager.tolerance import leaves_of
from ..ir.values import is_strided
from ..shapes.inputs import Tensors
from ..torch_private import pytree
from ..torch_private.modes import Mode
from ..torch_private.tensors import storage_id, version_of
from ..traits import has_trait


@dataclass(eq=False)
class Place:
    """An attribute or an item that holds state: a tensor, or containers with some."""

    name: str
    reached: Reached
    key: Any
    leaves: list[Any]
    spec: pytree.TreeSpec
    # For each leaf that is state, the number of its slot.
    slots: dict[int, int] = field(default_factory=dict)

    def read(self) -> Any:
        return self.reached.read().get(self.key)


@dataclass
class Writes:
    """What some runs of a model wrote and read."""

    assigned: set[tuple[int, Any]] = field(default_factory=set)  # by owner's id and key
    unfit: set[tuple[int, Any]] = field(default_factory=set)  # not always given the same shapes
    memory: set[int] = field(default_factory=set)  # the storages written in place
    inputs: set[int] = field(default_factory=set)
    read: set[int] = field(default_factory=set)  # the storages whose values were used

    def add(self, change: Change) -> None:
        owner = change.reached.owner
        if change.reached.holder.item_name:
            fits = is_equal(form_of(change.old)[1], form_of(change.new)[1])
            (self.assigned if fits else self.unfit).add((id(owner), change.key))
        elif torch.is_tensor(owner) and not change.is_written:  # its `data` was assigned
            self.memory.add(storage_id(change.old.alias))


def form_of(item: Any) -> Any:
    """The nesting, dtypes, shapes and plain values, which a piece of state must keep."""
    leaves, spec = pytree.tree_flatten(item)
    return spec, [(x.dtype, x.shape) if torch.is_tensor(x) else x for x in leaves]


class _Reads(Mode):
    def __init__(self, found: set[int]) -> None:
        super().__init__()
        self.found = found

    def note(self, operands: Any) -> None:
        self.found.update(map(storage_id, filter(is_strided, pytree.tree_leaves(operands))))

    def __torch_dispatch__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if not func.is_view:
            self.note((args[has_trait(str(func.overloadpacket), "overwrites") :], kwargs))
        return func(*args, **kwargs or {})


def _note(eager: Eager, found: Writes, tensors: Tensors) -> None:
    before = [(x.clone(), version_of(x)) for x in tensors]
    with _Reads(found.read) as reads:
        result = eager.call(tensors)
    reads.note(list(leaves_of(result).values()))
    for position, (tensor, (old, version)) in enumerate(zip(tensors, before)):
        if version_of(tensor) != version or not is_equal(tensor, old):
            found.inputs.add(position)


def writes_of(eager: Eager, trials: Iterable[Tensors]) -> Writes:
    """Finds a model's writes. Each trial runs twice, since a first call may only prepare."""
    found = Writes()
    for given in trials:
        with eager.kept(), suppress(NoAnswer):
            for _ in range(2):
                eager.guarded(lambda tensors: _note(eager, found, tensors), given)
                found.memory |= eager.snapshot.written_memory()
                for change in eager.snapshot.changes():
                    found.add(change)
    return found


def _is_mutable(item: Any) -> bool:
    return not isinstance(item, tuple)


def places_of(eager: Eager, writes: Writes) -> tuple[list[Place], dict[str, torch.Tensor]]:
    """The places of state, and each slot's name and first content. Aliases share a slot."""
    places, names, firsts = [], dict[Any, int](), dict[str, torch.Tensor]()
    for name, reached, key, item in eager.snapshot.items():
        where = id(reached.owner), key
        is_assigned = where in writes.assigned
        if where in writes.unfit:
            continue
        # The items of a list or a dict are places of their own, unless the whole is replaced.
        leaves, spec = pytree.tree_flatten(item, None if is_assigned else _is_mutable)
        held = {storage_id(leaf) for leaf in leaves if is_strided(leaf)}
        is_changed = is_assigned or held & writes.memory
        if is_changed and not held & writes.read and reached.is_callers:
            continue  # it is stored for the caller, who would never see it in an engine's state
        place = Place(name, reached, key, leaves, spec)
        for at, leaf in enumerate(leaves):
            if is_strided(leaf) and (is_assigned or storage_id(leaf) in writes.memory):
                slot = names.setdefault((where, at) if is_assigned else id(leaf), len(names))
                place.slots[at] = slot
                if slot == len(firsts):
                    firsts[_unused(name + f"[{at}]" * (len(leaves) > 1), [*firsts])] = leaf
        places += [place] if place.slots else []
    return places, firsts


def _unused(name: str, taken: Sequence[str]) -> str:
    return _unused(f"{name}_", taken) if name in taken else name
