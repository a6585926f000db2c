"""The Python functions that an exported graph applies to sizes and other numbers."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import torch
from torch.fx import Node
from torch.fx.experimental.symbolic_shapes import cast_symbool_to_symint_guardless

from ..errors import Refusal
from ..ir import comparisons, reals, sizes
from ..ir.builder import Builder
from ..runtime.numbers import NUMBER
from ..torch_private.operators import is_operator
from .size_limits import size_read


def _result(results: Any, position: int) -> Any:
    if position >= len(results):
        raise Refusal("only the op's first result is converted; the others serve gradients")
    return results[position]


def added(*terms: Any) -> Any:
    """`torch.sym_sum`, by plain additions."""
    return sum(terms[0] if isinstance(terms[0], list | tuple) else terms)


# The others, such as operator.mul and math.ceil, work on our sizes as they are.
_REPLACED: dict[Any, Callable[..., Any]] = {
    operator.getitem: _result,
    torch.sym_float: reals.as_float,
    torch.sym_int: reals.as_int,
    torch.sym_max: sizes.larger,
    torch.sym_min: sizes.smaller,
    torch.sym_not: comparisons.negated,
    torch.sym_ite: comparisons.chosen,
    **{test: partial(comparisons.compared, test) for test in comparisons.COMPARISONS},
    cast_symbool_to_symint_guardless: partial(comparisons.chosen, yes=1, no=0),
    torch.sym_sum: added,
    torch.ops.aten.sym_size.int: lambda tensor, dim: tensor.shape[dim],
    torch.ops.aten.sym_numel.default: lambda tensor: math.prod(tensor.shape),
}


def computed(g: Builder, node: Node, name: str, is_whole: bool, operands: list[Any]) -> Any:
    """A step of Python's on a call's numbers. An int that more than such steps take is a size."""
    number = g.numbers.applied(name, is_whole, *operands)
    if not is_whole or all(user.target is NUMBER for user in node.users):
        return number
    return size_read(g, node, g.numbers.count(number))


def on_sizes(target: Any) -> Callable[..., Any] | None:
    """The function that does this target's work on our sizes. None for an op on tensors."""
    if target in _REPLACED:
        return _REPLACED[target]
    if is_operator(target):
        return None
    if target.__name__.startswith("_sym_"):
        function = getattr(np, target.__name__.removeprefix("_sym_"))
        return lambda number: reals.Real.of(function, number)
    return target
