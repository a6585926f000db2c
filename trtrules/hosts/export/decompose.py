"""The last resort for an ATen op with no rule: PyTorch's own decomposition into other ops."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import torch
from torch._decomp import decomposition_table
from torch.fx import Node
from torch.utils import _pytree as pytree

from ...engine.interface import Port
from ...errors import ConversionError
from ...network.reals import Real
from ...network.sizes import Size, interval
from ...network.values import Value
from ..eager import Eager
from .capture import Captured
from .paths import covered

if TYPE_CHECKING:
    from .interpreter import Interpreter


def decompositions(op: Any) -> list[Callable[..., Any]]:
    """The kernel that eager PyTorch itself runs comes first, and then its compiler's formula."""
    if not isinstance(op, torch._ops.OpOverload):
        return []

    def composite(*args: Any, **kwargs: Any) -> Any:
        with torch._C.DisableTorchFunction():  # or export would record the op itself again
            return op.decompose(*args, **kwargs)

    if op.namespace == "prims":  # the compiler's formulas end in these
        return [op.impl_aten] if hasattr(op, "impl_aten") else []
    table: dict[Any, Callable[..., Any]] = decomposition_table
    return [composite] * op._can_decompose() + ([table[op]] if op in table else [])


def _example(size: Any) -> Any:
    return size.node.hint if isinstance(size, torch.SymInt) else size


class _Call:
    """One call as a function of tensors alone. A size is the length of a tensor of its own."""

    def __init__(self, node: Node, args: Any, kwargs: Any) -> None:
        self.leaves, self.spec = pytree.tree_flatten((list(args), dict(kwargs)))
        given = pytree.tree_leaves((list(node.args), dict(node.kwargs)))
        self.places = [at for at, leaf in enumerate(self.leaves) if isinstance(leaf, Value | Size)]
        self.shapes: list[list[Any]] = []
        self.examples: list[torch.Tensor] = []
        for at in self.places:
            leaf, traced = self.leaves[at], given[at].meta["val"]
            if isinstance(leaf, Value):
                shape, sizes, dtype = leaf.shape, map(_example, traced.shape), leaf.dtype
            else:
                shift = self._shift(leaf)
                shape, sizes, dtype = [leaf + shift], [_example(traced) + shift], torch.bool  # type: ignore[assignment]
            self.shapes.append(shape)
            self.examples.append(torch.zeros(list(sizes), dtype=dtype, device="cpu"))

    @staticmethod
    def _shift(size: Any) -> int:
        """What keeps a size that can be negative a valid length."""
        return max(0, -interval(size)[0])

    def bind(self, tensors: Any) -> Any:
        leaves = [torch.device("cpu") if isinstance(x, torch.device) else x for x in self.leaves]
        for at, tensor in zip(self.places, tensors):
            leaf = leaves[at]
            leaves[at] = tensor if isinstance(leaf, Value) else tensor.shape[0] - self._shift(leaf)
        return pytree.tree_unflatten(leaves, self.spec)

    def traced(self, function: Callable[..., Any]) -> Captured:
        """What the decomposition assumes of sizes is checked as a model's own assumptions are."""
        ports = []
        for number, (example, shape) in enumerate(zip(self.examples, self.shapes)):
            lows, highs = (tuple(max(interval(n)[end], 0) for n in shape) for end in (0, 1))
            ports.append(Port(f"operand {number}", example.dtype, lows, lows, highs))
        with torch.autocast("cpu", enabled=False), torch.autocast("cuda", enabled=False):
            return covered(Eager(function, self.bind, self.examples), ports).captured

    def operands(self, g: Any) -> list[Value]:
        leaves = (self.leaves[at] for at in self.places)
        return [
            leaf if isinstance(leaf, Value) else g.expand(g.constant(False, torch.bool), shape)
            for leaf, shape in zip(leaves, self.shapes)
        ]


def expand(outer: Interpreter, node: Node, args: Any, kwargs: Any, lack: ConversionError) -> Any:
    """The op's result, or else `lack`, which names the op that the user wrote."""
    from .interpreter import Interpreter

    functions = [] if node.target in outer.expanding else decompositions(node.target)
    if not functions or any(isinstance(x, Real) for x in pytree.tree_leaves((args, kwargs))):
        raise lack
    call, causes = _Call(node, args, kwargs), []
    for function in functions:
        inner = Interpreter(outer.g, outer.fold)
        inner.expanding = (*outer.expanding, node.target)
        try:
            captured = call.traced(function)
            for step in captured.graph.graph.nodes:
                step.meta["custom"] = node.meta.get("custom", {})  # the user's line
            arguments = captured.arguments(call.operands(outer.g), outer.g.tensor)
            results = inner.run(captured.graph, arguments, captured.results)
            inner.raise_if_refused()
        except ConversionError as error:
            causes.append(str(error).partition("\n")[0])
            continue
        outer.decomposed.add(node)
        return captured.nesting.join(results)
    raise type(lack)(f"{lack}\n  PyTorch's decomposition of it fails too: {causes[0]}")
