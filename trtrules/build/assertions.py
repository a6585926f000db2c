"""Builds the conditions on shapes into an engine, which then holds to them with no module."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import Any

import torch

from ..backend import trt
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


def asserted(interface: Interface) -> domains.Formula:
    """The conditions that an engine can test. TensorRT needs them to hold at its range's ends."""
    guard = interface.guard
    parts = guard[1:] if isinstance(guard, list) and guard[0] == "And" else [guard]
    ends = [[getattr(port, end) for port in interface.inputs] for end in SHAPES]
    able = filter(_is_of_integers, [*parts, *_relations(interface.inputs)])
    return domains.joined("And", [x for x in able if all(domains.holds(x, end) for end in ends)])


def add(emitter: Emitter, inputs: Sequence[Any], formula: domains.Formula) -> None:
    """TensorRT then fails a call at whose shapes the formula does not hold."""
    network = emitter.network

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
