"""The first stage: a model becomes a graph for each path, verified against its eager runs."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from .. import progress
from ..eager import state_check
from ..eager.model import Budget, Eager
from ..errors import COMPILE, ConversionError, DeclaredRefusal, KeepsState
from ..options import Options
from ..runtime.interface import Port
from ..shapes import inputs
from ..shapes.solver import guard_of
from . import fidelity, layout_check, lift_state, writes
from .covering import covered
from .failures import ExportFailure
from .layout_check import Orders
from .model import Examples, Model
from .patches.disguise import disguised
from .paths import Coverage, Paths

_SLOW_ELEMENTS = 1 << 33  # of one op


@dataclass(frozen=True)
class TracedPath:
    eager: Eager  # the model, with examples at shapes of this path
    coverage: Coverage
    orders: Orders = Orders()


@dataclass(frozen=True)
class Traced:
    model: Model  # a stateful one as a function of its state
    paths: list[TracedPath]


def _covered(eager: Eager, ports: Sequence[Port], as_one: bool) -> list[Coverage]:
    try:
        return covered(eager, ports, as_one)
    except ConversionError as error:
        # Export fails on some kinds of state, with a message that names neither it nor its line.
        if not isinstance(error, DeclaredRefusal) and eager.has_answer(eager.examples):
            state_check.check(eager, Budget(eager, lambda shapes: []))
        if isinstance(error, DeclaredRefusal | ExportFailure) and not isinstance(error, KeepsState):
            error.advise(COMPILE)
        raise


def _covered_unless_it_writes(eager: Eager, ports: Sequence[Port], as_one: bool) -> list[Coverage]:
    """As `_covered`, but empty if the model writes to its arguments, which a graph would drop."""
    bind, eager.bind = eager.bind, (watch := writes.Watch(eager.bind))
    try:
        if writes.Arguments(*bind(eager.examples)).has_containers:  # a run is quicker than a trace
            eager.has_answer(eager.examples)
        found = _covered(eager, ports, as_one)
        if eager.snapshot.reach.mentions("data"):  # a write through that shows only in a run
            example = inputs.shapes_of(eager.examples)
            nearest = (region.nearest(example) for each in found for region in each.regions)
            for shapes in {example, *nearest}:
                eager.has_answer(inputs.realistic(eager.examples, shapes))
    except (ConversionError, writes.HasWritten):
        if not watch.has_seen_writes():
            raise
        return []
    eager.bind = bind
    return [] if watch.has_seen_writes() else found


def paths_of(module: Callable[..., Any], examples: Examples, as_one: bool) -> list[TracedPath]:
    """For each engine, its graph and shapes, and the model with examples at one of those."""
    found = None
    if examples.state is None:
        eager = Eager(module, examples.bind, examples.tensors)
        if not (found := _covered_unless_it_writes(eager, examples.ports, as_one)):
            uses_data = eager.snapshot.reach.mentions("data")
            module = partial(writes.with_effects, module, uses_data, examples.keywords)
    if not found:
        eager = Eager(module, examples.bind, examples.tensors)
        found = _covered(eager, examples.ports, as_one)
    working = [region for coverage in found for region in coverage.regions]
    guard_of(found[0].space, working, found[0].failing)
    example = inputs.shapes_of(examples.tensors)

    def within(coverage: Coverage) -> Eager:
        if coverage.space.has(example):
            return eager
        shapes = coverage.regions[0].nearest(example)
        return Eager(module, examples.bind, inputs.realistic(examples.tensors, shapes))

    return [TracedPath(within(coverage), coverage) for coverage in found]


def _exported(model: Model, as_one: bool) -> list[TracedPath]:
    examples = model.examples
    if model.one_path is None:
        return paths_of(model.function, examples, as_one)
    eager = Eager(model.function, examples.bind, examples.tensors)
    return [TracedPath(eager, Paths(eager, examples.ports).first_alone(model.one_path))]


def _faithful(eager: Eager, coverage: Coverage) -> Coverage:
    """Verifies the graph. If it is wrong only where the example's equal axes differ, ties them."""
    try:
        fidelity.check(eager, coverage)
    except fidelity.Departure as departure:
        alike = coverage.space.tied_alike(inputs.shapes_of(eager.examples))
        if not alike or alike.has(departure.shapes):
            raise
        fidelity.check(eager, coverage := replace(coverage, space=alike))
    return coverage


def _verified(path: TracedPath) -> TracedPath:
    """Runs the model beside its graph, for what export cannot see."""
    if any(tensor.is_meta for tensor in path.eager.examples):
        return path
    coverage = _faithful(path.eager, path.coverage)
    orders = layout_check.orders(coverage.space, path.eager, coverage.captured.element_counts)
    return TracedPath(path.eager, coverage, orders)


def _is_slow_to_run(path: TracedPath) -> bool:
    counts = path.coverage.captured.element_counts(inputs.shapes_of(path.eager.examples))
    return max(counts, default=0) > _SLOW_ELEMENTS


def _traced(model: Model, options: Options, try_out: Callable[[Traced], object]) -> Traced:
    progress.report("Exporting the model")
    lifted = model
    if options.stateful:
        function, examples = lift_state.as_function(model.function, model.examples)
        lifted = replace(model, function=function, examples=examples)
    paths = _exported(lifted, options.single_engine)
    if any(map(_is_slow_to_run, paths)):
        try_out(Traced(lifted, paths))
    progress.report("Running the model, to find what export cannot see")
    paths = [*map(_verified, paths)]
    lift_state.check(model.function, lifted.function, lifted.examples)
    return Traced(lifted, paths)


def trace(
    model: Model, options: Options, try_out: Callable[[Traced], object] = lambda traced: None
) -> Traced:
    """`try_out` may refuse the graphs before runs of the model that would take minutes."""
    try:
        return _traced(model, options, try_out)
    except fidelity.Departure:
        with suppress(ConversionError), disguised(), progress.within("As if it ran in eager"):
            return _traced(model, options, try_out)
        raise
