"""Makes a `scan` or a `cond` of each step that is marked in an exported graph."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from typing import Any

import torch
from torch.fx import Graph, GraphModule, Node

from ...torch_private import pytree
from ...traits import has_trait
from ..walk import draws, spelling_of, walk
from .induction import Markers
from .selections import Branch
from .sequences import NoLoop


def _held(root: torch.nn.Module, graph: Graph, body: GraphModule) -> Node:
    root.add_module(name := f"body_{len([*root.children()])}", body)
    return graph.create_node("get_attr", name)


def _inlined(root: torch.nn.Module, module: GraphModule, wanted: Any) -> tuple[Graph, Any]:
    """Copies a graph without its wrappers for autocast and gradients, and finds `wanted` in it."""
    graph = Graph()

    def copied(node: Node, args: Any, kwargs: Any) -> Any:
        if node.target is operator.getitem and isinstance(args[0], list):
            return args[0][args[1]]
        args = [_held(root, graph, x) if isinstance(x, GraphModule) else x for x in args]
        made = graph.call_function(node.target, tuple(args), kwargs)  # type: ignore[arg-type]
        made.meta = dict(node.meta)
        return made

    inputs = [*map(graph.node_copy, module.graph.find_nodes(op="placeholder"))]
    return graph, walk(module, inputs, copied, [wanted, draws(module)], True, copied)[0]


def _skip_copies(marker: Node) -> None:
    """A buffer that a marker was copied into is that marker."""
    for user in [*marker.users]:
        is_copy = has_trait(spelling_of(user.target), "copies_into") and user.args[1] is marker
        if is_copy and str(user.meta["val"]) == str(marker.meta["val"]):
            user.replace_all_uses_with(marker)
            user.graph.erase_node(user)


def _step(graph: Graph, starts: Sequence[Node], ends: Sequence[Node]) -> list[Node]:
    """The nodes that depend on the step's number or states. All others are computed once."""
    inside, after = dict.fromkeys(starts), {*ends}
    for node in (node for node in graph.nodes if node not in after):
        if not after.isdisjoint(node.all_input_nodes) or node.op == "output":
            after.add(node)
        if not inside.keys().isdisjoint(node.all_input_nodes):
            inside[node] = None
    if not after.isdisjoint(inside):
        raise NoLoop("a value of one of its steps is used after it")
    return [*inside][len(starts) :]


def _body(
    root: torch.nn.Module, starts: Sequence[Node], step: list[Node], results: Sequence[Any]
) -> tuple[GraphModule, list[Node]]:
    """Gives the step as a graph, and the nodes from outside that it takes after `starts`."""
    graph, inside = Graph(), {*starts, *step}
    used = dict.fromkeys([*(x for node in step for x in node.all_input_nodes), *results])
    outer = [x for x in used if x not in inside and x.op != "get_attr"]
    copies = {}
    for number, node in enumerate([*starts, *outer]):
        copies[node] = graph.placeholder(f"input_{number}")
        copies[node].meta = {"val": node.meta.get("val")}
    for number, node in enumerate([*(x for x in used if x.op == "get_attr"), *step]):
        copies[node] = graph.node_copy(node, copies.__getitem__)
        copies[node].name = f"node_{number}"  # two traces' bodies are compared as text
    graph.output([copies[node] for node in results])
    return GraphModule(root, graph), outer


def _give(call: Node, markers: Sequence[Node], origin: Node) -> None:
    """Puts the call's results in the markers' places."""
    call.meta = {"val": [x.meta["val"] for x in markers], "custom": origin.meta["custom"]}
    for number, marker in enumerate(markers):
        item = call.graph.call_function(operator.getitem, (call, number))
        marker.replace_all_uses_with(item)
        item.meta = marker.meta


def _roll(root: torch.nn.Module, graph: Graph, loop: Markers) -> None:
    for marker in pytree.tree_leaves(loop.states):
        _skip_copies(marker)
    states = [(given, final) for given, final in loop.states if given.users or final.users]
    starts = [*(given for given, _ in states), loop.number]
    ends = [*(final for _, final in loop.states), *(stack for _, stack in loop.stacks)]
    step = _step(graph, starts, ends)
    results = [*(final.args[0] for _, final in states), *(item for item, _ in loop.stacks)]
    body, outer = _body(root, starts, step, results)
    made = [*(final for _, final in states), *(stack for _, stack in loop.stacks)]
    with graph.inserting_before(max(ends, default=loop.number).next):
        arguments = _held(root, graph, body), starts[:-1], [loop.numbers], outer
        _give(graph.call_function(torch.ops.higher_order.scan, arguments), made, loop.number)
    for node in sorted([*step, *ends], reverse=True):
        graph.erase_node(node)


def _optional_step(branch: Branch) -> list[Node]:
    """The nodes between the markers, less the sizes that later ones use: export makes each once."""
    step, node = dict[Node, None](), branch.end
    ends = {final for _, final in branch.states}
    while (node := node.prev) is not branch.is_taken:
        if node not in ends and node.op != "get_attr" and node.users.keys() <= {*step, *ends}:
            step[node] = None
        elif node not in ends and torch.is_tensor(node.meta.get("val")):
            raise NoLoop("a value of one of its steps is used after it")
    return [*reversed(step)]


def _branch(root: torch.nn.Module, graph: Graph, branch: Branch) -> None:
    finals = [final for _, final in branch.states]
    for marker in finals:
        _skip_copies(marker)
    step, olds = _optional_step(branch), [old for old, _ in branch.states]
    taken, outer = _body(root, olds, step, [final.args[0] for final in finals])
    skipped, _ = _body(root, [*olds, *outer], [], olds)
    with graph.inserting_before(branch.end):
        sides = _held(root, graph, taken), _held(root, graph, skipped)
        arguments = branch.is_taken, *sides, [*olds, *outer]
        _give(graph.call_function(torch.ops.higher_order.cond, arguments), finals, branch.is_taken)
    for node in sorted([*step, *finals, branch.end], reverse=True):
        graph.erase_node(node)


def flattened(loops: Sequence[Markers | Branch]) -> tuple[list[Any], Any]:
    return pytree.tree_flatten([[*vars(loop).values()] for loop in loops])


def rolled(
    module: GraphModule, outputs: list[Any], loops: Sequence[Markers | Branch]
) -> tuple[GraphModule, list[Any]]:
    """Gives the graph and its results. The `outputs` end with the loops' markers."""
    if not loops:
        return module, outputs
    leaves, nesting = flattened(loops)
    graph, found = _inlined(root := torch.nn.Module(), module, outputs)
    output = graph.output(found[: -len(leaves)])
    for loop, fields in zip(loops, pytree.tree_unflatten(found[-len(leaves) :], nesting)):
        if isinstance(loop, Branch):
            _branch(root, graph, Branch(*fields))
        else:
            _roll(root, graph, Markers(*fields))
    return GraphModule(root, graph), [*output.args[0]]  # type: ignore[misc]
