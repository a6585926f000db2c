"""Makes one of Dynamo's graphs into Python that export can trace."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Any

import torch
from torch.fx import GraphModule, Node

from ...lower.numbers import added
from ...torch_private.dynamo import dynamo_functions
from .results import traced


def _enter_autocast(*options: Any) -> Any:
    (context := torch.autocast(*options)).__enter__()
    return context


def _exit_autocast(context: Any) -> None:
    context.__exit__(None, None, None)


def _checkpointed(function: Callable[..., Any], *args: Any, **options: Any) -> Any:
    return function(*args)


def gradients_after(graph: torch.fx.Graph) -> Any:
    """Whether the graph leaves gradients on, or None if it leaves them as they were."""
    switches = graph.find_nodes(op="call_function", target=dynamo_functions()["set_gradients"])
    return switches[-1].args[0] if switches else None


def pinned_as_inputs(module: GraphModule) -> tuple[GraphModule, list[torch.Tensor]]:
    """Turns tensor attributes into last inputs, and gives the new graph and those tensors.

    Dynamo makes an attribute of a tensor with a static address, though its content may change.
    """
    attributes = module.graph.find_nodes(op="get_attr")
    pinned = [node for node in attributes if torch.is_tensor(traced(node))]
    if not pinned:
        return module, []
    graph, copies = torch.fx.Graph(), dict[Node, Node]()
    for node in (*module.graph.find_nodes(op="placeholder"), *pinned):
        copies[node] = graph.placeholder(node.name)
        copies[node].meta = node.meta
    graph.output(graph.graph_copy(module.graph, copies))
    return GraphModule(module, graph), [attrgetter(node.target)(module) for node in pinned]


def for_export(module: GraphModule, results: Sequence[Node]) -> GraphModule:
    """Copies a graph with only these results, and replaces the calls that export rejects."""
    graph, copies = torch.fx.Graph(), dict[Node, Node]()
    graph.graph_copy(module.graph, copies)
    graph.output([copies[node] for node in results])
    functions = dynamo_functions()
    for node in graph.find_nodes(op="call_function", target=functions["set_gradients"]):
        graph.erase_node(node)
    stand_ins: dict[Any, Any] = {
        functions["get_data"]: torch.detach,
        functions["enter_autocast"]: _enter_autocast,
        functions["exit_autocast"]: _exit_autocast,
        functions["checkpoint"]: _checkpointed,
        torch.sym_sum: added,  # the export of torch 2.8 refuses it
    }
    for target, stand_in in stand_ins.items():
        for node in graph.find_nodes(op="call_function", target=target):
            node.target = stand_in
    return GraphModule(module, graph)
