"""The last stage: runs each new engine beside PyTorch, since TensorRT can miscompile."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import compress
from typing import Any

import torch

from .. import progress
from ..build.building import Built
from ..build.engines import Engine
from ..eager.model import unless_it_fails
from ..errors import EngineFault
from ..lower.lowering import LoweredPath
from ..plan.planning import Plan
from ..runtime.tensors import device_of
from ..runtime.tree import Engines, Node
from ..shapes import inputs
from ..shapes.inputs import Tensors
from ..torch_private.modes import without_dispatch_modes
from . import accuracy, engine_check
from .engine_check import Trial
from .probes import probes_of
from .references import Reference, eager_of, inputs_of, references_of


@dataclass(frozen=True)
class Verdict:
    passed: list[Engine] | None  # those that may enter the cache; None if one could not be checked
    excess: EngineFault | None = None  # they are right, and yet their error is too large


def _end_to_end(lowered: LoweredPath, node: Node, halvings: int) -> Iterator[Trial]:
    """Runs the engines with PyTorch's ops between them, since the errors of all add up."""
    eager = eager_of(lowered.path)
    loaded = cache(lambda engines: engine_check.runners(engines, None)[""])

    def run(engines: Engines, given: Sequence[Any]) -> list[Any]:
        with without_dispatch_modes():
            return [
                x.to(device_of(given)) if torch.is_tensor(x) else x for x in loaded(engines)(given)
            ]

    def results(tensors: Tensors) -> Any:
        return node.interface.results.join(node.outputs(tensors, run))

    for given in inputs_of(lowered.path, halvings):
        with unless_it_fails():
            shown = inputs.shown(node.interface.inputs, inputs.shapes_of(given))
            yield Trial(given, shown, eager.answer(given), [eager.guarded(results, given)])


def _add_probes(plan: Plan, engines: Engines, reference: Reference) -> None:
    if not engines.probes and plan.model.one_path is None:  # a compiled graph is never saved
        engines.probes = probes_of(
            engines.interface, reference.by_graph, reference.precision, reference.inputs
        )


def _verified(
    plan: Plan,
    lowered: LoweredPath,
    engines: Sequence[Engine],
    node: Node,
    due: list[bool],
    halvings: int,
) -> Verdict:
    passed, trials = [], []
    for engine, reference in compress(zip(engines, references_of(plan, lowered)), due):
        progress.report("Loading the engine, and verifying it against PyTorch")
        if reference:
            probing = partial(_add_probes, plan, engine.node, reference)
            check = partial(engine_check.check, engine.node, reference.eager, reference.precision)
            try:
                trials = check(reference.inputs(halvings), probing)
            except EngineFault as fault:
                fault.repeat = fault.given and partial(check, [fault.given])
                raise
            passed += [engine] if trials else []
    if len(passed) < sum(due):
        return Verdict(None)
    if not (passed and accuracy.is_bounded(plan.options)):
        return Verdict(passed)
    trials = [*_end_to_end(lowered, node, halvings)] if lowered.partition else trials
    if excess := accuracy.excess(trials, eager_of(lowered.path), plan.options):
        excess.path = lowered
    return Verdict(passed if trials else None, excess)


def _within_memory(lowered: LoweredPath, verified: Callable[[int], Verdict]) -> Verdict:
    """Halves the largest inputs for as long as the check runs out of memory."""
    halvings = 0
    while True:
        try:
            return verified(halvings)
        except torch.OutOfMemoryError as error:
            halvings += 1
            if next(inputs_of(lowered.path, halvings), None) is None:
                raise torch.OutOfMemoryError(
                    "the check of results does not fit on the card, even at the smallest shapes; "
                    f"free some memory, or let the shapes vary down to smaller ones: {error}"
                ) from None


def verify(built: Built, checks_all: bool) -> Verdict:
    """Raises an EngineFault for a wrong engine. One from the cache has passed before."""
    verdicts = []
    for lowered, engines, node in zip(built.lowered.paths, built.engines, built.nodes):
        due = [bool(engine.new) or checks_all for engine in engines]
        verified = partial(_verified, built.lowered.plan, lowered, engines, node, due)
        try:
            verdicts.append(_within_memory(lowered, verified))
        except EngineFault as fault:
            fault.path = lowered
            raise
    is_whole = all(each.passed is not None for each in verdicts)
    passed = [engine for each in verdicts for engine in each.passed or ()]
    return Verdict(
        passed if is_whole else None, next((x.excess for x in verdicts if x.excess), None)
    )


def add_probes(built: Built) -> None:
    """Lets each engine test itself where it has not been verified."""
    plan = built.lowered.plan
    for lowered, engines in zip(built.lowered.paths, built.engines):
        for engine, reference in zip(engines, references_of(plan, lowered)):
            if reference:
                _add_probes(plan, engine.node, reference)
