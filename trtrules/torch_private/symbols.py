"""Traced sizes and numbers: their bounds, and what export assumes of them."""

from __future__ import annotations

import importlib
import sys
from collections.abc import Callable
from typing import Any
from unittest.mock import patch

import torch

from . import Setting

# How an exported graph states what it assumes of a size.
ASSERTION = torch.ops.aten._assert_scalar.default


def is_data_dependent(number: Any) -> bool:
    """Whether it is a traced number or bool that depends on a tensor's values."""
    is_traced = isinstance(number, torch.SymInt | torch.SymFloat | torch.SymBool)
    return is_traced and number.node.hint is None


def value_symbols(number: Any) -> set[Any]:
    """The symbols of a traced number that stand for values, and not for the inputs' sizes."""
    if not is_data_dependent(number):
        return set()
    return {x for x in number.node.expr.free_symbols if x.name.startswith(("u", "zu"))}


def first_symbol(size: torch.SymInt | torch.SymBool) -> Any:
    """The expression that a traced size had before export found it equal to another."""
    return size.node._expr


def new_traced_number(is_int: bool) -> Any:
    """For a fake kernel: an int or a float of which nothing is known."""
    environment: Any = torch.library.get_ctx()._shape_env
    return (
        environment.create_unbacked_symint() if is_int else environment.create_unbacked_symfloat()
    )


def bounds_of(traced: Any, ranges: dict[Any, tuple[int, int]]) -> tuple[Any, Any]:
    """The least and largest value of a size or a truth, by these ranges or else by export's."""
    from torch.utils._sympy.value_ranges import ValueRanges, bound_sympy

    environment: Any = traced.node.shape_env
    known = environment.var_to_range | {x: ValueRanges(*ends) for x, ends in ranges.items()}
    bounds = bound_sympy(traced.node.expr, known)
    return bounds.lower, bounds.upper


def is_within(number: Any, most: int, ranges: dict[Any, tuple[int, int]]) -> bool:
    """Whether an int's magnitude is known to be below `most`, with these ranges for its symbols."""
    if not isinstance(number, torch.SymInt):
        return not isinstance(number, int) or abs(number) < most
    lower, upper = bounds_of(number, ranges)
    return bool(-most < lower and upper < most)


def known_range(size: torch.SymInt) -> tuple[int, int]:
    """A dynamic size's bounds, as from `mark_dynamic`. With no upper one, that is sys.maxsize."""
    environment: Any = size.node.shape_env
    bounds = environment.bound_sympy(size.node.expr)
    return int(max(bounds.lower, -sys.maxsize)), int(min(bounds.upper, sys.maxsize))


def largest_size(size: torch.SymInt) -> int | None:
    """The upper bound that export knows of a data-dependent size, as from torch._check."""
    expr = size.node.expr
    environment: Any = size.node.shape_env
    if not expr.is_Symbol or not environment.is_unbacked_symint(expr):
        return None
    upper = environment.var_to_range[expr].upper
    return int(upper) if upper < sys.maxsize - 1 else None


def linear_form(dim: Any) -> tuple[Any, int, int]:
    """Splits a Dim such as `8 * height + 1` into its root, its factor and its offset."""
    if not hasattr(dim, "root"):
        return dim, 1, 0
    return dim.root, int(dim.fn(1) - dim.fn(0)), int(dim.fn(0))


def assume(truth: Any) -> None:
    """Lets export rely on a condition, and puts an assertion of it into the graph."""
    ASSERTION(truth, "assumed")  # export's own leaves out that a size is at most 1
    torch._check(truth)


def _answered(guess: Callable[[Any], bool | None]) -> Setting:
    """Gives export a guess for each test that depends on values, and records no assumption."""
    from torch.fx.experimental.symbolic_shapes import GuardOnDataDependentSymNode, ShapeEnv

    evaluate = ShapeEnv.evaluate_sym_node

    def answered(environment: Any, node: Any, *args: Any, **kwargs: Any) -> Any:
        try:
            return evaluate(environment, node, *args, **kwargs)
        except GuardOnDataDependentSymNode:
            if (answer := guess(node.expr)) is None:
                raise
            return answer

    return patch.object(ShapeEnv, "evaluate_sym_node", answered)


def taken_for_not_empty() -> Setting:
    """Makes export take data-dependent sizes for positive."""
    from sympy import Dummy, false, true

    def guess(test: Any) -> bool | None:
        positive = {n: Dummy(integer=True, positive=True) for n in test.free_symbols}
        return {true: True, false: False}.get(test.xreplace(positive))

    return _answered(guess)


def taken_for_unequal() -> Setting:
    """Makes export take a data-dependent number for none of those that a kernel asks about."""
    return _answered(lambda test: False if test.is_Equality else None)


def small_sizes_guarded(is_on: bool) -> Setting:
    """Makes export guard the sizes 0 and 1. It otherwise takes every dynamic size for 2 or more."""
    config = importlib.import_module("torch.fx.experimental._config")
    return config.patch(backed_size_oblivious=is_on)


def guards_unsolved() -> Setting:
    """Stops export from solving its guards. That only suggests ranges, and fails on `a // b`."""
    return patch("torch.fx.experimental.symbolic_shapes.DimConstraints.solve", lambda self: None)
