"""Chooses the inputs of a graph that are built into its engines, and notices when they change."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any
from weakref import WeakKeyDictionary

import torch

from ...engine.fingerprint import digest
from ...torch_private import is_unwritten, version_of, versions_of, watch_for_writes, watched_places

# So many contents are frozen in turn, of parameters and of anything else. Then it is an input.
MOST_CONTENTS, MOST_WITHOUT_PARAMETERS = 4, 2


# For each memory that is being watched, the digests of its content, by view and version.
_KNOWN: WeakKeyDictionary[torch.UntypedStorage, dict[Any, str]] = WeakKeyDictionary()
_watches = 0  # how many have begun; a new one hides the write that ended the last


def content_of(tensor: torch.Tensor) -> str | None:
    """It is read only if it may have been written to. None if a write could go unnoticed."""
    global _watches
    digests = _KNOWN.get(storage := tensor.untyped_storage())
    view = tensor.storage_offset(), tensor.shape, tensor.stride(), tensor.dtype, version_of(tensor)
    if digests is None or not is_unwritten(tensor) or not storage.resizable():
        _KNOWN.pop(storage, None)
        if not watch_for_writes(tensor):
            return None
        digests = _KNOWN[storage] = {}
        _watches += 1
    if view not in digests:
        digests[view] = digest(tensor.detach().clone())  # reading a copy leaves the watch on
    return digests[view]


class Frozen:
    """The positions of a graph's weights, and of the Python floats among its arguments."""

    def __init__(self, weights: Iterable[int], floats: Iterable[int]) -> None:
        self.weights, self.floats = list(weights), list(floats)
        self._seen: dict[int, set[Any]] = defaultdict(set)
        self._last: tuple[Any, list[str | None]] = None, []

    def contents(self, args: Sequence[Any]) -> tuple[Any, ...]:
        weights = [args[position] for position in self.weights]
        places = watched_places(weights)
        stamp = _watches, places, versions_of(weights)
        known, contents = self._last
        if places is None or stamp != known:  # a look at each would take as long as a small engine
            contents = [*map(content_of, weights)]
            self._last = stamp, contents
        return (*contents, *(repr(args[position].item()) for position in self.floats))

    def thaw(self, args: Sequence[Any]) -> None:
        """Before a build. What has changed too often, or cannot be watched, is no longer frozen."""
        contents = dict(zip((*self.weights, *self.floats), self.contents(args)))
        changed = [at for at, content in contents.items() if content not in self._seen[at]]
        has_parameter = any(isinstance(args[at], torch.nn.Parameter) for at in changed)
        most = MOST_CONTENTS if has_parameter else MOST_WITHOUT_PARAMETERS
        for position in changed:
            self._seen[position].add(contents[position])
        restless = {at for at in changed if len(self._seen[at]) > most or contents[at] is None}
        self.weights = [position for position in self.weights if position not in restless]
        self.floats = [position for position in self.floats if position not in restless]
