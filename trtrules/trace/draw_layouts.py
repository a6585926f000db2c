"""Gives a random op its operands as eager PyTorch lays them out, since it fills memory in order.

An engine's results are contiguous, whatever the model's tensors were.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch.fx import Node

from ..eager.random_draws import is_draw
from ..ir.values import is_strided
from ..runtime.tensors import axis_order

aten = torch.ops.aten
_ANY_SIZE = 1024  # large enough that no two axes have one stride


def _number(size: Any) -> int:
    if isinstance(size, int):
        return size
    expr = size.node.expr
    return abs(int(expr.xreplace(dict.fromkeys(expr.free_symbols, _ANY_SIZE))))


def _laid_out(operand: Any, traced: torch.Tensor, call: Callable[..., Any]) -> Any:
    sizes, strides = ([*map(_number, each)] for each in (traced.shape, traced.stride()))
    sample = torch.empty_strided(sizes, strides, device="meta")
    order = axis_order(sample)
    operand = call(aten.contiguous.default, [call(aten.permute.default, [operand, order])])
    if not sample.permute(order).is_contiguous():  # kernels take another route if it has gaps
        pairs = call(aten.stack.default, [[operand, operand], -1])
        operand = call(aten.select.int, [pairs, -1, 0])
    return call(aten.permute.default, [operand, [*map(order.index, range(len(order)))]])


def as_in_eager(node: Node, args: Sequence[Any], call: Callable[..., Any]) -> list[Any]:
    """A node's arguments, in eager's layout if it draws. `call` applies an op to a list."""
    if not is_draw(node.target, node.args, dict(node.kwargs)):
        return list(args)
    traced = (getattr(arg, "meta", {}).get("val") for arg in node.args)
    return [_laid_out(arg, x, call) if is_strided(x) else arg for arg, x in zip(args, traced)]  # type: ignore[arg-type]
