"""A graph as engines that run in turn. A tensor goes from one to another by its name."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import torch

from ..ir.builder import Builder
from ..ir.cuts import cuts
from ..ir.early import is_early
from ..ir.primitives.quantization import is_quantized
from ..ir.sizes import Size, axes_of, evaluate
from ..ir.values import Value, stored
from ..ir.walks import layer_ancestry, layer_operands
from ..runtime.domains import Formula, joined
from ..runtime.interface import FAILED_CHECK, SHAPES, Interface, Port
from .assertions import conditions

LEAST_SHARED_BYTES = 1 << 20
# An engine with fewer layers than this ends about as soon as a gate could answer.
_LEAST_GATED_LAYERS = 200
_GATE = Port("trtrules/gate", torch.int64, is_size=True, by_values=True)


@dataclass
class Part:
    """What one engine is built from."""

    inputs: dict[Value, Port]
    outputs: dict[Value, Port]
    equal: list[list[tuple[int, int]]]  # as in Interface
    guard: Formula = True  # over the sizes of its inputs


def whole(interface: Interface, sources: Sequence[Value], outputs: Sequence[Value]) -> Part:
    guard, interface = conditions(interface)[0], interface.of_engine
    inputs = dict(zip(sources, interface.inputs))
    return Part(inputs, dict(zip(outputs, interface.outputs)), interface.equal, guard)


def with_equal_asserted(part: Part) -> Part:
    """The engine then tests that axes are equal, where it would else be told so."""
    pairs = ((first, other) for first, *others in part.equal for other in others)
    tests = [["Equality", ["axis", *a], ["axis", *b]] for a, b in pairs]
    return Part(part.inputs, part.outputs, [], joined("And", [part.guard, *tests]))


def _port(name: str, value: Value, sources: dict[Value, Port]) -> Port:
    """Makes a value's port, with its shapes at the model's least, optimal and largest ones."""
    axes = {atom: atom.operands for size in value.shape for atom in axes_of(size)}
    shapes = []
    for which in SHAPES:
        point = {atom: getattr(sources[x], which)[axis] for atom, (x, axis) in axes.items()}
        shapes.append(tuple(int(evaluate(size, point)) for size in value.shape))
    return Port(name, stored(value.dtype), *shapes)  # type: ignore[arg-type]


def _equal(inputs: Sequence[Value], model: Part) -> list[list[tuple[int, int]]]:
    sources = list(model.inputs)
    tied = [
        [repr(sources[position].shape[axis]) for position, axis in axes] for axes in model.equal
    ]
    first = {name: names[0] for names in tied for name in names}
    groups = defaultdict(list)
    for position, value in enumerate(inputs):
        for axis, size in enumerate(value.shape):
            if isinstance(size, Size):
                groups[first.get(repr(size), repr(size))].append((position, axis))
    return [axes for axes in groups.values() if len(axes) > 1]


def split(g: Builder, model: Part) -> list[Part]:
    """Cuts a long graph into parts. Most graphs are left whole."""
    crossings = cuts(list(model.inputs), list(model.outputs))
    if not crossings:
        return [model]
    known, parts = dict(model.inputs), []
    # Such an output must be given by the engine that computes it. Later ones take it from there.
    in_place = {value: port for value, port in model.outputs.items() if port.overwrites}
    for crossing in [*crossings, None]:
        at_hand = known | in_place
        new = enumerate((x for x in crossing or () if x not in at_hand), len(known))
        made = {x: _port(f"trtrules/between_{number}", x, model.inputs) for number, x in new}
        handed = g.passes.lowered([g.handed_over(x, port.name) for x, port in made.items()])
        outputs = dict(zip(handed, made.values()))
        if crossing is None:
            outputs = {x: port for x, port in model.outputs.items() if x not in known}
        values = layer_ancestry([*outputs, *(crossing or ())], known)
        written = {x: in_place[x] for x in values if x in in_place}
        used = (x for value in values for x in layer_operands(value))
        inputs = {value: known[value] for value in used if value in known}
        parts.append(Part(inputs, outputs | written, _equal(list(inputs), model)))
        known |= made | {x: _port(port.name, x, model.inputs) for x, port in written.items()}
    return parts


def gate_of(g: Builder, model: Part) -> Part | None:
    """Gives the checks as a part of their own, if they can run first and that saves a wait."""
    failure, ports = g.checks.failure, model.outputs.values()
    if not (failure and any(port.name == FAILED_CHECK for port in ports) and is_early(failure)):
        return None
    layers, writes = len(layer_ancestry(model.outputs)), any(port.overwrites for port in ports)
    if layers < _LEAST_GATED_LAYERS and not writes:
        return None
    gate = number_alone(g, failure, model)
    return gate if writes or layers >= 2 * len(layer_ancestry(gate.outputs)) else None


def number_alone(g: Builder, number: Value, model: Part) -> Part:
    """A part that gives only this 0-dim integer, from those inputs that it needs."""
    (output,) = g.passes.lowered([g.handed_over(number, _GATE.name)])
    used = set(layer_ancestry([output]))
    inputs = {source: port for source, port in model.inputs.items() if source in used}
    return Part(inputs, {output: _GATE}, _equal(list(inputs), model))


def _large_constants(values: Sequence[Value]) -> list[Value]:
    """Gives the large weights, but no quantized one, which TensorRT must see to compress it."""
    quantized = {x for value in values if is_quantized(value) for x in layer_operands(value)}
    floats = (x for x in values if x.dtype.is_floating_point and x not in quantized)
    return [x for x in floats if x.data is not None and x.data.nbytes >= LEAST_SHARED_BYTES]


def with_weights(g: Builder, part: Part, weights: dict[Value, Port]) -> Part:
    """Each weight that is live, or that a refit replaces or engines share, becomes an input.

    `weights` gains those that are new.
    """
    values = layer_ancestry(part.outputs, part.inputs)
    own = [x for x in values if x.is_refitted or x in g.live.sources]
    for value in (own := own + (_large_constants(values) if g.settings.shares_weights else [])):
        name = value.arguments["name"] if value.data is None else f"trtrules/weight_{len(weights)}"
        weights.setdefault(value, _port(name, value, {}))
    return Part(part.inputs | {value: weights[value] for value in own}, part.outputs, part.equal)
