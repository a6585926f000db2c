"""Runs eager PyTorch with fewer bits, which shows how far rounding and ties can move a result."""

from __future__ import annotations

import math
import random
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import torch

from ..generated.tables import PARTS, TRAITS, TRUNCATED
from ..ir.registry import SPELLINGS, Converter
from ..ir.tf32 import is_allowed_in_eager
from ..runtime.tensors import axis_order
from ..torch_private import pytree
from ..torch_private.modes import Mode, below_autograd, without_dispatch_modes
from ..torch_private.operators import named_arguments, schema_of
from ..traits import formula_for
from .bases import redraw
from .chunks import parts_in_memory

# The significant bits of each precision, and how many of them are kept here. An engine rounds at
# other places than PyTorch does, so this rounding must be several times as coarse as either's.
_FULL, _HALF, _BRAIN = (24, 16), (11, 8), (8, 6)
_BITS = {torch.float32: _FULL, torch.float16: _HALF, torch.bfloat16: _BRAIN}
_FEWEST_BITS = 5
# A sum that is added up in float16 loses a bit for each fourfold of this many terms.
_SHORT_SUM = 128


class Undefined(Exception):
    """PyTorch leaves the result open."""


@dataclass(frozen=True)
class Precision:
    """What may be rounded to fewer bits than its dtype has, in an engine or in PyTorch."""

    tf32: bool = False
    fp16_mode: bool = False
    truncate_double: bool = False

    @property
    def result_bits(self) -> int:
        """The correct bits of an engine's float32 result, apart from accumulated error."""
        return _HALF[0] if self.fp16_mode else _FULL[1]


def _terms(operands: list[torch.Tensor], result: Any) -> float:
    """About how many terms each sum of a product has."""
    sizes = sorted(operand.numel() for operand in operands)[-2:]
    return math.sqrt(math.prod(sizes) / max(pytree.tree_leaves(result)[0].numel(), 1))


def _is_recurrent_in_tf32(args: Any) -> bool:
    on_gpu = any(torch.is_tensor(x) and x.is_cuda for x in args)
    return on_gpu and is_allowed_in_eager("rnn")


class _Ties(Mode):
    """Breaks ties, and orders what PyTorch leaves unordered, as the seed has it."""

    def __init__(self, seed: int) -> None:
        super().__init__()
        self.generator = torch.Generator().manual_seed(seed)

    def _shuffle(self, count: int) -> torch.Tensor:
        return torch.randperm(count, generator=self.generator, device="cpu")

    def _picking(self, op: Any, args: Any, kwargs: Any, given: dict[str, Any]) -> Any:
        """Breaks ties another way: shuffles the op's candidates, and maps its indices back."""
        source, dim = args[0], given.get("dim", -1)
        if not source.ndim or not source.numel() or given.get("stable") or schema_of(op).is_mutable:
            return op(*args, **kwargs)
        order = self._shuffle(source.shape[dim]).to(source.device)
        result = op(source.index_select(dim, order), *args[1:], **kwargs)
        *values, index = result if isinstance(result, tuple) else [result]
        found = [*values, order[index]]
        if given.get("sorted") is False:
            places = self._shuffle(index.shape[dim]).to(source.device)
            found = [tensor.index_select(dim, places) for tensor in found]
        return tuple(found) if values else found[0]

    def __torch_dispatch__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        kwargs = kwargs or {}
        if formula := formula_for(str(func.overloadpacket), "open_bases"):
            values, bases = formula(result := func(*args, **kwargs), *args, **kwargs)
            redraw(values, bases, self.generator, keeps_signs=True)
            return result
        if any(rule.open_ties for rule in SPELLINGS.get(str(func.overloadpacket), ())):
            given = named_arguments(func, args, kwargs)
            indices = [given[name] for name in TRAITS["index_arguments"] if name in given]
            if indices and len(schema_of(func).returns) == 1:
                is_combined = any(map(given.get, TRAITS["combining_arguments"]))
                if not is_combined and _has_duplicates(indices[0], given.get("dim")):
                    raise Undefined  # PyTorch does not say which write to the element lasts
            elif "dim" in given:
                return self._picking(func, args, kwargs, given)
        return func(*args, **kwargs)


def _on_grid(x: torch.Tensor, real: int, kept: int, shift: float) -> torch.Tensor:
    """Rounds values of `real` bits to `kept` bits."""
    dropped = 24 - kept
    bits = (x.float() * shift).view(torch.int32).add_(1 << dropped - 1).bitwise_and_(-1 << dropped)
    near = bits.view(torch.float32).div_(shift).to(x.dtype)
    # Whole numbers are exact in an engine too, and may become indices.
    is_exact = (x == x.round()) & (x.abs() <= 2**real)
    return torch.where(is_exact | ~(near.isfinite() & x.isfinite()), x, near)


