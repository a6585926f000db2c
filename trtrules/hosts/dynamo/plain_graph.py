"""Makes one of Dynamo's graphs into Python that export can trace."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch.fx import GraphModule, Node

from ...torch_private import dynamo_functions


def _enter_autocast(*options: Any) -> Any:
    (context := torch.autocast(*options)).__enter__()
    return context


def _exit_autocast(context: Any) -> None:
    context.__exit__(None, None, None)


def _checkpointed(function: Callable[..., Any], *args: Any, **options: Any) -> Any:
    return function(*args)


# By the names in `dynamo_functions`.
_STAND_INS = {
    "get_data": torch.detach,
    "enter_autocast": _enter_autocast,
    "exit_autocast": _exit_autocast,
    "checkpoint": _checkpointed,
}


def gradients_after(graph: torch.fx.Graph) -> Any:
    """Whether the graph leaves gradients on, or None if it leaves them as they were."""
    switches = graph.find_nodes(op="call_function", target=dynamo_functions()["set_gradients"])
    return switches[-1].args[0] if switches else None


def for_export(module: GraphModule, results: Sequence[Node]) -> GraphModule:
    graph, copies = torch.fx.Graph(), dict[Node, Node]()
    graph.graph_copy(module.graph, copies)
    graph.output([copies[node] for node in results])
    functions = dynamo_functions()
    for node in graph.find_nodes(op="call_function", target=functions["set_gradients"]):
        graph.erase_node(node)
    for name, stand_in in _STAND_INS.items():
        for node in graph.find_nodes(op="call_function", target=functions[name]):
            node.target = stand_in
    return GraphModule(module, graph)
