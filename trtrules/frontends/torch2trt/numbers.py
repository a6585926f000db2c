"""Stand-ins for the Python numbers that follow from the inputs' sizes.

They are no subclasses of int or float, whose value C code reads unseen, as `range(n)` would.
So each use is either arithmetic that stays symbolic, or is recorded as a guard of the trace.
"""

from __future__ import annotations

import itertools
import math
import operator
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import torch

from ... import lines
from ...errors import Refusal
from ...ir.reals import Real
from ...ir.sizes import Atom, Size, axes_of, decide


@dataclass(frozen=True)
class Comparison:
    """A trace holds where `test(gap, 0)` gives the answer, or with no gap, at the axes' sizes."""

    axes: frozenset[Atom]
    place: lines.Place
    gap: Size | None = None
    test: Callable[[Any, Any], bool] = operator.eq
    answer: bool = True


@dataclass
class Guards:
    """What the running trace has assumed of sizes."""

    found: dict[Any, Comparison] = field(default_factory=dict)
    only_shown: set[Any] = field(default_factory=set)  # the keys that a size as text has made
    open: bool = True  # a number that a model keeps after the conversion is a plain one

    def compare(self, test: Callable[[Any, Any], bool], gap: Size, answer: bool) -> None:
        key = test, repr(gap)
        if self.open and key not in self.found and decide(test, gap, 0) is None:
            self.found[key] = Comparison(frozenset(axes_of(gap)), lines.caller(), gap, test, answer)

    def fix(self, axes: frozenset[Atom]) -> None:
        if self.open and axes and axes not in self.found:
            self.found[axes] = Comparison(axes, lines.caller())

    def before_message(self) -> list[Comparison]:
        """Leaves out the last guards if they come from text, such as an exception's message."""
        keys = [*itertools.dropwhile(self.only_shown.__contains__, reversed(self.found))]
        return [self.found[key] for key in reversed(keys)]

    def clear(self) -> None:
        self.found, self.only_shown = {}, set()


class Traced:
    def __init__(self, example: Any, symbol: Size | Real, axes: frozenset[Atom], guards: Guards):
        self.example, self.symbol, self.axes, self.guards = example, symbol, axes, guards

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """Makes `isinstance(n, int)` true."""
        return type(self.example)

    def __getattr__(self, name: str) -> Any:
        getattr(self.example, name)  # to ask for what no number has reads nothing
        return getattr(frozen(self), name)

    def __reduce_ex__(self, protocol: Any) -> Any:
        return type(self.example), (frozen(self),)


class Shape(tuple[Any, ...]):
    """Stands for a torch.Size, which takes only real ints."""

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return torch.Size

    def numel(self) -> int:
        return math.prod(self)

    def __getitem__(self, index: Any) -> Any:
        found = tuple.__getitem__(self, index)
        return shape_of(found) if isinstance(index, slice) else found

    def __add__(self, other: Any) -> Any:
        return shape_of(tuple(self) + tuple(other)) if isinstance(other, tuple) else NotImplemented

    def __radd__(self, other: Any) -> Any:
        return shape_of(tuple(other) + tuple(self)) if isinstance(other, tuple) else NotImplemented

    def __repr__(self) -> str:
        return f"torch.Size({list(self)})"


def shape_of(sizes: Any) -> Any:
    return Shape(sizes) if Traced in map(type, sizes) else torch.Size(sizes)


def traced(example: Any, symbol: Any, guards: Guards, axes: frozenset[Atom] = frozenset()) -> Any:
    """`axes` are those on which a float depends."""
    if isinstance(symbol, Size):
        return Traced(example, symbol, frozenset(axes_of(symbol)), guards)
    return Traced(example, symbol, axes, guards) if isinstance(symbol, Real) else example


def is_symbolic(item: Any) -> bool:
    return type(item) is Traced and item.guards.open


def example_of(item: Any) -> Any:
    return item.example if type(item) is Traced else item


def symbol_of(item: Any) -> Any:
    return item.symbol if is_symbolic(item) else example_of(item)


def frozen(item: Any) -> Any:
    """Gives the plain number, and guards the trace on its value."""
    if is_symbolic(item) and isinstance(item.symbol, Size):
        item.guards.compare(operator.eq, item.symbol - item.example, True)
    elif is_symbolic(item):
        item.guards.fix(item.axes)
    return example_of(item)


def _reading(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda self, *args, **kwargs: function(frozen(self), *args, **kwargs)


def _showing(function: Callable[..., str]) -> Callable[..., str]:
    def method(self: Traced, *args: Any) -> str:
        before, text = set(self.guards.found), function(frozen(self), *args)
        self.guards.only_shown |= self.guards.found.keys() - before
        return text

    return method


def _arithmetic(operation: Callable[..., Any], order: int = 1) -> Callable[..., Any]:
    def method(*operands: Any) -> Any:
        if not all(isinstance(operand, int | float) for operand in operands):
            return NotImplemented
        # A size that may be 0 as a divisor makes a guard, since Python raises there.
        if operation in (operator.truediv, operator.floordiv, operator.mod):
            bool(operands[::order][1])
        example = operation(*map(example_of, operands[::order]))
        axes = frozenset().union(*(each.axes for each in filter(is_symbolic, operands)))
        with suppress(Refusal, TypeError):
            symbol = operation(*map(symbol_of, operands[::order]))
            if isinstance(example, int) != isinstance(symbol, float | Real):
                return traced(example, symbol, operands[0].guards, axes)
        return operation(*map(frozen, operands[::order]))

    return method


def _comparison(test: Callable[[Any, Any], bool]) -> Callable[..., Any]:
    def method(self: Traced, other: Any = 0) -> Any:
        if not isinstance(other, int | float):
            return NotImplemented
        answer = test(self.example, example_of(other))
        if isinstance(gap := symbol_of(self) - symbol_of(other), Size):
            self.guards.compare(test, gap, answer)
        elif isinstance(gap, Real):
            try:
                test(gap, 0)
            except Refusal:  # the answer varies
                return test(frozen(self), frozen(other))
        return answer

    return method


def _methods() -> dict[str, Any]:
    methods: dict[str, Any] = {
        "divmod": lambda a, b: (a // b, a % b),
        "rdivmod": lambda b, a: (a // b, a % b),
    }
    methods["bool"] = _comparison(operator.ne)
    arithmetic = "add", "sub", "mul", "truediv", "floordiv", "mod", "pow"
    for name in (*arithmetic, "and", "or", "xor", "lshift", "rshift"):
        methods[name] = _arithmetic(getattr(operator, f"__{name}__"))
        methods[f"r{name}"] = _arithmetic(getattr(operator, f"__{name}__"), -1)
    rounding = round, math.floor, math.ceil, math.trunc
    for unary in (operator.neg, operator.pos, operator.invert, abs, *rounding):
        methods[unary.__name__] = _arithmetic(unary)  # type: ignore[arg-type]
    for name in ("eq", "ne", "lt", "le", "gt", "ge"):
        methods[name] = _comparison(getattr(operator, name))
    for reader in (int, float, operator.index, hash, np.array):
        methods[reader.__name__] = _reading(reader)
    for writer in (repr, str, format):
        methods[writer.__name__] = _showing(writer)
    return methods


for _name, _method in _methods().items():
    setattr(Traced, f"__{_name}__", _method)
