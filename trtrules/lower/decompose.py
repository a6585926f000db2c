"""Traces PyTorch's own decomposition of an op, which is the last resort where it has no rule."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import torch
from torch.fx import Node

from ..eager.model import Eager
from ..errors import DeclaredRefusal
from ..ir.sizes import Size, interval
from ..ir.values import Value
from ..runtime.interface import Port
from ..torch_private import pytree
from ..trace.capture import Captured
from ..trace.covering import covered

_TYPICAL = 3


def _example(size: Any, own: Any) -> Any:
    """A size to trace at. A data-dependent one has no example, so it gets one from its range."""
    hint = size.node.hint if isinstance(size, torch.SymInt) else size
    low, high = interval(own)
    return min(max(_TYPICAL, low), high) if hint is None else hint


class Call:
    """One op call as a function of tensors alone. A size is passed as a tensor's length."""

    def __init__(self, node: Node, args: Any, kwargs: Any) -> None:
        self.leaves, self.spec = pytree.tree_flatten((list(args), dict(kwargs)))
        given = pytree.tree_leaves((list(node.args), dict(node.kwargs)))
        self.places = [at for at, leaf in enumerate(self.leaves) if isinstance(leaf, Value | Size)]
        self.shapes: list[list[Any]] = []
        self.examples: list[torch.Tensor] = []
        for at in self.places:
            leaf, traced = self.leaves[at], given[at].meta["val"]
            if isinstance(leaf, Value):
                shape, sizes = leaf.shape, [*map(_example, traced.shape, leaf.shape)]
            else:
                shift = self._shift(leaf)
                shape, sizes = [leaf + shift], [_example(traced, leaf) + shift]
            dtype = leaf.dtype if isinstance(leaf, Value) else torch.bool
            self.shapes.append(shape)
            self.examples.append(torch.zeros(sizes, dtype=dtype, device="cpu"))

    @staticmethod
    def _shift(size: Any) -> int:
        """The offset that makes a valid length of a size that can be negative."""
        return max(0, -interval(size)[0])

    def bind(self, tensors: Any) -> Any:
        leaves = [torch.device("cpu") if isinstance(x, torch.device) else x for x in self.leaves]
        for at, tensor in zip(self.places, tensors):
            leaf = leaves[at]
            leaves[at] = tensor if isinstance(leaf, Value) else tensor.shape[0] - self._shift(leaf)
        return pytree.tree_unflatten(leaves, self.spec)

    def traced(self, function: Callable[..., Any]) -> Captured:
        """Exports a decomposition over the operands' ranges, with guards checked as a model's."""
        ports = []
        for number, (example, shape) in enumerate(zip(self.examples, self.shapes)):
            lows, highs = (tuple(max(interval(n)[end], 0) for n in shape) for end in (0, 1))
            ports.append(Port(f"operand {number}", example.dtype, lows, lows, highs))
        with torch.autocast("cpu", enabled=False), torch.autocast("cuda", enabled=False):
            captured = covered(Eager(function, self.bind, self.examples), ports)[0].captured
        if captured.others:
            raise DeclaredRefusal("it branches on values")
        return captured

    def operands(self, g: Any) -> list[Value]:
        leaves = (self.leaves[at] for at in self.places)
        return [
            leaf if isinstance(leaf, Value) else g.expand(g.constant(False, torch.bool), shape)
            for leaf, shape in zip(leaves, self.shapes)
        ]
