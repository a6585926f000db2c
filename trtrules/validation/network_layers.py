"""What TensorRT's convolution, pooling, normalization and sampling layers compute."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import torch
import torch.nn.functional as F

from ..backend import trt


def _margins(layer: Any, sign: int = 1) -> list[int]:
    """The layer's padding, as F.pad takes it."""
    pairs = list(zip(layer.pre_padding, layer.post_padding))
    return [sign * count for pair in reversed(pairs) for count in pair]


def _convolution(
    layer: Any, x: torch.Tensor, weight: torch.Tensor, bias: torch.Tensor | None = None
) -> torch.Tensor:
    transposed = isinstance(layer, trt.IDeconvolutionLayer)
    padded = x.float() if transposed else F.pad(x.float(), _margins(layer))
    operands = padded, weight.float(), None if bias is None else bias.float()
    stride, dilation, zeros = list(layer.stride_nd), list(layer.dilation_nd), [0] * (x.ndim - 2)
    groups = layer.num_groups
    made = torch.convolution(*operands, stride, zeros, dilation, transposed, zeros, groups)
    return (F.pad(made, _margins(layer, -1)) if transposed else made).to(x.dtype)


def _pooling(layer: Any, x: torch.Tensor) -> torch.Tensor:
    largest = layer.type == trt.PoolingType.MAX
    source = x.float().masked_fill(x.isnan(), -math.inf) if largest else x.float()
    padded = F.pad(source, _margins(layer), value=-math.inf if largest else 0)
    pool = getattr(F, f"{'max' if largest else 'avg'}_pool{x.ndim - 2}d")
    return pool(padded, tuple(layer.window_size_nd), tuple(layer.stride_nd)).to(x.dtype)


def _normalization(
    layer: Any, x: torch.Tensor, scale: torch.Tensor, shift: torch.Tensor
) -> torch.Tensor:
    sizes = [n for axis, n in enumerate(x.shape) if layer.axes >> axis & 1]
    return (F.layer_norm(x.float(), sizes, eps=layer.epsilon) * scale + shift).to(x.dtype)


def _resize(layer: Any, x: torch.Tensor, shape: torch.Tensor) -> torch.Tensor:
    sizes = shape.tolist()[2:]
    if layer.resize_mode == trt.InterpolationMode.NEAREST:
        return F.interpolate(x, sizes)
    aligned = layer.coordinate_transformation == trt.ResizeCoordinateTransformation.ALIGN_CORNERS
    mode = ("linear", "bilinear", "trilinear")[len(sizes) - 1]
    return F.interpolate(x, sizes, mode=mode, align_corners=aligned)


def _grid_sample(layer: Any, x: torch.Tensor, grid: torch.Tensor) -> torch.Tensor:
    outside = "border" if layer.sample_mode == trt.SampleMode.CLAMP else "zeros"
    return F.grid_sample(x, grid, "bilinear", outside, layer.align_corners)


def _scale(layer: Any, x: torch.Tensor, scale: torch.Tensor) -> torch.Tensor:
    if scale.ndim > 1:
        return scale.repeat_interleave(x.shape[layer.axis] // scale.shape[layer.axis], layer.axis)
    return scale.reshape([-1 if axis == layer.axis else 1 for axis in range(x.ndim)])


def _quantize(layer: Any, x: torch.Tensor, scale: torch.Tensor) -> torch.Tensor:
    steps = x.float() / _scale(layer, x, scale)
    if layer.get_output(0).dtype == trt.fp8:
        return steps.clamp(-448, 448).to(torch.float8_e4m3fn)
    high = 7 if layer.get_output(0).dtype == trt.int4 else 127
    return steps.round().clamp(-high - 1, high).to(torch.int8)


def _cache_update(layer: Any, cache: torch.Tensor, rows: torch.Tensor, starts: Any) -> torch.Tensor:
    updated = cache.clone()
    for item, start in enumerate(starts.tolist()):
        updated[item].narrow(1, start, rows.shape[2]).copy_(rows[item])
    return updated


def _attention(layer: Any, *operands: Any) -> torch.Tensor:
    query, key, value = (x.float() for x in operands if x is not None)
    options = {"is_causal": layer.attention.causal, "scale": 1.0, "enable_gqa": True}
    return F.scaled_dot_product_attention(query, key, value, **options).to(operands[0].dtype)


NETWORK_LAYERS: dict[str, Callable[..., Any]] = {
    "CONVOLUTION": _convolution,
    "DECONVOLUTION": _convolution,
    "POOLING": _pooling,
    "NORMALIZATION": _normalization,
    "RESIZE": _resize,
    "GRID_SAMPLE": _grid_sample,
    "ATTENTION_INPUT": _attention,
    "ATTENTION_OUTPUT": lambda layer, x: x,
    "KV_CACHE_UPDATE": _cache_update,
    "QUANTIZE": _quantize,
    "DEQUANTIZE": lambda layer, x, scale: x.to(scale.dtype) * _scale(layer, x, scale),
}
