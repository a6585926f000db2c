"""Writes a partition down as the program that a module runs."""

from __future__ import annotations

import operator
from typing import Any

import torch
from torch.fx import Node

from ...eager.random_draws import is_draw
from ...errors import ConversionError
from ...runtime.functions import carrier
from ...runtime.program import Home, Program, Ref, Runner, Step, Weight
from ...runtime.tensors import device_of
from ...torch_private import pytree
from ...trace.draw_layouts import as_in_eager
from ...trace.ops import Op, flattened
from ...trace.walk import spelling_of
from ...traits import has_trait
from .partition import Partition
from .segments import Segment


def replays(node: Node) -> bool:
    """Whether a CUDA graph can stand for the op. A custom one may do anything in Python."""
    spelling, tags = spelling_of(node.target), getattr(node.target, "tags", ())
    is_plain = spelling.startswith("aten.") and not has_trait(spelling, "works_on_host")
    is_read = any(tag.name in ("dynamic_output_shape", "data_dependent_output") for tag in tags)
    return is_plain and not is_read and not is_draw(node.target, node.args, dict(node.kwargs))


class _Writer:
    def __init__(self, inputs: list[Op], home: torch.device, weights: dict[str, Any]) -> None:
        """`home` is the examples' device, for which that of each call will stand."""
        self.home, self.weights, self.count = home, weights, len(inputs)
        self.steps: list[Step] = []
        self.numbers = {op: number for number, op in enumerate(inputs)}
        self.constants: dict[Op, Any] = {}
        self._names: dict[Op, str] = {}

    def _is_on_host(self, op: Op) -> bool:
        return torch.is_tensor(op.traced) and op.traced.is_cpu and self.home.type != "cpu"

    def _weight(self, op: Op) -> Weight:
        if op not in self._names:
            data: Any = self.constants[op].data if op in self.constants else op.weight
            if data.is_meta:
                raise ConversionError("a weight is on the meta device, and has no values")
            self._names[op] = str(len(self.weights))
            self.weights[self._names[op]] = data.detach().resolve_conj().to("cpu", copy=True)
        return Weight(self._names[op], self._is_on_host(op))

    def _body(self, module: torch.fx.GraphModule) -> Program:
        inputs = [Op(node.meta.get("val")) for node in module.graph.find_nodes(op="placeholder")]
        calls, results = flattened(module, inputs, None)
        inner = _Writer(inputs, self.home, self.weights)
        for op in calls:
            inner.call(op)
        return Program(len(inputs), inner.steps, inner.written(results))

    def written(self, arg: Any) -> Any:
        if isinstance(arg, Op):
            is_known = arg in self.numbers
            return Ref(self.numbers[arg], self._is_on_host(arg)) if is_known else self._weight(arg)
        if isinstance(arg, list | tuple):
            return [self.written(item) for item in arg]
        if isinstance(arg, dict):
            return {key: self.written(item) for key, item in arg.items()}
        if isinstance(arg, torch.Tensor):
            return self._weight(Op(arg, weight=arg))
        if isinstance(arg, torch.fx.GraphModule):
            return self._body(arg)
        return Home() if isinstance(arg, torch.device) and arg.type == self.home.type else arg

    def add(self, target: Any, args: list[Any], kwargs: Any = None, replays: bool = True) -> Ref:
        leaves = pytree.tree_leaves((args, kwargs))
        replays &= not any(isinstance(x, Program) or getattr(x, "on_host", False) for x in leaves)
        self.steps.append(Step(target, args, kwargs or {}, replays))
        return Ref(self.count + len(self.steps) - 1)

    def call(self, op: Op) -> None:
        assert op.node
        args = as_in_eager(op.node, self.written(op.args), self.add)
        can = op.is_item or op.is_number or (replays(op.node) and not self._is_on_host(op))
        self.numbers[op] = self.add(op.target, args, self.written(op.kwargs), can).number

    def engine(self, number: int, segment: Segment) -> None:
        def permute(tensor: Ref, order: list[int]) -> Ref:
            return self.add(torch.ops.aten.permute.default, [tensor, order])

        inputs = [segment.outside(op, Ref(self.numbers[op]), permute) for op in segment.tensors]
        inputs += [self.add(carrier, [self.written(op), Home()]) for op in segment.carried]
        outputs = self.add(number, inputs)
        for at, op in enumerate(segment.results):
            output = self.add(operator.getitem, [outputs, at])
            self.numbers[op] = segment.inside(op, output, permute).number


def runner_of(partition: Partition, examples: list[torch.Tensor]) -> Runner:
    flat, segments = partition.flat, partition.segments
    writer = _Writer(flat.inputs, device_of(examples), {})
    writer.constants = dict(partition.constants)
    for phase in partition.phases:
        if isinstance(phase, Segment):
            writer.engine(segments.index(phase), phase)
        else:
            writer.call(phase)
    # A module gives new tensors, and any other result may be a view of an input or a weight.
    new = {op for segment in segments for op in segment.results}
    results = []
    for op in flat.results:
        is_shared = isinstance(op, Op) and torch.is_tensor(op.traced) and op not in new
        written = writer.written(op)
        results.append(
            writer.add(torch.ops.aten.clone.default, [written]) if is_shared else written
        )
        new.discard(op)
    return Runner(Program(len(flat.inputs), writer.steps, results), writer.weights, partition.left)
