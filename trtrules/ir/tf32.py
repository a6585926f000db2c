"""Tracks which float32 products may use TF32, by the option `tf32` or PyTorch's settings."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import torch

# For each primitive that multiplies, the kind of op whose setting PyTorch applies to it.
SETTINGS = {"matmul": "matmul", "convolve": "conv", "deconvolve": "conv"}


def is_allowed_in_eager(kind: str) -> bool:
    """Whether PyTorch allows TF32 for "matmul", "conv" or "rnn". Before 2.9, cuDNN has one flag."""
    library: Any = torch.backends.cuda.matmul if kind == "matmul" else torch.backends.cudnn
    if not hasattr(torch.backends, "fp32_precision"):
        return library.allow_tf32
    return (library if kind == "matmul" else getattr(library, kind)).fp32_precision == "tf32"


class Tf32:
    def __init__(self, allowed: bool | None) -> None:
        self._stated = allowed
        self._forbidden: set[Any] = set()
        self.in_engine = self.in_eager = False  # whether any product may use it
        self._is_ruled_out = False

    @property
    def switch(self) -> bool:
        """TensorRT has one for all layers, so it is off if any op must be exact."""
        return self.in_engine and not self._is_ruled_out

    def note(self, primitive: str, must_be_exact: Callable[[], bool]) -> None:
        """Records the setting at one product, since a model may change it as it runs."""
        in_eager = is_allowed_in_eager(SETTINGS[primitive])
        allowed = in_eager if self._stated is None else self._stated
        self.in_eager |= in_eager
        self.in_engine |= allowed
        self._is_ruled_out |= allowed and must_be_exact()
        if not allowed:
            self._forbidden.add(SETTINGS[primitive])

    def is_forbidden(self, primitive: str) -> bool:
        return self._stated is False or SETTINGS.get(primitive) in self._forbidden
