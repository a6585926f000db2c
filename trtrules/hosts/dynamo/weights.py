"""Chooses the inputs of a graph that are built into its engines, and notices when they change."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakKeyDictionary

import torch

from ...engine.fingerprint import digest
from ...torch_private import is_unwritten, version_of, watch_for_writes

# So many contents are frozen in turn, of parameters and of anything else. Then it is an input.
MOST_CONTENTS, MOST_WITHOUT_PARAMETERS = 4, 2


@dataclass
class _Memory:
    is_watched: bool
    digests: dict[Any, str] = field(default_factory=dict)  # by view and version


_KNOWN: WeakKeyDictionary[torch.UntypedStorage, _Memory] = WeakKeyDictionary()


def content_of(given: Any) -> Any:
    """What tells one value from another. A tensor is read only if it may have been written to."""
    if not isinstance(given, torch.Tensor):
        return given
    memory = _KNOWN.get(storage := given.untyped_storage())
    view = given.storage_offset(), given.shape, given.stride(), given.dtype, version_of(given)
    if memory is None or (memory.is_watched and not is_unwritten(given)):
        memory = _KNOWN[storage] = _Memory(False)
    if view not in memory.digests:
        memory.digests[view] = digest(given.detach().clone())  # reading a copy leaves the watch on
        memory.is_watched = watch_for_writes(given)
    return memory.digests[view]


class Frozen:
    """The positions of a graph's weights, and of the Python floats among its arguments."""

    def __init__(self, weights: Iterable[int], floats: Iterable[int]) -> None:
        self.weights, self.floats = list(weights), list(floats)
        self._seen: dict[int, set[Any]] = defaultdict(set)

    def contents(self, args: Sequence[Any]) -> tuple[Any, ...]:
        numbers = (repr(args[position].item()) for position in self.floats)
        return (*[content_of(args[position]) for position in self.weights], *numbers)

    def thaw(self, args: Sequence[Any]) -> None:
        """Before a build. What has changed too often is no longer frozen."""
        contents = dict(zip((*self.weights, *self.floats), self.contents(args)))
        changed = [at for at, content in contents.items() if content not in self._seen[at]]
        has_parameter = any(isinstance(args[at], torch.nn.Parameter) for at in changed)
        most = MOST_CONTENTS if has_parameter else MOST_WITHOUT_PARAMETERS
        for position in changed:
            self._seen[position].add(contents[position])
        restless = {position for position in changed if len(self._seen[position]) > most}
        self.weights = [position for position in self.weights if position not in restless]
        self.floats = [position for position in self.floats if position not in restless]
