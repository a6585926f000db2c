"""Sizes that are known only at run time, as polynomials with a known range."""

from __future__ import annotations

import hashlib
import math
import operator
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..errors import Refusal
from .reals import Real
from .varying import Varying, grid

OPERATIONS: dict[str, Callable[..., Any]] = {
    "floor_div": lambda a, b: a // np.where(b == 0, 1, b),
    "larger": np.maximum,
    "smaller": np.minimum,
    "lookup": lambda position, table: table[position],
}


@dataclass(frozen=True, order=True)
class Atom:
    """A variable of a Size: a dynamic axis, a data-dependent size, or an operation on sizes."""

    name: str
    low: int = field(compare=False)
    high: int = field(compare=False)
    operation: str = field(compare=False)  # "axis", "count", or one of OPERATIONS
    operands: tuple[Any, ...] = field(compare=False)


Terms = dict[tuple[Atom, ...], int]


def _terms(size: Extent) -> Terms:
    return size.terms if isinstance(size, Size) else {(): int(size)}


def _from_terms(terms: Terms) -> Extent:
    kept = {atoms: factor for atoms, factor in sorted(terms.items()) if factor}
    return Size(kept) if any(kept) else kept.get((), 0)


def from_atom(atom: Atom) -> Extent:
    return atom.low if atom.low == atom.high else Size({(atom,): 1})


class Size(Varying):
    """A symbolic int. A comparison whose answer varies over the shape range is refused."""

    def __init__(self, terms: Terms, joined: set[str] | None = None) -> None:
        self.terms = terms
        self.joined = joined  # the sizes of which it is the broadcast

    def interval(self) -> tuple[int, int]:
        return interval(self)

    def looked_up(self, table: np.ndarray) -> Extent:
        name = f"table_{hashlib.sha256(table.data).hexdigest()[:12]}[{self}]"
        return from_atom(Atom(name, int(table.min()), int(table.max()), "lookup", (self, table)))

    def __repr__(self) -> str:
        return " + ".join(
            "*".join([str(factor)] * (factor != 1 or not atoms) + [a.name for a in atoms])
            for atoms, factor in reversed(self.terms.items())
        )

    def __hash__(self) -> int:
        return hash(tuple(self.terms.items()))

    def __add__(self, other: Any) -> Any:
        if not isinstance(other, int | Size):
            return Real.of(operator.add, self, other)
        total = Counter(self.terms)
        total.update(_terms(other))
        return _from_terms(total)

    def __mul__(self, other: Any) -> Any:
        if not isinstance(other, int | Size):
            return Real.of(operator.mul, self, other)
        total: Terms = Counter()
        for left, a in self.terms.items():
            for right, b in _terms(other).items():
                total[tuple(sorted(left + right))] += a * b
        return _from_terms(total)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> Any:
        return self * -1

    def __pos__(self) -> Size:
        return self

    def __abs__(self) -> Extent:
        return larger(self, -self)

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    def __floordiv__(self, other: Any) -> Any:
        return _floor_div(self, other)

    def __rfloordiv__(self, other: Any) -> Any:
        return _floor_div(other, self)

    def __mod__(self, other: Any) -> Any:
        return _modulo(self, other)

    def __rmod__(self, other: Any) -> Any:
        return _modulo(other, self)

    def __truediv__(self, other: Any) -> Any:
        return Real.of(operator.truediv, self, other)

    def __rtruediv__(self, other: Any) -> Any:
        return Real.of(operator.truediv, other, self)

    def __pow__(self, other: Any) -> Any:
        if isinstance(other, int) and other >= 0:
            return math.prod([self] * other)
        power = Real.of(np.float_power, self, other)
        return math.floor(power) if isinstance(other, Size) else power

    def __rpow__(self, other: Any) -> Any:
        power = Real.of(np.float_power, other, self)
        return math.floor(power) if isinstance(other, int) else power

    def __floor__(self) -> Size:
        return self

    __ceil__ = __trunc__ = __floor__

    def __eq__(self, other: object) -> bool:
        return isinstance(other, int | Size) and _settled(operator.eq, self, other)

    def __lt__(self, other: Extent) -> bool:
        return _settled(operator.lt, self, other)

    def __le__(self, other: Extent) -> bool:
        return _settled(operator.le, self, other)

    def __gt__(self, other: Extent) -> bool:
        return _settled(operator.gt, self, other)

    def __ge__(self, other: Extent) -> bool:
        return _settled(operator.ge, self, other)

    def __bool__(self) -> bool:
        return self != 0

    def __index__(self) -> int:
        if is_counted(self):
            raise Refusal("it needs a fixed size where one depends on the values of a tensor")
        raise Refusal(f"it needs a fixed size where {self} varies; give that axis one size")


