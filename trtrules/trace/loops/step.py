"""Watches one traced step of a loop: its nodes, its writes, and Python's state around it."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Container, Iterable
from typing import Any

import torch
from torch.fx import Node
from torch.fx.experimental.proxy_tensor import get_proxy_mode
from torch.fx.experimental.symbolic_shapes import statically_known_true

from ...eager.model import written
from ...eager.random_draws import is_draw
from ...eager.snapshot import Snapshot
from ...torch_private.modes import untraced
from ...torch_private.operators import is_overload
from ..functionalize import storages_of
from .frames import Path, Variables
from .sequences import NoLoop

_NUMBERS = (int, float, bool, str, torch.SymInt, torch.dtype, torch.device)


def nodes_from(start: int) -> list[Node]:
    """The nodes that the running trace has made, from this position on."""
    return [*itertools.islice(get_proxy_mode().tracer.graph.nodes, start, None)]  # type: ignore[union-attr]


def position() -> int:
    return len(get_proxy_mode().tracer.graph.nodes)  # type: ignore[union-attr]


def _memory(nodes: Iterable[Node]) -> set[int]:
    return set().union(*map(storages_of, nodes))


def written_memory(nodes: Iterable[Node]) -> set[int]:
    calls = (node for node in nodes if is_overload(node.target))
    return _memory(x for node in calls for x in written(node.target, node.args, node.kwargs, Node))


def made_memory(nodes: list[Node]) -> set[int]:
    return _memory(nodes) - _memory({x for node in nodes for x in node.all_input_nodes} - {*nodes})


def _is_same(a: Any, b: Any) -> bool:
    is_number = type(a) is type(b) and type(a) in _NUMBERS
    return a is b or (is_number and statically_known_true(a == b))


def is_alike(a: torch.Tensor, b: Any) -> bool:
    if not torch.is_tensor(b) or (a.dtype, a.device, a.ndim) != (b.dtype, b.device, b.ndim):
        return False
    return all(statically_known_true(m == n) for m, n in zip(a.shape, b.shape))


def check_holders(containers: dict[Path, Any], changed: Iterable[Path]) -> None:
    holders = {path[:-1] for path in changed} - {()}
    if len({id(containers[path]) for path in holders}) < len(holders):
        raise NoLoop("it changes a list or a dict that has two names")


class Step:
    """It begins when it is made. `answers` gives those of the trace's tests of values so far."""

    def __init__(self, variables: Variables, answers: Callable[[], Any]) -> None:
        self._variables, self._answers, self._asked = variables, answers, answers()
        (self._containers, self.before), self.start = variables.contents(), position()
        with untraced():
            self._snapshot = Snapshot([*self.before.values()], blames_threads=False)

    def ended(self, tensors: Container[Path], lists: Container[str] = ()) -> dict[Path, Any]:
        """Gives the variables' leaves. Raises NoLoop if the step has changed any but these."""
        containers, leaves = self._variables.contents()
        if self._answers() != self._asked:
            raise NoLoop("it branches on the step's number or on values")
        for old, new in ((self._containers, containers), (self.before, leaves)):
            for path in old.keys() ^ new.keys():
                raise NoLoop(f"it changes what '{path[0]}' holds")
        for path, old in self.before.items():
            if path in tensors and not is_alike(old, leaves[path]):
                raise NoLoop(f"the shape or the dtype of '{path[0]}' changes from step to step")
            if not (path in tensors or path[0] in lists or _is_same(old, leaves[path])):
                raise NoLoop(f"it changes '{path[0]}', which is no tensor that each step sets")
        with untraced():
            changes, held = self._snapshot.changes_in_python(), [*self._snapshot.items()]
        if changes or any(
            hasattr(type(x), "__next__") and not of.is_librarys for _, of, _, x in held
        ):
            raise NoLoop("it changes an object's attribute or item, or may advance an iterator")
        if any(is_draw(node.target, node.args, node.kwargs) for node in nodes_from(self.start)):
            raise NoLoop("it draws random numbers")
        return leaves
