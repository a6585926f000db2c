"""Finds the work of code that the tracer does not see: another thread, or a raw kernel."""

from __future__ import annotations

from collections.abc import Iterable

import torch
from torch.utils.weak import WeakIdKeyDictionary

from ...eager.snapshot import as_bytes
from ...tensor_types import why_not_dense


def _storages(tensors: Iterable[torch.Tensor]) -> list[torch.UntypedStorage]:
    return [x.untyped_storage() for x in tensors if not why_not_dense(x) and x.numel()]


class Provenance:
    """Keeps a copy of what each call of one trace left in memory, for as long as that lives."""

    def __init__(self, weights: Iterable[torch.Tensor]) -> None:
        self._contents = WeakIdKeyDictionary(dict.fromkeys(_storages(weights)))
        # The tensors that no call made, and that are not among the weights.
        self.strangers: list[torch.Tensor] = []

    def record(self, tensors: Iterable[torch.Tensor]) -> None:
        """Takes their memory for the work of a call that was seen."""
        for storage in _storages(tensors):
            if self._contents.get(storage, True) is not None:
                self._contents[storage] = as_bytes(storage).clone()

    def has_changed(self, tensor: torch.Tensor) -> bool:
        """Whether something unseen has written to it. It also notes a stranger."""
        for storage in _storages([tensor]):
            if storage not in self._contents:
                self.strangers.append(tensor)
                self._contents[storage] = None
            elif (content := self._contents[storage]) is not None:
                return not torch.equal(content, as_bytes(storage))
        return False
