"""The values that test inputs are drawn from."""

from __future__ import annotations

import functools
import math
import zlib
from dataclasses import dataclass, replace
from typing import Any

import torch

from ..tensor_types import dtype_name
from ..torch_private import pytree

POOL = 16  # the values in each list below, and the side of a default tensor
_INF, _NAN = math.inf, math.nan

# The Python numbers that stand in for an operand.
NUMBERS: dict[str, tuple[Any, ...]] = {
    "awkward": (True, -3, 16777217, 0.1, -2.5),
    "castable": (True, 3, 2.7),
    "tame": (True, -3, 2.7),
    "positive": (True, 3, 0.7),
    "unit": (0.3,),
    "divisor": (True, -3, 16, 0.1),
    "exponent": (True, 0, 2, 3, 11, 0.5, -1.0, 2.5),
    "shift": (1, 7, 31, 70),
}


def _floats(domain: str, dtype: torch.dtype) -> list[float] | None:
    most = torch.finfo(dtype).max
    moderate = [0.0, -0.0, 1, -1, 0.1, 0.5, -2.5, 3, -7.75, 1e-3, 100.5]
    awkward = [*moderate, most, -most, _INF, -_INF, _NAN]
    # A cast from a float is undefined outside the integer's range, so these fit every integer.
    castable = [0.0, -0.0, 0.25, 0.5, 0.99, 1, 1.5, 2.5, 2.7, 7, 31.9, 64, 100.5, 126, 127, -0.9]
    return {
        "awkward": awkward,
        "divisor": awkward,
        "castable": castable,
        "exponent": [0, 1, 2, 3, -1, -2, 0.5, -0.5, 2.5, 7, 11, -3, 0.1, _INF, -_INF, _NAN],
    }.get(domain)


def _integers(domain: str, dtype: torch.dtype) -> list[int] | None:
    info = torch.iinfo(dtype)
    large = [2**24 + 1, -(2**24) - 3, 2**53 + 1, 300]
    awkward = [0, 1, -1, 2, 3, -7, 10, 100, -100, info.max, info.min, info.max - 2, *large]
    return {
        "awkward": awkward,
        "castable": awkward,
        # Neither 0 nor -1 in any narrower dtype: the CPU traps on x / 0 and on lowest / -1.
        "divisor": [1, 2, -2, 3, -3, 5, -7, 10, 16, 100, info.max - 2, info.min + 3, *large],
        "exponent": [0, 1, 2, 3, 4, 5, 7, 11, 19, 31, 40, 63, 100, -1, -2, -3],
        "shift": [0, 1, 2, 3, 6, 7, 8, 15, 16, 30, 31, 32, 62, 63, 64, -1],
    }.get(domain)


@dataclass(frozen=True)
class Draw:
    """Describes a random input tensor of a case. Equal draws are one input of the engine."""

    dtype: torch.dtype
    shape: tuple[int, ...]
    domain: str = "awkward"
    position: int = 0  # among the case's tensors; it seeds the values, so that operands differ
    span: tuple[int, int] | None = None  # for an index: its least value, and one past its largest
    distinct: bool = False  # no index repeats within the last axis
    data: tuple[Any, ...] | None = None  # fixed values, flattened
    fixed: bool = False  # its shape is never made dynamic
    other_shape: tuple[int, ...] | None = None  # makes it dynamic: odd seeds give this shape

    @staticmethod
    def read(spec: dict[str, Any], dtype: torch.dtype, domain: str, position: int) -> Draw:
        """Reads a tensor of a rule file's sample, which may override `dtype` and `domain`."""
        data = spec.get("data")
        return Draw(
            getattr(torch, spec["dtype"]) if "dtype" in spec else dtype,
            tuple(spec.get("shape", (POOL, POOL) if data is None else torch.tensor(data).shape)),
            spec.get("values", domain),
            position,
            span=(spec.get("low", 0), spec["high"]) if "high" in spec else None,
            distinct=spec.get("distinct", False),
            data=None if data is None else tuple(pytree.tree_leaves(data)),
            fixed=spec.get("fixed", False),
            other_shape=tuple(spec["up_to"]) if "up_to" in spec else None,
        )

    def __repr__(self) -> str:
        dynamic = f"..{list(self.other_shape)}" if self.other_shape else ""
        return f"{dtype_name(self.dtype)}{list(self.shape)}{dynamic}"

    def tensor(self, seed: int) -> torch.Tensor:
        return _drawn(self, seed).clone()

    def _draw(self, seed: int) -> torch.Tensor:
        shape = self.other_shape if self.other_shape and seed % 2 else self.shape
        key = repr((self.dtype, self.shape, self.position, seed))
        generator = torch.Generator().manual_seed(zlib.crc32(key.encode()))
        if self.dtype.is_complex and self.data is None and not self.span:
            real = replace(self, dtype=self.dtype.to_real())
            return torch.complex(real._random(shape, generator), real._random(shape, generator))
        if self.data is not None:
            return torch.tensor(self.data, dtype=self.dtype).reshape(shape)
        if self.span and self.distinct:
            order = torch.rand(
                *shape[:-1], self.span[1] - self.span[0], generator=generator
            ).argsort()
            return (order[..., : shape[-1]] + self.span[0]).to(self.dtype).contiguous()
        if self.span or self.dtype == torch.bool:
            low, high = self.span or (int(self.domain in ("divisor", "positive")), 2)
            return torch.randint(low, high, shape, generator=generator).to(self.dtype)
        pool = (_floats if self.dtype.is_floating_point else _integers)(self.domain, self.dtype)
        if pool is None:
            return self._random(shape, generator)
        values = torch.tensor(pool, dtype=torch.float64 if self.dtype.is_floating_point else None)
        values = values.to(self.dtype)
        if self.dtype.is_floating_point:  # a cast may set a NaN's sign, by which CUDA sorts it
            values = values.masked_fill(values.isnan(), _NAN)
        values = values[torch.randperm(POOL, generator=generator)]
        if shape == (POOL, POOL) and self.position < 2:  # two operands get every pair of values
            return (values if self.position else values[:, None]).expand(shape).contiguous()
        count = math.prod(shape)
        picks = torch.randperm(max(count, POOL), generator=generator)[:count] % POOL
        return values[picks].view(shape)

    def _random(self, shape: tuple[int, ...], generator: torch.Generator) -> torch.Tensor:
        low, high = {"positive": (0.1, 5), "unit": (0.02, 0.98)}.get(self.domain, (-4, 4))
        if self.dtype.is_floating_point:
            return (low + (high - low) * torch.rand(shape, generator=generator)).to(self.dtype)
        low = 0 if self.domain == "unit" else max(math.ceil(low), torch.iinfo(self.dtype).min)
        return torch.randint(low, math.ceil(high) + 1, shape, generator=generator).to(self.dtype)


_drawn = functools.lru_cache(4096)(Draw._draw)
