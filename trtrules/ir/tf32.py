"""Tracks which float32 products may use TF32, by the option `tf32` or PyTorch's settings."""

from __future__ import annotations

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
        self.in_engine = False  # whether any layer may use it; TensorRT has one switch for all
        self.in_eager = False

    def note(self, primitive: str) -> None:
        """Records the setting at one product, since a model may change it as it runs."""
        in_eager = is_allowed_in_eager(SETTINGS[primitive])
        allowed = in_eager if self._stated is None else self._stated
        self.in_eager |= in_eager
        self.in_engine |= allowed
        if not allowed:
            self._forbidden.add(SETTINGS[primitive])

    def is_forbidden(self, primitive: str) -> bool:
        return self._stated is False or SETTINGS.get(primitive) in self._forbidden
