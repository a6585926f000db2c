"""Makes a network whose outputs are values from within another."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import torch

from ..ir.values import Value
from ..ir.walks import ancestry
from ..lower.interpreter import Step
from ..lower.network import Network
from ..lower.outputs import lowered_outputs
from ..runtime.interface import Port
from ..runtime.nesting import Nesting
from ..torch_private import pytree

# A value, with the node that gives it and its position among that node's results.
Probe = tuple[Value, torch.fx.Node, int]


def with_writes(network: Network, steps: Sequence[Step], probes: Sequence[Probe]) -> list[Probe]:
    """Adds the writes into inputs that the probes need, since such a layer must be an output."""
    values = {value for value, _, _ in probes}
    due = {*network.g.new_contents.values()}.intersection(ancestry(values)) - values
    more = {x: (x, step.node, at) for step in steps for at, x in step.results.items() if x in due}
    return [*probes, *more.values()]


def exposing(network: Network, probes: Sequence[Probe]) -> Network:
    """A bool goes out as an integer, in which a stray byte would show."""
    g = network.g
    values = [g.cast(x, torch.int64) if x.dtype == torch.bool else x for x, _, _ in probes]
    written = [at for at, x in enumerate(values) if x in g.new_contents.values()]
    names = [f"trtrules/probe_{at}" for at in range(len(values))]
    traced = (pytree.tree_leaves(node.meta["val"])[at].dtype for _, node, at in probes)
    dtypes = [None if dtype == torch.bool else dtype for dtype in traced]
    outputs = lowered_outputs(
        g, values, names, network.interface.inputs, dtypes=dtypes, new_contents=written
    )
    ports = list(outputs)
    nesting = Nesting.of(ports[: len(values)], (Port,), "result")[1]
    interface = replace(network.interface, outputs=ports, results=nesting, state=None)
    return replace(network, interface=interface, outputs=list(outputs.values()))
