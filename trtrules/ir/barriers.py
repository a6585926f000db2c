"""Puts barriers around the values of an op that has been given such an alternative."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress

from ..errors import Refusal
from ..generated.tables import ALTERNATIVES, TENSORRT
from .meanings import ELEMENTWISE
from .router import Router
from .values import Value

_KINDS = {name: each["barrier"] for name, each in ALTERNATIVES.items() if each["barrier"]}
# Others, such as a loop's parts or a quantize layer, must stay next to their neighbours.
_SEPARABLE = {*ELEMENTWISE, *TENSORRT["products"], *TENSORRT["reductions"]}
_SEPARABLE.update(TENSORRT["fused_before_reduction"])


def has_barriers(value: Value) -> bool:
    return value.site is not None and not value.site.origin.alternatives.isdisjoint(_KINDS)


def _behind_barriers(g: Router, value: Value) -> Value:
    assert g.site
    if value.data is None and value.ndim:
        for name in filter(g.site.origin.alternatives.__contains__, _KINDS):
            with suppress(Refusal):  # this kind takes no such dtype
                value = g.barrier(value, _KINDS[name])
                g.uses_alternative(name)
    return value


def fenced(g: Router, value: Value, remade: Callable[[Callable[[Value], Value]], Value]) -> Value:
    """Gives the value behind its barriers. `remade` makes it anew, with each operand mapped."""
    written = value.inputs[0] if value.primitive == "overwritten_rows" else None  # in its place

    def operand(x: Value) -> Value:
        is_input = x.site is None  # which has no op of its own
        return _behind_barriers(g, x) if is_input and x is not written else x

    made = remade(operand)
    return _behind_barriers(g, made) if value.primitive in _SEPARABLE else made
