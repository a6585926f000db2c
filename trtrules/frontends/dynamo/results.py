"""Gives a graph's results as PyTorch would: with their strides, and as views where they are views.

The Python after a graph may write to one result, and then read another, or an input.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any, cast

import torch
from torch.fx import Node

from ...errors import DeclaredRefusal
from ...ir.values import is_strided
from ...torch_private.tensors import storage_id

_NUMBERS = {torch.SymInt: int, torch.SymFloat: float, torch.SymBool: bool}


def traced(node: Any) -> Any:
    return node.meta.get("example_value") if isinstance(node, Node) else node


def _symbols(placeholders: Sequence[Node], args: Sequence[Any]) -> dict[Any, Any]:
    pairs: list[Any] = []
    for fake, real in zip(map(traced, placeholders), args):
        if is_strided(fake):
            pairs += zip((*fake.shape, *fake.stride()), (*real.shape, *real.stride()))
        else:
            pairs.append((fake, real))
    return {fake.node.expr: real for fake, real in pairs if type(fake) in _NUMBERS}


def _evaluated(number: Any, symbols: dict[Any, Any]) -> Any:
    if type(number) not in _NUMBERS:
        return number
    return _NUMBERS[type(number)](number.node.expr.xreplace(symbols))


def _memory_order(fake: torch.Tensor) -> list[int] | None:
    """Gives the axes from the outermost in memory, or None if that order is plain or unknown."""
    strides = [n if isinstance(n, int) else n.node.hint for n in fake.stride()]
    sizes = [n if isinstance(n, int) else n.node.hint for n in fake.shape]
    if None in strides or 0 in strides:
        return None
    order = sorted(range(fake.ndim), key=lambda axis: (-strides[axis], sizes[axis] == 1))
    long = [axis for axis in order if sizes[axis] != 1]
    return None if long == sorted(long) else order


class Results:
    def __init__(self, graph: torch.fx.Graph) -> None:
        self._placeholders = list(graph.find_nodes(op="placeholder"))
        self._outputs = list[Any](cast(Any, graph.output_node().args[0]))
        firsts: dict[int, Node] = {}
        for node in graph.nodes:
            if is_strided(traced(node)):
                firsts.setdefault(storage_id(traced(node)), node)
        roots = {x: firsts[storage_id(traced(x))] for x in self._outputs if is_strided(traced(x))}
        uses = Counter(roots[x] for x in self._outputs if x in roots)
        # For each result that shares memory, the input or the tensor whose memory that is.
        self._bases = {
            x: root for x, root in roots.items() if root.op == "placeholder" or uses[root] > 1
        }
        own = [self._bases.get(x, x) for x in self._outputs if not self._is_known(x)]
        # The nodes that an engine must compute.
        self.computed = [x for x in dict.fromkeys(own) if x.op != "placeholder"]
        self._orders = [
            _memory_order(x) if is_strided(x) else None for x in map(traced, self.computed)
        ]

    @staticmethod
    def _is_known(output: Any) -> bool:
        """Whether a result is a constant, or a number that follows from the inputs' sizes."""
        is_number = type(traced(output)) in _NUMBERS and traced(output).node.hint is not None
        return is_number or not isinstance(output, Node)

    def plan(self, args: Sequence[Any]) -> list[Any]:
        """For one call's shapes, gives each number's value and each view's place in its base."""
        symbols, found = _symbols(self._placeholders, args), []
        for output in self._outputs:
            fake, base = traced(output), traced(self._bases.get(output))
            if base is None or base is fake:
                found.append(_evaluated(fake, symbols) if self._is_known(output) else None)
                continue
            if fake.dtype != base.dtype or fake.is_conj() != base.is_conj():
                raise DeclaredRefusal("a result sees another tensor's memory as another dtype")
            offset = _evaluated(fake.storage_offset() - base.storage_offset(), symbols)
            sizes = [_evaluated(n, symbols) for n in fake.shape]
            strides = [_evaluated(n, symbols) for n in fake.stride()]
            found.append((sizes, strides, offset))
        return found

    def _laid_out(self, node: Node, order: list[int] | None, made: Any) -> Any:
        if not isinstance(made, torch.Tensor):
            return made
        device = traced(node).device
        if order is None:
            return made.to(device).contiguous()
        return torch.empty_permuted(made.shape, order, dtype=made.dtype, device=device).copy_(made)

    def joined(self, plan: list[Any], args: Sequence[Any], computed: Sequence[Any]) -> list[Any]:
        """Gives all of the graph's results, from a `plan` and the engine's outputs."""
        laid_out = map(self._laid_out, self.computed, self._orders, computed)
        values = dict(zip(self._placeholders, args)) | dict(zip(self.computed, laid_out))
        results = []
        for output, planned in zip(self._outputs, plan):
            result = values.get(self._bases.get(output, output), planned)
            if output in self._bases and planned:
                sizes, strides, offset = planned
                result = result.as_strided(sizes, strides, offset + result.storage_offset())
            results.append(result)
        return results
