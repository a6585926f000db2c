"""Watches the calls of PyTorch's functions that a model makes under export."""

from __future__ import annotations

import re
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import torch
from torch.overrides import TorchFunctionMode

from ...torch_private import pytree, small_sizes_guarded
from ..layouts import asks_only_for_layout
from ..snapshot import Snapshot
from .guards import Assumptions

_IN_PLACE = re.compile(r"__i\w+__$|__setitem__$|\w*[^_]_($|\.)")


class Calls(TorchFunctionMode):
    def __init__(self, snapshot: Snapshot, assumptions: Assumptions, guards_slices: bool) -> None:
        """With `guards_slices`, a guard says whether a slice reaches past its axis."""
        super().__init__()
        self.snapshot, self.assumptions, self.guards_slices = snapshot, assumptions, guards_slices
        self.errors: list[BaseException] = []

    def _setting(self, name: str, args: Any) -> AbstractContextManager[Any]:
        if self.guards_slices and name == "__getitem__":
            return small_sizes_guarded(False)
        return self.assumptions.unrecorded() if asks_only_for_layout(name, args) else nullcontext()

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
        try:
            with self._setting(name, args):
                return func(*args, **kwargs)
        except Exception as error:
            self.errors.append(error)
            raise
