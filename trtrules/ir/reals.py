"""Python floats that are computed from sizes. TensorRT has no float64, so they become tables."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from functools import partialmethod
from typing import Any

import numpy as np

from ..errors import Refusal
from .varying import MOST_POINTS, Varying, grid


class Real:
    def __init__(self, operation: Callable[..., Any], operands: tuple[Any, ...]) -> None:
        self.operation, self.operands = operation, operands

    @staticmethod
    def of(operation: Callable[..., Any], *operands: Any) -> Any:
        if not all(isinstance(operand, int | float | Varying | Real) for operand in operands):
            return NotImplemented
        if any(isinstance(operand, Varying | Real) for operand in operands):
            return Real(operation, operands)
        return float(operation(*operands))

    def __repr__(self) -> str:
        return f"{self.operation.__name__}({', '.join(map(repr, self.operands))})"

    def _forward(self, operation: Callable[..., Any], *others: Any) -> Any:
        return Real.of(operation, self, *others)

    def _reflected(self, operation: Callable[..., Any], other: Any) -> Any:
        return Real.of(operation, other, self)

    __add__ = __radd__ = partialmethod(_forward, operator.add)
    __mul__ = __rmul__ = partialmethod(_forward, operator.mul)
    __sub__ = partialmethod(_forward, operator.sub)
    __rsub__ = partialmethod(_reflected, operator.sub)
    __truediv__ = partialmethod(_forward, operator.truediv)
    __rtruediv__ = partialmethod(_reflected, operator.truediv)
    __floordiv__ = partialmethod(_forward, operator.floordiv)
    __rfloordiv__ = partialmethod(_reflected, operator.floordiv)
    __mod__ = partialmethod(_forward, operator.mod)
    __rmod__ = partialmethod(_reflected, operator.mod)
    __pow__ = partialmethod(_forward, np.float_power)
    __rpow__ = partialmethod(_reflected, np.float_power)
    __neg__ = partialmethod(_forward, operator.neg)
    __abs__ = partialmethod(_forward, np.abs)

    def _sizes(self) -> dict[str, Varying]:
        found: dict[str, Varying] = {}
        for operand in self.operands:
            if isinstance(operand, Real):
                found |= operand._sizes()
            elif isinstance(operand, Varying):
                found[repr(operand)] = operand
        return found

    def _evaluate(self, sizes: dict[str, np.ndarray]) -> np.ndarray:
        def of(operand: Any) -> Any:
            if isinstance(operand, Real):
                return operand._evaluate(sizes)
            return sizes[repr(operand)].astype(float) if isinstance(operand, Varying) else operand

        with np.errstate(all="ignore"):
            return self.operation(*map(of, self.operands))

    def table(self) -> tuple[np.ndarray, Any]:
        """Gives a table of all its values, and the size that indexes the table at run time."""
        sizes = self._sizes()
        ranges = [size.interval() for size in sizes.values()]
        points = grid(ranges)
        if points is None:
            raise Refusal(
                f"the float {self} can take more than {MOST_POINTS} values; "
                "narrow the shape range, or compute it in a tensor"
            )
        position: Any = 0
        for size, (low, high) in zip(sizes.values(), ranges):
            position = position * (high - low + 1) + (size - low)  # type: ignore[operator]
        return self._evaluate(dict(zip(sizes, points))).ravel(), position

    def _rounded(self, rounding: Callable[[np.ndarray], np.ndarray]) -> Any:
        exact, position = self.table()
        table = rounding(np.nan_to_num(exact, posinf=0, neginf=0)).astype(np.int64)
        # TensorRT reasons best about arithmetic, so look for (slope * position + offset) // unit.
        if np.isfinite(exact).all():
            slope = Fraction((exact[-1] - exact[0]) / max(len(exact) - 1, 1)).limit_denominator(
                4096
            )
            gaps = table * slope.denominator - np.arange(len(table)) * slope.numerator
            if np.ptp(gaps) < slope.denominator:
                return (position * slope.numerator + int(gaps.max())) // slope.denominator
        return position.looked_up(table) if isinstance(position, Varying) else int(table[position])

    __floor__ = partialmethod(_rounded, np.floor)
    __ceil__ = partialmethod(_rounded, np.ceil)
    __trunc__ = partialmethod(_rounded, np.trunc)
    __round__ = partialmethod(_rounded, np.rint)

    def _compare(self, test: Callable[[Any, Any], Any], other: Any) -> bool:
        if not isinstance(other, int | float | Varying | Real):
            return False
        answers, _ = Real(test, (self, other)).table()
        if answers.any() != answers.all():
            raise Refusal(f"it compares {self} with {other}, and the answer varies with the shape")
        return bool(answers.all())

    __lt__ = partialmethod(_compare, operator.lt)
    __le__ = partialmethod(_compare, operator.le)
    __gt__ = partialmethod(_compare, operator.gt)
    __ge__ = partialmethod(_compare, operator.ge)

    def __eq__(self, other: object) -> bool:
        return self._compare(operator.eq, other)

    def __hash__(self) -> int:
        return hash(repr(self))

    def __bool__(self) -> bool:
        return self != 0

    def __float__(self) -> float:
        raise Refusal(f"it needs a fixed number where {self} varies with the shape")


def as_float(number: Any) -> Any:
    return (
        Real.of(operator.add, number, 0.0) if isinstance(number, Varying | Real) else float(number)
    )


def as_int(number: Any) -> Any:
    return math.trunc(number)
