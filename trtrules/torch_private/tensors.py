"""A tensor's memory: who shares it, whether it was written, and copies of many at once."""

from __future__ import annotations

from collections.abc import Sequence
from operator import attrgetter
from typing import Any

import torch

TensorBase: Any = torch._C.TensorBase
_GENERATIONS: dict[int, int] = {}  # by the id of a storage


def base_of(tensor: torch.Tensor) -> torch.Tensor:
    """The tensor of which this is a view, or else itself."""
    return tensor if tensor._base is None else tensor._base


def storage_id(tensor: torch.Tensor) -> int:
    """Identifies a tensor's memory, also if it is fake, empty or within vmap. Views share it."""
    return torch.func.debug_unwrap(tensor).untyped_storage()._cdata


def version_of(tensor: torch.Tensor) -> int | None:
    """A counter that changes with each write. A tensor from inference mode has none."""
    return None if tensor.is_inference() else tensor._version


def versions_of(tensors: Sequence[torch.Tensor]) -> list[int | None]:
    """As `version_of` for each, in a third of the time."""
    try:
        return [*map(attrgetter("_version"), tensors)]
    except RuntimeError:
        return [*map(version_of, tensors)]


def generation_of(tensor: torch.Tensor) -> tuple[int, int, int] | None:
    """Changes once anything has asked to write to the tensor's memory, also through `data`.

    It marks the memory as copy-on-write, which PyTorch undoes with no copy, since nothing else
    holds it. Gives None for memory that PyTorch has not allocated.
    """
    storage = tensor.untyped_storage()._cdata
    if not torch._C._is_cow_tensor(tensor):  # type: ignore[attr-defined]
        try:
            torch._lazy_clone(tensor.detach())
        except RuntimeError:
            return None
        _GENERATIONS[storage] = _GENERATIONS.get(storage, 0) + 1
    return storage, int(tensor.storage_offset()), _GENERATIONS.get(storage, 0)


def copy_all(targets: Sequence[torch.Tensor], sources: Sequence[torch.Tensor]) -> None:
    """Copies many tensors, with one kernel for each dtype where they are alike enough."""
    for dtype in {target.dtype for target in targets}:
        alike = [at for at, target in enumerate(targets) if target.dtype == dtype]
        torch._foreach_copy_([targets[at] for at in alike], [sources[at] for at in alike])
