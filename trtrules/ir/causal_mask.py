"""Proves that a mask depends only on whether an element is above, on or below the diagonal."""

from __future__ import annotations

import torch

from .index_strides import strides_of
from .meanings import BINARY, MEANINGS, UNARY
from .sizes import same
from .values import Value

# Row minus column. The first stands for all above the diagonal, and the last for all below it.
SIDES = (-1, 0, 1)
_ELEMENTWISE = {*BINARY, *UNARY, "select", "cast"}


def _first(x: Value) -> int | None:
    """The first element of a tensor of positions."""
    if x.data is not None:
        return int(x.data.flatten()[0])
    if x.primitive == "reshape" or (x.primitive == "strided" and not any(_moved(x))):
        return _first(x.inputs[0])
    if x.primitive in ("add", "sub") and None not in (firsts := [*map(_first, x.inputs)]):
        return int(MEANINGS[x.primitive](a=torch.tensor(firsts[0]), b=torch.tensor(firsts[1])))
    return 0 if x.primitive == "iota" else None


def _moved(view: Value) -> list[bool]:
    return [not same(start, 0) for start in view.arguments["start"]]


def _of_comparison(mask: Value) -> torch.Tensor | None:
    """`by_side` for a comparison of row positions with column positions."""
    a, b = mask.inputs
    # With no op named, no clamp is ignored.
    steps = [[0] * (mask.ndim - x.ndim) + strides_of(x, op="") for x in (a, b)]
    firsts = _first(a), _first(b)
    if None in (*steps[0], *steps[1], *firsts):
        return None
    *leading, down, across = (p - q for p, q in zip(*steps))  # type: ignore[operator]
    gap = firsts[0] - firsts[1]  # type: ignore[operator]
    if any(leading) or abs(down) != 1 or across != -down or abs(gap) > 1:
        return None
    found = MEANINGS[mask.primitive](a=torch.arange(-2, 3) * down + gap, b=torch.tensor(0))
    return found[1:-1] if found[0] == found[1] and found[-1] == found[-2] else None


def _of_constant(data: torch.Tensor) -> torch.Tensor | None:
    if data.numel() == 1:
        return data.reshape(1).expand(len(SIDES))
    if data.ndim < 2 or min(data.shape[-2:]) < 2:
        return None
    first = data.reshape(-1, *data.shape[-2:])[0]
    above, on, below = found = torch.stack([first[0, 1], first[0, 0], first[1, 0]])
    is_above = torch.ones_like(first, dtype=torch.bool).triu(1)
    expected = torch.where(is_above, above, below)
    expected.diagonal().fill_(on)
    return found if (data == expected).all() else None


def by_side(x: Value) -> torch.Tensor | None:
    """Gives x's value above, on and below the diagonal, or None if it may vary within those."""
    if x.data is not None:
        return None if x.is_refitted else _of_constant(x.data)
    if not x.inputs:
        return None
    if x.primitive in ("reshape", "strided"):
        (source,) = x.inputs
        if source.data is not None and source.data.numel() == 1:
            return by_side(source)
        if x.primitive == "reshape":
            return by_side(source) if same(source.shape[-2:], x.shape[-2:]) else None
        is_corner = not any(_moved(x)[-2:]) and same(x.arguments["step"][-2:], [1, 1])
        return by_side(source) if is_corner else None
    is_integer = not x.inputs[0].dtype.is_floating_point and x.inputs[0].dtype != torch.bool
    if x.primitive in ("less", "greater") and is_integer and x.ndim >= 2:  # noqa: SIM102
        if (found := _of_comparison(x)) is not None:
            return found
    if x.primitive not in _ELEMENTWISE:
        return None
    sides = {name: _spread(each, x) for name, each in x.arguments.items() if type(each) is Value}
    if any(each is None for each in sides.values()):
        return None
    return MEANINGS[x.primitive](**x.arguments | sides).to(x.dtype)


def _spread(operand: Value, result: Value) -> torch.Tensor | None:
    """`by_side` for an operand. One that is broadcast over rows or columns must be uniform."""
    found = by_side(operand)
    is_whole = same(operand.shape[-2:], result.shape[-2:])
    return found if found is None or is_whole or (found == found[0]).all() else None
