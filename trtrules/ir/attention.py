"""Finds attention among products and a softmax, however it was written."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

import torch

from .causal_mask import by_side
from .router import Router
from .sizes import is_fixed, same
from .values import Value

# Softmax gives a score this low no weight. Masks often use float16's least, about twice this.
HIDDEN = -3e4


@dataclass(frozen=True)
class Scores:
    """The input of attention's softmax: a product times `scale`, with at most one mask."""

    product: Value
    scale: float = 1
    bias: Value | None = None  # a mask that is added
    fill: tuple[Value, bool] | None = None  # a bool mask, and its value where a score is kept


def _number(x: Value) -> float | None:
    return None if x.data is None or x.is_refitted or x.data.numel() != 1 else float(x.data)


def _scores(x: Value, may_mask: bool = True) -> Scores | None:
    if x.primitive == "matmul":
        return Scores(x)
    if x.primitive == "cast":
        return _scores(x.inputs[0], may_mask) if x.inputs[0].dtype.is_floating_point else None
    if x.primitive not in ("mul", "div", "add", "select"):
        return None
    for kept, other in (x.inputs[-2:], x.inputs[:-3:-1]):
        number, is_first = _number(other), kept is x.inputs[-2]
        if number and (x.primitive == "mul" or (x.primitive == "div" and is_first)):
            factor = number if x.primitive == "mul" else 1 / number
            return (found := _scores(kept, False)) and replace(found, scale=found.scale * factor)
        if may_mask and x.primitive in ("add", "select") and (found := _scores(kept, False)):
            if x.primitive == "add":
                return replace(found, bias=other)
            if number is not None and number <= HIDDEN:
                return replace(found, fill=(x.inputs[0], is_first))
    return None


def scores_of(weights: Value, value: Value) -> Scores | None:
    """Finds the scores if `weights @ value` is attention over [batch, heads, length, width]."""
    softmax = weights.inputs[0] if weights.primitive == "cast" else weights
    if softmax.primitive != "softmax" or softmax.arguments["dim"] != 3 or weights.ndim != 4:
        return None
    if not (found := _scores(softmax.inputs[0])) or found.product.dtype != value.dtype:
        return None
    query, turned = found.product.inputs
    is_whole = all(
        x.ndim == 4 and same(x.shape[:2], weights.shape[:2]) for x in (query, turned, value)
    )
    is_alike = is_fixed(value.shape[3]) and same(query.shape[3], value.shape[3])
    return found if is_whole and is_alike and same(found.product.shape, weights.shape) else None


def _is_causal(scores: Scores) -> bool:
    mask = scores.fill[0] if scores.fill else scores.bias
    if mask is None or not same(mask.shape[-2:], scores.product.shape[-2:]):
        return False
    if (sides := by_side(mask)) is None:
        return False
    above, on, below = sides.tolist()
    if scores.fill:
        return on == below == scores.fill[1] != above
    return on == below == 0 and above <= HIDDEN


def _unrepeated(x: Value) -> Value:
    """Undoes the repetition of key or value heads in grouped-query attention."""
    spread = x.inputs[0] if x.primitive == "reshape" else x
    if spread.primitive != "strided" or spread.ndim != 5:
        return x
    (own,), given = spread.inputs, spread.arguments
    batch, heads, count, *rest = spread.shape
    is_repeat = same(given["step"], [1, 1, 0, 1, 1]) and same(given["start"], [0] * 5)
    is_whole = same(own.shape, [batch, heads, 1, *rest]) and is_fixed([heads, count])
    return own if is_repeat and is_whole and same(x.shape, [batch, heads * count, *rest]) else x


def mask_of(weights: Value, value: Value) -> str | None:
    """Classifies attention's mask as 'causal', or 'added' for a bias or none. Else gives None."""
    if not (scores := scores_of(weights, value)) or not math.isfinite(scores.scale):
        return None
    return "causal" if _is_causal(scores) else None if scores.fill else "added"


def operands_of(g: Router, weights: Value, value: Value) -> list[Value]:
    """The scaled query in float32, keys and values with no repeated heads, and the float32 bias."""
    scores = scores_of(weights, value)
    assert scores, "attention_mask must have found it"
    query, turned = scores.product.inputs
    key = g.permute(turned, [0, 1, 3, 2])
    own = [_unrepeated(x) for x in (key, value)]
    if own[0].ndim == own[1].ndim == 5 and same(own[0].shape[1], own[1].shape[1]):
        key, value = (g.reshape(x, x.shape[:2] + x.shape[3:]) for x in own)
    bias = g.cast(scores.bias, torch.float32) if scores.bias else g.constant(0, torch.float32)
    bias = g.reshape(bias, [1] * (4 - bias.ndim) + bias.shape)
    return [g.mul(g.cast(query, torch.float32), scores.scale), key, value, bias]
