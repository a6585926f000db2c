"""The last step before emitting: which tensors each value's layer takes, and its settings.

A graph broadcasts freely and has sizes as options. Layers want equal ranks, and sizes as tensors.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from typing import Any

import torch

from .limits import limit
from .meanings import BINARY
from .primitives.constants import size_vector
from .router import Router
from .sizes import Extent, is_fixed
from .values import Layer, Value, stored


def _layer(*operands: Value, **settings: Any) -> Layer:
    return Layer(operands, settings)


def _aligned(g: Router, *values: Value) -> list[Value]:
    rank = max(value.ndim for value in values)
    return [g.reshape(v, [1] * (rank - v.ndim) + v.shape) if v.ndim < rank else v for v in values]


def _elementwise(g: Router, result: Value, **operands: Value) -> Layer:
    return _layer(*_aligned(g, *operands.values()))


def _constant(g: Router, result: Value) -> Layer:
    assert result.data is not None
    if result.data.numel() < limit(g.target, "least_constant"):
        one = g.tensor(torch.zeros([1] * result.ndim, dtype=torch.int32, device="cpu"))
        return _layer(one, data=result.data, dtype=stored(result.dtype))
    return _layer(data=result.data, dtype=stored(result.dtype))


def _cast(g: Router, result: Value, x: Value, dtype: torch.dtype) -> Layer:
    return _layer(x, dtype=None if stored(x.dtype) == stored(dtype) else stored(dtype))


def _iota(g: Router, result: Value, count: Extent) -> Layer:
    return _layer(size_vector(g, [count]), g.constant(0, torch.int64), size_vector(g, [1]))


def _reshape(g: Router, result: Value, x: Value, shape: list[Extent]) -> Layer:
    return _layer(x, shape=shape) if is_fixed(shape) else _layer(x, size_vector(g, shape))


def _slice(g: Router, x: Value, vectors: Sequence[list[Extent]], *fill: Value) -> Layer:
    varying = [size_vector(g, vector) for vector in vectors if not is_fixed(vector)]
    return _layer(x, *varying, *fill, vectors=[v if is_fixed(v) else None for v in vectors])


def _pad(g: Router, result: Value, x: Value, before: Any, after: Any, value: Value) -> Layer:
    return _slice(g, x, [[-count for count in before], result.shape, [1] * x.ndim], value)


def _top_of_rows(g: Router, result: Value, x: Value, count: Extent, largest: bool) -> Layer:
    if is_fixed(count):
        return _layer(x, count=count, largest=largest)
    return _layer(x, g.constant(count, torch.int32), largest=largest)


def _matmul(g: Router, result: Value, a: Value, b: Value) -> Layer:
    # A linear layer's weight is given to TensorRT as it lies in memory, which saves a copy.
    transposed = b.data is not None and not b.data.is_contiguous() and b.data.mT.is_contiguous()
    if a.primitive == b.primitive == "fake_quantize" and b.inputs[0].data is not None:
        transposed |= g.settings.has_fault("slow_quantized_columns")
    if transposed:
        b = g.permute(b, [*range(b.ndim - 2), -1, -2])
    return _layer(*_aligned(g, a, b), transposed=transposed)


def _convolution(
    g: Router, result: Value, x: Value, weight: Value, bias: Value | None, **options: Any
) -> Layer:
    """Passes the weight and bias as settings, or as operands if one is computed or refitted."""
    options |= {"channels": result.shape[1], "kernel": [*map(operator.index, weight.shape[2:])]}
    given = [weight] if bias is None else [weight, bias]
    if any(value.data is None or value.is_refitted for value in given):
        return _layer(x, *given, **options)
    return _layer(x, weight=weight.data, bias=bias and bias.data, **options)


def _standardize(
    g: Router, result: Value, x: Value, scale: Value, shift: Value, count: int, eps: float
) -> Layer:
    sizes = x.shape[x.ndim - count :]
    operands = _aligned(g, x, g.expand(scale, sizes), g.expand(shift, sizes))
    return _layer(*operands, axes=[*range(x.ndim - count, x.ndim)], eps=eps)


def _step_of(g: Router, result: Value, xs: Value, opens: int) -> Layer:
    return _layer(xs, g.constant(xs.shape[0], torch.int32), opens=opens)


def _looped(g: Router, result: Value, closes: int, states: list[Value], **rest: Any) -> Layer:
    return _layer(*result.inputs, closes=closes, count=len(states))


# Each takes the graph, the value and its arguments.
_LAYERS: dict[str, Callable[..., Layer]] = {
    **dict.fromkeys((*BINARY, "select"), _elementwise),
    **dict.fromkeys(("convolve", "deconvolve"), _convolution),
    "constant": _constant,
    "int8_weight": lambda g, result, x: _layer(data=x.data, dtype=x.dtype),
    "cast": _cast,
    "iota": _iota,
    "reshape": _reshape,
    "strided": lambda g, result, x, start, size, step: _slice(g, x, [start, size, step]),
    "pad": _pad,
    "running_sum": lambda g, result, x, dim: _layer(x, g.constant(dim, torch.int32)),
    "top_of_rows": _top_of_rows,
    "matmul": _matmul,
    "standardize": _standardize,
    "resize": lambda g, result, x, sizes, **rest: _layer(x, size_vector(g, result.shape), **rest),
    "step_of": _step_of,
    "looped": _looped,
}


def _is_tensors(argument: Any) -> bool:
    return isinstance(argument[0] if isinstance(argument, list) and argument else argument, Value)


def layer_of(g: Router, value: Value) -> Layer:
    if value.primitive in _LAYERS:
        return _LAYERS[value.primitive](g, value, **value.arguments)
    options = {name: each for name, each in value.arguments.items() if not _is_tensors(each)}
    return Layer(value.inputs, options)