Extent = int | Size


def interval(size: Extent) -> tuple[int, int]:
    """Gives a lower and an upper bound of the size, which need not be tight."""
    low = high = 0
    for atoms, factor in _terms(size).items():
        ends = [factor]
        for atom in atoms:
            ends = [end * side for end in (min(ends), max(ends)) for side in (atom.low, atom.high)]
        low, high = low + min(ends), high + max(ends)
    return low, high


def axes_of(size: Any) -> set[Atom]:
    """The dynamic axes and data-dependent sizes on which a size depends."""
    atoms = [atom for term in size.terms for atom in term] if isinstance(size, Size) else []
    found = [axes_of(o) if a.operation in OPERATIONS else {a} for a in atoms for o in a.operands]
    return set().union(*found)


def is_counted(size: Any) -> bool:
    """Whether a size, or any of a list, depends on the values of a tensor."""
    if isinstance(size, list | tuple):
        return any(map(is_counted, size))
    return any(atom.operation == "count" for atom in axes_of(size))


def never_shrinks(size: Extent) -> bool:
    """Whether the size is known to stay or grow as any axis grows."""

    def of_atom(atom: Atom) -> bool:
        if atom.operation == "floor_div":
            return never_shrinks(atom.operands[0]) and isinstance(atom.operands[1], int)
        if atom.operation in ("larger", "smaller"):
            return all(map(never_shrinks, atom.operands))
        return atom.operation == "axis"

    return all(
        factor > 0 and all(of_atom(atom) and (atom.low >= 0 or len(atoms) == 1) for atom in atoms)
        for atoms, factor in _terms(size).items()
        if atoms
    )


def evaluate(size: Any, axes: dict[Atom, Any]) -> Any:
    def of_atom(atom: Atom) -> Any:
        if atom.operation not in OPERATIONS:
            return axes[atom]
        return OPERATIONS[atom.operation](*(evaluate(o, axes) for o in atom.operands))

    if not isinstance(size, Size):
        return size
    return sum(factor * math.prod(map(of_atom, atoms)) for atoms, factor in size.terms.items())


def decide(test: Callable[[Any, Any], Any], a: Extent, b: Extent) -> bool | None:
    """Compares two sizes over the whole range. Gives None if the answer varies or is unknown."""
    gap = a - b
    low, high = interval(gap)
    answers = {bool(test(point, 0)) for point in (low, min(max(low, 0), high), high)}
    if len(answers) > 1:
        axes = sorted(axes_of(gap))
        if (points := grid((axis.low, axis.high) for axis in axes)) is not None:
            found = test(evaluate(gap, dict(zip(axes, points))), 0)
            answers = {bool(found.any()), bool(found.all())}
    return answers.pop() if len(answers) == 1 else None


def _settled(test: Callable[[Any, Any], Any], a: Extent, b: Extent) -> bool:
    answer = decide(test, a, b)
    if answer is None:
        sign = {"eq": "==", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}[test.__name__]
        cause = "changes within the shape range; narrow min_shapes and max_shapes to one side"
        if is_counted([a, b]):
            cause = "the values of a tensor decide"
        raise Refusal(f"it depends on whether {a} {sign} {b}, which {cause}")
    return answer


def same(a: Any, b: Any) -> bool:
    """Whether two sizes, or two shapes, are known to be equal everywhere in the range."""
    if isinstance(a, list | tuple) and isinstance(b, list | tuple):
        return len(a) == len(b) and all(map(same, a, b))
    if isinstance(a, Size) or isinstance(b, Size):
        return all(isinstance(n, int | Size) for n in (a, b)) and bool(decide(operator.eq, a, b))
    try:
        return bool(a == b)
    except Refusal:  # a float that is computed from sizes, and is equal only at some
        return False


