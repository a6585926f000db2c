"""Tells whether a value is only ever made of finite constants, as a mask's bias is."""

from __future__ import annotations

import math

import torch

from ..generated.tables import TENSORRT
from .sizes import interval
from .values import Value
from .walks import ancestry


def _chosen_from(x: Value) -> list[Value]:
    is_choice = x.primitive in TENSORRT["choosing"]
    return [each for each in x.inputs if each.dtype.is_floating_point] if is_choice else []


def is_finite(value: Value) -> bool:
    values = ancestry([value], operands=_chosen_from)
    if not all(x.dtype.is_floating_point and interval(math.prod(x.shape))[0] for x in values):
        return False  # the largest of no elements is -inf
    sources = [x for x in values if not _chosen_from(x)]
    if any(x.data is None or x.is_refitted or x.data.is_meta for x in sources):
        return False
    most = min(torch.finfo(x.dtype).max for x in values)
    return all(float(x.data.abs().max()) <= most for x in sources)  # type: ignore[union-attr]
