"""What each TensorRT layer computes, including where it departs from PyTorch.

A function takes the layer, its inputs (None for an empty slot), and then its weights.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import torch

from ..backend import trt
from ..build.emitters.dtypes import TORCH_DTYPES
from .network_layers import NETWORK_LAYERS
from .operations import ACTIVATIONS, BINARY, UNARY, reduced, sliced, top_places


def axes_of(mask: int) -> list[int]:
    return [axis for axis in range(8) if mask >> axis & 1]


def _constant(layer: Any, data: torch.Tensor | None = None) -> torch.Tensor:
    """Gives a constant. One from a converter of torch2trt has no `data`, so its layer is read."""
    return (torch.tensor(layer.weights) if data is None else data).reshape(tuple(layer.shape))


def _shuffle(layer: Any, x: torch.Tensor, shape: torch.Tensor | None = None) -> torch.Tensor:
    x = x.permute([layer.first_transpose[axis] for axis in range(x.ndim)])
    # With no reshape, newer releases give None, and older ones a length of -1.
    if shape is not None or (layer.reshape_dims is not None and layer.reshape_dims.__len__() >= 0):
        sizes = list(layer.reshape_dims) if shape is None else shape.tolist()
        copied = layer.zero_is_placeholder
        x = x.reshape([x.shape[a] if copied and n == 0 else n for a, n in enumerate(sizes)])
    return x.permute([layer.second_transpose[axis] for axis in range(x.ndim)])


def _slice(layer: Any, x: torch.Tensor, *given: Any) -> torch.Tensor:
    *vectors, fill = [*given, None, None, None, None][:4]
    names = ("start", "shape", "stride")
    settings = [getattr(layer, n) if v is None else v.tolist() for n, v in zip(names, vectors)]
    if layer.mode == trt.SampleMode.FILL and fill is None:
        fill = x.new_zeros(())
    return sliced(x, settings[0], settings[1], settings[2], fill)


def _gather(layer: Any, x: torch.Tensor, index: torch.Tensor) -> torch.Tensor:
    """An index that is out of range gives 0."""
    outside = (index < 0) | (index >= x.shape[layer.axis])
    index = index.long().masked_fill(outside, x.shape[layer.axis])
    zeros = x.new_zeros([1 if axis == layer.axis else n for axis, n in enumerate(x.shape)])
    x = torch.cat([x, zeros], layer.axis)
    by_element = layer.mode == trt.GatherMode.ELEMENT
    subscript: Any = (*[slice(None)] * layer.axis, index)
    return x.gather(layer.axis, index) if by_element else x[subscript]


def _top(layer: Any, x: torch.Tensor, count: torch.Tensor | None = None) -> tuple[Any, Any]:
    assert not x.isnan().any(), "TopK gives NaN no place in its order"
    found = top_places(x, layer.k if count is None else int(count), layer.op.name == "MAX")
    return x.gather(-1, found.long()), found


def _matmul(layer: Any, a: torch.Tensor, b: torch.Tensor) -> torch.Tensor:
    transpose = trt.MatrixOperation.TRANSPOSE
    left, right = (x.mT if op == transpose else x for x, op in ((a, layer.op0), (b, layer.op1)))
    return (left.float() @ right.float()).to(a.dtype)


LAYERS: dict[str, Callable[..., Any]] = {
    **NETWORK_LAYERS,
    "CONSTANT": _constant,
    "IDENTITY": lambda layer, x: x,
    "CONDITIONAL_INPUT": lambda layer, x: x,
    "CAST": lambda layer, x: x.to(TORCH_DTYPES[layer.to_type]),
    "SHAPE": lambda layer, x: torch.tensor(x.shape, dtype=torch.int64),
    "ELEMENTWISE": lambda layer, a, b: BINARY[layer.op.name](a, b),
    "UNARY": lambda layer, x: UNARY[layer.op.name](x),
    "ACTIVATION": lambda layer, x: ACTIVATIONS[layer.type.name](x),
    "SELECT": lambda layer, mask, a, b: torch.where(mask, a, b),
    "SHUFFLE": _shuffle,
    "SLICE": _slice,
    "CONCATENATION": lambda layer, *parts: torch.cat(parts, layer.axis),
    "GATHER": _gather,
    "SCATTER": lambda layer, x, index, updates: x.scatter(layer.axis, index.long(), updates),
    "TOPK": _top,
    "FILL": lambda layer, count, start, step: start + step * torch.arange(int(count)),
    "REDUCE": lambda layer, x: reduced(x, layer.op.name, axes_of(layer.axes), layer.keep_dims),
    "CUMULATIVE": lambda layer, x, axis: x.cumsum(int(axis), dtype=x.dtype),
    "MATRIX_MULTIPLY": _matmul,
    "SOFTMAX": lambda layer, x: x.softmax(axes_of(layer.axes)[0]),
}
