"""Notes where a model's float32 products may use TF32, by the user's word or by PyTorch's."""

from __future__ import annotations

from typing import Any

import torch

_BACKENDS: Any = torch.backends
# PyTorch's setting for each primitive that multiplies.
SETTINGS = {
    "matmul": _BACKENDS.cuda.matmul,
    "convolve": _BACKENDS.cudnn.conv,
    "deconvolve": _BACKENDS.cudnn.conv,
}


class Tf32:
    def __init__(self, allowed: bool | None) -> None:
        self._stated = allowed
        self._forbidden: set[Any] = set()
        self.in_engine = False  # whether any layer may use it; TensorRT has one switch for all
        self.in_eager = False

    def note(self, primitive: str) -> None:
        """Called where the model multiplies, since a model may change a setting as it runs."""
        in_eager = SETTINGS[primitive].fp32_precision == "tf32"
        allowed = in_eager if self._stated is None else self._stated
        self.in_eager |= in_eager
        self.in_engine |= allowed
        if not allowed:
            self._forbidden.add(SETTINGS[primitive])

    def is_forbidden(self, primitive: str) -> bool:
        return self._stated is False or SETTINGS.get(primitive) in self._forbidden
