"""The convolution and deconvolution layers, and the per-channel affine map that they absorb."""

from __future__ import annotations

import math
import operator
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import torch

from ... import backend
from ...backend import trt
from ..emit import Emitter
from ..sizes import Extent, is_fixed, same
from ..values import Value
from . import tf32
from .casts import PRODUCTS, narrowed
from .layout import unshaped
from .table import PRIMITIVES, primitive

if TYPE_CHECKING:
    from ..builder import Builder

_SPARE_GROUPS = 8  # which keeps the channels aligned


class _Geometry(NamedTuple):
    transposed: bool
    channels: int  # of the result
    groups: int
    kernel: tuple[int, ...]
    stride: tuple[int, ...]
    before: tuple[int, ...]
    after: tuple[int, ...]
    dilation: tuple[int, ...]

    def result_sizes(self, sizes: Sequence[Extent]) -> list[Extent]:
        reaches = [gap * (taps - 1) + 1 for gap, taps in zip(self.dilation, self.kernel)]
        rows = zip(sizes, reaches, self.stride, map(operator.add, self.before, self.after))
        if self.transposed:
            return [(n - 1) * step + reach - padding for n, reach, step, padding in rows]
        return [(n + padding - reach) // step + 1 for n, reach, step, padding in rows]


def fixed(*sizes: Any) -> tuple[int, ...]:
    """Refuses a size that varies."""
    return tuple(map(operator.index, sizes))


def _add_convolution(
    emitter: Emitter, operands: list[Any], geometry: _Geometry, *constants: Any
) -> Any:
    """`constants` are the weight and the bias. If one is computed, both are operands instead."""
    x, network = operands[0], emitter.network
    nothing = trt.Weights(x.dtype)
    weights = [nothing if c is None else emitter.hold(c.data) for c in constants]
    add = network.add_deconvolution_nd if geometry.transposed else network.add_convolution_nd
    layer = add(x, geometry.channels, geometry.kernel, *weights)
    if layer is not None:
        layer.stride_nd, layer.dilation_nd = geometry.stride, geometry.dilation
        layer.pre_padding, layer.post_padding = geometry.before, geometry.after
        layer.num_groups = geometry.groups
        for slot, operand in enumerate(operands[1:], 1):
            layer.set_input(slot, operand)
    return layer


def _per_channel(g: Builder, vector: Value, x: Value) -> Value:
    return g.reshape(vector, [*vector.shape, *[1] * (x.ndim - 2)])


def _dilated(g: Builder, weight: Value, dilation: Sequence[int]) -> Value:
    """With zeros between its taps."""
    for axis, gap in enumerate(dilation, 2):
        places = g.iota(gap * (weight.shape[axis] - 1) + 1)
        taps = g.floor_div(places, gap)
        is_tap = g.equal(g.mul(taps, gap), places)
        is_tap = g.reshape(is_tap, is_tap.shape + [1] * (weight.ndim - axis - 1))
        weight = g.select(is_tap, g.take(weight, taps, axis), 0)
    return weight


def _layer(
    g: Builder, geometry: _Geometry, x: Value, weight: Value, bias: Value | None = None
) -> Value:
    shape = [x.shape[0], geometry.channels, *geometry.result_sizes(x.shape[2:])]
    if backend.IS_RTX and geometry.groups > 1 and not is_fixed(shape):
        kernel_key = repr(x.shape[1]), geometry.groups, geometry.stride
        filters = geometry.channels, geometry.kernel
        if g.grouped_convolutions.setdefault(kernel_key, filters) != filters:
            return _with_spare_groups(g, geometry, x, weight, bias)
    given = [weight] if bias is None else [weight, bias]
    if any(value.data is None for value in given):
        return g.node(_add_convolution, [x, *given], (geometry, None, None), x.dtype, shape)
    return g.node(_add_convolution, [x], (geometry, weight, bias), x.dtype, shape)


def _with_spare_groups(
    g: Builder, geometry: _Geometry, x: Value, weight: Value, bias: Value | None
) -> Value:
    """The same layer with more groups, whose results are cut off.

    Under dynamic shapes, RTX 1.4 runs one kernel for all grouped layers that have the same input
    channels, groups and stride, even where their filters differ in number or size.
    """

    def longer(v: Value, axis: int) -> Value:
        after = [0] * v.ndim
        after[axis] = operator.index(v.shape[axis]) // geometry.groups * _SPARE_GROUPS
        return g.pad(v, [0] * v.ndim, after, 0)

    groups = geometry.groups + _SPARE_GROUPS
    wider = geometry._replace(channels=geometry.channels // geometry.groups * groups, groups=groups)
    bias = None if bias is None else longer(bias, 0)
    made = _layer(g, wider, longer(x, 1), longer(weight, 0), bias)
    return g.getitem(made, (slice(None), slice(geometry.channels)))


def _in_runs(g: Builder, geometry: _Geometry, x: Value, weight: Value, terms: int) -> Value:
    """The input channels are cut into runs, which are groups, and added up outside the layer."""
    depth, groups = operator.index(weight.shape[1]), geometry.groups
    sizes = geometry.result_sizes(x.shape[2:])
    shape = [x.shape[0], geometry.channels, *sizes]
    longest = max(tf32.LONGEST_SUM // 2 // math.prod(geometry.kernel), 8)
    most = tf32.runs(depth, min(longest, max(depth // terms, 1)), shape)
    # If there is room, no run holds two terms.
    count = max((n % terms == 0, n) for n in range(1, most + 1) if depth % n == 0)[1]
    if count == 1 or geometry.transposed:
        return _layer(g, geometry, x, weight)
    each = geometry.channels // groups
    weight = g.permute(g.reshape(weight, [groups, each, count, -1]), [0, 2, 1, 3])
    weight = g.reshape(weight, [-1, depth // count, *geometry.kernel])
    wider = geometry._replace(channels=geometry.channels * count, groups=groups * count)
    parts = g.reshape(_layer(g, wider, x, weight), [x.shape[0], groups, count, each, *sizes])
    return g.reshape(g.reduce_sum(parts, [2]), shape)


def _summed(g: Builder, geometry: _Geometry, pairs: Sequence[tuple[Value, Value]]) -> Value:
    """One layer on all the pairs' channels. RTX 1.4 miscomputes a chain of layers and additions."""

    def joined(parts: Sequence[Value], axis: int, groups: int) -> Value:
        lead, count, rest = parts[0].shape[:axis], parts[0].shape[axis], parts[0].shape[axis + 1 :]
        grouped = [g.reshape(part, [*lead, groups, count // groups, *rest]) for part in parts]
        return g.reshape(g.concat(grouped, axis + 1), [*lead, count * len(parts), *rest])

    inputs, weights = zip(*pairs)
    weight = joined(weights, 0, geometry.groups) if geometry.transposed else joined(weights, 1, 1)
    return _in_runs(g, geometry, joined(inputs, 1, geometry.groups), weight, len(pairs))


def _as_forward(g: Builder, weight: Value, groups: int) -> Value:
    """A transposed convolution's weight, for a plain one on the input with zeros put between."""
    inputs, each, *kernel = weight.shape
    weight = g.permute(g.reshape(weight, [groups, inputs // groups, each, -1]), [0, 2, 1, 3])
    weight = g.getitem(weight, (..., slice(None, None, -1)))
    return g.reshape(weight, [groups * each, inputs // groups, *kernel])


def _is_stem(x: Value, weight: Value, geometry: _Geometry) -> bool:
    """A strided layer on a large image of few channels, where TensorRT-RTX is slow."""
    if weight.data is None or x.ndim != 4 or not is_fixed(x.shape[1:]) or geometry.transposed:
        return False
    step = geometry.stride[0]
    plain = (geometry.groups, geometry.dilation, geometry.stride) == (1, (1, 1), (step, step))
    return plain and x.shape[1] <= 4 and 1 < step <= min(geometry.kernel) and min(x.shape[2:]) >= 32


def _space_to_depth(
    g: Builder, x: Value, weight: Value, geometry: _Geometry
) -> tuple[Value, Value, _Geometry]:
    """The same layer with stride 1, on blocks of pixels that are stacked as channels."""
    step = geometry.stride[0]
    kernel = tuple(-(-taps // step) for taps in geometry.kernel)

    def stacked(v: Value, before: Sequence[int], blocks: Sequence[Extent]) -> Value:
        after = [n * step - size - low for n, size, low in zip(blocks, v.shape[2:], before)]
        v = g.pad(v, [0, 0, *before], [0, 4 - v.shape[1], *after], 0)
        v = g.reshape(v, [v.shape[0], 4, blocks[0], step, blocks[1], step])
        return g.reshape(g.permute(v, [0, 3, 5, 1, 2, 4]), [v.shape[0], 4 * step * step, *blocks])

    blocks = [n + taps - 1 for n, taps in zip(geometry.result_sizes(x.shape[2:]), kernel)]
    flat = geometry._replace(kernel=kernel, stride=(1, 1), before=(0, 0), after=(0, 0))
    return stacked(x, geometry.before, blocks), stacked(weight, (0, 0), kernel), flat


def _convolution(
    transposed: bool,
    g: Builder,
    x: Value,
    weight: Value,
    bias: Value | None,
    stride: Sequence[int],
    before: Sequence[int],
    after: Sequence[int],
    dilation: Sequence[int],
    groups: int,
) -> Value:
    again = partial(_convolution, transposed, g, groups=groups)
    if x.ndim == 3:  # the layers take two or three spatial axes
        x, weight = (g.reshape(v, [*v.shape, 1]) for v in (x, weight))
        made = again(x, weight, bias, [*stride, 1], [*before, 0], [*after, 0], [*dilation, 1])
        return g.reshape(made, made.shape[:-1])
    # 1.4 leaves part of a 3-D result at zero, and fails to run such a grouped layer.
    is_uneven = groups > 1 and not is_fixed(x.shape) and weight.shape[0] != weight.shape[1] * groups
    if transposed and (x.ndim == 5 or is_uneven) and backend.IS_RTX:
        reach = [gap * (taps - 1) for gap, taps in zip(dilation, weight.shape[2:])]
        margins = ([0, 0, *map(operator.sub, reach, side)] for side in (before, after))
        x, weight = g.pad(_dilated(g, x, stride), *margins, 0), _as_forward(g, weight, groups)
        ones, zeros = [1] * len(stride), [0] * len(stride)
        return _convolution(False, g, x, weight, bias, ones, zeros, zeros, dilation, groups)
    if transposed and max(stride) > 1 and max(dilation) > 1:  # TensorRT-RTX takes only one of them
        return again(
            x, _dilated(g, weight, dilation), bias, stride, before, after, [1] * len(after)
        )
    if min(after) < 0:  # zeros after the input make a transposed result longer
        more = [max(-(n // step), 0) for n, step in zip(after, stride)]
        x = g.pad(x, [0] * x.ndim, [0, 0, *more], 0)
        after = [n + count * step for n, count, step in zip(after, more, stride)]
    first, second, *kernel = fixed(*weight.shape)
    channels = second * groups if transposed else first
    options = (fixed(*option) for option in (kernel, stride, before, after, dilation))
    geometry = _Geometry(transposed, channels, groups, *options)
    if backend.IS_RTX and _is_stem(x, weight, geometry):
        x, weight, geometry = _space_to_depth(g, x, weight, geometry)
    if backend.IS_RTX and x.dtype == torch.bfloat16 and groups > 1 and same(x.shape[1], groups):
        # 1.4 builds such a depthwise layer, but cannot load it. TF32 holds every bfloat16.
        wide = [g.cast(v, torch.float32) for v in (x, weight, bias) if v is not None]
        return g.cast(_layer(g, geometry, *wide), x.dtype)
    if not tf32.needs_splitting(g, "conv", x.dtype):
        return _layer(g, geometry, x, weight, bias)
    # Zeros, as between a transposed layer's inputs, can make a sum much shorter than it seems.
    depth = 1 if weight.data is None else x.shape[1] // groups * math.prod(geometry.kernel)
    *small, largest = tf32.terms(g, x, weight, depth)
    large = [largest] if transposed else tf32.unbiased(g, *largest)
    made = _summed(g, geometry, small + large)
    return made if bias is None else g.add(made, _per_channel(g, bias, made))


PRODUCTS.add(_add_convolution)
PRIMITIVES.update(convolve=partial(_convolution, False), deconvolve=partial(_convolution, True))


def _absorbed(g: Builder, x: Value, scale: torch.Tensor, shift: torch.Tensor) -> Value | None:
    """The convolution that gave x, with weights that scale and shift too; None if there is none."""
    made = unshaped(narrowed(x))
    if made.add is not _add_convolution or not same(made.shape[:2], x.shape[:2]):
        return None
    geometry, weight, bias = made.settings
    if weight is None or tf32.needs_splitting(g, "conv", made.dtype):
        return None
    # The result's channels are the weight's first axis; transposed, its second, group by group.
    grouped = weight.data.unflatten(0, (geometry.groups, -1))
    lead = (geometry.groups, 1, -1) if geometry.transposed else (geometry.groups, -1, 1)
    exact = (grouped * scale.reshape(*lead, *[1] * len(geometry.kernel))).flatten(0, 1)
    offset = shift if bias is None else bias.data * scale + shift
    # Scaling may take weights out of float16's range, at either end.
    largest = torch.stack(exact.aminmax()).abs().max()
    sinks = largest < torch.finfo(made.dtype).tiny
    if sinks or not all(data.to(made.dtype).isfinite().all() for data in (largest, offset)):
        return None
    settings = geometry, g.tensor(exact.to(made.dtype)), g.tensor(offset.to(made.dtype))
    absorbed = g.node(_add_convolution, made.inputs, settings, made.dtype, made.shape)
    return g.cast(g.reshape(absorbed, x.shape), x.dtype)


@primitive
def channel_affine(g: Builder, x: Value, scale: Value, shift: Value) -> Value:
    if scale.data is not None and shift.data is not None:
        absorbed = _absorbed(g, x, scale.data, shift.data)
        if absorbed is not None:
            return absorbed
    return g.add(g.mul(x, _per_channel(g, scale, x)), _per_channel(g, shift, x))
