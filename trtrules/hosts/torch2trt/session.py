"""One conversion: a model's traces, which share one graph and one network."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch

from ...emitters import Emitter
from ...engine import build
from ...engine.interface import Port
from ...engine.nesting import Nesting
from ...errors import ConversionError
from ...network import ports as edges
from ...network import sizes
from ...network.settings import Settings
from ..eager import Eager, Guard
from ..regions import Condition, Sizes
from .context import Context
from .memory import InterningBuilder
from .numbers import Branches, Traced
from .tracer import Tracer
from .trees import plain


@dataclass
class Trace:
    results: list[Any]  # Values and sizes
    nesting: Nesting
    calls: list[str]
    conditions: list[Condition]  # the comparisons of sizes that it made


class Session:
    def __init__(
        self,
        eager: Eager,
        ports: Sequence[Port],
        emitter: Emitter,
        context: Context,
        settings: Settings,
        check_ops: bool,
    ) -> None:
        self.eager, self.ports = eager, ports
        self.context, self.check_ops = context, check_ops
        self.g, self.branches = InterningBuilder(settings), Branches()
        self.g.counts.are_allowed = False
        self.sources, self.values = [], []
        for port in ports:
            ranges = list(zip(port.min_shape, port.max_shape))
            source, value = edges.receive(self.g, port.name, port.dtype, ranges)
            build.add_input(emitter, port.of_engine, source)
            self.sources.append(source)
            self.values.append(value)

    def _condition(self, test: Any, gap: sizes.Size, answer: bool) -> Condition | None:
        found = {atom: atom.operands for atom in sizes.axes_of(gap)}
        if any(source not in self.sources for source, _ in found.values()):
            return None
        axes = {atom: (self.sources.index(source), axis) for atom, (source, axis) in found.items()}

        def holds(size: Sizes) -> Any:
            return test(sizes.evaluate(gap, {atom: size(axis) for atom, axis in axes.items()}), 0)

        return Condition(frozenset(axes.values()), holds, (gap.terms.get((), 0),), answer=answer)

    def trace(self, tensors: Sequence[torch.Tensor]) -> Trace:
        tracer, start = Tracer(self.g, self.branches, self.check_ops), len(self.g.sites)
        self.branches.taken.clear()
        eager, guard = self.eager, Guard(self.eager.snapshots)
        module: Any = eager.module
        state = [*module.named_parameters(), *module.named_buffers()]
        with torch.inference_mode(False), torch.no_grad(), eager.kept(), guard.undo:
            copies = [tensor.detach().clone() for tensor in tensors]  # the model may write to them
            for tensor, value in zip(copies, self.values):
                tracer.memory.create(tensor, value)
            args, _ = eager.bind(copies)
            with eager.snapshot.iterators_stopped(), guard, self.context.tracing(tracer):
                result = module(*args)
            computed, nesting = Nesting.of(plain(result), (torch.Tensor, Traced), "result")
            results = [tracer.operand(leaf) for leaf in computed]
        if failures := [leaf for leaf in results if isinstance(leaf, ConversionError)]:
            raise failures[0]
        if written := [name for name, tensor in state if tracer.memory.is_written(tensor)]:
            raise ConversionError(
                f"the model writes to '{written[0]}', and an engine keeps no state; "
                "pass the state in and out"
            )
        self.context.foreign.replaying = True
        made = (self._condition(test, *taken) for (test, _), taken in self.branches.taken.items())
        calls = [site.op for site in self.g.sites[start:]]
        return Trace(results, nesting, calls, list(filter(None, made)))
