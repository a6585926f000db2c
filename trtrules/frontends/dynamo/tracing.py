"""Tells Dynamo the shapes of results for ops that PyTorch cannot run on fake tensors."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

import torch

from ...generated.tables import TRAITS
from ...torch_private.operators import operator_named


def _masked(input: torch.Tensor, *options: Any) -> tuple[torch.Tensor, torch.Tensor]:
    return torch.empty_like(input), torch.empty_like(input, dtype=torch.bool)


def register_shapes() -> None:
    """Registers fake kernels for good, since Dynamo traces before it calls a backend."""
    for name in TRAITS["traced_as_masked"]:
        with suppress(RuntimeError):  # this release has a kernel of its own
            torch.library.register_fake(operator_named(name), _masked)
