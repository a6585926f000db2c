"""Finds the first op at which a wrong engine leaves PyTorch, by building ever shorter models.

One engine with every op as an output would not do, since TensorRT's faults lie in what it fuses.
"""

from __future__ import annotations

import bisect
import copy
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import torch

from ..build.engines import engine_of
from ..eager.model import Eager
from ..errors import ConversionError, EngineFault
from ..lower.interpreter import Step
from ..lower.lowering import LoweredPath
from ..lower.network import Network
from ..options import Options
from ..torch_private import pytree
from ..trace.replay import results_of, run_node
from . import engine_check
from .intermediates import Probe, exposing, with_writes


def _probes(steps: Sequence[Step], last: int) -> list[Probe]:
    """What the ops up to `last` give to those after it or to the caller, and its own results."""
    used = {value for step in steps for value in step.operands}
    wanted = {x for step in steps[last + 1 :] for x in step.operands}
    wanted.update(steps[last].results.values())
    found = {
        value: (value, step.node, at)
        for step in steps[: last + 1]
        for at, value in step.results.items()
        if value in wanted or value not in used
    }
    return list(found.values())


def _shortened(lowered: LoweredPath, probes: list[Probe]) -> tuple[Network, Eager]:
    """The model up to some op. Its bools are integers, as the network gives them."""
    (network,), captured = lowered.networks, lowered.path.coverage.captured
    probes = with_writes(network, lowered.steps, probes)
    nodes = {node for _, node, _ in probes}

    def in_pytorch(*tensors: torch.Tensor) -> list[torch.Tensor]:
        seen = {}

        def noting(node: torch.fx.Node, args: Any, kwargs: Any) -> Any:
            result = run_node(node, args, kwargs)
            if node in nodes:
                seen[node] = pytree.tree_leaves(result)
            return result

        results_of(captured, list(tensors), noting)
        found = [seen[node][at] for _, node, at in probes]
        return [x.long() if x.dtype == torch.bool else x for x in found]

    eager = copy.copy(lowered.path.eager)
    eager.module, eager.bind = in_pytorch, lambda tensors: (tensors, {})
    return exposing(network, probes), eager


def first_wrong_step(
    fault: EngineFault, options: Options, has_time: Callable[[], bool]
) -> int | None:
    """Gives the position among its path's steps of the op at which a fault first shows."""
    lowered = fault.path

    def is_wrong(last: int) -> bool:
        if not has_time():
            raise TimeoutError
        network, eager = _shortened(lowered, _probes(lowered.steps, last))
        try:
            engines = engine_of(network, replace(options, single_engine=False)).node
            if fault.given is not None:
                engine_check.check(
                    engines, eager, engine_check.precision_of(network.g), [fault.given]
                )
        except EngineFault:
            return True
        return False

    count = 0 if options.levels else len(lowered.steps)  # a quantized model has another reference
    with suppress(ConversionError, TimeoutError):  # a part of the model may be refused
        first = bisect.bisect_left(range(count), True, key=is_wrong)
        return first if first < count else None
    return None
