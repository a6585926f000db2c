"""Keeps a model's own assertions on values in its graph, and makes them into checks."""

from __future__ import annotations

import operator
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import torch
from torch.fx import Node
from torch.fx.experimental.proxy_tensor import get_proxy_mode

from ...generated.tables import TRAITS
from ...ir.builder import Builder
from ...ir.comparisons import compared
from ...ir.sizes import Size, uncapped
from ...ir.values import Site, Value
from ...patches import replaced
from ...runtime.failures import ERRORS
from ...torch_private.operators import is_operator
from ...torch_private.symbols import ASSERTION, assume, is_data_dependent
from ...traits import has_trait
from ..walk import is_assert, spelling_of

_DIVISIONS = (operator.floordiv, operator.mod, operator.truediv)
_UNSTATED = "a condition that the model states does not hold"


def _text(message: Any) -> str:
    with suppress(Exception):  # it may need values, which a trace does not have
        return str(message() if callable(message) else message or _UNSTATED)
    return _UNSTATED


def assert_in_graph(holds: torch.Tensor, message: str) -> None:
    """Puts an assertion into the graph that is being traced."""
    operator.attrgetter(TRAITS["asserts"][0])(torch.ops).msg(holds, message)


def raise_unless(condition: Any, error: type, message: str) -> None:
    """The same for a comparison of sizes, with the class of the error."""
    holds = torch.scalar_tensor(torch.sym_ite(condition, 1, 0), dtype=torch.int64)
    assert_in_graph(holds, f"{error.__name__}: {message}")


def _noted(check: Callable[..., None], error: type, condition: Any, message: Any) -> None:
    if is_data_dependent(condition) and get_proxy_mode() and not _is_assumed():
        raise_unless(condition, error, _text(message))
    check(error, condition, message)


def _is_assumed() -> bool:
    """Whether the condition is one of ours, and not of the model."""
    frames = traceback.walk_stack(sys._getframe())
    return any(frame.f_code is assume.__code__ for frame, _ in frames)


def _deferred(check: Callable[..., None], condition: Any, message: Any) -> None:
    if torch.is_tensor(condition) and get_proxy_mode():
        return assert_in_graph(condition, _text(message))
    return check(condition, message)


def _all_deferred(check: Callable[..., None], error: type, holds: Any, message: Any = None) -> None:
    if torch.is_tensor(holds) and get_proxy_mode():
        return assert_in_graph(holds.all(), f"{error.__name__}: {_text(message)}")
    return check(error, holds, message)


@contextmanager
def asserts_kept() -> Iterator[None]:
    """Records `torch._check` with its message, and PyTorch's tensor asserts without a read."""
    with (
        replaced(torch, "_check_with", _noted),
        replaced(torch, "_assert", _deferred),
        replaced(torch, "_check_tensor_all_with", _all_deferred),
    ):
        yield


def only_serves_asserts(node: Node) -> bool:
    """Whether a number is used for nothing but conditions that the model states."""

    def serves(user: Node) -> bool:
        is_step = not is_operator(user.target) or spelling_of(user.target) == "aten.scalar_tensor"
        is_end = is_assert(user) or user.target is ASSERTION
        return is_end or (user.op != "output" and is_step and only_serves_asserts(user))

    return all(map(serves, node.users))


def check_assert(g: Builder, site: Site, args: list[Any]) -> Value:
    """Adds the check for one of the ops that assert, and gives its operand."""
    operand = args[0]
    fails = g.equal(g.cast(g.truncated(operand), torch.bool), False)
    text = next((arg for arg in args if isinstance(arg, str)), _UNSTATED)
    error, _, says = text.partition(": ")
    if has_trait(site.op, "asserts_no_info"):
        error, says = "LinAlgError", "a matrix is singular, or not positive definite"
        site.op, fails = text, g.logical_not(fails)
    else:
        site.op = "assert"
        error, says = (error, says) if error in ERRORS else ("RuntimeError", text)
    g.checks.raises(error, says, fails, site)
    return operand


def check_divisor(g: Builder, node: Node, site: Site, args: list[Any]) -> None:
    """Adds the check for Python's own division by a size. Export's assertions may divide by 0."""
    if node.target in _DIVISIONS and isinstance(args[1], Size) and not only_serves_asserts(node):
        is_zero = compared(operator.eq, uncapped(args[1]), 0)
        g.checks.raises("RuntimeError", "a number is divided by a size of zero", is_zero, site)
