"""Makes the model's Python treat a number that varies between calls as the int or float it is.

Export would simplify float arithmetic as if it were exact, and has few functions. So each step is
recorded as an op, which Python computes at each call. Sums and products of ints stay sizes.
"""

from __future__ import annotations

import builtins
import functools
import math
import operator
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

import torch
from torch.fx.experimental.proxy_tensor import get_proxy_mode
from torch.fx.experimental.symbolic_shapes import GuardOnDataDependentSymNode

from ... import lines
from ...eager.reachable import Reach
from ...eager.snapshot import Snapshot
from ...errors import DeclaredRefusal
from ...patches import all_of, replaced
from ...runtime import objects
from ...runtime.numbers import BINARY, COMPARISONS, FUNCTIONS, MATH, MOST_INT, NUMBER
from ...torch_private import Setting, pytree
from ...torch_private.symbols import is_data_dependent, is_within, new_traced_number, value_symbols
from ..data_branches import Ranges
from ..number_state import check_none_kept
from .python import in_globals
from .stand_ins import under_their_names

_KINDS = {torch.SymInt: int, torch.SymFloat: float, torch.SymBool: bool}
_NUMBERS = (int, float, torch.SymInt, torch.SymFloat)
# By the name of a traced number's method, the function that it stands for.
_METHODS = {
    **{f"__{name.rstrip('_')}__": name for name in (*BINARY, *COMPARISONS)},
    **{f"__{name}__": name for name in ("neg", "pos", "abs", "round")},
    **{f"__{name}__": f"math.{name}" for name in ("floor", "ceil", "trunc")},
    **{"__sym_float__": "float", "__sym_int__": "math.trunc", "__sym_sqrt__": "math.sqrt"},
    "is_integer": "is_integer",
}
_TESTS = {*COMPARISONS, "is_integer", "math.isnan", "math.isinf", "math.isfinite"}
_TO_INTS = {"math.floor", "math.ceil", "math.trunc", "math.isqrt", "math.gcd"}
_ON_SIZES = {"add", "sub", "mul", "floordiv", "mod", "neg", "pos", "abs", *COMPARISONS}
_MOST_IN_ENGINE = 2**62

torch.library.register_fake(NUMBER, lambda name, is_whole, operands: new_traced_number(is_whole))


def _is_int(number: Any) -> bool:
    return isinstance(number, int | torch.SymInt)


def _holds(truth: Any) -> bool:
    """Asks as the model would, so that both sides are traced."""
    if type(truth) is bool:
        return truth
    return bool(torch.scalar_tensor(torch.sym_ite(truth, 1, 0), dtype=torch.int64))


def _gives_int(name: str, operands: Sequence[Any]) -> bool:
    if name in _TESTS | _TO_INTS or (name == "round" and len(operands) == 1):
        return True
    if name.startswith("math.") or name in ("truediv", "float"):
        return False
    are_ints = all(map(_is_int, operands))
    return are_ints and (name != "pow" or _holds(operands[1] >= 0))


class _Steps:
    """Records one trace's arithmetic on the given numbers."""

    def __init__(self, given: Sequence[Any], ranges: Ranges) -> None:
        self._ints = {x for number in given if _is_int(number) for x in value_symbols(number)}
        self._ranges = ranges | dict.fromkeys(self._ints, (-MOST_INT, MOST_INT))
        self.symbols = {x for number in given for x in value_symbols(number)}
        self._results: dict[Any, Any] = {}  # so that one test has one answer
        self._is_inside = False

    def takes(self, operands: Sequence[Any]) -> bool:
        """Whether the model computes with these, and Python can know them all before a call."""
        if self._is_inside:
            return False
        if not all(isinstance(x, _NUMBERS) for x in operands):
            return False
        symbols = {x for number in operands for x in value_symbols(number)}
        return bool(symbols) and symbols <= self.symbols and get_proxy_mode() is not None

    def _as_size(self, name: str, operands: Sequence[Any]) -> Any:
        """The result, if an engine can compute it with no overflow. None otherwise."""
        symbols = {x for number in operands for x in value_symbols(number)}
        if not (name in _ON_SIZES and all(map(_is_int, operands)) and symbols <= self._ints):
            return None
        self._is_inside = True
        try:
            result = getattr(operator, name)(*operands)
        finally:
            self._is_inside = False
        fits = (is_within(x, _MOST_IN_ENGINE, self._ranges) for x in (result, *operands))
        return result if all(fits) else None

    def applied(self, name: str, operands: Sequence[Any]) -> Any:
        if (size := self._as_size(name, operands)) is not None:
            return size
        key = name, *(x.node.expr if type(x) in _KINDS else repr(x) for x in operands)
        if key not in self._results:
            result = self._results[key] = NUMBER(name, _gives_int(name, operands), [*operands])
            self.symbols |= value_symbols(result)
        if name not in _TESTS:
            return self._results[key]
        self._is_inside = True
        try:
            return self._results[key] > 0
        finally:
            self._is_inside = False

    def function(self, name: str, own: Any, is_reflected: bool = False) -> Callable[..., Any]:
        def stand_in(*args: Any, **kwargs: Any) -> Any:
            operands = args[::-1] if is_reflected else args
            if not kwargs and self.takes(operands):
                return self.applied(name, operands)
            return own(*args, **kwargs) if own else NotImplemented

        return stand_in

    def extreme(self, name: str, beats: Callable[[Any, Any], Any]) -> Callable[..., Any]:
        """Python's `max` gives one of its operands, so of an int and a float it may be either."""

        def of_two(a: Any, b: Any) -> Any:
            if _is_int(a) == _is_int(b):
                return self.applied(name, (a, b)) if self.takes((a, b)) else own(a, b)
            return b if _holds(beats(b, a)) else a

        def stand_in(*args: Any, **kwargs: Any) -> Any:
            items = args[0] if len(args) == 1 and type(args[0]) in (list, tuple) else args
            if kwargs or not self.takes(items) or all(map(_is_int, items)):
                return own(*args, **kwargs)
            return functools.reduce(of_two, items)

        own = getattr(builtins, name)
        return stand_in


