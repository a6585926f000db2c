"""Finds attention among products and a softmax, however it was written, and makes it one layer."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

import torch

from ..router import Router, primitive
from ..sizes import is_fixed, same
from ..triangles import by_side
from ..values import Value
from ..widening import fits, narrowed

# A score this low gets no weight. It is half of float16's least number, which masks often use.
_HIDDEN = -3e4


@dataclass(frozen=True)
class Scores:
    """What a softmax takes: a product, times `scale`, and then perhaps one mask."""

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
            if number is not None and number <= _HIDDEN:
                return replace(found, fill=(x.inputs[0], is_first))
    return None


def scores_of(weights: Value, value: Value) -> Scores | None:
    """If `weights @ value` is attention in one dtype, over [batch, heads, length, width]."""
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
    return on == below == 0 and above <= _HIDDEN


def _unrepeated(x: Value) -> Value:
    """Keys or values as they were before each head was repeated for its group of queries."""
    spread = x.inputs[0] if x.primitive == "reshape" else x
    if spread.primitive != "strided" or spread.ndim != 5:
        return x
    (own,), given = spread.inputs, spread.arguments
    batch, heads, count, *rest = spread.shape
    is_repeat = same(given["step"], [1, 1, 0, 1, 1]) and same(given["start"], [0] * 5)
    is_whole = same(own.shape, [batch, heads, 1, *rest]) and is_fixed([heads, count])
    return own if is_repeat and is_whole and same(x.shape, [batch, heads * count, *rest]) else x


def _turned_back(x: Value) -> Value | None:
    is_turned = x.primitive == "permute" and x.arguments["order"] == [0, 1, 3, 2]
    return x.inputs[0] if is_turned else None


def _is_grouped(scores: Scores, value: Value) -> bool:
    key = _turned_back(scores.product.inputs[1])
    return key is not None and all(
        _unrepeated(x) is not x and same(_unrepeated(x).shape[1], _unrepeated(value).shape[1])
        for x in (key, value)
    )


def _fits(bias: Value, dtype: torch.dtype) -> bool:
    choices = bias.inputs[1:] if bias.primitive == "select" else [narrowed(bias)]
    return all(fits(x, dtype) for x in choices)


def kind_of(weights: Value, value: Value) -> str | None:
    """'causal', or else 'grouped' if heads share keys, where the attention layer can compute it."""
    if not (scores := scores_of(weights, value)) or not math.isfinite(scores.scale):
        return None
    if _is_causal(scores):
        return "causal"
    takes_mask = not scores.fill and (scores.bias is None or _fits(scores.bias, value.dtype))
    return "grouped" if takes_mask and _is_grouped(scores, value) else None


@primitive
def attend(
    g: Router, query: Value, key: Value, value: Value, bias: Value | None, is_causal: bool
) -> Value:
    arguments = {"query": query, "key": key, "value": value, "bias": bias, "is_causal": is_causal}
    return g.node("attend", arguments, query.dtype, query.shape)


@primitive
def attention_in_one(g: Router, weights: Value, value: Value) -> Value:
    scores = scores_of(weights, value)
    assert scores, "attention_kind must have found it"
    query, turned = scores.product.inputs
    key, is_causal, bias = g.permute(turned, [0, 1, 3, 2]), _is_causal(scores), None
    if _is_grouped(scores, value):
        own = _unrepeated(turned.inputs[0]), _unrepeated(value)
        key, value = (g.reshape(x, x.shape[:2] + x.shape[3:]) for x in own)
    if scores.scale != 1:
        query = g.cast(g.mul(g.cast(query, torch.float32), scores.scale), query.dtype)
    if scores.bias and not is_causal:
        leading = [1, 1, *scores.bias.shape[:-2]][-2:]
        bias = g.expand(g.cast(scores.bias, query.dtype), leading + weights.shape[2:])
    return g.attend(query, key, value, bias, is_causal)
