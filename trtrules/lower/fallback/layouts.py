"""Chooses the images that cross between an engine and PyTorch with their channels last.

TensorRT keeps them so around a convolution, and would else transpose them on both sides of a cut.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from typing import Any

import torch
from torch.fx import Node

from ...ir.epilogues import follows_convolution
from ...ir.values import Value
from ...trace.ops import Op
from ...trace.walk import is_random, spelling_of
from ...traits import has_trait
from .survey import Survey

TO_LAST, FROM_LAST = [0, 2, 3, 1], [0, 3, 1, 2]


def _is_image(traced: Any) -> bool:
    return torch.is_tensor(traced) and traced.ndim == 4 and traced.is_floating_point()


def takes_channels_last(node: Node) -> bool:
    """Whether PyTorch's kernel is fastest with them."""
    is_named = has_trait(spelling_of(node.target), "likes_channels_last")
    return is_named and _is_image(node.meta.get("val"))


def channels_last(survey: Survey, in_engine: Callable[[Op], bool]) -> set[Op]:
    """No such tensor reaches the caller, or an op that may depend on its strides."""
    users: dict[Op, list[Op]] = defaultdict(list)
    for op in survey.flat.calls:
        for operand in op.operands:
            users[operand].append(op)
    results = {x for x in survey.flat.results if isinstance(x, Op)}

    def is_from_convolution(op: Op) -> bool:
        return in_engine(op) and isinstance(x := survey.made[op], Value) and follows_convolution(x)

    def gains(op: Op) -> bool:
        assert op.node
        tags = {tag.name for tag in getattr(op.target, "tags", ())}
        is_pointwise = "pointwise" in tags and spelling_of(op.target).startswith("aten.")
        takes_any = (is_pointwise or "flexible_layout" in tags) and not is_random(op.node)
        is_inner = op not in results and all(in_engine(x) or x.is_size for x in users[op])
        is_after_one = takes_any and any(map(is_from_convolution, op.operands))
        return is_inner and _is_image(op.traced) and (takes_channels_last(op.node) or is_after_one)

    left = {op for op in survey.flat.calls if op.node in survey.left and gains(op)}
    operands = {x for op in left for x in op.operands if in_engine(x) and _is_image(x.traced)}
    return left | {
        op
        for op in operands - results
        if all(in_engine(x) or x.is_size or x in left for x in users[op])
    }
