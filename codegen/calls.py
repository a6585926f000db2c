"""Checks the arguments of a call to a primitive or a helper."""

from __future__ import annotations

import ast
from collections.abc import Collection
from typing import TypeVar

from .entries import LimitsEntry
from .faults import Fault, Place, unknown
from .lattice import GROUPS
from .model import Function, Rules
from .signature import PROMOTED, Parameter
from .syntax import place_of
from .types import ANY, DType, Fixed, Several, Static, Tensor, Type, item_of
from .vocabulary import FACTS

Argument = TypeVar("Argument")
_TENSOR_FACTS: dict[str, Type] = {
    "narrowed": Tensor(),
    "nearest_stored": Tensor(),
    "unshaped": Tensor(),
    "with_siblings": Tensor(),
    "attention_operands": Several(Tensor()),
}


def parameter_type(parameter: Parameter, dtype: str | None, rules: Rules) -> Type:
    role = parameter.role
    if role in ("Tensors", "Ts"):
        return Several(Tensor(dtype))
    if role in (*PROMOTED, "T"):
        return Tensor(dtype)
    if role in rules.lattice.dtypes and role != "bool":
        return Tensor(role)
    return {"Mask": Tensor("bool"), "Index": Tensor("int64"), "Like": Tensor()}.get(role, ANY)


def bind(
    callee: Function, args: list[Argument], keywords: dict[str, Argument], place: Place
) -> dict[Parameter, Argument | None]:
    parameters = callee.signature.parameters
    positional = [p.name for p in parameters if not p.keyword_only]
    if len(args) > len(positional):
        raise Fault(place, f"{callee.name} takes {len(positional)} arguments, not {len(args)}")
    given = dict(zip(positional, args))
    for name, arg in keywords.items():
        if name in given or name not in callee.signature.names():
            free = set(callee.signature.names()) - set(given)
            raise Fault(place, unknown(f"or repeated argument of {callee.name}", name, free))
        given[name] = arg
    if missing := [p.name for p in parameters if p.name not in given and p.default is None]:
        raise Fault(place, f"{callee.name} is missing {', '.join(missing)}")
    return {p: given.get(p.name) for p in parameters}


def shared_dtype(
    callee: Function, given: dict[Parameter, Type | None], place: Place, rules: Rules
) -> str | None:
    operands = [
        item_of(given[p] or ANY, place) if p.role == "Ts" else given[p]
        for p in given
        if p.role in ("T", "Ts")
    ]
    tensors = [operand for operand in operands if isinstance(operand, Tensor)]
    if operands and not tensors:
        raise Fault(place, f"{callee.name} needs a tensor here; use constant(number, dtype)")
    dtypes = sorted({tensor.dtype for tensor in tensors if tensor.dtype})
    if len(dtypes) > 1:
        raise Fault(place, f"{callee.name} is given both {' and '.join(dtypes)}; cast one")
    if not dtypes:
        return None
    if dtypes[0] not in (*callee.dtypes, *callee.paired):
        raise Fault(place, f"{callee.name} is not defined for {dtypes[0]}")
    if rules.lattice.dtypes[dtypes[0]].category in GROUPS["integral"] and any(
        isinstance(operand, Static) and isinstance(operand.value, float) for operand in operands
    ):
        raise Fault(place, f"{callee.name} is given a float number with {dtypes[0]}")
    return dtypes[0]


def passed(
    callee: Function,
    parameter: Parameter,
    arg: Type | None,
    dtype: str | None,
    at: Place,
    rules: Rules,
) -> Type:
    """Checks one argument, and gives the type that the callee sees."""
    wanted = parameter_type(parameter, None if parameter.role == "Tensor" else dtype, rules)
    if arg is None or (parameter.optional and arg == Static(None)):
        return wanted
    seen: Type
    if isinstance(wanted, Static):
        fits = isinstance(arg, Static) or parameter.role in ("Any", "Subscript")
        seen = arg if isinstance(arg, DType) else wanted
    elif isinstance(wanted, Several):
        fits, seen = isinstance(arg, Several | Fixed), wanted
    elif isinstance(arg, Tensor):
        allowed = (
            ("int32", "int64") if parameter.role == "Index" else (getattr(wanted, "dtype", None),)
        )
        fits = None in (arg.dtype, *allowed) or arg.dtype in allowed
        seen = wanted if parameter.role == "T" else arg
    else:
        fits, seen = parameter.role == "T" and isinstance(arg, Static), wanted
    if not fits:
        raise Fault(at, f"{callee.name} wants {wanted} as '{parameter.name}', not {arg}")
    return seen


def fact(node: ast.Call, args: list[Type], rules: Rules) -> Type:
    """Checks a call of a fact, and gives the type of its answer."""
    name, place = ast.unparse(node.func), place_of(node)
    if len(args) != FACTS[name] or node.keywords:
        raise Fault(place, f"{name} takes {FACTS[name]} arguments, by position")
    primitives = "primitive", rules.primitives
    numbers = [key for key, value in rules.tensorrt.items() if isinstance(value, int)]
    limits = [*vars(LimitsEntry()), *numbers]
    named: dict[str, tuple[str, Collection[str]]] = {
        "limit": ("limit", limits),
        "has_fault": ("fault", rules.faults),
        "is_chosen": ("alternative", rules.alternatives),
        "is_native": primitives,
        "is_exact": primitives,
    }
    if name in named:
        (what, known), given = named[name], str(getattr(args[0], "value", args[0]))
        if not isinstance(node.args[0], ast.Constant):
            raise Fault(place, f"{name} takes the name of a {what}, in quotes")
        if given not in known and not rules.is_broken(given):
            raise Fault(place, unknown(what, given, known))
    return _TENSOR_FACTS.get(name, ANY)
