"""Watches the calls of PyTorch's functions that a model makes under export."""

from __future__ import annotations

import re
from contextlib import nullcontext
from typing import Any

import torch
from torch.overrides import TorchFunctionMode
from torch.utils import _pytree as pytree

from ..layouts import asks_only_for_layout
from ..snapshot import Snapshot
from .guards import Assumptions

_IN_PLACE = re.compile(r"__i\w+__$|__setitem__$|\w*[^_]_($|\.)")


class Calls(TorchFunctionMode):
    def __init__(self, snapshot: Snapshot, assumptions: Assumptions) -> None:
        super().__init__()
        self.snapshot, self.assumptions = snapshot, assumptions
        self.errors: list[BaseException] = []

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        name, kwargs = getattr(func, "__name__", ""), kwargs or {}
        # Export really runs an op whose operands are all real, as a closure's tensors are.
        if _IN_PLACE.match(name) or kwargs.keys() & {"out", "inplace"}:
            for operand in pytree.tree_leaves((args[:1], kwargs.get("out"))):
                if isinstance(operand, torch.Tensor):
                    self.snapshot.before_write(operand)
        # An op takes only a plain bool, such as attention's `is_causal = length > 1`.
        if torch.SymBool in map(type, kwargs.values()):
            kwargs = {k: bool(x) if type(x) is torch.SymBool else x for k, x in kwargs.items()}
        is_free = asks_only_for_layout(name, args)
        try:
            with self.assumptions.unrecorded() if is_free else nullcontext():
                return func(*args, **kwargs)
        except Exception as error:
            self.errors.append(error)
            raise
