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


def check_card() -> None:
    least = TARGETS[targets.installed()].limits.get("least_capability", 0)
    major, minor = torch.cuda.get_device_capability()
    if 10 * major + minor < least:
        raise UnfitCard(
            f"the engines that trtrules builds with {backend.PACKAGE} need compute capability "
            f"{least / 10} or more, and {torch.cuda.get_device_name()} has {major}.{minor}; "
            "use standard TensorRT on this card"
        )


def card_of(tensors: Sequence[torch.Tensor]) -> AbstractContextManager[Any]:
    """Makes theirs the current card, which is the one that TensorRT builds for."""
    cards = [tensor.device for tensor in tensors if tensor.is_cuda]
    return torch.cuda.device(cards[0]) if cards else nullcontext()
