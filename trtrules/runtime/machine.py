"""The card and the system on which an engine is built or loaded."""

from __future__ import annotations

import platform
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import torch

from .. import backend, targets
from ..errors import UnfitCard
from ..generated.tables import TARGETS
from .precisions import why_lacking


def described() -> str:
    system = f"{platform.system()} {platform.machine()}"
    if not torch.cuda.is_available():
        return f"{system} with no GPU"
    major, minor = torch.cuda.get_device_capability()
    return f"{system} with {torch.cuda.get_device_name()} (compute capability {major}.{minor})"


def difference_from(built_on: str | None) -> str:
    """Names both machines in the message of a failed load, if they differ."""
    if built_on in (None, described()):
        return ""
    return f", which was built on {built_on}, on {described()}"


def capability() -> int | None:
    """Gives the current card's compute capability, as 89 for 8.9, or None with no GPU."""
    if not torch.cuda.is_available():
        return None
    major, minor = torch.cuda.get_device_capability()
    return 10 * major + minor


def check_card(precisions: Sequence[str] = ()) -> None:
    """Refuses a card that is too old for the installed TensorRT, or for an engine's precisions."""
    target, own = targets.installed(), capability()
    least = TARGETS[target].limits.get("least_capability", 0)
    if own and own < least:
        raise UnfitCard(
            f"the engines that trtrules builds with {backend.PACKAGE} need compute capability "
            f"{least / 10} or more, and {torch.cuda.get_device_name()} has {own / 10}; "
            "use standard TensorRT on this card"
        )
    for cause in filter(None, (why_lacking(target, own, x) for x in precisions)):
        raise UnfitCard(
            f"the engine cannot be loaded on {torch.cuda.get_device_name()}: {cause}; "
            "convert the model on this card"
        )


def card_of(tensors: Sequence[torch.Tensor]) -> AbstractContextManager[Any]:
    """Makes theirs the current card, which is the one that TensorRT builds for."""
    cards = [tensor.device for tensor in tensors if tensor.is_cuda]
    return torch.cuda.device(cards[0]) if cards else nullcontext()
