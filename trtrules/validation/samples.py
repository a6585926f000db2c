"""Reads a rule's sample into the arguments of a call."""

from __future__ import annotations

import inspect
import itertools
from typing import Any

import torch

from ..ir.registry import Converter, Parameter
from .cases import Case, SizeOperand, mapped, resolve
from .domains import POOL, Draw
from .records import Cases

CROSSED = ("Operand", "Tensor", "Floating", "Tensors", "Fill")
_FIXED_DTYPES = {"Mask": torch.bool, "Index": torch.int64, "Like": torch.float32}


def _sized(item: Any) -> Any:
    return mapped(item, lambda leaf: SizeOperand() if leaf == "size" else leaf)


def _has_varargs(spelling: str) -> bool:
    function = resolve(spelling)
    return inspect.isfunction(function) and bool(inspect.getfullargspec(function).varargs)


class Sample:
    """The arguments of one sample. `crossed` lists the tensors whose dtype the cases vary."""

    def __init__(self, converter: Converter, record: Cases, written: dict[str, Any]) -> None:
        self.converter, self.record, self.written = converter, record, written
        self.crossed: list[Draw] = []
        self.roles: dict[Draw, str] = {}
        self._positions = itertools.count()
        self.arguments = {
            p.name: self._argument(p, written.get(p.name, [POOL, POOL]))
            for p in converter.parameters
            if p.name in written or p.required
        }

    def _draw(self, parameter: Parameter, written: Any, dtype: torch.dtype | None) -> Draw:
        spec = written if isinstance(written, dict) else {"shape": written}
        domains = self.record.values
        usual = domains.get(parameter.name) or domains.get("*", "awkward")
        domain = self.written.get("values") or usual
        draw = Draw.read(spec, dtype or torch.float32, domain, next(self._positions))
        if dtype is None and "dtype" not in spec:
            self.crossed.append(draw)
            self.roles[draw] = parameter.role
        return draw

    def _subscript(self, parameter: Parameter, item: Any) -> Any:
        if isinstance(item, dict):
            return self._draw(parameter, item, torch.int64)
        if isinstance(item, str) and ":" in item:
            bounds = [int(b) if b.lstrip("-").isdigit() else b or None for b in item.split(":")]
            return slice(*_sized(bounds))
        return ... if item == "..." else _sized(item)

    def _argument(self, parameter: Parameter, written: Any) -> Any:
        role = parameter.role
        if role == "Subscript" and isinstance(written, list):
            return tuple(self._subscript(parameter, item) for item in written)
        if role == "DType" and written:
            return getattr(torch, written)
        if role == "Tensors" and written is not None:
            return [self._draw(parameter, item, None) for item in written]
        if isinstance(written, list | dict):
            if role.startswith("Typed["):
                return self._draw(parameter, written, getattr(torch, role[6:-1].lower()))
            if role in CROSSED or role in _FIXED_DTYPES or isinstance(written, dict):
                return self._draw(parameter, written, _FIXED_DTYPES.get(role))
        return _sized(written)

    def case(self, spelling: str) -> Case:
        """Makes the call of one spelling. Arguments go by position until one is left out."""
        args, kwargs = [], dict(self.arguments)
        for parameter in self.converter.parameters:
            if parameter.keyword_only or parameter.name not in kwargs:
                break
            args.append(kwargs.pop(parameter.name))
        takes_list = args and self.converter.parameters[0].role == "Tensors"
        if takes_list and _has_varargs(spelling):
            args[:1] = args[0]
        form, record = self.converter.spellings[spelling], self.record
        if form == "reflected":
            args[:2] = args[1::-1]
        accumulates = record.accumulates or bool(record.inexact)
        flags = form == "inplace", accumulates, record.first_only, record.half_sums
        return Case(record.op, spelling, tuple(args), kwargs, *flags)
