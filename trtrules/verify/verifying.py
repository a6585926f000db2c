"""The last stage: runs each new engine beside PyTorch, since TensorRT can miscompile."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from typing import Any

from .. import progress
from ..build.building import Built
from ..build.engines import Engine
from ..eager.model import Eager, NoAnswer
from ..lower.fallback.partition import Partition
from ..lower.fallback.segments import Segment, Unfit
from ..lower.lowering import LoweredPath
from ..plan.planning import Plan
from ..runtime.functions import carrier
from ..runtime.program import run_op
from ..runtime.tensors import device_of
from ..shapes.inputs import Tensors
from ..trace.ops import filled
from ..trace.replay import run_node
from ..trace.tracing import TracedPath
from . import engine_check
from .engine_check import WrongResult, precision_of
from .locating import first_wrong_op

_CAUSES = "TensorRT has miscompiled the network (check_results=False turns this check off)"


def _inputs(path: TracedPath) -> Iterator[Tensors]:
    coverage = path.coverage
    return engine_check.inputs_for(coverage.space, path.eager, coverage.captured.element_counts)


def _check_whole(plan: Plan, lowered: LoweredPath, engine: Engine) -> bool:
    path, precision = lowered.path, precision_of(lowered.networks[0].g, bool(plan.quantization))
    eager = path.eager
    if plan.quantization:
        eager = plan.quantization.scheme.simulated(eager, path.coverage.captured)
    try:
        return engine_check.check(engine.node, eager, precision, _inputs(path), _CAUSES)
    except WrongResult as wrong:
        # A front end that guards paths itself goes on with a narrower range.
        if not (plan.quantization or plan.model.one_path):
            progress.report("The engine is wrong: building parts of it, to find the op")
            wrong.advise(f"  {first_wrong_op(lowered, plan.options, precision, wrong.given)}")
        raise


def _segment_inputs(partition: Partition, run: Callable[..., Any], tensors: Tensors) -> list[Any]:
    """What each engine is given, by a run of the whole graph in PyTorch."""
    values: dict[Any, Any] = dict(zip(partition.flat.inputs, tensors))
    found = []
    for phase in partition.phases:
        if isinstance(phase, Segment):
            carriers = (carrier(values[op], device_of(tensors)).zero_() for op in phase.carried)
            found.append([*(values[op] for op in phase.tensors), *carriers])
            values |= zip(phase.results, phase.in_pytorch(run, *found[-1]))
        else:
            values |= {x: x.weight for x in phase.operands if x.weight is not None}
            constants = ((x, partition.constants.get(x)) for x in phase.operands)
            values |= {x: made.data.to(x.traced.device) for x, made in constants if made}  # type: ignore[union-attr]
            values[phase] = run_op(phase.target, *filled((phase.args, phase.kwargs), values))
    return found


def _checker(plan: Plan, lowered: LoweredPath) -> Callable[[int, Engine], bool]:
    """A segment is checked by itself, on what it is given in the model. A wrong one is Unfit."""
    if not (partition := lowered.partition):
        return lambda number, engine: _check_whole(plan, lowered, engine)
    run = plan.quantization.scheme.run_node if plan.quantization else run_node

    @cache
    def trials() -> list[list[Tensors]]:
        found: list[list[Tensors]] = []
        for given in _inputs(lowered.path):
            with suppress(NoAnswer):
                lowered.path.eager.guarded(
                    lambda x: found.append(_segment_inputs(partition, run, x)), given
                )
        return found

    def check(number: int, engine: Engine) -> bool:
        if not (tried := [each[number] for each in trials()]):
            return False
        segment = partition.segments[number]
        precision = precision_of(lowered.networks[number].g, bool(plan.quantization))
        alone = Eager(partial(segment.in_pytorch, run), lambda tensors: (tensors, {}), tried[0])
        try:
            return engine_check.check(engine.node, alone, precision, tried, _CAUSES)
        except WrongResult as error:
            raise Unfit(segment.own, str(error)) from None

    return check


def verify(built: Built, checks_all: bool) -> Iterator[Engine]:
    """Gives each engine that passes. One from the cache has passed before, so it is left out."""
    for lowered, engines in zip(built.lowered.paths, built.engines):
        check = _checker(built.lowered.plan, lowered)
        for number, engine in enumerate(engines):
            if engine.new or checks_all:
                progress.report("Loading the engine, and verifying it against PyTorch")
                if check(number, engine):
                    yield engine
