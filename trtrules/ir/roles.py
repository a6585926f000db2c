"""The roles of a rule's parameters. Each is a type, and a check that picks among overloads."""

from __future__ import annotations

import types
import typing
from collections.abc import Callable
from typing import Annotated, Any, Literal

import torch

from ..tensor_types import dtype_name
from .reals import Real
from .sizes import Size
from .values import Value

Check = Callable[[Any], Any]
_INTEGERS = (int, Size)
_NUMBERS = (int, float, Size, Real)
_PYTHON_DTYPES = {bool: torch.bool, int: torch.int64, float: torch.float64}


class Mismatch(Exception):
    """An argument does not have its parameter's role."""


def _instance(wanted: str, *kinds: type) -> Check:
    def check(arg: Any) -> Any:
        if not isinstance(arg, kinds):
            raise Mismatch(f"must be {wanted}, not {arg!r}")
        return arg

    return check


def _option(wanted: str, *kinds: type) -> Check:
    """Makes the check of an option, which also takes a 0-dim constant as its number."""
    check = _instance(wanted, *kinds)

    def unwrap(arg: Any) -> Any:
        known = isinstance(arg, Value) and arg.data is not None and not arg.ndim
        return check(arg.data.item() if known else arg)

    return unwrap


def _list_of(item: Check, lone: bool = True) -> Check:
    def check(arg: Any) -> list[Any]:
        if not isinstance(arg, list | tuple) and not lone:
            raise Mismatch(f"must be a list, not {arg!r}")
        return [item(part) for part in (arg if isinstance(arg, list | tuple) else [arg])]

    return check


def _tensor_of(*dtypes: torch.dtype) -> Check:
    def check(arg: Any) -> Value:
        if not isinstance(arg, Value) or arg.dtype not in dtypes:
            names = " or ".join(map(dtype_name, dtypes))
            raise Mismatch(f"must be a tensor of {names}, not {arg!r}")
        return arg

    return check


def _dim(arg: Any) -> int:
    if isinstance(arg, bool):
        raise Mismatch(f"must be an axis, not {arg!r}")
    return _option("an axis", int)(arg)


def _dtype(arg: Any) -> torch.dtype:
    return _PYTHON_DTYPES[arg] if isinstance(arg, type) else _instance("a dtype", torch.dtype)(arg)


_tensor = _instance("a tensor", Value)
_operand = _instance("a tensor or a number", Value, complex, *_NUMBERS)
_integer = _option("an integer", *_INTEGERS)
_number = _option("a number", *_NUMBERS)

Operand = Annotated[Any, _operand, "promoted"]
Fill = Annotated[Any, _operand, "promoted"]
Tensor = Annotated[Value, _tensor, "promoted"]
Floating = Annotated[Value, _tensor_of(torch.float32, torch.float16, torch.bfloat16), "promoted"]
Tensors = Annotated[list[Value], _list_of(_tensor), "promoted", "variadic"]
Like = Annotated[Value, _tensor]
Mask = Annotated[Value, _tensor_of(torch.bool, torch.uint8), torch.bool]
Index = Annotated[Value, _tensor_of(torch.int64, torch.int32), torch.int64]
Number = Scalar = Annotated[Any, _number]
DType = Annotated[torch.dtype, _dtype]
Dim = Annotated[int, _dim]
Dims = Annotated[list[int], _list_of(_dim)]
Ints = Annotated[list[Any], _list_of(_integer)]
Floats = Annotated[list[Any], _list_of(_number)]
Sizes = Annotated[list[Any], _list_of(_integer), "variadic"]
Subscript = Annotated[Any, lambda arg: arg]
Results = Any


class Typed:
    """`Typed[UINT8]` is a tensor that must have that dtype, and is not promoted."""

    def __class_getitem__(cls, dtype: torch.dtype) -> Any:
        return Annotated[Value, _tensor_of(dtype)]


_BUILT_IN: dict[Any, Check] = {
    int: _integer,
    float: _number,
    bool: lambda arg: bool(_instance("a bool", int)(arg)),
    str: _instance("a string", str),
    types.NoneType: _instance("None", types.NoneType),
    Any: lambda arg: arg,
}


def read(annotation: Any) -> tuple[Check, tuple[Any, ...]]:
    """A role's check and its marks: "promoted", "variadic", or the dtype it is cast to."""
    origin, args = typing.get_origin(annotation), typing.get_args(annotation)
    if origin is Annotated:
        return args[1], args[2:]
    if origin in (typing.Union, types.UnionType):
        check, marks = read(args[0])
        return lambda arg: None if arg is None else check(arg), marks
    if origin is Literal:

        def choice(arg: Any) -> Any:
            if isinstance(arg, Value | Size | Real) or arg not in args:
                raise Mismatch(f"must be {' or '.join(map(repr, args))}, not {arg!r}")
            return arg

        return choice, ()
    return _BUILT_IN[annotation], ()
