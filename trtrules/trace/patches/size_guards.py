"""Makes the comparisons of sizes that some of PyTorch's kernels make, and export's do not."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import torch

from ...traits import has_trait


def _spatial_result(name: str, made: torch.Tensor, *args: Any, **kwargs: Any) -> list[Any]:
    weight = args[1] if len(args) > 1 else kwargs.get("weight")
    first = 2 - weight.ndim if torch.is_tensor(weight) else 2  # a convolution may have no batch
    return [size > 0 for size in made.shape[first:]]


def _valid_result(name: str, made: torch.Tensor, *args: Any, **kwargs: Any) -> list[Any]:
    return [size >= 0 for size in made.shape]


def _index_in_axis(name: str, made: Any, input: torch.Tensor, dim: int, index: Any) -> list[Any]:
    return [-input.shape[dim] <= index, index < input.shape[dim]]


def _source_like_view(
    name: str, made: Any, input: torch.Tensor, src: torch.Tensor, *args: Any, **kwargs: Any
) -> list[Any]:
    view = getattr(torch.ops.aten, name.removesuffix("_scatter"))(input, *args, **kwargs)
    return [a == b for a, b in zip(view.shape, src.shape)]


def _all_pivots(
    name: str, made: Any, LU_data: Any, LU_pivots: Any, *_: Any, **__: Any
) -> list[Any]:
    wanted = [*LU_data.shape[:-2], torch.sym_min(*LU_data.shape[-2:])]
    return [LU_pivots.ndim == len(wanted), *(a == b for a, b in zip(LU_pivots.shape, wanted))]


_NEEDS: dict[str, Callable[..., list[Any]]] = {
    "needs_spatial_result": _spatial_result,
    "needs_valid_result": _valid_result,
    "needs_index_in_axis": _index_in_axis,
    "needs_source_like_view": _source_like_view,
    "needs_all_pivots": _all_pivots,
}


def _is_of_values(answer: Any) -> bool:
    return type(answer) is torch.SymBool and answer.node.hint is None


def guard_sizes(name: str, args: Any, kwargs: dict[str, Any], made: Any) -> None:
    """Asking for each answer records its guard. A rule checks what depends on values."""
    for trait, needs in _NEEDS.items():
        answers = needs(name, made, *args, **kwargs) if has_trait(name, trait) else ()
        if not all(torch.is_tensor(x) or _is_of_values(x) or x for x in answers):
            raise RuntimeError(f"{name} does not take an input of this shape")
