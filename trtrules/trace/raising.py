"""Asks an op's rule whether one call of it can raise, or draw random numbers."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any

import torch

from .. import target_settings, targets
from ..errors import ConversionError, Refusal
from ..generated.tables import TRAITS
from ..ir import dispatch
from ..ir.builder import Builder
from ..torch_private import pytree
from ..torch_private.operators import named_arguments
from ..torch_private.symbols import is_data_dependent
from .ops import Op
from .walk import may_raise, spelling_of


def indices_of(op: Op) -> list[Op]:
    """The op's index operands. Set to 0, they are in range of any axis that is not empty."""
    if not (op.node and may_raise(op.node)):
        return []
    given = named_arguments(op.target, op.args, op.kwargs)
    leaves = pytree.tree_leaves([given.get(name) for name in TRAITS["index_arguments"]])
    dtypes = torch.int32, torch.int64
    return [x for x in leaves if isinstance(x, Op) and getattr(x.traced, "dtype", None) in dtypes]


def _hint(number: Any) -> Any:
    if is_data_dependent(number):
        raise Refusal("it depends on values")
    return number.node.hint if hasattr(number, "node") else number


def is_plain_formula(op: Op, zeros: Collection[Op] = ()) -> bool:
    """Whether its rule takes the call at the traced sizes, and needs no check of values."""
    g = Builder(target_settings.settings_of(targets.current()))

    def operand(x: Op) -> Any:
        if not torch.is_tensor(x.traced):
            return _hint(x.traced)
        shape, dtype = [*map(_hint, x.traced.shape)], g.truncated(x.traced.dtype)
        return g.expand(g.constant(0, dtype), shape) if x in zeros else g.source("", dtype, shape)

    try:
        args, kwargs = pytree.tree_map_only(Op, operand, (op.args, op.kwargs))
        dispatch.call(g, spelling_of(op.target), args, kwargs)
    except (ConversionError, Refusal):
        return False
    return not g.checks.found
