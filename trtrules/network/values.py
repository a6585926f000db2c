"""The graph of values that converters write. Equal values are one value, and constants fold."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import torch

from ..errors import Refusal
from ..generated.tables import REFUSED
from . import runaway
from .sizes import Atom, Extent, from_atom, is_fixed

MOST_AXES = 8
# A constant may grow to this many elements by folding; beyond it, the engine computes it.
MOST_FOLDED = 1 << 16
SMALL_INTEGERS = (torch.uint8, torch.int8, torch.int16)

Bounds = tuple[int, int]


def stored(dtype: torch.dtype) -> torch.dtype:
    """The dtype in which the network holds a value."""
    return torch.int32 if dtype in SMALL_INTEGERS else dtype


def dtype_name(dtype: torch.dtype) -> str:
    return str(dtype).removeprefix("torch.")


def dtype_bounds(dtype: torch.dtype) -> Bounds:
    if dtype == torch.bool:
        return 0, 1
    return torch.iinfo(dtype).min, torch.iinfo(dtype).max


@dataclass(frozen=True)
class Cast:
    source: str
    result: Value  # a later step may leave it unused
    reason: str


@dataclass(eq=False)
class Site:
    """One call of a converter."""

    op: str
    operands: str = ""
    line: Callable[[], str] = str
    casts: list[Cast] = field(default_factory=list)

    def explain(self, cause: str) -> str:
        line = self.line()
        return f"cannot convert {self.op}({self.operands}): {cause}" + (line and f"\n  at {line}")


@dataclass(eq=False, repr=False, slots=True)
class Value:
    """A tensor, with its PyTorch dtype and shape, and the way to add its layer."""

    dtype: torch.dtype
    shape: list[Extent]
    add: Callable[..., Any]  # (emitter, the inputs' ITensors, *settings) -> a layer or an ITensor
    inputs: tuple[Value, ...]
    settings: tuple[Any, ...]
    serial: int
    site: Site | None
    slot: int = 0
    known_bounds: Bounds | None = None
    data: torch.Tensor | None = None  # a constant's

    @property
    def ndim(self) -> int:
        return len(self.shape)

    @property
    def bounds(self) -> Bounds:
        """Holds every element of an integer or bool tensor."""
        if self.known_bounds is None and self.data is not None and self.data.numel():
            self.known_bounds = int(self.data.min()), int(self.data.max())
        return self.known_bounds or dtype_bounds(self.dtype)

    def __repr__(self) -> str:
        return f"{dtype_name(self.dtype)}{self.shape}"


def _add_constant(emitter: Any, operands: list[Any], value: Value) -> Any:
    assert value.data is not None
    data = value.data.to(stored(value.dtype))
    return emitter.network.add_constant(tuple(data.shape), emitter.hold(data))


def _add_source(emitter: Any, operands: list[Any], name: str) -> Any:
    raise AssertionError(f"{name} was never given an ITensor")


class Graph:
    def __init__(self) -> None:
        self.site: Site | None = None
        self._values: dict[Any, Value] = {}
        # Keeps the addresses by which constants are known from being used again.
        self._originals: list[torch.Tensor] = []

    def _keep(self, key: Any, dtype: torch.dtype, shape: Sequence[Extent], *how: Any) -> Value:
        add, inputs, settings = how
        if self.site:
            runaway.count_layer()
        value = Value(dtype, list(shape), add, inputs, settings, len(self._values), self.site)
        self._values[key] = value
        return value

    def tensor(self, data: torch.Tensor) -> Value:
        """A constant. It may have a dtype that no engine holds, as long as it folds away."""
        if why_not_dense(data):  # it has no address of its own
            content: Any = id(data)
        elif data.numel() <= 16:
            content = repr(data.as_subclass(torch.Tensor).tolist())
        else:
            version = None if data.is_inference() else data._version
            flags = data.is_neg(), data.is_conj()
            content = (data.device, data.data_ptr(), data.stride(), version, flags)
        key = (data.dtype, data.shape, content)
        if key not in self._values:
            value = self._keep(key, data.dtype, data.shape, _add_constant, (), ())
            value.settings, value.data = (value,), data if data.is_meta else data.detach().cpu()
            self._originals.append(data)
        return self._values[key]

    def source(self, name: str, dtype: torch.dtype, shape: Sequence[Extent | Bounds]) -> Value:
        """A tensor that the host gives to `Emitter.adopt`. A pair is the range of a new size."""
        check_tensor(dtype, len(shape))
        value = self._keep((name, len(self._values)), dtype, (), _add_source, (), (name,))
        value.shape = [
            (
                from_atom(Atom(f"{name}.shape[{axis}]", *size, "axis", (value, axis)))
                if isinstance(size, tuple)
                else size
            )
            for axis, size in enumerate(shape)
        ]
        return value

    def node(
        self,
        add: Callable[..., Any],
        inputs: Sequence[Value],
        settings: tuple[Any, ...],
        dtype: torch.dtype,
        shape: Sequence[Extent],
        *,
        slot: int = 0,
        bounds: Bounds | None = None,
        fold: Callable[..., torch.Tensor] | None = None,
    ) -> Value:
        """`settings` are hashable plain values, or constants. `fold` is the layer in PyTorch."""
        key = (add, tuple(inputs), settings, dtype, slot)
        if key in self._values:
            return self._values[key]
        if is_fixed(shape):
            count = math.prod(shape)
            if count == 0:
                return self.tensor(torch.empty(tuple(shape), dtype=dtype, device="cpu"))  # type: ignore[arg-type]
            data = [value.data for value in inputs if value.data is not None]
            given = sum(tensor.numel() for tensor in data)
            if fold and len(data) == len(inputs) and (count <= given + MOST_FOLDED or not given):
                with torch.autocast("cpu", enabled=False):
                    return self.tensor(fold(*data).to(dtype))
        for operand in inputs:
            check_tensor(operand.dtype, operand.ndim)
        check_tensor(dtype, len(shape))
        value = self._keep(key, dtype, shape, add, tuple(inputs), settings)
        value.slot = slot
        if bounds and not dtype.is_floating_point:
            low, high = dtype_bounds(dtype)
            value.known_bounds = bounds if low <= bounds[0] <= bounds[1] <= high else None
        return value


def why_not_dense(data: torch.Tensor) -> str | None:
    """What keeps a tensor from being an engine's constant, if anything does."""
    if data.is_meta:
        return "a weight is on the meta device, and has no values; load the weights first"
    if data.layout != torch.strided or data.is_nested:
        return f"TensorRT has dense tensors only, and a weight is {data.layout}; use .to_dense()"
    if data.is_quantized:
        return f"TensorRT has dense tensors only, and a weight is {data.dtype}; use .dequantize()"
    if type(data).__torch_dispatch__ is not torch.Tensor.__torch_dispatch__:
        return (
            f"a weight is a {type(data).__name__}, which hides its values; make it a plain tensor"
        )
    return None


def check_dense(operand: Any) -> None:
    if isinstance(operand, list | tuple):
        for item in operand:
            check_dense(item)
    elif isinstance(operand, Value) and operand.data is not None:  # noqa: SIM102
        if cause := why_not_dense(operand.data):
            raise Refusal(cause)


def check_tensor(dtype: torch.dtype, rank: int) -> None:
    if dtype in REFUSED:
        raise Refusal(f"{REFUSED[dtype]}; cast the tensor to float32 or another supported dtype")
    if stored(dtype) not in _HELD:
        raise Refusal(f"trtrules does not convert tensors of {dtype_name(dtype)}")
    if rank > MOST_AXES:
        raise Refusal(f"it needs rank {rank}, and TensorRT stops at {MOST_AXES}; merge some axes")


_HELD = (torch.bool, torch.int32, torch.int64, torch.float16, torch.bfloat16, torch.float32)


def joint_bounds(*values: Value) -> Bounds | None:
    """The bounds of a result whose elements all come from `values`."""
    if values[0].dtype.is_floating_point or values[0].dtype.is_complex:
        return None
    return min(value.bounds[0] for value in values), max(value.bounds[1] for value in values)
