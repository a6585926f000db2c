"""Keeps a model's mends and tuning in the cache, so that its next conversion needs no search."""

from __future__ import annotations

import json
from dataclasses import replace
from typing import Any

import torch
from torch.fx import GraphModule

from .. import __version__
from ..ir.values import is_strided
from ..plan import choices
from ..plan.planning import Plan
from ..runtime import cache

_SAMPLED = 4  # elements of each weight


def _key(plan: Plan) -> str:
    """It only samples the weights, since a like model's mends cost speed at worst."""
    found = [path.coverage.captured for path in plan.paths]
    graphs = [
        str(part.graph)
        for x in found
        for part in x.graph.modules()
        if isinstance(part, GraphModule)
    ]
    weights: Any = (x for each in found for x in each.weights if is_strided(x))
    rows = ((x, x[(slice(1),) * (x.ndim - 1)].flatten()) for x in weights if not x.is_meta)
    sampled = [(x.dtype, x.shape, first[:_SAMPLED].tolist()) for x, first in rows]
    ports, options = [path.coverage.space.ports for path in plan.paths], plan.options.to_json()
    options = options | {"mend_seconds": None}
    return cache.key("mends", __version__, graphs, sampled, ports, options, plan.settings.target)


def recalled(plan: Plan) -> Plan:
    if cache.folder() is None or (stored := cache.read(_key(plan))) is None:
        return plan
    found = choices.from_json(json.loads(stored.numpy().tobytes()), plan.paths)
    return replace(plan, choices=(*plan.choices, *found), is_tuned=True)


def remember(plan: Plan) -> None:
    found = tuple(choice for choice in plan.choices if choice.mends or choice.is_tuned)
    if (found or plan.options.tune) and cache.folder() is not None:
        text = json.dumps(choices.to_json(found, plan.paths)).encode()
        cache.write(_key(plan), torch.frombuffer(bytearray(text), dtype=torch.uint8))
