"""The layers of neural networks: convolutions, pooling, normalization and sampling."""

from __future__ import annotations

import math
import operator
from collections.abc import Sequence
from functools import partial
from typing import Any

from ..router import PRIMITIVES, Router, primitive
from ..sizes import Extent, is_fixed, same
from ..values import Value


def _fixed(*sizes: Any) -> list[int]:
    """Refuses a size that varies."""
    return list(map(operator.index, sizes))


def _convolution(
    name: str,
    g: Router,
    x: Value,
    weight: Value,
    bias: Value | None,
    stride: Sequence[int],
    before: Sequence[int],
    after: Sequence[int],
    dilation: Sequence[int],
    groups: int,
) -> Value:
    first, second, *kernel = _fixed(*weight.shape)
    options = {"stride": stride, "before": before, "after": after, "dilation": dilation}
    arguments: dict[str, Any] = {"x": x, "weight": weight, "bias": bias}
    arguments |= {key: _fixed(*option) for key, option in options.items()} | {"groups": groups}
    reaches = [gap * (taps - 1) + 1 for gap, taps in zip(dilation, kernel)]
    rows = zip(x.shape[2:], reaches, stride, map(operator.add, before, after))
    if name == "deconvolve":
        sizes = [second * groups, *((n - 1) * step + reach - pad for n, reach, step, pad in rows)]
    else:
        sizes = [first, *((n + pad - reach) // step + 1 for n, reach, step, pad in rows)]
    return g.node(name, arguments, x.dtype, [x.shape[0], *sizes])


def _pooling(
    name: str,
    g: Router,
    x: Value,
    kernel: Sequence[int],
    stride: Sequence[int],
    before: Sequence[Extent],
    after: Sequence[Extent],
) -> Value:
    count = len(kernel)
    lead, is_max = x.shape[:-count], name == "window_larger"
    # The layer's own padding is fixed and narrower than the window; an average's is symmetric.
    if not (
        is_fixed([*before, *after])
        and all(max(b, a) < k for b, a, k in zip(before, after, kernel))
        and (is_max or same(before, after))
    ):
        zeros = [0] * len(lead)
        x = g.pad(x, [*zeros, *before], [*zeros, *after], -math.inf if is_max else 0)
        before = after = [0] * count
    rows = zip(x.shape[-count:], kernel, stride, before, after)
    sizes = [(n + b + a - k) // step + 1 for n, k, step, b, a in rows]
    # It takes a batch, channels, and two or three spatial axes.
    planes, extra = lead if len(lead) == 2 else [math.prod(lead), 1], [1] * (count == 1)
    x = g.reshape(x, [*planes, *x.shape[-count:], *extra])
    arguments = {"x": x, "kernel": _fixed(*kernel, *extra), "stride": _fixed(*stride, *extra)}
    zeros = [0] * len(extra)
    arguments |= {"before": _fixed(*before, *zeros), "after": _fixed(*after, *zeros)}
    return g.reshape(g.node(name, arguments, x.dtype, [*planes, *sizes, *extra]), [*lead, *sizes])


PRIMITIVES.update({name: partial(_convolution, name) for name in ("convolve", "deconvolve")})
PRIMITIVES.update({name: partial(_pooling, name) for name in ("window_larger", "window_mean")})


@primitive
def channel_affine(g: Router, x: Value, scale: Value, shift: Value) -> Value:
    return g.node("channel_affine", {"x": x, "scale": scale, "shift": shift}, x.dtype, x.shape)


@primitive
def standardize(g: Router, x: Value, scale: Value, shift: Value, count: int, eps: float) -> Value:
    arguments = {"x": x, "scale": scale, "shift": shift, "count": count, "eps": float(eps)}
    return g.node("standardize", arguments, x.dtype, x.shape)


@primitive
def resize(g: Router, x: Value, sizes: Sequence[Extent], align_corners: bool) -> Value:
    arguments = {"x": x, "sizes": list(sizes), "align_corners": bool(align_corners)}
    return g.node("resize", arguments, x.dtype, [*x.shape[: -len(sizes)], *sizes])


@primitive
def sample_image(g: Router, x: Value, grid: Value, clamps: bool, align_corners: bool) -> Value:
    arguments = {"x": x, "grid": grid, "clamps": clamps, "align_corners": align_corners}
    return g.node("sample_image", arguments, x.dtype, x.shape[:2] + grid.shape[1:3])