@lru_cache(16)
def _table(dtype: torch.dtype, device: torch.device, *grid: Any) -> torch.Tensor:
    """Each half, rounded, by its bits. A look-up takes two kernels, and the arithmetic twenty."""
    return _on_grid(torch.arange(2**16, device=device).to(torch.uint16).view(dtype), *grid)


class _Rounding(_Ties):
    """Rounds operands to a coarser grid, which each seed shifts. Equal values stay equal."""

    def __init__(self, precision: Precision, seed: int) -> None:
        super().__init__(seed)
        self.precision = precision
        self.shift = 1 + random.Random(seed).random()
        self._may_use_tf32 = False  # in the op that is being run

    def _bits(self, dtype: torch.dtype, policy: str, lost: int) -> tuple[int, int]:
        in_half = dtype == torch.float16 or (self.precision.fp16_mode and policy != "float")
        if dtype == torch.bfloat16:
            return _BRAIN
        if in_half:
            return _HALF[0], max(_HALF[1] - lost, _FEWEST_BITS)
        return _HALF if self._may_use_tf32 else _FULL

    def _rounds(self, item: Any) -> bool:
        if type(item) not in (torch.Tensor, torch.nn.Parameter):
            return False
        is_truncated = self.precision.truncate_double and item.dtype in TRUNCATED
        return item.dtype in _BITS or item.dtype in PARTS or is_truncated

    def _rounded(
        self, x: torch.Tensor, policy: str, lost: int, in_place: bool = False
    ) -> torch.Tensor:
        if x.is_complex():
            x = x.resolve_conj()
            return torch.complex(*(self._rounded(part, policy, lost) for part in (x.real, x.imag)))
        grid = *self._bits(x.dtype, policy, lost), self.shift
        x = x if in_place and x.permute(axis_order(x)).is_contiguous() else x.clone()
        for part in parts_in_memory(x):
            if x.itemsize == 2:
                places = part.view(torch.uint16).int()
                torch.index_select(_table(x.dtype, x.device, *grid), 0, places, out=part)
            else:
                part.copy_(_on_grid(part, *grid))
        return x

    def __torch_dispatch__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        kwargs, schema = kwargs or {}, schema_of(func)
        rules: list[Converter] = SPELLINGS.get(str(func.overloadpacket), [])
        policy = rules[0].plans.fp16 if rules else "follow"
        if policy == "half":
            self._may_use_tf32 = self.precision.tf32
        else:  # cuDNN's recurrent layers have a setting of their own
            in_cudnn = _is_recurrent_in_tf32(args)
            self._may_use_tf32 = (self.precision.tf32 or in_cudnn) and any(
                x.multiplies for x in rules
            )
        # An operand that is written to, or viewed, must not be replaced by a rounded copy.
        shared = {at for at, argument in enumerate(schema.arguments) if argument.alias_info}

        def rounded(item: Any, lost: int = 0, in_place: bool = False) -> Any:
            with without_dispatch_modes():  # the guard below would look at each step of it
                return pytree.tree_map_only(
                    self._rounds, lambda x: self._rounded(x, policy, lost, in_place), item
                )

        if policy == "half" and not shared:  # a product
            operands = [x for x in pytree.tree_leaves(args) if self._rounds(x)]
            in_half = self.precision.fp16_mode or any(x.dtype == torch.float16 for x in operands)
            terms = _terms(operands, func(*args, **kwargs)) if in_half else 0
            lost = round(math.log(max(terms / _SHORT_SUM, 1), 4))
            return rounded(func(*rounded(args, lost), **kwargs), lost, in_place=True)
        args = [arg if at in shared else rounded(arg) for at, arg in enumerate(args)]
        return super().__torch_dispatch__(func, types, args, kwargs)


def _has_duplicates(index: Any, dim: int | None) -> bool:
    """Whether a scatter writes an element twice. `index` is a tensor, or one for each axis."""
    if torch.is_tensor(index):
        index = index.movedim(dim, -1) if dim is not None and index.ndim > 1 else index.flatten()
        return bool((index.sort().values.diff() == 0).any())
    if not (parts := [x for x in index if x is not None and x.dtype != torch.bool]):
        return False
    places = torch.stack([x.flatten() for x in torch.broadcast_tensors(*parts)], 1)
    return len(places) > 0 and len(places.unique(dim=0)) < len(places)


@contextmanager
def coarsely(precision: Precision, seed: int) -> Iterator[None]:
    with below_autograd(), _Rounding(precision, seed):
        yield


@contextmanager
def with_other_ties() -> Iterator[None]:
    with below_autograd(), _Ties(0):
        yield
