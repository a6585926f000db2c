"""Comparisons of sizes whose answer is known only at run time."""

from __future__ import annotations

import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..errors import Refusal
from .sizes import Extent, Size, decide, larger, smaller

# Each gives a size that is positive where the comparison holds, from the difference of the two.
COMPARISONS: dict[Any, Callable[[Any], Extent]] = {
    operator.gt: lambda gap: gap,
    operator.ge: lambda gap: gap + 1,
    operator.lt: lambda gap: -gap,
    operator.le: lambda gap: 1 - gap,
    operator.ne: abs,
    operator.eq: lambda gap: 1 - abs(gap),
}


@dataclass(frozen=True, eq=False)
class Truth:
    """A condition on sizes, which is true where `size` is positive."""

    size: Extent

    def __and__(self, other: Truth | bool) -> Truth:
        return Truth(smaller(self.size, _size_of(other)))

    def __or__(self, other: Truth | bool) -> Truth:
        return Truth(larger(self.size, _size_of(other)))

    __rand__, __ror__ = __and__, __or__

    def __bool__(self) -> bool:
        raise Refusal("it needs the answer to a comparison of sizes, which varies between calls")


def _size_of(truth: Truth | bool) -> Extent:
    return truth.size if isinstance(truth, Truth) else int(truth)


def compared(test: Callable[[Any, Any], Any], a: Any, b: Any) -> Any:
    if not (isinstance(a, int | Size) and isinstance(b, int | Size)):
        return test(a, b)
    answer = decide(test, a, b)
    return Truth(COMPARISONS[test](a - b)) if answer is None else answer


def negated(truth: Truth | bool) -> Truth | bool:
    return Truth(1 - truth.size) if isinstance(truth, Truth) else not truth


def chosen(truth: Truth | bool, yes: Any, no: Any) -> Any:
    if not isinstance(truth, Truth):
        return yes if truth else no
    return no + (yes - no) * smaller(larger(truth.size, 0), 1)
