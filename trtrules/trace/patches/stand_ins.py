"""What stands in, under export, for parts of PyTorch that would fix a size or read a value."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any
from unittest.mock import patch

import torch
import torch.nn.functional as F

from ...eager.fused_layers import FUSED_CALLS, fast_path_in_parts
from ...eager.reachable import Reach
from ...generated.traits import FORMULAS
from ...patches import all_of, swapped
from ...torch_private import Setting, pytree
from ...torch_private.exporting import buffer_hooks_restored
from ...torch_private.operators import operator_named
from ...torch_private.replacements import (
    bincount_in_its_dtype,
    causality_as_stated,
    composites_listed_apart,
    counts_from_zero,
    higher_order_as,
    needless_moves_skipped,
    pooled_sizes_unguarded,
    traced_as,
    unique_with_integer_counts,
)
from ...torch_private.symbols import guards_unsolved, is_data_dependent, known_range
from ...versions import needs_patch
from .detection import boxes_at_once
from .packing import PACKED_CALLS, packed_sizes_unchecked


def _doubling_scan(combine: Any, xs: Any, additional_inputs: Any) -> Any:
    """`associative_scan` in log2(length) rounds, each of which doubles the combined span."""
    length = xs[0].shape[0]
    most = length if type(length) is int else known_range(length)[1]
    places = torch.arange(length, device=xs[0].device)
    for back in (2**step for step in range((most - 1).bit_length())):
        earlier = (x.index_select(0, (places - back).clamp(min=0)) for x in xs)
        pairs = zip(combine(*earlier, *xs, *additional_inputs), xs)
        xs = [y.where((places >= back).view(-1, *[1] * (x.ndim - 1)), x) for y, x in pairs]
    return xs


_PLAIN_INDICES = (int, torch.SymInt, slice, type(None), type(...))


def _is_position(item: Any) -> bool:
    return torch.is_tensor(item) and not item.ndim and item.dtype in (torch.int32, torch.int64)


def _subscripted(function: Any, x: torch.Tensor, index: Any, *value: Any) -> Any:
    """Passes a 0-dim index as a size, since torch 2.11 would ask for its value."""
    items = index if type(index) is tuple else (index,)
    others = (n for n in items if not _is_position(n))
    is_read = any(_is_position(n) or (value and is_data_dependent(n)) for n in items)
    if not is_read or not all(type(n) in _PLAIN_INDICES for n in others):
        return function(x, index, *value)
    view = x[tuple(n.item() if _is_position(n) else n for n in items)]
    return function(view, ..., *value) if value else view


_ATTEND = F.scaled_dot_product_attention


def _attend_with_plain_bools(*args: Any, **kwargs: Any) -> Any:
    """Makes a bool of `is_causal = length > 1`, which torch rejects before any mode sees it."""
    args, kwargs = pytree.tree_map_only(torch.SymBool, bool, (args, kwargs))
    return _ATTEND(*args, **kwargs)


def under_their_names(stand_ins: dict[Any, Any], reach: Reach) -> Iterator[Setting]:
    """Replaces built-in functions wherever the model's code has bound them to a name."""
    by_id = {id(own): stand_in for own, stand_in in stand_ins.items()}
    spaces = {id(each.__globals__): each.__globals__ for each in reach.functions}
    spaces |= {
        id(x): x for x in (getattr(each.owner, "__dict__", each.owner) for each in reach.found)
    }
    for names in (each for each in spaces.values() if type(each) is dict):
        yield from (
            swapped(partial(names.__setitem__, name), x, by_id[id(x)])
            for name, x in [*names.items()]
            if id(x) in by_id
        )
    for cell in (cell for each in reach.functions for cell in each.__closure__ or ()):
        with suppress(ValueError):  # it is empty
            if id(own := cell.cell_contents) in by_id:
                yield swapped(partial(setattr, cell, "cell_contents"), own, by_id[id(own)])


# By the name of a PyTorch function. Each takes that function, and then its arguments.
CALLS: dict[str, Any] = {
    **PACKED_CALLS,
    **FUSED_CALLS,
    **FORMULAS["traced_calls"],
    "__getitem__": _subscripted,
    "__setitem__": _subscripted,
}
_OLDER_SHAPES = FORMULAS["older_result_shapes"]


def _patches() -> Iterator[Setting]:
    yield fast_path_in_parts()
    yield causality_as_stated()
    yield counts_from_zero()
    yield guards_unsolved()
    yield from boxes_at_once()
    yield needless_moves_skipped()
    yield packed_sizes_unchecked()
    yield patch.object(F, "scaled_dot_product_attention", _attend_with_plain_bools)
    yield higher_order_as("associative_scan", _doubling_scan)
    if needs_patch("buffer_hooks"):
        yield buffer_hooks_restored()
    if needs_patch("pooled_sizes"):
        yield pooled_sizes_unguarded()
    if needs_patch("count_dtypes"):
        yield from (unique_with_integer_counts(), bincount_in_its_dtype())
    older = _OLDER_SHAPES if needs_patch("older_result_shapes") else {}
    shapes = FORMULAS["result_shapes"] | older
    yield composites_listed_apart()
    yield from (traced_as(operator_named(name), kernel) for name, kernel in shapes.items())


def imported_names(reach: Reach) -> Setting:
    return all_of(under_their_names({_ATTEND: _attend_with_plain_bools}, reach))


def standing_in() -> Setting:
    return all_of(_patches())
