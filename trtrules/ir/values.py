"""The nodes of the graph. Each is one tensor, and the call of a primitive that gives it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import torch

from ..errors import Refusal
from ..generated.tables import PARTS, REFUSED, TENSORRT, TRUNCATED
from ..tensor_types import dtype_name, why_not_dense
from .sizes import Extent

MOST_AXES = TENSORRT["axes"]
SMALL_INTEGERS = (torch.uint8, torch.int8, torch.int16)
HALVES = (torch.float16, torch.bfloat16)

Bounds = tuple[int, int]


def stored(dtype: torch.dtype) -> torch.dtype:
    """The dtype in which the network holds a value."""
    return torch.int32 if dtype in SMALL_INTEGERS else dtype


def dtype_bounds(dtype: torch.dtype) -> Bounds:
    if dtype == torch.bool:
        return 0, 1
    return torch.iinfo(dtype).min, torch.iinfo(dtype).max


@dataclass(frozen=True)
class Cast:
    source: str
    result: Value  # a later step may leave it unused
    reason: str


@dataclass(frozen=True)
class Origin:
    """The model's op that is being converted. Its decomposition or its subgraphs share it."""

    node: Any = None  # in an exported graph
    module: str | None = None
    alternatives: frozenset[str] = frozenset()  # those that it gets


@dataclass(eq=False)
class Site:
    """One call of a converter."""

    op: str
    operands: str = ""
    line: Callable[[], str] = str
    origin: Origin = Origin()
    taken: set[str] = field(default_factory=set)  # those of its alternatives that changed something
    casts: list[Cast] = field(default_factory=list)
    rewrites: list[str] = field(default_factory=list)  # those that fired on its values

    def explain(self, cause: str) -> str:
        line = self.line()
        return f"cannot convert {self.op}({self.operands}): {cause}" + (line and f"\n  at {line}")


@dataclass(frozen=True)
class Layer:
    """All that a value's emitter is given. A setting is a plain value or a tensor of weights."""

    operands: tuple[Value, ...]
    settings: dict[str, Any]


@dataclass(eq=False, repr=False)
class Value:
    """A tensor, with its PyTorch dtype and shape."""

    primitive: str
    arguments: dict[str, Any]  # by the names in rules/primitives/: Values, sizes and options
    inputs: tuple[Value, ...]  # the Values among the arguments
    dtype: torch.dtype
    shape: list[Extent]
    order: tuple[int, int]  # sort key: the serial of the value that it replaces, then its own
    site: Site | None
    regions: frozenset[int] = frozenset()  # the loops and branches within which it is computed
    known_bounds: Bounds | None = None
    extremes: tuple[Extent, Extent] | None = None  # bounds in terms of sizes, for checks only
    data: torch.Tensor | None = None  # a constant's
    # A constant that a refit replaces, or that was derived from one. It must not shape the graph.
    is_refitted: bool = False
    # Whether a constant comes from 8-bit levels, and the small tensors that may be its scales.
    is_dequantized: bool = False
    factors: tuple[torch.Tensor, ...] = ()
    layer: Layer | None = None  # once it has been through every pass

    @property
    def ndim(self) -> int:
        return len(self.shape)

    @property
    def bounds(self) -> Bounds:
        """A lower and an upper bound of the elements of an integer or bool tensor."""
        if self.known_bounds is None and self.data is not None and self.data.numel():
            self.known_bounds = int(self.data.min()), int(self.data.max())
        return self.known_bounds or dtype_bounds(self.dtype)

    def __repr__(self) -> str:
        return f"{dtype_name(self.dtype)}{self.shape}"


def mapped(function: Callable[[Value], Any], argument: Any) -> Any:
    """Applies a function to each Value in an argument, or in a dict or list of them."""
    if isinstance(argument, Value):
        return function(argument)
    if isinstance(argument, dict):
        return {name: mapped(function, item) for name, item in argument.items()}
    return [mapped(function, item) for item in argument] if type(argument) is list else argument


def is_strided(item: object) -> bool:
    """Whether it is a tensor that lies in one storage, as a sparse one does not."""
    return isinstance(item, torch.Tensor) and item.layout == torch.strided


def check_dense(operand: Any) -> None:
    if isinstance(operand, list | tuple):
        for item in operand:
            check_dense(item)
    elif isinstance(operand, Value) and operand.data is not None:  # noqa: SIM102
        if cause := why_not_dense(operand.data):
            raise Refusal(cause)


def why_refused(dtype: torch.dtype) -> str:
    if dtype not in TRUNCATED:
        return f"{REFUSED[dtype]}; cast the tensor to a supported dtype"
    narrow = dtype_name(TRUNCATED[dtype])
    return f"{REFUSED[dtype]}; cast to {narrow}, or let convert(truncate_double=True) compute in it"


def check_tensor(dtype: torch.dtype, rank: int) -> None:
    if dtype in REFUSED:
        raise Refusal(why_refused(dtype))
    if stored(dtype) not in _HELD and dtype not in PARTS:
        raise Refusal(f"trtrules does not convert tensors of {dtype_name(dtype)}")
    if rank > MOST_AXES:
        raise Refusal(f"it needs rank {rank}, and TensorRT stops at {MOST_AXES}; merge some axes")


_HELD = (torch.bool, torch.int32, torch.int64, torch.float16, torch.bfloat16, torch.float32)


def joint_bounds(*values: Value) -> Bounds | None:
    """The bounds of a result whose elements all come from `values`."""
    if values[0].dtype.is_floating_point or values[0].dtype.is_complex:
        return None
    return min(value.bounds[0] for value in values), max(value.bounds[1] for value in values)
