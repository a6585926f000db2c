"""Python's own arithmetic on the numbers that vary between calls.

TensorRT has no float64, so Python computes at each call, and the engine takes the results.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
import torch

from ..errors import BeyondLimit

# Within this, an engine can add ints and multiply them by most sizes with no overflow.
MOST_INT = 2**48
DTYPES = {bool: torch.bool, int: torch.int64, float: torch.float64}
_MATH = (
    "sqrt exp expm1 log log2 log10 log1p pow sin cos tan asin acos atan atan2 sinh cosh tanh "
    "asinh acosh atanh erf erfc gamma lgamma fabs fmod copysign hypot radians degrees "
    "floor ceil trunc isnan isinf isfinite isqrt gcd"
)
_BINARY = "add sub mul truediv floordiv mod pow lshift rshift and_ or_ xor"
_COMPARISONS = "eq ne lt le gt ge"
MATH, BINARY, COMPARISONS = _MATH.split(), _BINARY.split(), _COMPARISONS.split()
_OPERATORS = [*BINARY, *COMPARISONS, "neg", "pos", "abs"]
_OF_RULES = [getattr(operator, name) for name in _OPERATORS]
_OF_RULES += [np.float_power, np.abs, np.maximum, np.minimum, np.exp, np.log, np.sqrt]


def _in_numpy(function: Callable[..., Any], *operands: Any) -> Any:
    """As a rule's formula computes, which gives NaN or infinity where Python raises."""
    with np.errstate(all="ignore"):
        return function(*map(np.float64, operands))


# A stored module can name these, and no other Python.
FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{name: getattr(operator, name) for name in _OPERATORS},
    **{f"math.{name}": getattr(math, name) for name in MATH},
    **{each.__name__: each for each in (round, max, min, float, float.is_integer)},
    **{f"numpy.{each.__name__}": partial(_in_numpy, each) for each in _OF_RULES},
}
# The name of a function, whether it must give an int, and its operands. An operand is a number, or
# a list that holds the position of an earlier step. "input" and "axis" read a call's tensors, and
# "fails" tells whether its operand has no value.
Step = list[Any]


def applied(name: str, is_whole: bool, operands: Sequence[Any]) -> int | float:
    result = FUNCTIONS[name](*operands)
    if not isinstance(result, int if is_whole else float):
        raise BeyondLimit(
            f"{name} of {list(operands)} is {result!r}, and the engine was built for "
            f"{'an int' if is_whole else 'a float'} there"
        )
    return int(result) if is_whole else float(result)


# As an op, by which a traced graph and a program of fallback hold a step.
_LIBRARY = torch.library.Library("trtrules", "FRAGMENT")
_LIBRARY.define("number(str name, bool is_whole, Scalar[] operands) -> Scalar")
_LIBRARY.impl("number", applied, "CompositeExplicitAutograd")
NUMBER = torch.ops.trtrules.number.default


def _result(step: Step, earlier: list[Any], tensors: Sequence[torch.Tensor]) -> Any:
    name, is_whole, *operands = step
    if name == "input":
        return tensors[operands[0]].item()
    if name == "axis":
        return tensors[operands[0]].shape[operands[1]]
    given = [earlier[x[0]] if type(x) is list else x for x in operands]
    if name == "fails":
        return int(error_of(given[0]) is not None)
    if errors := [x for x in given if isinstance(x, Exception)]:
        return errors[0]
    try:
        return applied(name, is_whole, given)
    except (ArithmeticError, ValueError) as error:
        return error


def results(steps: Sequence[Step], tensors: Sequence[torch.Tensor]) -> list[Any]:
    """Each step's number, or the error that Python raises on the way to it."""
    found: list[Any] = []
    for step in steps:
        found.append(_result(step, found, tensors))
    return found


def error_of(result: Any) -> Exception | None:
    """Why an engine cannot take a step's result, if it cannot."""
    if type(result) is int and abs(result) > MOST_INT:
        return BeyondLimit(f"the model computes an int beyond 2**48 of its numbers: {result}")
    return result if isinstance(result, Exception) else None


def held(number: Any) -> torch.Tensor:
    """A number among a call's tensors. It stays on the CPU, where reading it waits for nothing."""
    if type(number) is int and abs(number) > MOST_INT:
        raise BeyondLimit(f"an int that varies must be within ±2**48, and {number} is not")
    return torch.tensor(number, dtype=DTYPES[type(number)], device="cpu")


def bound(number: Any, dtype: torch.dtype, device: torch.device) -> torch.Tensor:
    """An engine's input. It is a new tensor, filled in the order of the stream with no copy."""
    if dtype.is_floating_point:
        with np.errstate(over="ignore"):
            number = float(np.float32(number))  # PyTorch would raise for what rounds to infinity
    return torch.full((), number, dtype=dtype, device=device)
