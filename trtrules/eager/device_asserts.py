"""Raises for operands that would cause a device-side assert, after which the GPU is unusable."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import torch

from ..ir.values import is_strided
from ..torch_private import pytree
from ..torch_private.operators import schema_of
from ..traits import formula_for, has_trait
from .random_draws import Draws

_INDICES = (torch.int32, torch.int64)


def is_on_card(tensor: torch.Tensor) -> bool:
    return tensor.is_cuda


def _may_assert(op: Any, tensors: list[torch.Tensor], kwargs: dict[str, Any]) -> bool:
    if not any(map(is_on_card, tensors)) or not all(map(is_strided, tensors)):
        return False
    if has_trait(str(op.overloadpacket), "asserts_on_cuda"):
        return True
    moves = any(argument.name == "device" for argument in schema_of(op).arguments)
    is_plain = op.is_view or torch.Tag.pointwise in op.tags or moves
    return not is_plain and any(x.dtype in _INDICES for x in tensors)


def _on_cpu(tensor: torch.Tensor) -> torch.Tensor:
    """A copy on the CPU, with narrow floats widened, since the CPU lacks many of their kernels."""
    is_narrow = tensor.is_floating_point() and tensor.itemsize < 4
    return tensor.to("cpu", torch.float32 if is_narrow else tensor.dtype, copy=True)


def _harmless(x: torch.Tensor) -> torch.Tensor:
    """A substitute for an operand, with which no index is out of range."""
    return x.new_zeros([n or 1 for n in x.shape]) if x.dtype in _INDICES or not x.numel() else x


def _is_about_values(op: Any, error: Exception, operands: Any) -> bool:
    """Whether the operands caused an error, and not the lack of a CPU kernel.

    An extension may report either with any type, so its op is tried again on harmless operands.
    """
    if op.namespace == "aten" or isinstance(error, IndexError):
        return not isinstance(error, NotImplementedError)
    args, kwargs = pytree.tree_map_only(torch.Tensor, _harmless, operands)
    with suppress(Exception):
        Draws().run(op, args, kwargs)
        return True
    return False


def check_operands(op: Any, args: Sequence[Any], kwargs: dict[str, Any]) -> None:
    """Raises if the op would assert on CUDA, which it finds by running the op on the CPU."""
    if check := formula_for(name := str(op.overloadpacket), "operand_checks"):
        check(*args)
    # It runs for each op of each run, and an op's arguments nest no deeper than this.
    lists = (x if isinstance(x, list | tuple) else [x] for x in (*args, *kwargs.values()))
    tensors = [x for each in lists for x in each if torch.is_tensor(x)]
    if not _may_assert(op, tensors, kwargs):
        return
    # A table may be large, and only its shape matters.
    blank = [torch.empty(args[0].shape, device="cpu")] if has_trait(name, "looks_up") else []
    rest, kwargs = pytree.tree_map_only(torch.Tensor, _on_cpu, (args[len(blank) :], kwargs))
    args = *blank, *rest
    kwargs = {key: x for key, x in kwargs.items() if key != "generator"}
    try:
        Draws().run(op, args, kwargs)
    except Exception as error:
        if _is_about_values(op, error, (args, kwargs)):
            raise
