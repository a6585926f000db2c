"""The third stage: applies the rules to each path, and with fallback cuts what they refuse."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

import torch
from torch.fx import Node

from .. import progress
from ..errors import FALLBACK, ConversionError, StridesUnknown
from ..ir.builder import Builder
from ..ir.live_weights import LiveWeights, refusal
from ..ir.settings import Settings
from ..plan.choices import by_op
from ..plan.planning import Plan
from ..runtime.interface import Interface, Port
from ..tensor_types import real_form
from ..torch_private.tensors import storage_id
from ..trace.tracing import TracedPath
from . import costs, signs
from .fallback.partition import Partition, partitioned
from .interpreter import Interpreter, Step
from .network import Network, interface_of, network_of, output_names_of
from .quantizing import Quantizing

NewBuilder = Callable[[Settings], Builder]


@dataclass(frozen=True)
class LoweredPath:
    """One network, or a partition with a network for each of its segments."""

    path: TracedPath
    interface: Interface
    networks: list[Network]
    partition: Partition | None = None
    steps: Sequence[Step] = ()  # the ops of a whole network, in which a wrong one can be found


@dataclass(frozen=True)
class Lowered:
    plan: Plan
    paths: list[LoweredPath]


def _interpreter(plan: Plan, path: TracedPath, builder: NewBuilder) -> Interpreter:
    g = builder(plan.settings)
    g.live = LiveWeights(g, plan.model.live)
    for name, weight in plan.model.live.items():
        if storage_id(weight) in path.eager.snapshot.read_by_trace:
            raise refusal(name)
    made = Quantizing(g, plan.quantization.scheme) if plan.quantization else Interpreter(g)
    made.alternatives = by_op(plan.choices)
    made.check_signs = partial(signs.check, path, plan.options.fallback)
    return made


def _whole(plan: Plan, path: TracedPath, builder: NewBuilder) -> LoweredPath | ConversionError:
    interpreter = _interpreter(plan, path, builder)
    try:
        network = network_of(path, plan.model, interpreter, plan.options)
    except ConversionError as error:
        return error
    if not any(choice.mends or choice.is_tuned for choice in plan.choices):
        costs.note_exactness(network.g, path.coverage.captured)
    return LoweredPath(path, network.interface, [network], steps=interpreter.steps)


def _cut(
    plan: Plan, path: TracedPath, left: Mapping[Node, str], builder: NewBuilder
) -> LoweredPath:
    progress.report("Finding the ops that are left to PyTorch")
    captured, examples = path.coverage.captured, plan.model.examples
    names = output_names_of(captured, examples, plan.options)
    traced = [getattr(node, "meta", {}).get("val") for node in captured.results]
    ports = [
        Port(name, getattr(x, "dtype", torch.int64), is_size=not torch.is_tensor(x))
        for name, x in zip(names, traced)
    ]
    partition = partitioned(path.coverage, partial(_interpreter, plan, path, builder), left)
    pinned = {partition.flat.inputs[position] for position in plan.model.pinned}
    networks = []
    for segment in partition.segments:
        staying = [at for at, op in enumerate(segment.tensors) if op in pinned]
        interface = replace(segment.network.interface, in_place_inputs=staying)
        networks.append(replace(segment.network, interface=interface))
    whole = interface_of(examples, path.coverage.space, path.orders, ports, captured.nesting)
    whole.unbatched = "it is not known whether the ops that run in PyTorch keep rows apart"
    for name, x in zip(names, traced):
        shape = [n if type(n) is int else -1 for n in getattr(x, "shape", ())]
        whole.output_shapes[name] = shape + [*real_form(getattr(x, "dtype", torch.int64))[1]]
    return LoweredPath(path, whole, networks, partition)


def lower_path(plan: Plan, path: TracedPath, builder: NewBuilder = Builder) -> LoweredPath:
    moved = (each for each in plan.choices if each.alternative == "pytorch")
    if left := {op: str(replace(each, ops=(op,))) for each in moved for op in each.ops}:
        return _cut(plan, path, left, builder)
    whole = _whole(plan, path, builder)
    if isinstance(whole, LoweredPath):
        return whole
    if isinstance(whole, StridesUnknown) or not path.coverage.captured.results:
        raise whole
    if not plan.options.fallback:
        whole.advise(FALLBACK)
        raise whole
    return _cut(plan, path, {}, builder)


def lower(plan: Plan) -> Lowered:
    progress.report("Applying the rules")
    return Lowered(plan, [lower_path(plan, path) for path in plan.paths])
