"""Lowers the branches that a model takes on data-dependent sizes into one graph."""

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


def selected_results(
    interpreter: Interpreter, captured: Captured, inputs: Sequence[Value]
) -> list[Any]:
    """Computes every branch, with shared ops once, and selects one whose assertions hold."""
    g = interpreter.g
    interpreter.known = {} if captured.others else None

    def run(branch: Captured) -> tuple[list[Any], Value | None]:
        wanted = [*branch.results, *(assertions(branch.graph) if captured.others else [])]
        results = interpreter.run(branch.graph, branch.arguments(inputs, g.weight), wanted)
        interpreter.raise_if_refused()
        return results[: len(branch.results)], g.checks.broken()

    if not captured.others:
        return run(captured)[0]
    # If no other branch holds, the first one's assertions become the call's checks.
    (results, _), failure = g.checks.apart(partial(run, captured))
    for branch in captured.others:
        (own, broken), own_failure = g.checks.apart(partial(run, branch))
        holds = g.equal(g.constant(broken or 0, torch.int64), 0)
        failure = g.select(holds, g.constant(own_failure or 0, torch.int64), failure or 0)
        results = control.selected(g, holds, own, results)
    g.checks.fail_with(failure)
    interpreter.steps.clear()  # no one graph stands for the engine, to find a wrong op in
    return results
