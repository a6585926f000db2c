"""Rounds a float8 result, which an engine holds in float32, to the values that float8 has."""

from __future__ import annotations

import math
from functools import partial
from typing import Any

import torch
from torch.fx import Node

from ..generated.helpers import nearest_float8
from ..generated.tables import CARRIED
from ..ir.builder import Builder
from ..ir.values import Site
from ..trace.origins import line_of


def _dtype(node: Node) -> Any:
    return getattr(node.meta.get("val"), "dtype", None)


def rounded(g: Builder, node: Node, made: Any) -> Any:
    if (dtype := _dtype(node)) not in CARRIED:
        return made
    if getattr(node.target, "is_view", False) and _dtype(node.all_input_nodes[0]) == dtype:
        return made
    beyond = torch.tensor(math.inf, device="cpu").to(dtype).item()  # NaN on torch 2.11, 448 on 2.14
    outer, g.site = g.site, Site("to", "float8", partial(line_of, node))
    try:
        return nearest_float8(g, g.cast(made, torch.float32), beyond)
    finally:
        g.site = outer
