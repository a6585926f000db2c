"""Finds by how much a tensor of positions grows from one element to the next, along each axis."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from .sizes import same
from .values import Value

Strides = list[int | None]  # None where it is not known, or not the same throughout
StridesOf = Callable[[Value], Strides]


def _sum(of: StridesOf, a: Value, b: Value, sign: int = 1) -> Strides:
    columns = zip(*([*[0] * (max(a.ndim, b.ndim) - x.ndim), *of(x)] for x in (a, b)))
    return [None if p is None or q is None else p + sign * q for p, q in columns]


def _reshaped(of: StridesOf, x: Value, shape: Any) -> Strides | None:
    kept = [(n, step) for n, step in zip(x.shape, of(x)) if not same(n, 1)]
    if not same([n for n, _ in kept], [n for n in shape if not same(n, 1)]):
        return None
    steps = (step for _, step in kept)
    return [0 if same(n, 1) else next(steps) for n in shape]


def _strided(of: StridesOf, x: Value, start: Any, size: Any, step: Any) -> Strides:
    return [own if own == 0 or same(by, 1) else None for own, by in zip(of(x), step)]


_RULES: dict[str, Callable[..., Strides | None]] = {
    "iota": lambda of, count: [1],
    "add": _sum,
    "sub": partial(_sum, sign=-1),
    "reshape": _reshaped,
    "strided": _strided,
}


def strides_of(positions: Value, op: str | None) -> Strides:
    """Gives the stride of an index tensor along each axis, and 0 for an axis of length 1.

    Clamps that `op` itself added are ignored: they change only indices for which PyTorch raises.
    """

    def of(x: Value) -> Strides:
        found: Strides | None = None
        if x.data is not None:
            gaps = (x.data.diff(dim=axis).unique() for axis in range(x.ndim))
            found = [int(each) if len(each) == 1 else None for each in gaps]
        elif x.primitive in _RULES:
            found = _RULES[x.primitive](of, **x.arguments)
        elif x.primitive in ("larger", "smaller") and (x.site and x.site.op) == op:
            found = of(x.arguments["a"])
        return [0 if same(n, 1) else found[at] if found else None for at, n in enumerate(x.shape)]

    return of(positions)
