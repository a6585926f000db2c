"""Runs eager PyTorch with no half precision and no TF32, which shows its own rounding error."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import Any

import torch

from ..ir.registry import SPELLINGS
from ..ir.tf32 import is_allowed_in_eager
from ..ir.values import HALVES
from ..shapes.inputs import empty_like
from ..torch_private import pytree
from ..torch_private.modes import Mode, below_autograd
from ..torch_private.operators import schema_of

_PARTS = 8  # of a convolution's batch, which would take four times a half's memory


def widened(item: Any, dtype: torch.dtype = torch.float32) -> Any:
    """Widens a float tensor or a float dtype, and leaves all else."""
    own = item.dtype if torch.is_tensor(item) else item
    if not isinstance(own, torch.dtype) or own not in (*HALVES, torch.float32):
        return item
    return item.to(dtype) if torch.is_tensor(item) else dtype


def _in_parts(
    function: Callable[[torch.Tensor], torch.Tensor], batch: torch.Tensor
) -> torch.Tensor:
    made = map(function, batch.chunk(_PARTS))
    first = next(made)
    whole = empty_like(first, [len(batch), *first.shape[1:]])
    for target, part in zip(whole.chunk(_PARTS), chain([first], made)):
        target.copy_(part)
    return whole


class _Precise(Mode):
    def __torch_dispatch__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        arguments, kwargs = schema_of(func).arguments, kwargs or {}
        if any(argument.alias_info for argument in arguments):  # it views or writes
            return func(*args, **kwargs)
        rules = SPELLINGS.get(str(func.overloadpacket), ())
        kind = "conv" if any(argument.name == "groups" for argument in arguments) else "matmul"
        # The switches of TF32 are the whole process's, so such a product is computed in float64.
        is_tf32 = any(rule.plans.fp16 == "half" for rule in rules) and is_allowed_in_eager(kind)
        dtype = torch.float64 if is_tf32 else torch.float32
        has_doubles = any(getattr(x, "dtype", None) == torch.float64 for x in args)

        def run(*given: Any) -> Any:
            given, named = pytree.tree_map(lambda x: widened(x, dtype), (given, kwargs))
            made = func(*given, **named)
            is_lifted = is_tf32 and not has_doubles and getattr(made, "dtype", None) == dtype
            return made.float() if is_lifted else made

        if is_tf32 and kind == "conv" and args[0].ndim == args[1].ndim:  # it has a batch
            return _in_parts(lambda items: run(items, *args[1:]), args[0])
        return run(*args)


@contextmanager
def precisely() -> Iterator[None]:
    with below_autograd(), _Precise():
        yield
