"""Constants, casts, and the layers that work element by element or reduce."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any

import torch

from ...backend import trt
from ...ir.meanings import BINARY, REDUCTIONS, UNARY
from .dtypes import TRT_DTYPES
from .emitter import EMITTERS, Emitter, emits

_ACTIVATIONS = ("relu", "sigmoid", "tanh", "gelu_erf", "gelu_tanh")
# TensorRT's name for each operation that is not the primitive's name in capitals.
_NAMES = {
    **{"add": "SUM", "mul": "PROD", "float_pow": "POW", "larger": "MAX", "smaller": "MIN"},
    **{"logical_and": "AND", "logical_or": "OR", "logical_xor": "XOR", "logical_not": "NOT"},
    **{"reciprocal": "RECIP", "reduce_sum": "SUM", "reduce_prod": "PROD", "reduce_mean": "AVG"},
    **{"reduce_larger": "MAX", "reduce_smaller": "MIN"},
}


def axis_mask(axes: Sequence[int]) -> int:
    return sum(1 << axis for axis in axes)


def _operation(kinds: Any, primitive: str) -> Any:
    return getattr(kinds, _NAMES.get(primitive, primitive.upper()))


def _binary(primitive: str, emitter: Emitter, a: Any, b: Any) -> Any:
    return emitter.network.add_elementwise(a, b, _operation(trt.ElementWiseOperation, primitive))


def _unary(primitive: str, emitter: Emitter, x: Any) -> Any:
    if primitive in _ACTIVATIONS:
        return emitter.network.add_activation(x, _operation(trt.ActivationType, primitive))
    return emitter.network.add_unary(x, _operation(trt.UnaryOperation, primitive))


def _reduce(primitive: str, emitter: Emitter, x: Any, dims: list[int], keepdim: bool) -> Any:
    operation = _operation(trt.ReduceOperation, primitive)
    return emitter.network.add_reduce(x, operation, axis_mask(dims), keepdim)


EMITTERS.update({name: partial(_binary, name) for name in BINARY})
EMITTERS.update({name: partial(_unary, name) for name in UNARY})
EMITTERS.update({name: partial(_reduce, name) for name in REDUCTIONS})


@emits("select")
def _select(emitter: Emitter, mask: Any, a: Any, b: Any) -> Any:
    return emitter.network.add_select(mask, a, b)


@emits("source")
def _source(emitter: Emitter, name: str) -> Any:
    raise AssertionError(f"{name} was never given an ITensor")


@emits("constant", "int8_weight")
def _constant(emitter: Emitter, *one: Any, data: torch.Tensor, dtype: torch.dtype) -> Any:
    """Adds a constant. Where the target takes no empty one, that is sliced from `one`."""
    if one:
        empty = emitter.network.add_slice(*one, [0] * data.ndim, [*data.shape], [0] * data.ndim)
        return emitter.network.add_cast(empty.get_output(0), TRT_DTYPES[dtype])
    return emitter.network.add_constant(tuple(data.shape), emitter.hold(data.to(dtype)))


@emits("cast", "held_as", "wrapped", "unfolded", "with_general_kernels")
def _cast(emitter: Emitter, x: Any, dtype: torch.dtype | None = None) -> Any:
    """Adds a cast, or no layer if the network's dtype stays the same."""
    return x if dtype is None else emitter.network.add_cast(x, TRT_DTYPES[dtype])


@emits("handed_over")
def _handed_over(emitter: Emitter, x: Any, name: str) -> Any:
    return emitter.network.add_identity(x)


@emits("handed_over_as_it_is")
def _handed_over_as_it_is(emitter: Emitter, x: Any, name: str) -> Any:
    return _handed_over(emitter, x, name) if x.is_network_input or x.is_network_output else x


@emits("as_bytes")
def _as_bytes(emitter: Emitter, x: Any, name: str) -> Any:
    return emitter.network.add_cast(x, trt.uint8)


@emits("iota")
def _iota(emitter: Emitter, *count_start_and_step: Any) -> Any:
    layer = emitter.network.add_fill((0,), trt.FillOperation.LINSPACE, trt.int64)
    for slot, operand in enumerate(count_start_and_step):
        layer.set_input(slot, operand)
    return layer


@emits("running_sum")
def _running_sum(emitter: Emitter, x: Any, axis: Any) -> Any:
    return emitter.network.add_cumulative(x, axis, trt.CumulativeOperation.SUM, False, False)


@emits("top_of_rows")
def _top_of_rows(emitter: Emitter, x: Any, *varying: Any, largest: bool, count: int = 1) -> Any:
    operation = trt.TopKOperation.MAX if largest else trt.TopKOperation.MIN
    layer = emitter.network.add_topk(x, operation, count, axis_mask([1]))
    for operand in varying:
        layer.set_input(1, operand)
    return layer
