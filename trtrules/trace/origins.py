"""Notes where each exported node comes from: its line, its module, and any wish for float32."""

from __future__ import annotations

import operator
import sys
import traceback
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any
from unittest.mock import patch

import torch
from torch.fx import GraphModule, Node
from torch.fx.experimental.proxy_tensor import get_proxy_mode

from .. import lines
from ..eager.float32_requests import is_autocast_turned_off
from ..eager.reachable import Reach
from ..torch_private import Setting
from ..traits import has_trait
from .walk import nodes_with, spelling_of


def _running_module(names: dict[int, str]) -> str | None:
    """Names the innermost of the model's modules that is being called."""
    for frame, _ in traceback.walk_stack(sys._getframe()):
        if frame.f_code.co_name in ("forward", "_call_impl"):
            attributes = getattr(frame.f_locals.get("self"), "__dict__", None)
            if id(attributes) in names:
                return names[id(attributes)]
    return None


def _only_views(node: Node) -> bool:
    is_view = node.target is operator.getitem or getattr(node.target, "is_view", False)
    return is_view and not has_trait(spelling_of(node.target), "sets_dtype")


def noting(reach: Reach, is_widening: Callable[[], bool]) -> Setting:
    """`is_widening` tells whether the running call is `.float()`, or one that means the same.

    Export's own traces keep only frames named `forward`, and only registered modules.
    """
    if (mode := get_proxy_mode()) is None:
        return nullcontext()
    create, widened = mode.tracer.create_node, set[Node]()
    names = {id(each.owner): each.name for each in reversed(reach.found)}
    mode.tracer.record_stack_traces = False  # they can be a third of export's time

    def created(*args: Any, **kwargs: Any) -> Node:
        node = create(*args, **kwargs)
        takes_widened = not widened.isdisjoint(node.all_input_nodes)
        if is_widening() or (takes_widened and _only_views(node)):
            widened.add(node)
        node.meta["custom"] = {
            "place": lines.caller(),
            "module": _running_module(names),
            "float32": takes_widened or is_autocast_turned_off(),
        }
        return node

    return patch.object(mode.tracer, "create_node", created)


def _noted(node: Any, key: str) -> Any:
    return node.meta.get("custom", {}).get(key) if isinstance(node, torch.fx.Node) else None


def place_of(node: Any) -> lines.Place:
    return _noted(node, "place") or ()


def line_of(node: Node) -> str:
    return lines.show(place_of(node))


def module_of(node: Node) -> str | None:
    """The name of the module that ran the op. The model's own is "", and a function has None."""
    return _noted(node, "module")


def is_within(name: str | None, module: str) -> bool:
    """Whether the name is of that module, or of something in it."""
    return name is not None and f"{name}.".startswith((f"{module}.", f"{module}[", f"{module}#"))


def _asks_for_float32(node: Node) -> bool:
    if (noted := _noted(node, "float32")) is not None:
        return noted
    # Export traces the bodies of loops and branches apart, so nothing was noted there.
    if node.target is torch.ops.higher_order.wrap_with_autocast:
        return not node.args[2]
    given = (*node.args, *node.kwargs.values())
    return has_trait(spelling_of(node.target), "sets_dtype") and torch.float32 in given


def asking_for_float32(graph: GraphModule) -> list[Node]:
    """The ops that take what `.float()` gave, or run where autocast is turned off.

    A loop or a branch with such an op counts as a whole.
    """
    return nodes_with(graph, _asks_for_float32)
