"""What stands in, under export, for parts of PyTorch that would fix a size or read a value."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import zip_longest
from operator import attrgetter
from typing import Any
from unittest.mock import patch

import torch
import torch.nn.functional as F

from ...eager.fused_layers import FUSED_CALLS, fast_path_in_parts
from ...errors import ConversionError
from ...generated.tables import TRAITS
from ...torch_private import (
    Setting,
    bincount_in_its_dtype,
    causality_as_stated,
    counts_from_zero,
    higher_order_as,
    known_range,
    traced_as,
    unique_with_integer_counts,
)
from .detection import batched_nms_as_one_op
from .packing import PACKED_CALLS, packed_sizes_unchecked


def _recurrent(input: Any, hx: Any, params: Any, *options: Any) -> tuple[torch.Tensor, ...]:
    if torch.is_autocast_enabled(input.device.type):
        raise ConversionError(
            "under autocast, a recurrent layer's dtype depends on the kernel that PyTorch picks; "
            "call the layer within torch.autocast(..., enabled=False)"
        )
    *_, bidirectional, batch_first = options
    states = hx if isinstance(hx, list | tuple) else [hx]
    # Laid out as the real result is, so that .view and .contiguous are traced alike.
    steps = input.transpose(0, 1) if batch_first else input
    output = input.new_empty(*steps.shape[:2], states[0].shape[-1] * (1 + bidirectional))
    output = output.transpose(0, 1) if batch_first else output
    return output, *(state.new_empty(state.shape) for state in states)


def _elementwise(input: torch.Tensor, *options: Any) -> torch.Tensor:
    return torch.empty_like(input)


def _max_pooling(*args: Any, **kwargs: Any) -> torch.Tensor:
    return torch.max_pool1d_with_indices(*args, **kwargs)[0]


def _broadcast_gather(input: torch.Tensor, indices: torch.Tensor, dim: int | None = None) -> Any:
    if indices.dtype != torch.int64:
        raise ValueError(f"take_along_dim() takes int64 indices, not {indices.dtype}")
    if dim is None:
        return input.new_empty(indices.numel())
    if input.ndim != indices.ndim:
        raise ValueError("take_along_dim() takes an input and indices of one rank")
    row = [*input.shape]
    row[dim] = 1
    return input.new_empty(torch.broadcast_shapes(row, indices.shape))


def _kronecker(input: torch.Tensor, other: torch.Tensor) -> torch.Tensor:
    pairs = zip_longest(reversed(input.shape), reversed(other.shape), fillvalue=1)
    dtype = torch.promote_types(input.dtype, other.dtype)
    return input.new_empty([a * b for a, b in pairs][::-1], dtype=dtype)


def _quantile(
    input: torch.Tensor,
    q: Any,
    dim: int | None = None,
    keepdim: bool = False,
    interpolation: str = "linear",
) -> torch.Tensor:
    if interpolation not in ("linear", "lower", "higher", "midpoint", "nearest"):
        raise ValueError(f"quantile() has no interpolation {interpolation!r}")
    if not (q.ndim <= 1 and q.dtype == input.dtype if torch.is_tensor(q) else 0 <= q <= 1):
        raise ValueError(
            "quantile() q must be a number in [0, 1], or a 0D or 1D tensor of the input's dtype"
        )
    return input.new_empty((*getattr(q, "shape", ()), *input.sum(dim, keepdim).shape))


def _combinations(input: torch.Tensor, r: int = 2, with_replacement: bool = False) -> torch.Tensor:
    if input.ndim != 1:
        raise ValueError(f"combinations() takes a 1D vector, not the shape {list(input.shape)}")
    choices = int(input.shape[0]) + (r - 1) * with_replacement
    return input.new_empty((math.comb(choices, r), r) if r else (0,))


# These give only the shapes of their results. rules/traits.yaml says which ops take each.
_KERNELS: dict[str, Any] = {
    "traced_as_recurrent": _recurrent,
    "traced_as_elementwise": _elementwise,
    "traced_as_max_pooling": _max_pooling,
    "traced_as_broadcast_gather": _broadcast_gather,
    "traced_as_kronecker": _kronecker,
}
if torch.__version__ < "2.14":
    _KERNELS |= {"traced_as_quantile": _quantile, "traced_as_combinations": _combinations}


def _masked_select(function: Any, input: torch.Tensor, mask: torch.Tensor, **rest: Any) -> Any:
    """Export takes the result for no longer than the input, though a mask may broadcast that."""
    return function(*torch.broadcast_tensors(input, mask), **rest)


def _doubling_scan(combine: Any, xs: Any, additional_inputs: Any) -> Any:
    """`combine` is elementwise, so each round can double the run that every row has combined."""
    length = xs[0].shape[0]
    most = length if type(length) is int else known_range(length)[1]
    places = torch.arange(length, device=xs[0].device)
    for back in (2**turn for turn in range((most - 1).bit_length())):
        earlier = (x.index_select(0, (places - back).clamp(min=0)) for x in xs)
        pairs = zip(combine(*earlier, *xs, *additional_inputs), xs)
        xs = [y.where((places >= back).view(-1, *[1] * (x.ndim - 1)), x) for y, x in pairs]
    return xs


_PLAIN_INDICES = (int, torch.SymInt, slice, type(None), type(...))


def _is_position(item: Any) -> bool:
    return torch.is_tensor(item) and not item.ndim and item.dtype in (torch.int32, torch.int64)


def _subscripted(function: Any, x: torch.Tensor, index: Any, *value: Any) -> Any:
    """Torch 2.11 asks for the value of a 0-dim index, unless it is given as a size."""
    items = index if type(index) is tuple else (index,)
    others = (n for n in items if not _is_position(n))
    if not any(map(_is_position, items)) or not all(type(n) in _PLAIN_INDICES for n in others):
        return function(x, index, *value)
    view = x[tuple(n.item() if _is_position(n) else n for n in items)]
    return function(view, ..., *value) if value else view


def _attention_with_plain_bools() -> Setting:
    """Torch 2.11 rejects `is_causal = length > 1` before any mode has seen the call."""
    attend = F.scaled_dot_product_attention

    def plainly(*args: Any, **kwargs: Any) -> Any:
        if "is_causal" in kwargs:
            kwargs["is_causal"] = bool(kwargs["is_causal"])
        return attend(*args, **kwargs)

    return patch.object(F, "scaled_dot_product_attention", plainly)


# By the name of a PyTorch function. Each takes that function, and then its arguments.
CALLS: dict[str, Any] = {
    **PACKED_CALLS,
    **FUSED_CALLS,
    "__getitem__": _subscripted,
    "__setitem__": _subscripted,
    # Export takes this copy for its operand, which in a loaded program is a view.
    "lift_fresh_copy.default": lambda function, x: x.clone(),
    "masked_select": _masked_select,
    "_shape_as_tensor": lambda function, x: torch.tensor(x.shape, dtype=torch.int64, device="cpu"),
}
_SETTINGS: tuple[Any, ...] = (
    fast_path_in_parts,
    causality_as_stated,
    counts_from_zero,
    unique_with_integer_counts,
    bincount_in_its_dtype,
    batched_nms_as_one_op,
    packed_sizes_unchecked,
    _attention_with_plain_bools,
    partial(higher_order_as, "associative_scan", _doubling_scan),
)


@contextmanager
def standing_in() -> Iterator[None]:
    with ExitStack() as stack:
        for setting in _SETTINGS:
            stack.enter_context(setting())
        for trait, kernel in _KERNELS.items():
            for overload in TRAITS[trait]:
                stack.enter_context(traced_as(attrgetter(overload)(torch.ops), kernel))
        yield
