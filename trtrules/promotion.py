"""PyTorch's dtype promotion, answered from the generated tables."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

import torch

from .generated.tables import CATEGORY, COMPLEX, JOINS, NUMBERS, TIERS
from .ir.reals import Real
from .ir.sizes import Size

_RANKS = ("bool", "integer", "float", "complex")


def _complex_of(dtype: torch.dtype) -> torch.dtype:
    return next(getattr(torch, name) for name in COMPLEX[dtype] if hasattr(torch, name))


def _vote(operand: Any) -> tuple[str, torch.dtype]:
    if isinstance(operand, bool | torch.SymBool):
        return "number", NUMBERS["bool"]
    if isinstance(operand, int | Size | torch.SymInt):
        return "number", NUMBERS["int" if isinstance(operand, int) else "size"]
    if isinstance(operand, float | Real | torch.SymFloat):
        return "number", torch.get_default_dtype()
    if isinstance(operand, complex):
        return "number", _complex_of(torch.get_default_dtype())
    dtype = operand if isinstance(operand, torch.dtype) else getattr(operand, "dtype", None)
    if not isinstance(dtype, torch.dtype):
        raise TypeError(f"expected a tensor, a dtype or a number, not {type(operand).__name__}")
    if dtype not in CATEGORY:
        raise TypeError(f"{dtype} is not in the promotion lattice")
    return "tensor" if getattr(operand, "ndim", 1) else "zero_dim", dtype


def _flatten(operands: Iterable[Any]) -> Iterator[Any]:
    for operand in operands:
        if isinstance(operand, list | tuple):
            yield from operand
        elif operand is not None:
            yield operand


def _overrule(strong: torch.dtype, weak: torch.dtype) -> torch.dtype:
    """Promotes across tiers: the weaker one counts only if its category is higher."""
    if _RANKS.index(CATEGORY[weak]) <= _RANKS.index(CATEGORY[strong]):
        return strong
    return _complex_of(strong) if CATEGORY[strong] == "float" else weak


def result_type(*operands: Any) -> torch.dtype:
    """The dtype to which PyTorch promotes tensors, 0-dim tensors, numbers and sizes.

    A bare dtype stands for a tensor with dimensions.
    """
    tiers: dict[str, torch.dtype] = {}
    for tier, dtype in map(_vote, _flatten(operands)):
        tiers[tier] = JOINS[tiers.get(tier, dtype)][dtype]
    if not tiers:
        raise TypeError("result_type needs at least one operand")
    result, *stronger = (tiers[tier] for tier in reversed(TIERS) if tier in tiers)
    for dtype in stronger:
        result = _overrule(dtype, result)
    return result


join = result_type


def join_or_float(*operands: Any) -> torch.dtype:
    common = join(*operands) if operands else torch.bool
    return common if CATEGORY[common] in ("float", "complex") else torch.get_default_dtype()


def join_or_int64(*operands: Any) -> torch.dtype:
    common = join(*operands) if operands else torch.bool
    return common if CATEGORY[common] in ("float", "complex") else torch.int64
