"""Makes one graph of the ways that a model takes by sizes that depend on values."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any

import torch

from ..ir import control
from ..ir.values import Value
from ..trace.capture import Captured
from ..trace.walk import assertions
from .interpreter import Interpreter


def results_by_any_way(
    interpreter: Interpreter, captured: Captured, inputs: Sequence[Value]
) -> list[Any]:
    """Computes every way, with what they share done once, and selects one whose assertions hold."""
    g = interpreter.g
    interpreter.known = {} if captured.others else None

    def run(way: Captured) -> tuple[list[Any], Value | None]:
        wanted = [*way.results, *(assertions(way.graph) if captured.others else [])]
        results = interpreter.run(way.graph, way.arguments(inputs, g.weight), wanted)
        interpreter.raise_if_refused()
        return results[: len(way.results)], g.checks.broken

    if not captured.others:
        return run(captured)[0]
    # The first way's own assertions fail in a call for which no way holds.
    (results, _), failure = g.checks.apart(partial(run, captured))
    for way in captured.others:
        (own, broken), own_failure = g.checks.apart(partial(run, way))
        holds = g.equal(g.constant(broken or 0, torch.int64), 0)
        failure = g.select(holds, g.constant(own_failure or 0, torch.int64), failure or 0)
        results = control.selected(g, holds, own, results)
    g.checks.fail_with(failure)
    interpreter.steps.clear()  # no one graph stands for the engine, to find a wrong op in
    return results
