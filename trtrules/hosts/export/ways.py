"""Makes one graph of the ways that a model takes by sizes that depend on values."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch

from ...network import control
from ...network.values import Value
from .capture import Captured
from .interpreter import Interpreter
from .walk import assertions


def results_by_any_way(
    interpreter: Interpreter, captured: Captured, inputs: Sequence[Value]
) -> list[Any]:
    """Every way is computed, with what they share done once. One whose checks pass is selected."""
    g = interpreter.g
    interpreter.known = {} if captured.others else None

    def run(way: Captured) -> list[Any]:
        wanted = [*way.results, *(assertions(way.graph) if captured.others else [])]
        results = interpreter.run(way.graph, way.arguments(inputs, g.weight), wanted)
        interpreter.raise_if_refused()
        return results[: len(way.results)]

    results = run(captured)
    for way in captured.others:
        failure, g.checks.failure = g.checks.failure or 0, None
        own = run(way)
        holds = g.equal(g.constant(g.checks.failure or 0, torch.int64), 0)
        g.checks.failure = g.select(holds, 0, g.constant(failure, torch.int64))
        results = control.selected(g, holds, own, results)
        interpreter.steps.clear()  # no one graph stands for the engine, to find a wrong op in
    return results
