"""Chooses the tensors of a module that its engines can read where they lie."""

from __future__ import annotations

from collections.abc import Iterator

import torch

from ..runtime import live
from ..runtime.contexts import ALIGNMENT
from ..runtime.tensors import why_not_plain
from ..tensor_types import why_not_dense

_DTYPES = (torch.float32, torch.float16, torch.bfloat16, torch.int64, torch.int32, torch.bool)


def _tensors(module: torch.nn.Module) -> Iterator[tuple[str, torch.Tensor]]:
    """A tensor that is held twice has both names, since the two may be parted later."""
    yield from module.named_parameters(remove_duplicate=False)
    yield from module.named_buffers(remove_duplicate=False)
    for path, inner in module.named_modules(remove_duplicate=False):
        held = ((name, x) for name, x in vars(inner).items() if torch.is_tensor(x))
        yield from ((f"{path}.{name}".lstrip("."), x) for name, x in held)


def _is_bindable(tensor: torch.Tensor) -> bool:
    if torch.nn.parameter.is_lazy(tensor) or why_not_dense(tensor) or why_not_plain(tensor, False):
        return False
    is_placed = tensor.is_cuda == torch.cuda.is_available() and tensor.numel() > 0
    is_aligned = tensor.storage_offset() * tensor.itemsize % ALIGNMENT == 0
    is_dense = live.as_bound(tensor).is_contiguous() and not tensor.is_neg()
    return bool(is_placed and is_aligned and is_dense) and tensor.dtype in _DTYPES


def live_weights(module: torch.nn.Module) -> dict[str, torch.Tensor]:
    return {name: tensor for name, tensor in _tensors(module) if _is_bindable(tensor)}
