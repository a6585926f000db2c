"""Measures how near one op's values come to the limit of float16."""

from __future__ import annotations

from typing import Any

import torch

from ..ir.registry import SPELLINGS
from ..ir.values import is_strided
from ..torch_private import pytree
from ..traits import formula_for
from .chunks import chunks

# A quarter of the limit, which leaves room for other inputs than the examples.
NEAR_LIMIT = 2**14


def _peak(items: Any) -> float:
    floats = [x for x in pytree.tree_leaves(items) if is_strided(x) and x.is_floating_point()]
    parts = (part for x in floats for part in chunks(x))
    found = [x.float().nan_to_num(0, 0, 0).abs_().max() for (x,) in parts if x.numel()]
    # Each number that is read waits for the GPU.
    return float(torch.stack([x.to(found[0].device) for x in found]).max()) if found else 0


def peak_of(spelling: str, args: Any, kwargs: dict[str, Any], result: Any) -> float:
    """The largest finite magnitude of all that the op would hold in float16."""
    more = []
    for rule in SPELLINGS.get(spelling, ())[:1]:
        if rule.plans.fp16 == "half":  # other ops are narrowed only if their operands are
            given = dict(zip((each.name for each in rule.parameters), args)) | kwargs
            more = [given.get(each.name) for each in rule.parameters if "promoted" in each.marks]
    inner = formula_for(spelling, "inner_peak")
    if inner and torch.is_tensor(result) and result.numel():
        more.append(inner(*args, **kwargs))
    return _peak([result, more])
