"""Builds one module for a graph of Dynamo's: for one range of shapes, and any frozen weights."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from types import SimpleNamespace
from typing import Any

import torch
from torch.fx import GraphModule

from ... import pipeline
from ...errors import EngineFault
from ...module import TRTModule
from ...options import Options
from ...runtime.contexts import ALIGNMENT
from ...runtime.functions import LONGEST_CARRIER, carrier
from ...shapes.ranges import Axis, Space
from ...torch_private import pytree
from ...torch_private.symbols import known_range
from ...trace.model import Model
from .. import examples
from ..context import converting
from .results import traced
from .weights import Frozen

# Dynamo seldom has a limit, so calls set one.
# A range leaves room for tensors this many times as large, and for sizes that add up to this.
GROWTH, LEAST_ROOM = 8, 64
# A stated limit is taken as the range if it is within this many times the size.
_NEAR_LIMIT = 64


def _is_bindable(tensor: torch.Tensor) -> bool:
    return tensor.is_contiguous() and not tensor.storage_offset() * tensor.itemsize % ALIGNMENT


class Arguments:
    """Sorts a call's arguments into those that an engine takes, and those built into it."""

    def __init__(
        self, fakes: dict[int, Any], frozen: Frozen, args: Sequence[Any], home: torch.device
    ) -> None:
        """`fakes` has each argument that the graph uses, as Dynamo saw it, by its position."""
        self.home, self.floats = home, set(frozen.floats)
        self._frozen = frozen.weights
        built_in = {*frozen.weights, *frozen.floats}
        rest = {at: x for at, x in fakes.items() if at not in built_in}
        tensors = [at for at, fake in rest.items() if isinstance(fake, torch.Tensor)]
        self.tensors = sorted(tensors, key=lambda at: args[at].device != home)
        self.elsewhere = [n for n, at in enumerate(self.tensors) if args[at].device != home]
        self.axes: dict[Any, list[Axis]] = defaultdict(list)  # by Dynamo's formula for their size
        self.sizes = {}
        for number, position in enumerate(self.tensors):
            for axis, size in enumerate(fakes[position].shape):
                if isinstance(size, torch.SymInt) and size.node.expr.free_symbols:
                    self.axes[size.node.expr].append((number, axis))
                    self.sizes[size.node.expr] = size
        self.numbers: dict[int, Axis] = {}  # the axis whose size each such argument is
        self.carried: list[int] = []  # the ints that are no tensor's size, and cross as a length
        self.fixed: list[int] = []  # the numbers for which an engine holds at one value
        for position, fake in rest.items():
            if isinstance(fake, torch.SymInt) and fake.node.expr not in self.axes:  # noqa: SIM102
                if 0 < args[position] <= LONGEST_CARRIER:
                    self.axes[fake.node.expr].append((len(tensors) + len(self.carried), 0))
                    self.sizes[fake.node.expr] = fake
                    self.carried.append(position)
            if isinstance(fake, torch.SymInt) and fake.node.expr in self.axes:
                self.numbers[position] = self.axes[fake.node.expr][0]
            elif position not in tensors:
                self.fixed.append(position)

    def shapes(self, args: Sequence[Any]) -> Any:
        own = (tuple(args[position].shape) for position in self.tensors)
        return (*own, *((args[position],) for position in self.carried))

    def pinned(self, weights: Sequence[int], args: Sequence[Any]) -> tuple[int, ...]:
        """Gives the numbers of the inputs that are weights which can be read where they lie."""
        varying = {number for axes in self.axes.values() for number, _ in axes}
        staying = {at for at in weights if args[at].device == self.home and _is_bindable(args[at])}
        return tuple(n for n, at in enumerate(self.tensors) if at in staying and n not in varying)

    def inputs(self, args: Sequence[Any]) -> list[torch.Tensor]:
        carriers = (carrier(args[position], self.home) for position in self.carried)
        return [*map(args.__getitem__, self.tensors), *carriers]

    def function(self, graph: Callable[..., Any], args: Sequence[Any]) -> Callable[..., Any]:
        """The graph as a function of `inputs`."""
        known = [x.detach() if isinstance(x, torch.Tensor) else x for x in args]
        for position in self._frozen:
            if known[position].is_cpu:  # once NumPy has seen a tensor, it can never be resized
                known[position] = known[position].clone()
        for position in self.floats:
            known[position] = SimpleNamespace(item=known[position].item().__float__)

        def function(*inputs: torch.Tensor) -> Any:
            given: dict[int, Any] = dict(zip(self.tensors, inputs))
            given |= {at: inputs[number].shape[axis] for at, (number, axis) in self.numbers.items()}
            return graph(*(given.get(position, arg) for position, arg in enumerate(known)))

        return function

    def equal(self, args: Sequence[Any]) -> list[list[Axis]]:
        """Tensors of one shape are taken to stay so, as a cache's do. TensorRT may need to know."""
        shapes, alike = self.shapes(args), defaultdict(list)
        for axes in self.axes.values():
            for number, axis in axes:
                if number < len(self.tensors):
                    alike[shapes[number], axis].append((number, axis))
        return [*self.axes.values(), *alike.values()]

    def ranges(self, args: Sequence[Any], count: int) -> list[list[list[int]]]:
        """The least and the largest shapes, where a tensor grows with `count` sizes at most."""
        shapes = self.shapes(args)
        ends = [[list(shape) for shape in shapes] for _ in range(2)]
        for formula, axes in self.axes.items():
            size, (low, high) = shapes[axes[0][0]][axes[0][1]], known_range(self.sizes[formula])
            if high > _NEAR_LIMIT * size:
                high = min(max(round(size * GROWTH ** (1 / count)), LEAST_ROOM // count), high)
            for number, axis in axes:
                ends[0][number][axis] = min(max(low, 1), size)
                ends[1][number][axis] = max(high, size)
        return ends


@dataclass
class Variant:
    arguments: Arguments
    fixed: list[Any]
    space: Space
    module: TRTModule

    def holds(self, args: Sequence[Any]) -> bool:
        is_alike = [args[position] for position in self.arguments.fixed] == self.fixed
        return is_alike and self.space.has(self.arguments.shapes(args))

    def covers(self, other: Variant) -> bool:
        """Whether the other is of little more use."""
        ends = other.space.end(0), other.space.end(1)
        is_alike = (self.arguments.fixed, self.fixed) == (other.arguments.fixed, other.fixed)
        return is_alike and all(map(self.space.has, ends))

    def __call__(self, args: Sequence[Any]) -> Any:
        inputs = self.arguments.inputs(args)
        for number in self.arguments.elsewhere:
            inputs[number] = inputs[number].to(self.arguments.home)
        with torch.no_grad():  # the graph needs no gradients, though its parameters ask for them
            return self.module(*inputs)


def _most_symbols(module: GraphModule) -> int:
    made: list[Any] = pytree.tree_leaves([traced(node) for node in module.graph.nodes])
    shapes: Any = (x.shape for x in made if torch.is_tensor(x))
    symbols = ({n.node.expr for n in shape if isinstance(n, torch.SymInt)} for shape in shapes)
    return max([1, *map(len, symbols)])


def variant_for(
    graph: GraphModule,
    arguments: Arguments,
    args: Sequence[Any],
    options: Options,
    pinned: tuple[int, ...],
) -> Variant:
    """It is traced once. A later call that takes another path gets another variant."""
    function = arguments.function(graph, args)
    tensors = [x.detach() for x in arguments.inputs(args)]
    for unwritten in tensors[len(arguments.tensors) :]:
        unwritten.zero_()

    def built(low: Any, high: Any) -> TRTModule:
        given = examples.read(function, tensors, replace(options, min_shapes=low, max_shapes=high))
        with converting(options, tensors):
            model = Model(function, given, arguments.equal(args), pinned)
            return TRTModule(pipeline.convert(model, options))

    try:
        module = built(*arguments.ranges(args, _most_symbols(graph)))
    except EngineFault:  # it may be so only at other shapes, or with varying ones
        if not arguments.axes:
            raise
        module = built(None, None)
    interface = module._root.interface
    space = Space(interface.inputs, interface.equal, interface.guard)
    return Variant(arguments, [args[at] for at in arguments.fixed], space, module)
