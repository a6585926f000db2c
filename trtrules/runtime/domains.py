"""Guards: formulas over the inputs' sizes, as JSON, that say where a path of a model holds."""

from __future__ import annotations

import functools
import operator
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

# A number, ["axis", input, axis], or the name of a function and its operands.
Formula = Any


def folded(function: Callable[[Any, Any], Any]) -> Callable[..., Any]:
    return lambda *operands: functools.reduce(function, operands)


# By the names that they have in an exported graph. These two also take traced sizes.
COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "Equality": operator.eq,
    "Unequality": operator.ne,
    "StrictLessThan": operator.lt,
    "LessThan": operator.le,
    "StrictGreaterThan": operator.gt,
    "GreaterThan": operator.ge,
}
OPERATORS: dict[str, Callable[..., Any]] = {
    "Add": folded(operator.add),
    "Mul": folded(operator.mul),
    "And": folded(operator.and_),
    "Or": folded(operator.or_),
    **dict.fromkeys(("FloorDiv", "CleanDiv"), operator.floordiv),
    **dict.fromkeys(("Mod", "PythonMod"), operator.mod),
}
FUNCTIONS: dict[str, Callable[..., Any]] = {
    **COMPARISONS,
    **OPERATORS,
    "Max": folded(np.maximum),
    "Min": folded(np.minimum),
    "Not": np.logical_not,
    "Abs": np.abs,
    "RoundToInt": np.rint,
    "BitwiseFn_bitwise_and": np.bitwise_and,
    "BitwiseFn_bitwise_or": np.bitwise_or,
    "Piecewise": lambda *pairs: np.select(*list(zip(*pairs))[::-1]),
    "ExprCondPair": lambda value, test: (value, np.asarray(test, bool)),
    **{f"OpaqueUnaryFn_{f.__name__}": f for f in (np.sqrt, np.log2, np.sin, np.cos, np.tan)},
    **dict.fromkeys(("Pow", "PowByNatural", "FloatPow"), np.float_power),
    **dict.fromkeys(("IntTrueDiv", "FloatTrueDiv"), np.true_divide),
    **dict.fromkeys(("TruncToInt", "TruncToFloat"), np.trunc),
    **dict.fromkeys(("FloorToInt", "floor"), np.floor),
    **dict.fromkeys(("CeilToInt", "ceiling"), np.ceil),
    **dict.fromkeys(("ToFloat", "Identity"), np.positive),
}


def evaluate(
    formula: Formula, size_of: Callable[[tuple[int, int]], Any], functions: Any = FUNCTIONS
) -> Any:
    """`size_of` gives an axis's size, or an array of them."""
    if not isinstance(formula, list):
        return formula
    name, *operands = formula
    if name == "axis":
        return size_of((operands[0], operands[1]))
    return functions[name](*(evaluate(operand, size_of, functions) for operand in operands))


def holds(formula: Formula, shapes: Sequence[Sequence[int]]) -> bool:
    with np.errstate(all="ignore"):
        return bool(evaluate(formula, lambda axis: np.int64(shapes[axis[0]][axis[1]])))


_SIGNS = {
    **{"Add": "+", "Mul": "*", "And": "and", "Or": "or", "Equality": "==", "Unequality": "!="},
    **{"StrictLessThan": "<", "LessThan": "<=", "StrictGreaterThan": ">", "GreaterThan": ">="},
    **{"FloorDiv": "//", "CleanDiv": "//", "Mod": "%", "PythonMod": "%", "IntTrueDiv": "/"},
}
_OPPOSITES = [
    ("Equality", "Unequality"),
    ("StrictLessThan", "GreaterThan"),
    ("LessThan", "StrictGreaterThan"),
]
_NEGATED = {a: b for pair in _OPPOSITES for a, b in (pair, pair[::-1])}


def negated(formula: Formula) -> Formula:
    name, *operands = formula
    return [_NEGATED[name], *operands] if name in _NEGATED else ["Not", formula]


def joined(name: str, formulas: Sequence[Formula]) -> Formula:
    """Joins formulas by "And" or "Or"."""
    neutral = name == "And"
    parts = [each for each in formulas if each is not neutral]
    return [name, *parts] if len(parts) > 1 else parts[0] if parts else neutral


def shown(formula: Formula, inputs: Sequence[str], is_inner: bool = False) -> str:
    """Writes a formula as Python, with these names for the inputs."""
    if not isinstance(formula, list):
        return str(formula)
    name, *operands = formula
    if name == "axis":
        return f"{inputs[operands[0]]}.shape[{operands[1]}]"
    if name not in _SIGNS:
        return f"{name.lower()}({', '.join(shown(each, inputs) for each in operands)})"
    text = f" {_SIGNS[name]} ".join(shown(each, inputs, name not in _NEGATED) for each in operands)
    return f"({text})" if is_inner and name not in _NEGATED else text
