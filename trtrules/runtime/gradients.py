"""Makes `backward` raise at a module, where it would else pass over the module in silence."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch


class _NoGradient(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, *inputs: torch.Tensor) -> torch.Tensor:
        return torch.tensor(-0.0, device="cpu")  # adding it changes no number, not even a zero

    @staticmethod
    def backward(ctx: Any, *gradients: torch.Tensor) -> Any:
        raise RuntimeError(
            "a TensorRT engine has no gradient; use the PyTorch model where one must pass through "
            "it, or detach() the module's inputs if none should"
        )


def are_needed(inputs: Sequence[Any]) -> bool:
    return torch.is_grad_enabled() and any(getattr(x, "requires_grad", False) for x in inputs)


def check_unseen(seen: str, inputs: Sequence[Any]) -> None:
    """For a model whose results depend on autograd. `seen` is as `Interface.sees_autograd`."""
    is_on = seen == "mode" and torch.is_grad_enabled()
    if is_on or any(getattr(x, "requires_grad", False) for x in inputs):
        raise ValueError(
            "the model computes something else where gradients are recorded; detach() the inputs"
            + ", and call the module within torch.no_grad()" * (seen == "mode")
        )


def forbid(inputs: Sequence[torch.Tensor], made: Sequence[Any]) -> None:
    """Puts a step that raises into the history of each tensor that a call has made or written."""
    zero = _NoGradient.apply(*inputs)
    for tensor in filter(torch.is_tensor, made):
        if (tensor.is_floating_point() or tensor.is_complex()) and tensor.itemsize > 1:
            tensor.add_(zero)
