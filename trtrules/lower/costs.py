"""Warns, once in a process, where a default makes an engine much slower than it could be."""

from __future__ import annotations

import functools
import logging

from ..generated.tables import TRAITS
from ..ir.builder import Builder
from ..ir.registry import CONVERTERS
from ..trace.capture import Captured

LEAST_WEIGHTS = 1 << 22


@functools.cache
def say(line: str) -> None:
    logging.getLogger("trtrules").warning("trtrules: %s", line)


def note_exactness(g: Builder, captured: Captured) -> None:
    """Warns if most products of a large model are exact float32. A single one costs little."""
    slow = set(TRAITS["slow_exact_rewrites"])
    exact = sum(not slow.isdisjoint(site.rewrites) for site in g.sites)
    products = sum(CONVERTERS[site.op].multiplies for site in g.sites)
    weights = sum(weight.numel() for weight in captured.weights if weight is not None)
    if g.settings.tf32 is None and 2 * exact > products and weights >= LEAST_WEIGHTS:
        say(
            "this model's float32 products are as exact as PyTorch's, which takes several times "
            "as long on this TensorRT. tf32=True or fp16_mode=True is faster; tf32=False keeps them"
        )
