"""Converts a model by tracing it with the converters."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import torch

from ...backend import LOGGER, new_builder, new_network
from ...build import serialization
from ...build.emitters import Emitter
from ...eager import state_check
from ...eager.model import Budget, Eager, NoAnswer
from ...eager.rounding import Precision
from ...errors import ConversionError, DeclaredRefusal
from ...ir.values import Value
from ...lower.outputs import lowered_outputs
from ...options import Options
from ...runtime import machine
from ...runtime.interface import Port
from ...runtime.state import State
from ...shapes.inputs import Shapes, realistic, shapes_of
from ...shapes.ranges import Space
from ...target_settings import settings_for
from ...trace import layout_check
from ...trace.model import Examples
from ...trace.writes import with_effects
from ...verify import engine_check
from .context import Context
from .coverage import Covered, covered
from .module import TRTModule
from .options import Keywords
from .session import Session, Trace
from .trees import names_for, numbering
from .users import UsersCalls

_CAUSES = (
    "a converter that is no rule is wrong for this call, or TensorRT has miscompiled the network "
    "(check_results=False turns this off)"
)


class _Function(torch.nn.Module):
    def __init__(self, function: Any) -> None:
        super().__init__()
        self.forward = function  # type: ignore[method-assign]


def _check_state(
    eager: Eager, counts: Callable[[Shapes], list[int]], found: Covered, refuses: bool
) -> None:
    given = realistic(eager.examples, shapes_of(eager.examples))
    try:
        with suppress(NoAnswer):
            state_check.check_repeatable(
                eager, (given, eager.answer(given)), Budget(eager, counts), 1
            )
        state_check.check(eager, Budget(eager, counts), found.regions, found.find)
    except DeclaredRefusal as refusal:
        if refuses:
            refusal.advise("  check_ops=False freezes the first call")
            raise
        warnings.warn(f"a value is frozen: {refusal}", stacklevel=2)


def _outputs(session: Session, trace: Trace, stated: list[str]) -> dict[Port, Value]:
    """The results come first, and then what the model leaves in its arguments."""
    own = trace.own_nesting
    names = names_for(own, stated, "output")
    if len(names) != own.count:
        raise ValueError(f"output_names has {len(names)} names for {own.count} results")
    rows = zip(session.ports, trace.effects.contents if trace.effects else ())
    contents = {at: f"new.{port.name}" for port, at in rows if at is not None}
    names += contents.values()
    names += [f"new.item_{number}" for number in range(len(trace.results) - len(names))]
    return lowered_outputs(session.g, trace.results, names, session.ports, new_contents=contents)


def by_tracer(
    keywords: Keywords, options: Options, eager: Eager, given: Examples, users: UsersCalls
) -> TRTModule:
    module, settings, builder = keywords["module"], settings_for(options), new_builder()
    emitter, config = (
        Emitter(new_network(builder), settings.target),
        builder.create_builder_config(),
    )
    if keywords["avg_timing_iterations"] is not None:
        config.avg_timing_iterations = keywords["avg_timing_iterations"]
    # Converters get float32 tensors in fp16_mode, and a strongly typed layer takes no precision.
    seen = keywords | {"fp16_mode": False}
    seen["module"] = module if isinstance(module, torch.nn.Module) else _Function(module)
    context = Context(emitter, torch2trt_kwargs=seen, builder_config=config, logger=LOGGER)
    session = Session(eager, given, emitter, context, settings, keywords["check_ops"])
    try:
        trace = session.trace(given.tensors)
        outputs, checks = (
            _outputs(session, trace, options.output_names),
            [*session.g.checks.found],
        )
        found = Covered(Space(given.ports))
        if keywords["check_sizes"]:
            found = covered(session, trace, given, users)
    finally:
        session.guards.open = False
    counts = engine_check.element_counts(session.sources, list(outputs.values()))
    space = found.space
    _check_state(eager, counts, found, keywords["check_ops"])
    if trace.effects:
        eager = Eager(partial(with_effects, eager.module, True), eager.bind, eager.examples)
        eager.writes_in_place = True
    for port, source in zip(space.narrowed_ports(), session.sources):
        if port.min_shape == port.max_shape:  # the model may take only one shape of its range
            emitter.tensor(source).shape = port.of_engine.max_shape
    ports, own = list(outputs), numbering(trace.own_nesting)
    for port in [*(ports[position] for position in own), *ports[len(own) :]]:
        serialization.mark_output(emitter, port, outputs[port])
    interface = replace(
        given.interface,
        inputs=space.narrowed_ports(),
        outputs=ports,
        results=trace.nesting,
        equal=space.equal,
        checks=checks,
        state=0 if trace.effects else None,
        output_shapes=serialization.output_shapes(emitter, ports),
        identical=given.identical,
        reads_attributes=given.reads_attributes,
        guard=space.where,
    )
    interface = replace(interface, **layout_check.orders(space, eager, counts)._asdict())
    tf32 = session.g.tf32
    how = serialization.Config(tf32.in_engine, optimization_level=options.optimization_level)
    try:
        plans = [serialization.build(builder, emitter, interface.of_engine.inputs, how, config)]
    except ConversionError as error:
        if keywords["check_build"]:
            raise
        warnings.warn(f"the module has no engine: {error}", stacklevel=2)
        plans = []
    converted = TRTModule()
    converted._set(plans, interface, [emitter] if keywords["keep_network"] else [])
    converted._built_on = machine.described()
    converted._state = State([], []) if trace.effects else None
    if plans and keywords["check_results"] and engine_check.can_run():
        precision = Precision(tf32.in_engine or tf32.in_eager, keywords["fp16_mode"])
        engine_check.check(
            converted, eager, precision, engine_check.inputs_for(space, eager, counts), _CAUSES
        )
    return converted
