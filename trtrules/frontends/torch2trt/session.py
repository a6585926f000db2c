"""One conversion: a model's traces, which share one graph and one network."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch

from ... import lines
from ...build import serialization
from ...build.emitters import Emitter
from ...eager.device_asserts import check_operands
from ...eager.model import Eager, Guard
from ...eager.reachable import Reached
from ...errors import ConversionError, KeepsState, first_line
from ...ir import ports as edges
from ...ir.settings import Settings
from ...patches import has_other_threads
from ...runtime.effects import Effects, effects_of
from ...runtime.nesting import Nesting
from ...runtime.objects import Opened
from ...shapes import inputs
from ...torch_private import pytree
from ...trace.model import Examples
from ...trace.writes import Arguments
from .context import Context
from .memory import InterningBuilder
from .numbers import Comparison, Guards, Shape, Traced
from .provenance import Provenance
from .tracer import UNSEEN, Tracer, keys_of
from .trees import leaves, numbering


@dataclass
class Trace:
    results: list[Any]  # Values and sizes
    nesting: Nesting
    calls: set[Any]
    comparisons: list[Comparison]  # of sizes, on whose answers it depends

    @property
    def effects(self) -> Effects | None:
        return effects_of(self.nesting)

    @property
    def own_nesting(self) -> Nesting:
        """That of the model's own results."""
        return self.nesting.first() if self.effects else self.nesting


class ModelRaises(ConversionError):
    """The model raises while it is traced."""

    comparisons: list[Comparison] | None = None  # those that decide this, unless an op raised


class _Checking(Guard):
    """For inputs that were made up, on which a kernel might assert."""

    def __torch_dispatch__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        check_operands(func, args, kwargs or {})
        return super().__torch_dispatch__(func, types, args, kwargs)


def _said(error: BaseException) -> str:
    return f"{type(error).__name__}: {first_line(error)}{lines.at(lines.raiser(error))}"


def _with_sizes_opened(result: Any) -> Any:
    """A `Shape` is to come back as the torch.Size for which it stands."""
    if Shape not in map(type, pytree.tree_leaves(result)):
        return result
    return pytree.tree_map_only(Shape, lambda shape: Opened("torch:Size", list(shape)), result)


class Session:
    def __init__(
        self,
        eager: Eager,
        given: Examples,
        emitter: Emitter,
        context: Context,
        settings: Settings,
        check_ops: bool,
    ) -> None:
        self.eager, self.ports = eager, given.ports
        self.context, self.check_ops = context, check_ops
        self.g, self.guards = InterningBuilder(settings), Guards()
        self.g.counts.are_allowed = False
        received = [
            edges.receive(self.g, port.name, port.dtype, [*zip(port.min_shape, port.max_shape)])
            for port in self.ports
        ]
        self.sources, self.values = ([pair[side] for pair in received] for side in (0, 1))
        for position in numbering(given.nesting):
            serialization.add_input(emitter, self.ports[position].of_engine, self.sources[position])
        self._weights = [each.owner for each in self._held()]

    def _held(self) -> list[Reached]:
        return [
            x for x in self.eager.snapshot.reach.found if issubclass(type(x.owner), torch.Tensor)
        ]

    def _run(self, tracer: Tracer, tensors: Sequence[torch.Tensor]) -> Any:
        """Gives the model's results, with its writes to its arguments if it makes any."""
        eager = self.eager
        guard = (Guard if tensors is eager.examples else _Checking)(eager.snapshots)
        copies = [tensor.detach().clone() for tensor in tensors]  # the model may write to them
        for tensor, value in zip(copies, self.values):
            tracer.memory.create(tensor, value)
        tracer.record_provenance(copies)
        args, _ = eager.bind(copies)
        arguments = Arguments(args, {})
        try:
            with eager.snapshot.iterators_stopped(), guard, self.context.tracing(tracer):
                result = eager.module(*args)
        except ConversionError:
            raise
        except Exception as error:
            failure = ModelRaises(f"while it is traced, the model raises {_said(error)}")
            failure.comparisons = None if tracer.op_error else self.guards.before_message()
            raise tracer.raised or failure from error
        if tracer.op_error:
            raise ConversionError(f"the model catches {_said(tracer.op_error)}")
        tracer.check_provenance("the model", copies)
        written = [at for at, x in enumerate(arguments.tensors) if tracer.memory.was_rewritten(x)]
        return arguments.with_effects(_with_sizes_opened(result), known=written)

    def _traced(self, tensors: Sequence[torch.Tensor]) -> tuple[Trace, list[torch.Tensor]]:
        """Also gives the tensors that it used, and that neither it made nor the model holds."""
        tracer = Tracer(self.g, self.guards, Provenance(self._weights), self.check_ops)
        self.guards.clear()
        try:
            with torch.inference_mode(False), torch.no_grad(), self.eager.kept():
                computed, nesting = Nesting.of(
                    self._run(tracer, tensors), (torch.Tensor, Traced), "result"
                )
                tracer.check_provenance("the model", leaves(computed, torch.Tensor))
                results = [tracer.operand(leaf) for leaf in computed]
        finally:
            self.context.foreign.replaying = True
        if failures := leaves(results, ConversionError):
            raise failures[0]
        if tracer.skipped and self.check_ops and self.g.settings.check_values:
            tracer.skipped[0].advise("Its result is not used, but the op may raise.")
            raise tracer.skipped[0]
        for each in self._held():
            if tracer.memory.is_written(each.owner):
                raise KeepsState(
                    f"the model writes to '{each.name}', and an engine keeps no state; pass the "
                    "state in and out, or use trtrules.convert(..., stateful=True)"
                )
        trace = Trace(results, nesting, tracer.calls, [*self.guards.found.values()])
        if trace.effects and trace.effects.stores and Traced in map(type, computed):
            raise ConversionError("the model returns a size, and writes to a list or a dict")
        return trace, tracer.provenance.strangers

    def trace(self, tensors: Sequence[torch.Tensor]) -> Trace:
        """Traces the model, and again on other values where unseen code may have had a part.

        A tensor of unknown origin is a weight only if the second run uses the very same memory.
        """
        trace, strangers = self._traced(tensors)
        has_company = tensors is self.eager.examples and has_other_threads()
        if self.check_ops and (strangers or has_company):
            self._weights += strangers
            others = inputs.resampled(tensors, inputs.shapes_of(tensors))
            again, strangers = self._traced(others if self.eager.has_answer(others) else tensors)
            if strangers or keys_of(again.results) != keys_of(trace.results):
                raise ConversionError(
                    f"the model uses a value that {UNSEEN} has made, and an engine would freeze "
                    f"it (check_ops=False does so){lines.at(lines.caller())}"
                )
        return trace
