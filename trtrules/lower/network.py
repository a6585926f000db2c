"""Lowers a whole exported graph into one network."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial

from .. import lines
from ..errors import ConversionError
from ..ir import ports as edges
from ..ir.builder import Builder
from ..ir.early import may_be_written_in_place
from ..ir.ports import why_unfit
from ..ir.sizes import Extent
from ..ir.values import Value
from ..options import Options
from ..runtime.effects import effects_of
from ..runtime.interface import Interface, Port
from ..runtime.naming import tensor_names
from ..runtime.nesting import Nesting
from ..shapes.ranges import Axis, Space
from ..trace.capture import Captured
from ..trace.layout_check import Orders
from ..trace.model import Examples, Model
from ..trace.origins import place_of
from ..trace.tracing import TracedPath
from .batching import why_unbatched
from .data_branches import selected_results
from .interpreter import Interpreter
from .outputs import lowered_outputs
from .packing import flattened, packing_of


@dataclass(frozen=True)
class Network:
    """The graph of primitives from which one engine is built, or several that run in turn."""

    g: Builder
    interface: Interface
    sources: list[Value]
    outputs: list[Value]
    count: Value | None = None  # of the places that it needs, if it packs them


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


def _own_names(results: Nesting, examples: Examples) -> list[str]:
    taken = {port.name for port in examples.ports}
    return [f"output.{name}" if name in taken else name for name in tensor_names(results)]


def output_names_of(captured: Captured, examples: Examples, options: Options) -> list[str]:
    """Names the results, then the written inputs as `new.NAME`, then containers' new items."""
    effects, new = effects_of(captured.nesting), []
    count = captured.nesting.first().count if effects else len(captured.results)
    if effects:
        new = [f"new.{p.name}" for p, x in zip(examples.ports, effects.contents) if x is not None]
        new += [f"new.item_{n}" for n in range(len(captured.results) - count - len(new))]
    if (stated := options.output_names) and len(stated) != count:
        raise ValueError(f"output_names has {len(stated)} names for {count} results")
    results = captured.nesting.first() if effects else captured.nesting
    own = _own_names(results, examples) if options.own_names else [""] * count
    return [*(stated or (name or f"output_{number}" for number, name in enumerate(own))), *new]


def interface_of(
    examples: Examples, space: Space, orders: Orders, outputs: list[Port], results: Nesting
) -> Interface:
    return Interface(
        space.narrowed_ports(),
        outputs,
        examples.nesting,
        results,
        examples.keywords,
        examples.positional,
        space.equal,
        *orders,
        state=examples.state or 0 if effects_of(results) else None,
        identical=examples.identical,
        reads_attributes=examples.reads_attributes,
        guard=space.where,
        parameters=examples.parameters,
        defaults=examples.defaults,
    )


def network_of(
    path: TracedPath, model: Model, interpreter: Interpreter, options: Options
) -> Network:
    g, captured, space = interpreter.g, path.coverage.captured, path.coverage.space
    examples = model.examples
    for port, tensor in zip(examples.ports, examples.tensors):
        if cause := why_unfit(tensor, g.settings.truncate_double or port.is_number):
            raise ConversionError(f"cannot take {port.name}: {cause}")
    received = receive(g, space)
    given = [g.numbers.received(at, examples.ports[at], *x) for at, x in enumerate(received)]
    results = selected_results(interpreter, captured, given)

    def line_of(position: int) -> str:
        return lines.at(place_of(captured.results[position]))

    traced = (getattr(node, "meta", {}).get("val") for node in captured.results)
    dtypes = [getattr(value, "dtype", None) for value in traced]
    effects = effects_of(captured.nesting)
    rows = zip(received, effects.contents if effects else ())
    contents = {old: at for (old, _), at in rows if at is not None}
    safe = may_be_written_in_place(g.checks.failure, [results[at] for at in contents.values()])
    g.new_contents.update({old: results[at] for old, at in contents.items() if results[at] in safe})
    unbatched = why_unbatched(g, space, [source for source, _ in received], results)
    inputs = [*zip(space.narrowed_ports(), (x for x, _ in received), path.eager.examples)]
    is_plain_call = not (effects or options.levels or g.numbers.ports)
    packing = is_plain_call and packing_of(g, results, inputs, options.padding_mask is not None)
    if is_plain_call:
        results = packing.results if packing else flattened(g, results)
    names = output_names_of(captured, examples, options)
    outputs = lowered_outputs(g, results, names, space.ports, line_of, dtypes, contents.values())
    interface = interface_of(examples, space, path.orders, [*outputs], captured.nesting)
    interface = replace(
        interface, checks=g.checks.found, in_place_inputs=[*model.pinned], unbatched=unbatched
    )
    if computed := g.numbers.ports:
        interface = replace(interface, steps=g.numbers.steps, computed=[*computed.values()])
    sources = [*(source for source, _ in received), *computed]
    if not packing:
        return Network(g, interface, sources, [*outputs.values()])
    interface = replace(interface, computed=[packing.port], texts=packing.texts)
    return Network(g, interface, [*sources, packing.source], [*outputs.values()], packing.count)
