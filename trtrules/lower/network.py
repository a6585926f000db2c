"""From a module and example inputs to a graph of values."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from .. import lines
from ..build import engines
from ..build.serialization import BuildFailure
from ..eager import state_check
from ..eager.model import Budget, Eager
from ..errors import COMPILE, ConversionError, DeclaredRefusal, KeepsState
from ..frontends.examples import Examples, why_unfit
from ..ir import ports as edges
from ..ir.builder import Builder
from ..ir.early import may_be_written_in_place
from ..ir.sizes import Extent
from ..ir.values import Value
from ..runtime.effects import Effects
from ..runtime.interface import Interface, Port
from ..runtime.module import TRTModule
from ..shapes import inputs
from ..shapes.ranges import Axis, Space
from ..shapes.solver import guard_of
from ..trace import fidelity, layout_check, writes
from ..trace.capture import Captured, place_of
from ..trace.covering import covered
from ..trace.failures import ExportFailure
from ..trace.paths import Coverage, failing_end
from .data_branches import results_by_any_way
from .interpreter import Interpreter
from .outputs import lowered_outputs


@dataclass
class Lowered:
    g: Builder
    interface: Interface
    sources: list[Value]
    outputs: list[Value]
    eager: Eager
    coverage: Coverage

    def to_module(self, *how: Any, **more: Any) -> TRTModule:
        """Takes the rest of the arguments of `engines.to_module`."""
        try:
            return engines.to_module(
                self.g, self.interface, self.sources, self.outputs, *how, **more
            )
        except BuildFailure as error:
            if likely_cause := failing_end(self.eager, self.coverage):
                raise ConversionError(f"{likely_cause}\n  {error}") from None
            raise


def receive(g: Builder, space: Space) -> list[tuple[Value, Value]]:
    firsts: dict[Axis, Extent] = {}

    def related(position: int, own: list[Extent]) -> list[Extent]:
        axes = [(position, axis) for axis in range(len(own))]
        firsts.update(zip(axes, own))
        return [space.size_of(axis, firsts[space.first_of(axis)]) for axis in axes]

    return [
        edges.receive(g, p.name, p.dtype, [*zip(p.min_shape, p.max_shape)], partial(related, at))
        for at, p in enumerate(space.narrowed_ports())
    ]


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
    """Gives none for a model that writes to its arguments, which its graph would leave out."""
    bind, eager.bind = eager.bind, (watch := writes.Watch(eager.bind))
    try:
        found = _covered(eager, ports, as_one)
    except ConversionError:
        if not watch.has_seen_writes():
            raise
        return []
    if eager.snapshot.reach.mentions("data"):  # a write through that shows only in a run
        example = inputs.shapes_of(eager.examples)
        nearest = (region.nearest(example) for each in found for region in each.regions)
        for shapes in {example, *nearest}:
            eager.has_answer(inputs.realistic(eager.examples, shapes))
    eager.bind = bind
    return [] if watch.has_seen_writes() else found


def paths_of(
    module: Callable[..., Any], examples: Examples, as_one: bool
) -> list[tuple[Eager, Coverage]]:
    """For each engine, its graph and shapes, and the model with examples at one of those."""
    found = None
    if examples.state is None:
        eager = Eager(module, examples.bind, examples.tensors)
        if not (found := _covered_unless_it_writes(eager, examples.ports, as_one)):
            module = partial(writes.with_effects, module, eager.snapshot.reach.mentions("data"))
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

    return [(within(coverage), coverage) for coverage in found]


def _effects(captured: Captured) -> Effects | None:
    """With the position of each computed result in its place."""
    tree = captured.nesting.filled(range(len(captured.results)))
    return tree if type(tree) is Effects else None


def output_names_of(
    captured: Captured, examples: Examples, stated: Sequence[str] | None
) -> list[str]:
    """The new content of an input is named after that, and a container's new items are numbered."""
    effects, new = _effects(captured), []
    count = captured.nesting.first().count if effects else len(captured.results)
    if effects:
        new = [f"new.{p.name}" for p, x in zip(examples.ports, effects.contents) if x is not None]
        new += [f"new.item_{n}" for n in range(len(captured.results) - count - len(new))]
    if stated and len(stated) != count:
        raise ValueError(f"output_names has {len(stated)} names for {count} results")
    return [*(stated or (f"output_{number}" for number in range(count))), *new]


def interface_of(coverage: Coverage, examples: Examples, outputs: list[Port]) -> Interface:
    return Interface(
        coverage.space.narrowed_ports(),
        outputs,
        examples.nesting,
        coverage.captured.nesting,
        examples.keywords,
        examples.positional,
        coverage.space.equal,
        state=examples.state or 0 if _effects(coverage.captured) else None,
        identical=examples.identical,
        reads_attributes=examples.reads_attributes,
        guard=coverage.space.where,
    )


def lower(
    eager: Eager,
    coverage: Coverage,
    examples: Examples,
    interpreter: Interpreter,
    output_names: Sequence[str] | None = None,
) -> Lowered:
    g, captured, space = interpreter.g, coverage.captured, coverage.space
    for port, tensor in zip(examples.ports, examples.tensors):
        if cause := why_unfit(tensor, g.settings.truncate_double):
            raise ConversionError(f"cannot take {port.name}: {cause}")
    received = receive(g, space)
    results = results_by_any_way(interpreter, captured, [value for _, value in received])

    def line_of(position: int) -> str:
        return lines.at(place_of(captured.results[position]))

    traced = (getattr(node, "meta", {}).get("val") for node in captured.results)
    dtypes = [getattr(value, "dtype", None) for value in traced]
    effects = _effects(captured)
    rows = zip(received, effects.contents if effects else ())
    contents = {old: at for (old, _), at in rows if at is not None}
    safe = may_be_written_in_place(g.checks.failure, [results[at] for at in contents.values()])
    g.new_contents.update({old: results[at] for old, at in contents.items() if results[at] in safe})
    names = output_names_of(captured, examples, output_names)
    outputs = lowered_outputs(g, results, names, space.ports, line_of, dtypes, contents.values())
    interface = interface_of(coverage, examples, list(outputs))
    interface.checks = g.checks.found
    sources = [source for source, _ in received]
    return Lowered(g, interface, sources, list(outputs.values()), eager, coverage)


def interpret(module: Callable[..., Any], examples: Examples, interpreter: Interpreter) -> Lowered:
    """For a model that must be one engine."""
    return lower(*paths_of(module, examples, as_one=True)[0], examples, interpreter)


def _check_fidelity(eager: Eager, coverage: Coverage, interface: Interface) -> None:
    """If the graph is right only where the example's equal axes are equal, calls are held to it."""
    try:
        fidelity.check(eager, coverage)
    except fidelity.Departure as departure:
        alike = coverage.space.tied_alike(inputs.shapes_of(eager.examples))
        if not alike or alike.has(departure.shapes):
            raise
        coverage.space = alike
        interface.inputs, interface.equal = alike.narrowed_ports(), alike.equal
        fidelity.check(eager, coverage)


def check_program(eager: Eager, coverage: Coverage, interface: Interface) -> None:
    """Holds the graph against the model's own runs, for what export cannot see."""
    if not any(tensor.is_meta for tensor in eager.examples):
        _check_fidelity(eager, coverage, interface)
        layout_check.require(interface, eager, coverage.captured.element_counts)
