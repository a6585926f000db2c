"""What a call's tensors have besides elements: a class, attributes, an identity and a device."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch

# Subclasses that compute as a plain tensor does.
_TRANSPARENT = {("torch", "Parameter"), ("torchvision", "Image"), ("torchvision", "Video")}
# The notes that PyTorch and transformers leave on tensors for their own use.
_NOTES = ("_dynamo", "_has_dynamo", "_is_", "_specialize", "_strict", "persistent")


def own_attribute(tensor: torch.Tensor) -> str | None:
    return next((name for name in vars(tensor) if not name.startswith(_NOTES)), None)


def why_not_plain(tensor: torch.Tensor, with_attributes: bool) -> str | None:
    """Ends a sentence on a tensor whose class, or whose attributes, may change a result."""
    kind = type(tensor)
    package = kind.__module__.partition(".")[0]
    if kind is not torch.Tensor and (package, kind.__name__) not in _TRANSPARENT:
        return (
            f"is a {kind.__name__}, and an engine cannot do what that class does; pass "
            "x.as_subclass(torch.Tensor) if only its elements count"
        )
    if name := with_attributes and own_attribute(tensor):
        return (
            f"has the attribute '{name}', which the model may read and an engine cannot; make it "
            "an argument, or pass x.detach(), which has none"
        )
    return None


def axis_order(tensor: torch.Tensor) -> list[int]:
    """The axes from the outermost in memory, as a copy of the tensor has them."""
    if tensor.is_contiguous():
        return list(range(tensor.ndim))
    strides = torch.empty_like(tensor, device="meta").stride()
    return sorted(range(tensor.ndim), key=lambda axis: -strides[axis])


def device_of(tensors: Sequence[Any]) -> torch.device:
    """Where a call runs. A scalar on the CPU, as which a Python number is held, does not say."""
    for tensor in tensors:
        if isinstance(tensor, torch.Tensor) and (tensor.ndim or not tensor.is_cpu):
            return tensor.device
    return torch.empty(0, device="cuda" if torch.cuda.is_available() else "cpu").device


def first_places(tensors: Sequence[Any]) -> list[int]:
    """For each, the first position at which the same object stands."""
    firsts: dict[int, int] = {}
    return [firsts.setdefault(id(tensor), at) for at, tensor in enumerate(tensors)]


def has_same_bits(tensor: torch.Tensor, copy: torch.Tensor) -> bool:
    dense = (x.detach().resolve_conj().resolve_neg().contiguous() for x in (tensor, copy))
    return torch.equal(*(x.as_strided([x.numel()], [1]).view(torch.uint8) for x in dense))
