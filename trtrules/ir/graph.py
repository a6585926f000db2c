"""Makes the values of one graph. Equal values are one value, and constants fold."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import Any
from weakref import WeakKeyDictionary, WeakValueDictionary

import torch

from ..tensor_types import why_not_dense
from ..torch_private.tensors import version_of
from . import runaway
from .meanings import MEANINGS
from .sizes import Atom, Extent, Size, from_atom, is_fixed
from .values import Bounds, Site, Value, check_tensor, dtype_bounds, mapped

# A constant may grow by this many elements in folding; beyond it, the engine computes it.
MOST_FOLDED = 1 << 16
_VIEWS = ("reshape", "permute")
_LEVELS = (torch.int8, torch.float8_e4m3fn)
_MOST_FACTORS = 4
_MOST_KNOWN_BY_CONTENT = 64


def _factors(operand: Value, result: torch.Tensor) -> tuple[torch.Tensor, ...]:
    assert operand.data is not None
    is_small = operand.dtype.is_floating_point and 8 * operand.data.numel() <= result.numel()
    return (operand.data,) if is_small else operand.factors


def _leaves(arguments: dict[str, Any]) -> Iterator[Any]:
    for argument in arguments.values():
        yield from argument if type(argument) is list else (argument,)


def _key(argument: Any) -> Any:
    """Makes a dict key of an argument. A Size cannot be one, since its `==` may raise."""
    if type(argument) is list:
        return tuple(map(_key, argument))
    return tuple(argument.terms.items()) if type(argument) is Size else argument


class Graph:
    def __init__(self) -> None:
        self.site: Site | None = None
        self.replacing: Value | None = None  # the value that a pass is rewriting
        self.open_regions: frozenset[int] = frozenset()
        # Weak, so that the steps by which a weight was derived take no memory afterwards.
        self._values: WeakValueDictionary[Any, Value] = WeakValueDictionary()
        # Keeps each constant's tensor alive, since its address is part of its key.
        self._originals: WeakKeyDictionary[Value, torch.Tensor] = WeakKeyDictionary()
        self._serials = itertools.count()

    def _new(
        self, primitive: str, arguments: dict[str, Any], dtype: torch.dtype, shape: Sequence[Extent]
    ) -> Value:
        if self.site:
            runaway.count_layer()
        serial = next(self._serials)
        order = self.replacing.order[0] if self.replacing else serial, serial
        inputs = tuple(leaf for leaf in _leaves(arguments) if type(leaf) is Value)
        return Value(primitive, arguments, inputs, dtype, list(shape), order, self.site)

    def tensor(self, data: torch.Tensor, is_refitted: bool = False) -> Value:
        """Makes a constant. Its dtype may be one that no engine holds, if it folds away."""
        is_refitted = is_refitted and data.numel() > 0
        if why_not_dense(data):  # it has no address of its own
            content: Any = id(data)
        elif data.numel() <= _MOST_KNOWN_BY_CONTENT and not is_refitted:
            content = repr(data.as_subclass(torch.Tensor).tolist())
        else:
            flags = data.is_neg(), data.is_conj()
            content = (data.device, data.data_ptr(), data.stride(), version_of(data), flags)
        key = (data.dtype, data.shape, content, is_refitted)
        if (value := self._values.get(key)) is None:
            value = self._values[key] = self._new("constant", {}, data.dtype, data.shape)
            value.data = data if data.is_meta else data.detach().cpu()
            value.is_refitted = is_refitted
            self._originals[value] = data
        return value

    def derived(self, data: torch.Tensor, *operands: Any) -> Value:
        """Makes a constant that was computed from `operands`, and inherits their flags."""
        given = [x for x in operands if type(x) is Value and x.data is not None]
        value = self.tensor(data, any(x.is_refitted for x in given))
        if not value.factors:
            value.is_dequantized |= any(x.is_dequantized or x.dtype in _LEVELS for x in given)
            value.factors = tuple(f for x in given for f in _factors(x, data))[-_MOST_FACTORS:]
        return value

    def source(self, name: str, dtype: torch.dtype, shape: Sequence[Extent | Bounds]) -> Value:
        """Makes an input, for `Emitter.adopt`. A pair in the shape is a dynamic axis's range."""
        check_tensor(dtype, len(shape))
        value = self._new("source", {"name": name}, dtype, ())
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
        primitive: str,
        arguments: dict[str, Any],
        dtype: torch.dtype,
        shape: Sequence[Extent],
        bounds: Bounds | None = None,
    ) -> Value:
        """Makes the result of one primitive. An argument is a Value, size, option or list."""
        if is_fixed(shape) and 0 in shape:
            return self.tensor(torch.empty(tuple(shape), dtype=dtype, device="cpu"))  # type: ignore[arg-type]
        return self.node_even_if_empty(primitive, arguments, dtype, shape, bounds)

    def node_even_if_empty(
        self,
        primitive: str,
        arguments: dict[str, Any],
        dtype: torch.dtype,
        shape: Sequence[Extent],
        bounds: Bounds | None = None,
    ) -> Value:
        key = (primitive, dtype, *map(_key, arguments.values()))
        if (value := self._values.get(key)) is not None:
            return self.rewritten(value)
        if primitive in MEANINGS and self._folds(arguments, shape):
            with torch.autocast("cpu", enabled=False):
                data = MEANINGS[primitive](**mapped(attrgetter("data"), arguments))
            return self.derived(data.to(dtype), *_leaves(arguments))
        value = self._new(primitive, arguments, dtype, shape)
        for tensor in (*value.inputs, value):
            # A view may have more axes than TensorRT takes, if it is rewritten before it is used.
            check_tensor(tensor.dtype, 0 if primitive in _VIEWS else tensor.ndim)
        regions = {region for operand in value.inputs for region in operand.regions}
        regions |= {arguments["opens"]} if "opens" in arguments else set()
        value.regions = frozenset(regions - {arguments.get("closes")})
        if bounds and not dtype.is_floating_point:
            low, high = dtype_bounds(dtype)
            value.known_bounds = bounds if low <= bounds[0] <= bounds[1] <= high else None
        self._values[key] = value
        return self.rewritten(value)

    def _folds(self, arguments: dict[str, Any], shape: Sequence[Extent]) -> bool:
        given = 0
        for leaf in _leaves(arguments):
            if type(leaf) is Size or (type(leaf) is Value and leaf.data is None):
                return False
            given += leaf.data.numel() if type(leaf) is Value else 0  # type: ignore[union-attr]
        # A pass that pads a large weight needs the result as a weight.
        room = given * (2 if self.replacing else 1) + MOST_FOLDED
        return is_fixed(shape) and (not given or math.prod(shape) <= room)

    def rewritten(self, value: Value) -> Value:
        """Gives the value to use in place of a new one. A Builder applies its rewrites here."""
        return value

    def open_region(self) -> int:
        """Reserves a number for a new loop or branch, until the node that `closes` it."""
        number = next(n for n in itertools.count() if n not in self.open_regions)
        self.open_regions |= {number}
        return number
