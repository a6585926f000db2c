"""Moves weights to the host's memory, where PyTorch's kernels can still use them."""

from __future__ import annotations

import gc
from collections.abc import Callable, Iterable
from typing import Any

import torch

from ..torch_private.tensors import TensorBase, storage_id


class Parameter(torch.nn.Parameter):
    """An offloaded one. A write through its `data` changes its version, as any other does."""

    data: Any = property(torch.Tensor.detach, TensorBase.data.__set__)  # type: ignore[attr-defined]


class _Pinned:
    """The card can address pinned memory, so PyTorch takes this for a tensor on it."""

    def __init__(self, content: torch.Tensor) -> None:
        self._host = torch.empty_like(content, device="cpu", pin_memory=True).copy_(content)
        where = {"shape": (len(content),), "data": (self._host.data_ptr(), False)}
        self.__cuda_array_interface__ = {"typestr": "|u1", "version": 2, **where}


def _move(weights: Iterable[Any], moved: Callable[[torch.Tensor], torch.Tensor], kind: Any) -> None:
    """`moved` copies a whole storage, so that weights which share one go on doing so."""
    pairs, storages = [(x, x.detach()) for x in weights], dict[int, Any]()
    for weight, old in pairs:
        with torch.inference_mode(False), torch.cuda.device_of(old):
            if storage_id(old) not in storages:
                content = old.new_empty(0, dtype=torch.uint8).set_(old.untyped_storage())
                storages[storage_id(old)] = moved(content).untyped_storage()
            place = old.storage_offset(), old.shape, old.stride()
            weight.data = old.new_empty(0).set_(storages[storage_id(old)], *place)
        weight.__class__ = kind


def offload(modules: Iterable[torch.nn.Module]) -> None:
    found = {x for each in modules for x in each.parameters() if type(x) is torch.nn.Parameter}
    # One that was made in inference mode has no version, so a write to it would be missed.
    on_card = (x for x in found if x.is_cuda and x.numel() and not x.is_inference())
    _move(on_card, lambda x: torch.as_tensor(_Pinned(x), device=x.device), Parameter)
    gc.collect()  # a conversion's garbage still holds the old memory


def bring_back(modules: Iterable[torch.nn.Module]) -> None:
    found = {x for each in modules for x in each.parameters() if type(x) is Parameter}
    _move(found, torch.clone, torch.nn.Parameter)
