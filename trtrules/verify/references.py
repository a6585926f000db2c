"""What each engine of a path must compute, as something that PyTorch can run."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

from ..eager.model import Eager, unless_it_fails
from ..eager.rounding import Precision
from ..lower import signs
from ..lower.fallback.partition import Partition
from ..lower.fallback.segments import Segment
from ..lower.lowering import LoweredPath
from ..plan.planning import Plan
from ..runtime.functions import carrier
from ..runtime.program import run_op
from ..runtime.tensors import device_of
from ..shapes.inputs import Tensors, shapes_of
from ..shapes.ranges import Space
from ..trace.ops import filled
from ..trace.replay import nested_results, run_node
from ..trace.tracing import TracedPath
from .engine_check import inputs_for, precision_of


@dataclass(frozen=True)
class Reference:
    eager: Eager
    by_graph: Eager  # the same, with none of the model's own Python
    precision: Precision
    inputs: Callable[..., Iterable[Tensors]]  # on which to compare, with any `halvings`


def inputs_of(path: TracedPath, halvings: int = 0) -> Iterator[Tensors]:
    counts = path.coverage.captured.element_counts
    return inputs_for(path.coverage.space, path.eager, counts, halvings)


def _fitting_inputs(plan: Plan, path: TracedPath, halvings: int = 0) -> Iterator[Tensors]:
    """Adds the user's further examples.

    It leaves out a mask of another size than its ids, on which only the graph raises.
    """
    examples = plan.model.examples
    alike = Space(examples.ports).tied_alike(shapes_of(examples.tensors))
    for given in inputs_of(path, halvings):
        if not alike or alike.has(shapes_of(given)) or _by_graph(path).has_answer(given):
            yield given
    for other in () if halvings else examples.others:
        given = [*other, *path.eager.examples[len(other) :]]  # with any state
        if path.coverage.space.has(shapes_of(given)):
            yield given


def _by_graph(path: TracedPath) -> Eager:
    twin = copy.copy(path.eager)
    twin.call = partial(nested_results, path.coverage.captured)  # type: ignore[method-assign]
    return twin


def eager_of(path: TracedPath) -> Eager:
    """The model, or its graph if the results show signs that the engine has chosen."""
    return _by_graph(path) if signs.are_shown(path) else path.eager


def _of_whole(plan: Plan, lowered: LoweredPath) -> Reference:
    path, captured = lowered.path, lowered.path.coverage.captured
    precision = precision_of(lowered.networks[0].g, is_quantized=bool(plan.quantization))
    if plan.quantization:
        eager = by_graph = plan.quantization.scheme.simulated(path.eager, captured)
    else:
        eager, by_graph = eager_of(path), _by_graph(path)
    return Reference(eager, by_graph, precision, partial(_fitting_inputs, plan, path))


def _segment_inputs(partition: Partition, run: Callable[..., Any], tensors: Tensors) -> list[Any]:
    """What each engine is given, by a run of the whole graph in PyTorch."""
    values: dict[Any, Any] = dict(zip(partition.flat.inputs, tensors))
    found = []
    for phase in partition.phases:
        if isinstance(phase, Segment):
            carriers = (carrier(values[op], device_of(tensors)).zero_() for op in phase.carried)
            found.append([*(phase.outside(op, values[op]) for op in phase.tensors), *carriers])
            made = zip(phase.results, phase.in_pytorch(run, *found[-1]))
            values |= {op: phase.inside(op, x) for op, x in made}
        else:
            values |= {x: x.weight for x in phase.operands if x.weight is not None}
            constants = ((x, partition.constants.get(x)) for x in phase.operands)
            values |= {x: made.data.to(x.traced.device) for x, made in constants if made}  # type: ignore[union-attr]
            values[phase] = run_op(phase.target, *filled((phase.args, phase.kwargs), values))
    return found


def references_of(plan: Plan, lowered: LoweredPath) -> Iterator[Reference | None]:
    """One for each network. A segment gets what it is given in the model, or None if that fails."""
    if not (partition := lowered.partition):
        yield _of_whole(plan, lowered)
        return
    run = plan.quantization.scheme.run_node if plan.quantization else run_node

    def calls(halvings: int = 0) -> Iterator[list[Tensors]]:
        found: list[list[Tensors]] = []
        for given in inputs_of(lowered.path, halvings):
            with unless_it_fails():
                lowered.path.eager.guarded(
                    lambda x: found.append(_segment_inputs(partition, run, x)), given
                )
                yield found.pop()

    first, every = next(calls(), None), lru_cache(1)(lambda halvings: [*calls(halvings)])

    def inputs(number: int, halvings: int = 0) -> list[Tensors]:
        return [each[number] for each in every(halvings)]

    for number, (segment, network) in enumerate(zip(partition.segments, lowered.networks)):
        if first is None:
            yield None
            continue
        alone = Eager(
            partial(segment.in_pytorch, run), lambda tensors: (tensors, {}), first[number]
        )
        precision = precision_of(network.g, is_quantized=bool(plan.quantization))
        yield Reference(alone, alone, precision, partial(inputs, number))
