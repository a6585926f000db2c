"""The steps of which random programs are made. Any change here gives each seed another program."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import NamedTuple

Size = tuple[int, ...]  # an axis's size at each of several shapes of the inputs, the least first
Shape = tuple[Size, ...]


class Operands(NamedTuple):
    """The shapes of a step's `{x}`, `{y}` and `{z}`, and its `{d}`, which is an axis of x."""

    x: Shape
    y: Shape
    z: Shape
    d: int

    def has(self, least: int, axis: int | None = None) -> bool:
        return self.x[self.d if axis is None else axis][0] >= least

    def is_fixed(self, axis: int) -> bool:
        return len(set(self.x[axis])) == 1


class Step(NamedTuple):
    """Besides operands, `{n}` is a width, `{k}` a key for a weight, and `{c}` x's last size."""

    text: str
    ranks: tuple[int, ...] = (1, 2, 3, 4)  # of x
    needs: Callable[[Operands], bool] = lambda o: True


def _broadcast(o: Operands) -> bool:
    return all(a == b or 1 in (max(a), max(b)) for a, b in zip(o.x[::-1], o.y[::-1]))


def _join(o: Operands) -> bool:
    return len(o.x) == len(o.y) and all(o.x[d] == o.y[d] for d in range(len(o.x)) if d != o.d)


def _attend(o: Operands) -> bool:
    return o.x[:-2] == o.y[:-2] and o.x[-1] == o.y[-1] and _rows(o.x, o.y) and _rows(o.y, o.z, -1)


def _rows(a: Shape, b: Shape, end: int = -2) -> bool:
    return len(a) == len(b) and a[:end] == b[:end]


def _weighted(o: Operands) -> bool:
    return o.is_fixed(-1) and o.x[-1][0] <= 512


_MATRICES = (2, 3, 4)
_CHANNELS_LAST = "F.conv1d({x}.transpose(1, 2), %s).transpose(1, 2)"

STEPS = [
    # Elements
    Step("{x}.relu()"),
    Step("{x}.abs()"),
    Step("{x}.sin()"),
    Step("{x}.tanh()"),
    Step("{x}.sigmoid()"),
    Step("F.gelu({x})"),
    Step("F.silu({x})"),
    Step("{x}.clamp(-1, 1)"),
    Step("{x} * 0.5 + 1"),
    Step("{x}.square().add(1).rsqrt()"),
    Step("{x} + {y}", needs=_broadcast),
    Step("{x} - {y}", needs=_broadcast),
    Step("{x} * {y}", needs=_broadcast),
    Step("{x} / ({y}.abs() + 1)", needs=_broadcast),
    Step("torch.maximum({x}, {y})", needs=_broadcast),
    Step("torch.where({x} > 0, {x}, {x} * {y})", needs=_broadcast),
    # Views and copies
    Step("{x}[..., 1:]", needs=lambda o: o.has(2, -1)),
    Step("{x}[..., ::2]"),
    Step("{x}[:, 1:]", _MATRICES, lambda o: o.has(2, 1)),
    Step("{x}[:, -1]", _MATRICES),
    Step("{x}.chunk(2, -1)[1]", needs=lambda o: o.has(2, -1)),
    Step("{x}.chunk(2, {d})[0]", needs=lambda o: o.has(2)),
    Step("{x}.narrow({d}, 0, 1).expand_as({x})"),
    Step("{x}.flip({d})"),
    Step("{x}.roll(1, {d})"),
    Step("{x}.transpose(-1, -2)", _MATRICES),
    Step("{x}.transpose({d}, {d} - 1)", _MATRICES),
    Step("{x}.flatten(-2)", _MATRICES),
    Step("{x}.unflatten(-1, (2, -1))", (1, 2, 3), lambda o: _weighted(o) and o.x[-1][0] % 2 == 0),
    Step("torch.cat([{x}, {y}], {d})", needs=_join),
    Step("torch.stack([{x}, {y}], {d})", (1, 2, 3), lambda o: o.x == o.y),
    Step("F.pad({x}, (1, 2))"),
    Step("F.pad({x}, (1, 1), mode='replicate')", (2, 3)),
    Step("F.pad({x}, (1, 1), mode='reflect')", (2, 3), lambda o: o.has(2, -1)),
    Step("{x}.repeat_interleave(2, -1)"),
    Step("{x}.index_select({d}, torch.arange(3, device={x}.device) % 2)", needs=lambda o: o.has(2)),
    Step("{x}.tril()", _MATRICES),
    # Reductions
    Step("{x}.sum({d}, keepdim=True) * 0.2"),
    Step("{x}.mean({d})", _MATRICES),
    Step("{x}.amax({d}, keepdim=True)"),
    Step("{x} - {y}.mean({d}, keepdim=True)", needs=_join),
    Step("{x}.cumsum({d}) * 0.2"),
    Step("{x}.logsumexp({d}, keepdim=True)"),
    # Softmax and norms
    Step("{x}.softmax({d})"),
    Step("{x}.log_softmax(-1)"),
    Step("F.layer_norm({x}, {x}.shape[-1:])"),
    Step("F.group_norm({x}, 1)", _MATRICES, lambda o: math.prod(n[0] for n in o.x[1:]) > 1),
    Step("{x} * ({x}.square().mean(-1, keepdim=True) + 1e-2).rsqrt()"),
    # Orders
    Step("{x}.sort(-1).values"),
    Step("{x}.topk(2, -1).values", needs=lambda o: o.has(2, -1)),
    # Products and attention
    Step("F.linear({x}, W({k}, {n}, {c}))", needs=_weighted),
    Step("F.linear({x}, W({k}, {n}, {c}), W({k} + 50, {n}))", needs=_weighted),
    Step("F.linear({x}, W({k}, {n}, {c})) + F.linear({x}, W({k} + 50, {n}, {c}))", needs=_weighted),
    Step("{x} @ {y}.transpose(-1, -2) * 0.1", _MATRICES, lambda o: _attend(o._replace(z=o.y))),
    Step("{x}.transpose(-1, -2) @ {y} * 0.1", _MATRICES, lambda o: _rows(o.x, o.y, -1)),
    Step("{x}.softmax(-1) @ {y}", _MATRICES, lambda o: _rows(o.x, o.y) and o.x[-1] == o.y[-2]),
    Step("F.scaled_dot_product_attention({x}, {y}, {z})", _MATRICES, _attend),
    Step("F.scaled_dot_product_attention({x}, {y}, {z}, is_causal=True)", _MATRICES, _attend),
    # Convolutions, pooling and interpolation
    Step(_CHANNELS_LAST % "W({k}, {n}, {c}, 3), padding=1", (3,), _weighted),
    Step(_CHANNELS_LAST % "W({k}, {c}, 1, 5), padding=2, groups={c}", (3,), _weighted),
    Step("F.conv2d({x}[:, None], W({k}, 8, 1, 3, 3), padding=1)", (3,)),
    Step("F.avg_pool1d({x}, 3, 1, 1)", (2, 3)),
    Step("F.max_pool1d({x}, 2)", (2, 3), lambda o: o.has(2, -1)),
    Step("F.max_pool2d({x}, 3, 2, 1)", (3, 4)),
    Step("F.interpolate({x}, scale_factor=2)", (3, 4)),
    Step("F.interpolate({x}, scale_factor=2, mode='linear')", (3,)),
]
