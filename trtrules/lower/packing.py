"""Decides whether a network leaves out the padding of its texts."""

from __future__ import annotations

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import torch

from ..errors import DeclaredRefusal, Refusal
from ..generated.tables import TENSORRT
from ..ir.builder import Builder
from ..ir.computing import computed
from ..ir.early import is_early
from ..ir.packing import Packer, all_rows, needed_rows
from ..ir.padded_places import Places, is_row_product, texts_shape
from ..ir.sizes import interval, is_counted, is_fixed, same
from ..ir.values import HALVES, Value
from ..ir.walks import ancestry, before
from ..runtime.interface import Port

ROWS = "trtrules/rows"
_UNPACKED = "unpacked"  # the alternative
_AS_CONVOLUTION = "dynamic_product_as_convolution"  # the rewrite
_LEAST_PADDING = 0.2  # of the examples' places
Inputs = Sequence[tuple[Port, Value, torch.Tensor]]  # each with its source and its example


@dataclass(frozen=True)
class Packing:
    results: list[Any]
    texts: int  # the position of an input whose first two axes are the texts'
    port: Port  # of one more input, whose length is that of the packed text
    source: Value
    count: Value  # of the needed places


def _plain_values(g: Builder, results: Sequence[Any]) -> list[Value]:
    values = ancestry(x for x in results if isinstance(x, Value))
    if any(x.regions or is_counted(x.shape) or x.dtype.is_complex for x in values):
        raise Refusal("the model has a loop, a branch, complex numbers or a data-dependent size")
    if g.checks.failure and not is_early(g.checks.failure):
        raise Refusal("the model checks values that it computes, which may be those of padding")
    return values


def _places(g: Builder, results: Sequence[Any], inputs: Inputs) -> tuple[Places, int]:
    values = _plain_values(g, results)
    if not (shape := texts_shape(values)) or not interval(math.prod(shape))[0]:
        raise Refusal("the model has no attention whose mask comes from its inputs")
    like = (at for at, (_, source, _) in enumerate(inputs) if same(source.shape[:2], shape))
    if (texts := next(like, None)) is None:
        raise Refusal("no input has the batch size and the length of attention's keys")
    return Places(g, [x for x in results if isinstance(x, Value)], shape), texts


def _pays(places: Places, needed: Value, inputs: Inputs) -> bool:
    """Whether the examples' padding takes longer than the wait for its count."""
    read = {*ancestry([needed])}
    with suppress(ValueError, LookupError, RuntimeError):  # the examples fail a check, or are meta
        given = {x: example.detach().to("cpu" if x in read else "meta") for _, x, example in inputs}
        (mask,) = computed([needed], given)
        weights = (x.inputs[1] for x in places.partial if is_row_product(x, places.shape))
        work = sum(interval(math.prod(x.shape))[1] for x in weights) * int((~mask).sum())
        is_padded = (~mask).sum() >= _LEAST_PADDING * mask.numel()
        return bool(is_padded) and work >= TENSORRT["least_padded_terms"]
    return False


def packing_of(
    g: Builder, results: Sequence[Any], inputs: Inputs, is_asked: bool
) -> Packing | None:
    """None if the padding is computed. Where the user has asked for packing, that is refused."""
    settings = g.settings
    # A refit makes up its examples, and must get the same network.
    is_own_choice = not (settings.is_plain or settings.refittable)
    if not settings.has_fault("computed_padding") or not (is_asked or is_own_choice):
        return None
    try:
        places, texts = _places(g, results, inputs)
    except Refusal as refusal:
        if is_asked:
            raise DeclaredRefusal(f"padding_mask cannot leave out the padding: {refusal}") from None
        return None
    first = next((x for x in places.partial if is_row_product(x, places.shape)), None)
    if not first or not first.site:
        return None
    if _UNPACKED in first.site.origin.alternatives:
        first.site.taken.add(_UNPACKED)
        return None
    needed = places.needed()
    if not (is_asked or _pays(places, needed, inputs)):
        return None
    usual, most = (math.prod(getattr(inputs[texts][0], x)[:2]) for x in ("opt_shape", "max_shape"))
    port = Port(ROWS, torch.bool, (1,), (max(usual // 2, 1),), (most,))
    source = g.source(ROWS, torch.bool, [(1, most)])
    packed = Packer(g, needed_rows(g, needed, source.shape[0]), places.left_whole()).packed(results)
    return Packing(packed, texts, port, source, g.reduce_sum(g.cast(needed, torch.int64)))


def flattened(g: Builder, results: Sequence[Any]) -> list[Any]:
    """Makes one text of all, where products become convolutions and a norm precedes the residual.

    That norm's kernel would else write its result in two shapes, and take six times as long.
    """
    with suppress(Refusal):
        values = _plain_values(g, results) if g.passes.is_default(_AS_CONVOLUTION) else []
        added = {before(y, "cast") for x in values if x.primitive == "add" for y in x.inputs}
        for x in values:
            if is_row_product(x, shape := x.shape[:2]) and not any(map(is_fixed, shape)):
                rows, weight = before(x.inputs[0], "cast"), x.inputs[1]
                is_half = x.dtype in HALVES and g.facts.is_built_in(weight)
                if is_half and rows.primitive == "standardize" and rows in added:
                    return Packer(g, all_rows(g, shape)).packed(results)
    return [*results]
