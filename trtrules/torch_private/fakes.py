"""Fake tensors, which have shapes and no values."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import torch

from ..patches import replaced
from . import Setting


def is_fake(item: Any) -> bool:
    from torch._subclasses.fake_tensor import FakeTensor

    return torch.is_tensor(item) and isinstance(torch.func.debug_unwrap(item), FakeTensor)


def fake_tolist_as(stand_in: Callable[..., Any]) -> Setting:
    """A fake tensor's `tolist` reaches no mode. The stand-in gets that function first."""
    from torch._subclasses.fake_tensor import FakeTensor

    return replaced(FakeTensor, "tolist", stand_in)


def known_item(tensor: torch.Tensor) -> Any:
    """What `.item()` gives under export, if that is known without reading a value."""
    return getattr(tensor, "item_memo", None)


def set_known_item(tensor: Any, number: Any) -> None:
    """A write makes export forget it, which inference mode would not show."""
    if not tensor.is_inference():
        tensor.item_memo = number


def errors_on_values() -> tuple[type[Exception], ...]:
    """What a fake tensor raises when it is asked for a value, or for a size that needs one."""
    from torch._subclasses import fake_tensor

    return fake_tensor.DataDependentOutputException, fake_tensor.DynamicOutputShapeException
