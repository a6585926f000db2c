"""Converts a model by tracing it with the converters."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import torch

from ...backend import LOGGER, new_builder, new_network
from ...build import assertions, serialization, split
from ...build.emitters import Emitter
from ...build.engines import Draft, Engine, Sources, engine_of
from ...eager import state_check
from ...eager.model import Budget, Eager, NoAnswer
from ...errors import DeclaredRefusal, EngineFault
from ...ir.values import Value
from ...lower.network import Network, interface_of
from ...lower.outputs import lowered_outputs
from ...options import Options
from ...runtime import cache
from ...runtime.converted import Converted
from ...runtime.interface import Port
from ...shapes.inputs import Shapes, Tensors, realistic, shapes_of
from ...shapes.ranges import Space
from ...target_settings import settings_for
from ...trace import layout_check
from ...trace.model import Examples
from ...trace.writes import with_effects
from ...verify import accuracy, engine_check
from ...verify.engine_check import check, inputs_for, precision_of
from ...verify.probes import probes_of
from .context import Context
from .coverage import Covered, covered
from .module import TRTModule
from .options import Keywords
from .session import Session, Trace
from .trees import names_for, numbering
from .users import UsersCalls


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
            trial = given, eager.answer(given)
            state_check.check_repeatable(eager, trial, Budget(eager, counts), 1)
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


def _context(keywords: Keywords, draft: Draft) -> Context:
    if keywords["avg_timing_iterations"] is not None:
        draft.config.avg_timing_iterations = keywords["avg_timing_iterations"]
    # Converters get float32 tensors in fp16_mode, and a strongly typed layer takes no precision.
    seen, module = keywords | {"fp16_mode": False}, keywords["module"]
    seen["module"] = module if isinstance(module, torch.nn.Module) else _Function(module)
    return Context(draft.emitter, torch2trt_kwargs=seen, builder_config=draft.config, logger=LOGGER)


def _finish(emitter: Emitter, network: Network, trace: Trace) -> None:
    """Gives the traced layers their final input shapes, their outputs and their guards."""
    whole = split.whole(network.interface, network.sources, network.outputs)
    part = split.with_equal_asserted(whole)
    for source, port in part.inputs.items():
        if port.min_shape == port.max_shape:  # the model may take only one shape of its range
            emitter.tensor(source).shape = port.max_shape
    own = numbering(trace.own_nesting)
    for at in [*own, *range(len(own), len(network.outputs))]:
        serialization.mark_output(emitter, network.interface.outputs[at], network.outputs[at])
    assertions.add(emitter, part.inputs, part.guard)


def _verified(
    engine: Engine,
    network: Network,
    eager: Eager,
    tried: Iterable[Tensors],
    options: Options,
    context: Context,
) -> bool:
    """Raises an EngineFault. Export can mend it, but only with no other converters."""
    try:
        trials = check(engine.node, eager, precision_of(network.g), tried)
    except EngineFault as fault:
        if context.foreign.has_run:
            fault.advise("  A converter that is no rule is wrong for this call, or TensorRT is.")
        raise
    is_bounded = accuracy.is_bounded(options) and not context.foreign.has_run
    if is_bounded and (excess := accuracy.excess(trials, eager, options)):
        raise excess
    return bool(trials)


def by_tracer(
    keywords: Keywords, options: Options, eager: Eager, given: Examples, users: UsersCalls
) -> TRTModule:
    """Traces and lowers in one, since converters add layers as the model runs."""
    settings, builder = settings_for(options), new_builder()
    emitter = Emitter(new_network(builder), settings.target)
    context = _context(keywords, draft := Draft(builder, builder.create_builder_config(), emitter))
    session = Session(eager, given, emitter, context, settings, keywords["check_ops"])
    try:
        trace = session.trace(given.tensors)
        outputs, checks = _outputs(session, trace, options.output_names), [*session.g.checks.found]
        found = Covered(Space(given.ports))
        if keywords["check_sizes"]:
            found = covered(session, trace, given, users)
    finally:
        session.guards.open = False
    space, counts = found.space, engine_check.element_counts(session.sources, [*outputs.values()])
    _check_state(eager, counts, found, keywords["check_ops"])
    if trace.effects:
        eager = Eager(partial(with_effects, eager.module, True, []), eager.bind, eager.examples)
        eager.writes_in_place = True
    orders = layout_check.orders(space, eager, counts)
    face = interface_of(given, space, orders, [*outputs], trace.nesting)
    network = Network(session.g, replace(face, checks=checks), session.sources, [*outputs.values()])
    _finish(emitter, network, trace)
    verifies = options.check_results and engine_check.can_run()
    # No key tells what a converter of torch2trt's kind has added to the network.
    cached = cache.folder() is not None and not context.foreign.has_run
    try:
        engine = engine_of(network, options, Sources(cached, verifies), draft)
    except serialization.BuildFailure as error:
        if keywords["check_build"]:
            raise
        warnings.warn(f"the module has no engine: {error}", stacklevel=2)
        empty = TRTModule()
        empty.network, empty._emitter = emitter.network, emitter  # which holds the weights
        return empty
    tried = partial(inputs_for, space, eager, counts)
    if not (verifies and engine.new) or _verified(
        engine, network, eager, tried(), options, context
    ):
        engine.store()
    if options.check_results and keywords["check_ops"]:  # or else it may have frozen a value
        engine.node.probes = probes_of(engine.node.interface, eager, precision_of(network.g), tried)
    return TRTModule(Converted.of(engine.node))
