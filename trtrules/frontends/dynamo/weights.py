"""Chooses the inputs of a graph that are built into its engines, and notices when they change."""

from __future__ import annotations

import itertools
import weakref
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import torch

from ...torch_private.tensors import versions_of

# After 4 values of a parameter, or 2 of anything else, it becomes an engine input.
MOST_CONTENTS, MOST_WITHOUT_PARAMETERS = 4, 2


class Frozen:
    """The positions of a graph's frozen weights, and of the Python floats among its arguments."""

    def __init__(self, weights: Iterable[int], floats: Iterable[int]) -> None:
        self.weights, self.floats = list(weights), list(floats)
        self._seen: dict[int, set[Any]] = defaultdict(set)
        # A serial number for each live weight, by its id, since a later tensor may reuse an id.
        self._serials: dict[int, int] = {}
        self._counter = itertools.count(1)

    def _new_serial(self, weight: torch.Tensor) -> int:
        weakref.finalize(weight, self._serials.pop, id(weight), None)
        return self._serials.setdefault(id(weight), next(self._counter))

    def contents(self, args: Sequence[Any]) -> tuple[Any, ...]:
        """Gives the weights' identities, addresses and versions, and the floats' values."""
        weights = [args[position] for position in self.weights]
        serials = (*map(self._serials.get, map(id, weights)),)
        if None in serials:
            serials = tuple(known or self._new_serial(x) for known, x in zip(serials, weights))
        addresses = (*map(torch.Tensor.data_ptr, weights),)
        floats = (repr(args[position].item()) for position in self.floats)
        return serials, addresses, (*versions_of(weights),), (*floats,)

    def thaw(self, args: Sequence[Any]) -> None:
        """Notes a call's values before a build, and unfreezes what has changed too often."""
        *columns, floats = self.contents(args)
        contents = dict(zip((*self.weights, *self.floats), (*zip(*columns), *floats)))
        changed = [at for at, content in contents.items() if content not in self._seen[at]]
        has_parameter = any(isinstance(args[at], torch.nn.Parameter) for at in changed)
        most = MOST_CONTENTS if has_parameter else MOST_WITHOUT_PARAMETERS
        for position in changed:
            self._seen[position].add(contents[position])
        restless = {at for at in changed if len(self._seen[at]) > most}
        self.weights = [position for position in self.weights if position not in restless]
        self.floats = [position for position in self.floats if position not in restless]