def is_fixed(size: Any) -> bool:
    if isinstance(size, list | tuple):
        return all(map(is_fixed, size))
    return isinstance(size, int | float)


def _derived(operation: str, a: Extent, b: Extent, low: int, high: int) -> Extent:
    return from_atom(Atom(f"{operation}({a}, {b})", low, high, operation, (a, b)))


def _extreme(operation: str, pick: Callable[..., Any], a: Any, b: Any) -> Any:
    if is_fixed((a, b)):
        return pick(a, b)
    if not (isinstance(a, int | Size) and isinstance(b, int | Size)):
        return Real.of(OPERATIONS[operation], a, b)
    for low, high in ((a, b), (b, a)):
        if decide(operator.le, low, high):
            return high if pick is max else low
    return _derived(operation, a, b, *map(pick, interval(a), interval(b)))


def larger(a: Any, b: Any) -> Any:
    return _extreme("larger", max, a, b)


def smaller(a: Any, b: Any) -> Any:
    return _extreme("smaller", min, a, b)


def capped(size: Extent, most: int) -> Extent:
    """Gives the size an upper bound, which a run-time check must enforce."""
    low, _ = interval(size)
    return from_atom(Atom(f"capped({size}, {most})", min(low, most), most, "smaller", (size, most)))


def uncapped(size: Any) -> Any:
    """Removes the bounds of `capped`, which gives the size as PyTorch has it."""

    def of_atom(atom: Atom) -> Extent:
        if atom.name.startswith("capped("):
            return uncapped(atom.operands[0])
        steps = {"larger": larger, "smaller": smaller, "floor_div": _floor_div}
        if atom.operation in steps and "capped(" in atom.name:
            return steps[atom.operation](*map(uncapped, atom.operands))
        return from_atom(atom)

    if not isinstance(size, Size) or not is_counted(size):
        return size
    return sum(factor * math.prod(map(of_atom, atoms)) for atoms, factor in size.terms.items())


def _floor_div(a: Any, b: Any) -> Any:
    if not (isinstance(a, int | Size) and isinstance(b, int | Size)):
        return Real.of(operator.floordiv, a, b)
    if isinstance(b, int) and b < 0:
        return -a // -b
    whole: Terms = {}
    if len(_terms(b)) == 1:
        ((divisors, divisor),) = _terms(b).items()
        for atoms, factor in _terms(a).items():
            if factor % divisor == 0 and not Counter(divisors) - Counter(atoms):
                whole[tuple((Counter(atoms) - Counter(divisors)).elements())] = factor // divisor
    elif same(a, b):
        return 1
    quotient = _from_terms(whole)
    rest = a - quotient * b
    if isinstance(rest, int) and (isinstance(b, int) or rest == 0):
        return quotient + (rest and rest // b)
    low, high = interval(b)
    sides = [n for n in (low, -1, 1, high) if n and low <= n <= high]
    ends = [end // side for end in interval(rest) for side in sides]
    return quotient + _derived("floor_div", rest, b, min(ends), max(ends))


def _modulo(a: Any, b: Any) -> Any:
    if not (isinstance(a, int | Size) and isinstance(b, int | Size)):
        return Real.of(operator.mod, a, b)
    return a - a // b * b


def _broadcast_pair(a: Size, b: Size) -> Extent:
    """Joins no size twice, since that would square the formula."""
    first, second = (x.joined or {repr(x)} for x in (a, b))
    if first >= second or second >= first:
        return a if first >= second else b
    size = larger(a, b) * smaller(1, smaller(a, b))
    return Size(size.terms, {*first, *second}) if isinstance(size, Size) else size


def broadcast(*shapes: Sequence[Extent]) -> list[Extent]:
    """Broadcasts shapes, which PyTorch has already found to be compatible."""
    rank = max(map(len, shapes))
    result: list[Extent] = []
    for column in zip(*([*(1,) * (rank - len(shape)), *shape] for shape in shapes)):
        size = column[0]
        for other in column[1:]:
            if same(size, 1) or (isinstance(other, int) and other != 1):
                size = other
            elif not (isinstance(size, int) or isinstance(other, int) or same(size, other)):
                size = _broadcast_pair(size, other)
        result.append(size)
    return result