def _as_its_kind(number: Any, name: str) -> Any:
    """`isinstance` and `match` ask for `__class__`, when the object's own type does not fit."""
    if name == "__class__":
        frame: Any = sys._getframe(1)
        while frame.f_code.co_name == "__instancecheck__":
            frame = frame.f_back
        if lines.is_models(frame.f_code.co_filename) and is_data_dependent(number):
            return _KINDS[type(number)]
    return object.__getattribute__(number, name)


class _TypeMeta(type):
    def __call__(cls, *args: Any, **kwargs: Any) -> Any:
        found: Any = type(*args, **kwargs)
        return _KINDS.get(found, found)

    def __instancecheck__(cls, item: Any) -> bool:
        return isinstance(item, type)


class _Type(type, metaclass=_TypeMeta):
    """Stands in for `type`."""


def _patches(steps: _Steps, reach: Reach) -> Iterator[Setting]:
    for kind in (torch.SymInt, torch.SymFloat):
        reflected = {f"__r{name.rstrip('_')}__": name for name in BINARY}
        for method, name in (_METHODS | reflected).items():
            if (own := getattr(kind, method, None)) or name in BINARY:
                stand_in = steps.function(name, own, method in reflected)
                yield patch.object(kind, method, stand_in, create=True)
    own_truth = torch.SymFloat.__bool__
    yield patch.object(
        torch.SymFloat, "__bool__", lambda x: _holds(x != 0) if steps.takes([x]) else own_truth(x)
    )
    yield from (patch.object(kind, "__getattribute__", _as_its_kind) for kind in _KINDS)
    functions = {name: steps.function(f"math.{name}", getattr(math, name)) for name in MATH}
    stand_ins: dict[Any, Any] = {FUNCTIONS[f"math.{name}"]: functions[name] for name in MATH}
    stand_ins[math] = SimpleNamespace(**vars(math) | functions)
    yield from under_their_names(stand_ins, reach)
    names = {"max": steps.extreme("max", operator.gt), "min": steps.extreme("min", operator.lt)}
    yield in_globals(reach.functions, lambda function: names | {"type": _Type})


@contextmanager
def numbers_followed(arguments: Any, snapshot: Snapshot, ranges: Ranges) -> Iterator[None]:
    """For the time in which the model runs on these arguments."""
    given = [*filter(is_data_dependent, pytree.tree_leaves(objects.opened(arguments)))]
    if not given:
        yield
        return
    steps, patched, reach = _Steps(given, ranges), ExitStack(), snapshot.reach

    def unpatched(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        patched.close()
        try:
            return function(*args, **kwargs)
        finally:
            patched.enter_context(all_of(_patches(steps, reach)))

    def compiled(own: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        """Dynamo reads the bodies of torch.cond and its kin, and would guard on the stand-ins."""
        made = own(*args, **kwargs)
        is_for_torch = not lines.is_models(sys._getframe(2).f_code.co_filename)
        return functools.partial(unpatched, made) if is_for_torch else made

    try:
        with replaced(torch, "compile", compiled), patched:
            patched.enter_context(all_of(_patches(steps, reach)))
            yield
    except GuardOnDataDependentSymNode as error:
        if not error.cond.free_symbols & steps.symbols:
            raise
        raise DeclaredRefusal(
            "this line needs a fixed number where one varies between calls, as range(), a list's "
            "index and some options of ops do; compute it with tensors, or leave that number out "
            f"of `varying`{lines.at(lines.raiser(error))}"
        ) from error
    check_none_kept(snapshot, steps.symbols)
