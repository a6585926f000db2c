"""Finds the first op at which a wrong engine leaves PyTorch, by building ever shorter models.

One engine with every op as an output would not do, since TensorRT's faults lie in what it fuses.
"""

from __future__ import annotations

import bisect
import copy
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import torch

from .. import lines
from ..build.engines import engine_of
from ..eager.model import Eager
from ..eager.rounding import Precision
from ..errors import ConversionError
from ..ir import dispatch
from ..ir.values import Value
from ..lower.interpreter import Step
from ..lower.lowering import LoweredPath
from ..lower.network import Network
from ..lower.outputs import lowered_outputs
from ..options import Options
from ..runtime.interface import Port
from ..runtime.nesting import Nesting
from ..shapes.inputs import Tensors
from ..torch_private import pytree
from ..trace.capture import place_of
from ..trace.replay import results_of, run_node
from ..trace.walk import spelling_of
from . import engine_check

# A value, with the node that gives it and its position among that node's results.
Probe = tuple[Value, torch.fx.Node, int]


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
    """The model up to some op. A bool goes out as an integer, in which a stray byte would show."""
    (network,), captured = lowered.networks, lowered.path.coverage.captured
    g, nodes = network.g, {node for _, node, _ in probes}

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

    values = [g.cast(x, torch.int64) if x.dtype == torch.bool else x for x, _, _ in probes]
    names = [f"trtrules/probe_{at}" for at in range(len(values))]
    traced = (pytree.tree_leaves(node.meta["val"])[at].dtype for _, node, at in probes)
    dtypes = [None if dtype == torch.bool else dtype for dtype in traced]
    outputs = lowered_outputs(g, values, names, lowered.interface.inputs, dtypes=dtypes)
    ports = list(outputs)
    nesting = Nesting.of(ports[: len(values)], (Port,), "result")[1]
    eager = copy.copy(lowered.path.eager)
    eager.module, eager.bind = in_pytorch, lambda tensors: (tensors, {})
    interface = replace(lowered.interface, outputs=ports, results=nesting, state=None)
    return replace(network, interface=interface, outputs=list(outputs.values())), eager


def first_wrong_op(
    lowered: LoweredPath, options: Options, precision: Precision, given: Tensors
) -> str:
    """A sentence for the error. `given` are inputs for which the whole engine is wrong."""
    steps = lowered.steps

    def is_wrong(last: int) -> bool:
        network, eager = _shortened(lowered, _probes(steps, last))
        engines = engine_of(network, replace(options, single_engine=False)).node
        try:
            engine_check.check(engines, eager, precision, [given], "")
        except engine_check.WrongResult:
            return True
        return False

    if not steps:
        return "the op was not looked for, since the model branches on a data-dependent size"
    try:
        first = bisect.bisect_left(range(len(steps)), True, key=is_wrong)
    except ConversionError as error:
        return f"the search for the op ended, since a part of the model fails too: {error}"
    if first == len(steps):
        return "no op is wrong by the exported graph, which trtrules.explain shows"
    step = steps[first]
    call = f"{spelling_of(step.node.target)}({', '.join(map(dispatch.describe, step.operands))})"
    made = ", ".join(map(dispatch.describe, step.results.values()))
    return f"it first leaves PyTorch at {call} -> {made}{lines.at(place_of(step.node))}"
