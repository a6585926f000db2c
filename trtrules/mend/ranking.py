"""Orders ops by how far their rounding moves the model's results. That needs no build."""

from __future__ import annotations

import math
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from typing import Any

from torch.fx import Node

from ..eager.model import NoAnswer
from ..eager.rounding import coarsely
from ..eager.tolerance import relative_errors
from ..errors import EngineFault
from ..trace.replay import replay, run_node
from ..verify.engine_check import precision_of

_MOST_RUNS = 64  # with more ops, neighbours are ranked together


def by_error(ops: Sequence[Node], fault: EngineFault) -> list[Node]:
    """Runs the graph with one op at a time rounded coarsely. The worst comes first."""
    if not ops:
        return []
    path, given = fault.path.path, fault.path.path.eager.examples
    precision = precision_of(*(network.g for network in fault.path.networks))

    def results(rounded: Sequence[Node]) -> Any:
        def apply(node: Node, args: Any, kwargs: Any) -> Any:
            with coarsely(precision, 0) if node in rounded else nullcontext():
                return run_node(node, args, kwargs)

        return replay(path.coverage.captured, path.eager, fault.given or given, apply)

    size = math.ceil(len(ops) / _MOST_RUNS)
    groups = [ops[start : start + size] for start in range(0, len(ops), size)]
    with suppress(NoAnswer):
        usual = results(())
        groups.sort(key=lambda x: -max(relative_errors(results(x), usual).values(), default=0))
    return [op for group in groups for op in group]
