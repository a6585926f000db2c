"""Builds the conditions on shapes into an engine, which then holds to them with no module."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Sequence
from typing import Any

import torch

from ..backend import trt
from ..ir.values import Value
from ..runtime import domains
from ..runtime.interface import SHAPES, Interface, Port
from .emitters import Emitter
from .emitters.dtypes import weights

_ELEMENTWISE = {
    **{"Add": "SUM", "Mul": "PROD", "Max": "MAX", "Min": "MIN", "And": "AND", "Or": "OR"},
    **{"FloorDiv": "FLOOR_DIV", "CleanDiv": "FLOOR_DIV", "Equality": "EQUAL"},
    **{"StrictLessThan": "LESS", "StrictGreaterThan": "GREATER"},
}
_BY_NEGATION = {"Unequality", "LessThan", "GreaterThan"}
_KNOWN = {*_ELEMENTWISE, *_BY_NEGATION, "Not", "Mod", "PythonMod", "axis"}
_EXACT_FACTOR = 1 << 20  # its product with any size fits a float's 53 bits


def _relations(inputs: Sequence[Port]) -> list[domains.Formula]:
    """Each axis with a Dim is `scale * n + offset`, for the n of that Dim's first axis."""
    roots: dict[str, domains.Formula] = {}
    found: list[domains.Formula] = []
    for position, port in enumerate(inputs):
        for axis, (name, scale, offset) in ((at, x) for at, x in enumerate(port.dims) if x):
            size, is_first = ["axis", position, axis], name not in roots
            root = roots.setdefault(name, ["FloorDiv", ["Add", size, -offset], scale])
            if scale > 1 or not is_first:
                found.append(["Equality", size, ["Add", ["Mul", root, scale], offset]])
    return found


def _is_of_integers(formula: domains.Formula) -> bool:
    if not isinstance(formula, list):
        return type(formula) is int
    return formula[0] in _KNOWN and all(map(_is_of_integers, formula[1:]))


def _in_integers(formula: domains.Formula) -> domains.Formula:
    """Rewrites `int(n * 0.5)` and its kin, as resizing makes them, where a float is exact."""
    match formula:
        case ["TruncToInt" | "FloorToInt", ["Mul", float(scale), ["ToFloat", size]]]:
            above, below = scale.as_integer_ratio()
            if 0 < above < _EXACT_FACTOR and below < _EXACT_FACTOR:
                return ["FloorDiv", ["Mul", above, _in_integers(size)], below]
        case [name, *operands]:
            return [name, *map(_in_integers, operands)]
    return formula


def conditions(interface: Interface) -> tuple[domains.Formula, domains.Formula]:
    """Gives the conditions on shapes that an engine can test, and those that it cannot.

    TensorRT needs an assertion to be of integers, and to hold at its range's ends.
    """
    guard = _in_integers(interface.guard)
    parts = guard[1:] if isinstance(guard, list) and guard[0] == "And" else [guard]
    parts += _relations(interface.inputs)
    ends = [[getattr(port, end) for port in interface.inputs] for end in SHAPES]
    able = [x for x in parts if _is_of_integers(x) and all(domains.holds(x, end) for end in ends)]
    return domains.joined("And", able), domains.joined("And", [x for x in parts if x not in able])


def add(emitter: Emitter, sources: Iterable[Value], formula: domains.Formula) -> None:
    """TensorRT then fails a call at whose shapes the formula does not hold."""
    if formula is True:
        return
    network, inputs = emitter.network, [*map(emitter.tensor, sources)]

    def tensor(x: Any) -> Any:
        if not isinstance(x, int):
            return x
        data = torch.tensor([x], device="cpu")
        layer = network.add_constant((1,), weights(data))
        emitter.weights[layer.name] = [data]
        return layer.get_output(0)

    def apply(operation: str, a: Any, b: Any) -> Any:
        kind = getattr(trt.ElementWiseOperation, operation)
        return network.add_elementwise(tensor(a), tensor(b), kind).get_output(0)

    def negated(x: Any) -> Any:
        return network.add_unary(x, trt.UnaryOperation.NOT).get_output(0)

    def size_of(at: tuple[int, int]) -> Any:
        shape = network.add_shape(inputs[at[0]]).get_output(0)
        return network.add_gather(shape, tensor(at[1]), 0).get_output(0)

    functions = {
        **{name: domains.folded(functools.partial(apply, x)) for name, x in _ELEMENTWISE.items()},
        "Not": negated,
        "Unequality": lambda a, b: negated(apply("EQUAL", a, b)),
        "LessThan": lambda a, b: negated(apply("GREATER", a, b)),
        "GreaterThan": lambda a, b: negated(apply("LESS", a, b)),
        "Mod": lambda a, b: apply("SUB", a, apply("PROD", apply("FLOOR_DIV", a, b), b)),
    }
    condition = domains.evaluate(formula, size_of, functions | {"PythonMod": functions["Mod"]})
    message = f"the model needs {domains.shown(formula, [x.name for x in inputs])}"
    network.add_assertion(condition, message)
