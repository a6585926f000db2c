"""The layers of neural networks."""

from __future__ import annotations

from functools import partial
from typing import Any

from ...backend import trt
from ...ir.levels import LEVELS
from .dtypes import TRT_DTYPES
from .elementwise import axis_mask
from .emitter import EMITTERS, Emitter, emits


@emits("matmul")
def _matmul(emitter: Emitter, a: Any, b: Any, transposed: bool) -> Any:
    plain = trt.MatrixOperation.NONE
    second = trt.MatrixOperation.TRANSPOSE if transposed else plain
    return emitter.network.add_matrix_multiply(a, plain, b, second)


@emits("softmax")
def _softmax(emitter: Emitter, x: Any, dim: int) -> Any:
    layer = emitter.network.add_softmax(x)
    layer.axes = axis_mask([dim])
    return layer


@emits("attend_causally")
def _attend_causally(emitter: Emitter, *operands: Any) -> Any:
    softmax = trt.AttentionNormalizationOp.SOFTMAX
    if (made := emitter.network.add_attention(*operands, softmax, True)) is None:
        return None
    made.decomposable = True  # or else sizes that no fused kernel takes fail to build
    return made.get_output(0)


def _convolution(method: str, emitter: Emitter, x: Any, *computed: Any, **given: Any) -> Any:
    """Adds a convolution, whose weight and bias are settings or else `computed` operands."""
    held = (given.get(name) for name in ("weight", "bias"))
    weights = [trt.Weights(x.dtype) if data is None else emitter.hold(data) for data in held]
    layer = getattr(emitter.network, method)(x, given["channels"], given["kernel"], *weights)
    if layer is not None:
        layer.stride_nd, layer.dilation_nd = given["stride"], given["dilation"]
        layer.pre_padding, layer.post_padding = given["before"], given["after"]
        layer.num_groups = given["groups"]
        for slot, operand in enumerate(computed, 1):
            layer.set_input(slot, operand)
    return layer


def _pooling(kind: str, emitter: Emitter, x: Any, kernel: list[int], **given: Any) -> Any:
    layer = emitter.network.add_pooling_nd(x, getattr(trt.PoolingType, kind), kernel)
    if layer is not None:
        layer.stride_nd = given["stride"]
        layer.pre_padding, layer.post_padding = given["before"], given["after"]
        layer.average_count_excludes_padding = kind == "MAX"
    return layer


EMITTERS.update(
    convolve=partial(_convolution, "add_convolution_nd"),
    deconvolve=partial(_convolution, "add_deconvolution_nd"),
    window_larger=partial(_pooling, "MAX"),
    window_mean=partial(_pooling, "AVERAGE"),
)


@emits("standardize")
def _standardize(emitter: Emitter, *operands: Any, axes: list[int], eps: float) -> Any:
    # The second form replaces the first from 10.15; over the last axes they mean the same.
    network = emitter.network
    add = getattr(network, "add_normalization_v2", None) or network.add_normalization
    layer = add(*operands, axis_mask(axes))
    layer.epsilon = eps
    return layer


@emits("resize")
def _resize(emitter: Emitter, x: Any, shape: Any, align_corners: bool) -> Any:
    layer, places = emitter.network.add_resize(x), trt.ResizeCoordinateTransformation
    layer.set_input(1, shape)
    layer.resize_mode = trt.InterpolationMode.LINEAR
    layer.coordinate_transformation = places.ALIGN_CORNERS if align_corners else places.HALF_PIXEL
    return layer


@emits("sample_image")
def _sample_image(emitter: Emitter, x: Any, grid: Any, clamps: bool, align_corners: bool) -> Any:
    layer = emitter.network.add_grid_sample(x, grid)
    layer.interpolation_mode = trt.InterpolationMode.LINEAR
    layer.sample_mode = trt.SampleMode.CLAMP if clamps else trt.SampleMode.FILL
    layer.align_corners = align_corners
    return layer


@emits("quantize")
def _quantize(emitter: Emitter, x: Any, scale: Any, axis: int) -> Any:
    layer = emitter.network.add_quantize(x, scale, trt.int8)
    layer.axis = axis
    return layer


@emits("dequantize")
def _dequantize(emitter: Emitter, x: Any, scale: Any, axis: int) -> Any:
    layer = emitter.network.add_dequantize(x, scale, scale.dtype)
    layer.axis = axis
    return layer


@emits("fake_quantize")
def _fake_quantize(emitter: Emitter, x: Any, scale: Any, axis: int, levels: str) -> Any:
    layer = emitter.network.add_quantize(x, scale, TRT_DTYPES[LEVELS[levels][0]])
    layer.axis = axis
    return _dequantize(emitter, layer.get_output(0), scale, axis)
