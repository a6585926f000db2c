"""From a module and example inputs to a graph of values."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ...engine import making
from ...engine.build import BuildFailure
from ...engine.interface import Interface, Port
from ...engine.module import TRTModule
from ...errors import ConversionError, DeclaredRefusal
from ...network import ports as edges
from ...network.builder import Builder
from ...network.values import Value
from .. import arrangement, inputs, lines, state
from ..eager import Budget, Eager
from ..examples import Examples, names_of
from ..outputs import lowered_outputs
from ..regions import Space
from . import fidelity
from .capture import place_of
from .interpreter import Interpreter
from .paths import Coverage, covered, failing_end


@dataclass
class Lowered:
    g: Builder
    interface: Interface
    sources: list[Value]
    outputs: list[Value]
    eager: Eager
    coverage: Coverage

    def to_module(self, *how: Any, **more: Any) -> TRTModule:
        """Takes the rest of the arguments of `making.to_module`."""
        try:
            return making.to_module(
                self.g, self.interface, self.sources, self.outputs, *how, **more
            )
        except BuildFailure as error:
            if likely_cause := failing_end(self.eager, self.coverage):
                raise ConversionError(f"{likely_cause}\n  {error}") from None
            raise


def _receive(g: Builder, ports: Sequence[Port], space: Space) -> list[tuple[Value, Value]]:
    received: list[tuple[Value, Value]] = []
    for position, port in enumerate(ports):
        firsts = [space.first_of((position, axis)) for axis in range(len(port.min_shape))]
        shape = [
            received[p][0].shape[a] if p < position else space.range_of((p, a)) for p, a in firsts
        ]
        received.append(edges.receive(g, port.name, port.dtype, shape))
        # Two axes of one input can be equal, too.
        sizes = received[-1][0].shape
        sizes[:] = [sizes[a] if p == position else n for (p, a), n in zip(firsts, sizes)]
    return received


def _within(space: Space) -> list[Port]:
    """The ports, with one range and one best size for axes that are equal."""
    narrowed = []
    for position, port in enumerate(space.ports):
        axes = [(position, axis) for axis in range(len(port.min_shape))]
        lows, highs = (tuple(space.range_of(axis)[end] for axis in axes) for end in (0, 1))
        best = [space.ports[p].opt_shape[a] for p, a in map(space.first_of, axes)]
        opt = tuple(min(max(n, low), high) for n, low, high in zip(best, lows, highs))
        narrowed.append(replace(port, min_shape=lows, opt_shape=opt, max_shape=highs))
    return narrowed


def _covered(eager: Eager, ports: Sequence[Port]) -> Coverage:
    try:
        return covered(eager, ports)
    except ConversionError as error:
        # Export fails on some kinds of state, with a message that names neither it nor its line.
        if not isinstance(error, DeclaredRefusal) and eager.has_answer(eager.examples):
            state.check(eager, Budget(eager, lambda shapes: []))
        raise


def interpret(
    module: Callable[..., Any],
    examples: Examples,
    interpreter: Interpreter,
    output_names: Sequence[str] | None = None,
) -> Lowered:
    g, ports = interpreter.g, examples.ports
    chosen_names = names_of("output_names", output_names)
    eager = Eager(module, examples.bind, examples.tensors)
    coverage = _covered(eager, ports)
    captured, space = coverage.captured, coverage.space
    received = _receive(g, ports, space)
    arguments = captured.arguments([value for _, value in received], g.tensor)
    results = interpreter.run(captured.graph, arguments, captured.results)
    interpreter.raise_if_refused()

    def line_of(position: int) -> str:
        return lines.at(place_of(captured.results[position]))

    outputs = lowered_outputs(g, results, chosen_names, ports, line_of)
    interface = Interface(
        _within(space),
        list(outputs),
        examples.nesting,
        captured.nesting,
        examples.keywords,
        examples.positional,
        space.equal,
    )
    sources = [source for source, _ in received]
    return Lowered(g, interface, sources, list(outputs.values()), eager, coverage)


def _check_fidelity(lowered: Lowered) -> None:
    """If the graph is right only where the example's equal axes are equal, calls are held to it."""
    eager, coverage = lowered.eager, lowered.coverage
    try:
        fidelity.check(eager, coverage)
    except fidelity.Departure as departure:
        alike = coverage.space.tied_alike(inputs.shapes_of(eager.examples))
        if not alike or alike.has(departure.shapes):
            raise
        coverage.space = alike
        lowered.interface.inputs, lowered.interface.equal = _within(alike), alike.equal
        fidelity.check(eager, coverage)


def check_program(lowered: Lowered) -> None:
    """Holds the graph against the model's own runs, for what export cannot see."""
    eager, coverage = lowered.eager, lowered.coverage
    if not any(tensor.is_meta for tensor in eager.examples):
        _check_fidelity(lowered)
        arrangement.require(lowered.interface, eager, coverage.captured.element_counts)
    for doubt in {doubt.partition("\n")[2]: doubt for doubt in coverage.doubts[::-1]}.values():
        warnings.warn(doubt, stacklevel=3)
