"""The fourth stage: builds each network, and puts the engines together as one tree."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ..errors import ConversionError
from ..lower.fallback.program import runner_of
from ..lower.lowering import Lowered, LoweredPath
from ..options import Options
from ..plan import choices
from ..runtime.converted import Converted
from ..runtime.domains import Formula
from ..runtime.interface import Port
from ..runtime.tree import Node, Steps, Switch
from ..trace.paths import failing_end
from .engines import Engine, Sources, engine_of
from .serialization import BuildFailure


@dataclass(frozen=True)
class Built:
    lowered: Lowered
    engines: list[list[Engine]]  # for each network of each path
    nodes: list[Node]  # for each path
    converted: Converted


def _engines(lowered: LoweredPath, options: Options, sources: Sources) -> Iterator[Engine]:
    for network in lowered.networks:
        try:
            yield engine_of(network, options, sources)
        except BuildFailure as error:
            if likely_cause := failing_end(lowered.path.eager, lowered.path.coverage):
                raise ConversionError(f"{likely_cause}\n  {error}") from None
            error.path = lowered
            raise


def _node(lowered: LoweredPath, engines: list[Engine]) -> Node:
    if not lowered.partition:
        return engines[0].node
    runner = runner_of(lowered.partition, lowered.path.eager.examples)
    return Steps(lowered.interface, runner, [engine.node for engine in engines])


def _switch(inputs: list[Port], paths: list[tuple[Formula, Node]]) -> Switch:
    """Its interface checks what all paths need of a call."""
    faces = [node.interface for _, node in paths]
    interface = replace(faces[0], inputs=inputs, output_shapes={})
    interface.equal = [axes for axes in interface.equal if all(axes in f.equal for f in faces)]
    interface.guard = True  # each path has its own
    interface.state = max((f.state for f in faces if f.state is not None), default=None)
    interface.axis_orders = next(filter(None, (face.axis_orders for face in faces)), None)
    interface.sees_autograd = max(face.sees_autograd or "" for face in faces) or None
    interface.unbatched = next(filter(None, (face.unbatched for face in faces)), None)
    orders = zip(*filter(None, (face.key_orders for face in faces)))
    interface.key_orders = [next(filter(None, each), None) for each in orders] or None
    return Switch(interface, paths)


def build(lowered: Lowered, sources: Sources) -> Built:
    plan, examples = lowered.plan, lowered.plan.model.examples
    sources = replace(sources, shared={} if plan.settings.shares_weights else None)
    engines = [[*_engines(path, plan.options, sources)] for path in lowered.paths]
    nodes = [*map(_node, lowered.paths, engines)]
    guards = (path.coverage.space.where for path in plan.paths)
    root = nodes[0] if len(nodes) == 1 else _switch(examples.ports, [*zip(guards, nodes)])
    converted = Converted.of(root, examples.tensors[examples.nesting.count :])
    scales = plan.quantization.scheme.scales if plan.quantization else {}
    mends = [str(choice) for choice in plan.choices if choice.mends]
    tuning = [str(choice) for choice in plan.choices if choice.is_tuned]
    chosen = choices.to_json(plan.choices, plan.paths) if plan.options.refittable else []
    return Built(
        lowered,
        engines,
        nodes,
        replace(converted, scales=scales, mends=mends, tuning=tuning, choices=chosen),
    )
