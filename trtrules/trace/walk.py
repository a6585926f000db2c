"""Visits the nodes of an exported graph that its results need."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch.fx import GraphModule, Node

from ..ir.registry import SPELLINGS
from ..torch_private import pytree
from ..torch_private.operators import is_overload
from ..torch_private.symbols import ASSERTION
from ..traits import has_trait

Apply = Callable[[Node, Any, Any], Any]
# Wrappers that change nothing here, and the position of each one's subgraph.
_INLINED = {"wrap_with_set_grad_enabled": 1, "wrap_with_autocast": 4}


def _add_ancestors(module: GraphModule, needed: set[Node]) -> None:
    for node in reversed(module.graph.nodes):
        if node in needed:
            needed.update(node.all_input_nodes)


def assertions(module: GraphModule) -> list[Node]:
    """The nodes that state what export assumed of data-dependent sizes."""
    found = module.graph.find_nodes(op="call_function", target=ASSERTION)
    return [node for node in found if node.all_input_nodes]


def is_assert(node: Node) -> bool:
    """Whether it is an op that only raises, as Python's `assert` becomes under torch.compile."""
    spelling = spelling_of(node.target)
    return has_trait(spelling, "asserts") or has_trait(spelling, "asserts_no_info")


def may_raise(node: Node) -> bool:
    rules = SPELLINGS.get(spelling_of(node.target), ()) if is_overload(node.target) else ()
    return any(rule.raises for rule in rules)


def nodes_with(module: GraphModule, test: Callable[[Node], bool]) -> list[Node]:
    """The nodes that pass the test, or that run a subgraph in which one does."""

    def holds(node: Node) -> bool:
        held = (x for x in node.all_input_nodes if x.op == "get_attr")
        inner = (operator.attrgetter(str(x.target))(module) for x in held)
        return test(node) or any(isinstance(x, GraphModule) and nodes_with(x, test) for x in inner)

    return [node for node in module.graph.nodes if node.op == "call_function" and holds(node)]


def is_random(node: Node) -> bool:
    return is_overload(node.target) and torch.Tag.nondeterministic_seeded in node.target.tags  # type: ignore[union-attr]


def draws(module: GraphModule) -> list[Node]:
    """The random ops whose results are unused. They still change what later ones draw."""
    return [node for node in module.graph.nodes if not node.users and is_random(node)]


def _with_size_arithmetic(module: GraphModule, needed: set[Node]) -> set[Node]:
    """These nodes, with the placeholders and all arithmetic on their sizes."""
    known = needed | set(module.graph.find_nodes(op="placeholder"))
    for node in module.graph.nodes:
        is_number = isinstance(node.meta.get("val"), torch.SymInt | torch.SymBool)
        is_arithmetic = is_number and not has_trait(spelling_of(node.target), "reads_value")
        if is_arithmetic and known.issuperset(node.all_input_nodes):
            known.add(node)
    return known


def live_nodes(module: GraphModule, results: Sequence[Any], asserts: bool = False) -> list[Node]:
    """The nodes that the results need, in order. Nothing in a dead node can be refused.

    With `asserts`, export's assertions about those nodes are kept.
    """
    needed = {node for node in pytree.tree_leaves(list(results)) if isinstance(node, Node)}
    _add_ancestors(module, needed)
    if asserts and (found := assertions(module)):
        known = _with_size_arithmetic(module, needed)
        needed |= {node for node in found if node.args[0] in known}
        _add_ancestors(module, needed)
    return [node for node in module.graph.nodes if node in needed and node.op != "placeholder"]


def walk(
    module: GraphModule,
    arguments: Sequence[Any],
    apply: Apply,
    results: Any = None,
    asserts: bool = False,
    apply_unused: Apply | None = None,
) -> Any:
    """Evaluates a graph. `apply` gives a node's value from its arguments' values.

    With `apply_unused`, the model's asserts are live too. That function then takes the place of
    `apply` for ops that may raise though nothing needs them, and for what only those need.
    """
    results = module.graph.output_node().args[0] if results is None else results
    values = dict(zip(module.graph.find_nodes(op="placeholder"), arguments))

    def given(arg: Any) -> Any:
        if isinstance(arg, list | tuple):
            return [given(item) for item in arg]
        return values[arg] if isinstance(arg, Node) else arg

    wanted = [results, nodes_with(module, is_assert) if apply_unused else []]
    live = set(nodes := live_nodes(module, wanted, asserts))
    if apply_unused:
        nodes = live_nodes(module, [nodes, nodes_with(module, may_raise)])
    last_use = {operand: node for node in nodes for operand in node.all_input_nodes}
    kept = {node for node in pytree.tree_leaves([results]) if isinstance(node, Node)}
    for node in nodes:
        args, kwargs = given(node.args), {k: given(v) for k, v in node.kwargs.items()}
        visit = apply if node in live else apply_unused or apply
        if node.op == "get_attr":
            values[node] = operator.attrgetter(str(node.target))(module)
        elif (at := _INLINED.get(getattr(node.target, "__name__", ""))) is not None:
            values[node] = walk(args[at], args[at + 1 :], visit, None, asserts, apply_unused)
        else:
            values[node] = visit(node, args, kwargs)
        for operand in node.all_input_nodes:  # values can be real tensors
            if last_use[operand] is node and operand not in kept:
                del values[operand]
    return given(results)


def spelling_of(target: Any) -> str:
    if is_overload(target):
        return str(target.overloadpacket)
    return f"torch.{getattr(target, '__name__', target)}"


def traced_in_use(node: Node) -> Any:
    """A node's traced value, with False for each of several results that is unused.

    An unused result may be empty on one device, and whole on another.
    """
    traced = node.meta.get("val")
    if not isinstance(traced, list | tuple):
        return traced
    unused = {x.args[1] for x in node.users if x.target is operator.getitem and not x.users}
    return [False if at in unused else each for at, each in enumerate(traced)]
