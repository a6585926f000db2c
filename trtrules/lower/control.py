"""Converts the ops that take subgraphs: branches and loops."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from torch.fx import GraphModule

from ..ir import control
from ..ir.builder import Builder
from ..ir.counts import room
from ..ir.registry import SPELLINGS
from ..ir.sizes import is_fixed
from ..ir.values import Value
from ..torch_private.operators import is_operator, is_overload
from ..trace.walk import spelling_of

# Takes a subgraph and its arguments, and gives its results as a list.
Run = Callable[..., list[Any]]


def _is_costly(module: GraphModule) -> bool:
    """Whether skipping this subgraph is worth a wait for the GPU."""
    targets = [node.target for node in module.graph.nodes if is_operator(node.target)]
    rules = (rule for target in targets for rule in SPELLINGS.get(spelling_of(target), ()))
    return not all(map(is_overload, targets)) or any(rule.multiplies for rule in rules)


def _cond(g: Builder, run: Run, truth: Any, yes: Any, no: Any, operands: Any) -> list[Any]:
    is_static = is_fixed([room(x.shape) if isinstance(x, Value) else x for x in operands])
    can_skip = is_static or not g.facts.has_fault("dynamic_product_in_branch")
    skips = can_skip and any(map(_is_costly, (yes, no)))
    return control.branch(g, truth, [partial(run, yes), partial(run, no)], operands, skips)


def _with(run: Run, module: GraphModule, more: Sequence[Any]) -> control.Body:
    return lambda *given: run(module, *given, *more)


def _while_loop(g: Builder, run: Run, going: Any, body: Any, initial: Any, more: Any) -> list[Any]:
    return control.loop_while(g, _with(run, going, more), _with(run, body, more), initial)


def _scan(g: Builder, run: Run, body: Any, initial: Any, xs: Any, more: Any) -> list[Any]:
    return control.scan(g, _with(run, body, more), initial, xs)


CONTROL: dict[str, Callable[..., list[Any]]] = {
    "torch.cond": _cond,
    "torch.while_loop": _while_loop,
    "torch.scan": _scan,
    "torch.map_impl": lambda g, run, body, xs, more: _scan(g, run, body, [], xs, more),
}
