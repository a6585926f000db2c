"""The Python numbers that a call gives, and the steps by which Python computes others of them."""

from __future__ import annotations

import functools
from typing import Any

import torch

from ..errors import Refusal
from ..runtime.interface import Port
from ..runtime.numbers import COMPARISONS, FUNCTIONS, MOST_INT, Step
from .checks import Checks
from .reals import Real
from .router import Router
from .sizes import Atom, Size
from .values import Value

_OF_ATOMS = {"floor_div": "floordiv", "larger": "max", "smaller": "min"}
_NEVER_RAISE = {"add", "sub", "mul", "neg", "abs", "max", "min", "float"}


class Computed(Real):
    """A number that Python gives at each call. No table can hold its values."""

    def __init__(self, step: int, name: str, may_fail: bool = False) -> None:
        self.step, self.name, self.may_fail = step, name, may_fail

    def __repr__(self) -> str:
        return self.name

    def _sizes(self) -> Any:
        raise Refusal(f"it needs a fixed number where {self} varies from call to call")


class GivenNumbers:
    """Those of one graph. A step whose result an op takes becomes a further input."""

    def __init__(self, g: Router, checks: Checks) -> None:
        self._g, self._checks = g, checks
        self.steps: list[Step] = []
        self.ports: dict[Value, Port] = {}  # the further inputs
        self._positions: dict[Value, int] = {}  # of the model's own inputs
        self._known: dict[str, Computed] = {}  # by each step's text
        self._numbers: dict[Value, Computed] = {}  # by the input that holds each
        self._inputs: dict[tuple[int, bool], Value] = {}  # by step, and whether it may be skipped

    def received(self, position: int, port: Port, source: Value, value: Value) -> Value:
        """Notes one of the model's inputs, and gives the value that converters see."""
        self._positions[source] = position
        if not port.is_number:
            return value
        if port.limits and self._g.settings.is_plain:  # no module has tested it
            low, high = port.limits
            value = self._g.smaller(self._g.larger(source, low), high)
            said = f"{port.name} must be from {low} to {high}"
            self._checks.forbid(self._g.logical_not(self._g.equal(value, source)), said)
        value.known_bounds = port.limits or None  # type: ignore[assignment]
        number = self._step(["input", port.dtype != torch.float64, position], port.name)
        self._numbers[value] = number
        self._inputs[number.step, False] = self._inputs[number.step, True] = value
        return value

    def float_in(self, x: Value) -> Computed | None:
        """The float that this input holds, if it holds one."""
        return self._numbers.get(x) if x.dtype.is_floating_point else None

    def _step(self, step: Step, name: str = "", may_fail: bool = False) -> Computed:
        if (key := repr(step)) not in self._known:
            at = len(self.steps)
            self._known[key] = Computed(at, name or f"{step[0]}_{at}", may_fail)
            self.steps.append(step)
        return self._known[key]

    def applied(self, name: str, is_whole: bool, *operands: Any) -> Computed:
        if name not in FUNCTIONS:
            raise Refusal(f"it takes {name} of a number that varies from call to call")
        given = [*map(self._operand, operands)]
        is_safe = name in COMPARISONS or (name in _NEVER_RAISE and not is_whole)
        is_safe |= name == "truediv" and not isinstance(given[1], Computed) and given[1] != 0
        may_fail = not is_safe or any(isinstance(x, Computed) and x.may_fail for x in given)
        places = ([x.step] if isinstance(x, Computed) else x for x in given)
        return self._step([name, is_whole, *places], may_fail=may_fail)

    def _operand(self, number: Any) -> Any:
        if isinstance(number, Size):
            add: Any = functools.partial(self.applied, "add", True)
            mul: Any = functools.partial(self.applied, "mul", True)
            rows = number.terms.items()
            terms = (functools.reduce(mul, map(self._of_atom, atoms), n) for atoms, n in rows)
            return functools.reduce(add, terms)
        if type(number) is Real:
            return self.applied(f"numpy.{number.operation.__name__}", False, *number.operands)
        if not isinstance(number, Computed | int | float):
            raise Refusal("it computes with a comparison of sizes, which varies between calls")
        return number

    def _of_atom(self, atom: Atom) -> Any:
        first, second = atom.operands
        if atom.operation in _OF_ATOMS:
            return self.applied(_OF_ATOMS[atom.operation], True, first, second)
        if atom.operation == "axis" and first in self._positions:
            return self._step(["axis", True, self._positions[first], second])
        if atom.operation == "count" and first in self._numbers:
            return self._numbers[first]
        raise Refusal(
            "Python computes with a number that depends on a tensor's values; keep it a tensor"
        )

    def _input(self, number: Computed) -> Value:
        g, step = self._g, number.step
        # What raises in code that a call may skip is no error yet, so the engine decides.
        is_spared = number.may_fail and self._checks.is_conditional
        if is_spared:
            fails = self._input(self._step(["fails", True, [step]]))
            said = "Python's arithmetic on the numbers of this call raises, or exceeds 2**48"
            line = g.site and g.site.line()
            self._checks.forbid(g.greater(fails, 0), said + (f"\n  at {line}" if line else ""))
        if (step, is_spared) not in self._inputs:
            name, is_whole, *_ = self.steps[step]
            dtype = torch.int64 if is_whole else torch.float32
            port = Port(f"number.{len(self.ports)}", dtype, step=step, is_spared=is_spared)
            source = self._inputs[step, is_spared] = g.source(port.name, dtype, [])
            if is_whole:
                source.known_bounds = (0, 1) if name in COMPARISONS else (-MOST_INT, MOST_INT)
            self.ports[source], self._numbers[source] = port, number
        return self._inputs[step, is_spared]

    def count(self, number: Computed) -> Value:
        """A computed int as a 0-dim tensor."""
        return self._input(number)

    def is_beyond(self, real: Real, least: float, most: float, takes_any_infinite: bool) -> Value:
        tests = (self.applied(name, True, real, end) for name, end in (("ge", least), ("le", most)))
        fits = self.applied("min", True, *tests)
        if takes_any_infinite:
            fits = self.applied("ge", True, fits, self.applied("math.isfinite", True, real))
        return self._g.equal(self._input(fits), 0)

    def constant(self, real: Real, dtype: torch.dtype) -> Value:
        """A float as a 0-dim tensor. It is rounded once, from all of Python's bits."""
        number = self._operand(real)
        if dtype == torch.bool:
            number = self.applied("ne", True, number, 0)
        elif not dtype.is_floating_point:
            number = self.applied("math.trunc", True, number)
        return self._g.cast(self._input(number), dtype)
