"""A part of a graph as a sample of a rule file. It has none of the graph's weights."""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence
from functools import partial
from typing import Any

import torch

from ..generated.routes import ROUTES
from ..ir import sizes
from ..ir.builder import Builder
from ..ir.sizes import Atom, Size
from ..ir.values import Value
from ..ir.walks import ancestry
from ..tensor_types import dtype_name
from .records import Trial

_OPERATIONS = {"floor_div": "(({}) // ({}))", "larger": "max({}, {})", "smaller": "min({}, {})"}
_DTYPES = {dtype_name(x): x for x in vars(torch).values() if isinstance(x, torch.dtype)}
_TYPICAL_DRAW = 2  # the size of a value of the domain `tame`


class Inexpressible(Exception):
    """No formula can state this size."""


class Subgraph:
    """The values that `outputs` need. Those in `cut_off` become inputs."""

    def __init__(self, outputs: Sequence[Value], cut_off: Collection[Value]) -> None:
        self.outputs, self.cut_off = [*dict.fromkeys(outputs)], set(cut_off)
        self.computed = [
            x for x in ancestry(outputs, self.cut_off) if x.inputs or x.primitive == "iota"
        ]

    def sample(self, settings: dict[str, Any]) -> dict[str, Any]:
        """Raises Inexpressible."""
        writer = _Writer()
        for value in self.computed:
            for operand in value.inputs:
                writer.name(operand)
            writer.names[value] = f"v{len(writer.names)}"
        lines = [f"{writer.names[x]} = {writer.call(x)}" for x in self.computed]
        lines.append(f"[{', '.join(map(writer.name, self.outputs))}]")
        return {"run": "\n".join(lines) + "\n", **writer.tensors, **settings}


class _Writer:
    def __init__(self) -> None:
        self.names: dict[Value, str] = {}
        self.tensors: dict[str, dict[str, Any]] = {}
        self._axes: dict[Atom, str] = {}

    def name(self, value: Value) -> str:
        if value not in self.names:
            self.names[value] = (
                self._input(value) if value.data is None else self._constant(value, value.data)
            )
        return self.names[value]

    def _tensor(self, letter: str, value: Value, **described: Any) -> str:
        self.tensors[name := f"{letter}{len(self.tensors)}"] = {
            "dtype": dtype_name(value.dtype),
            **described,
        }
        if not value.dtype.is_floating_point and value.dtype != torch.bool:
            low, high = value.bounds if value.data is not None else (0, 1)
            self.tensors[name] |= {"low": low, "high": high + 1}
        return name

    def _input(self, value: Value) -> str:
        low, high = ([max(sizes.interval(n)[end], 1) for n in value.shape] for end in (0, 1))
        name = self._tensor("x", value, shape=low, **({"up_to": high} if low != high else {}))
        for axis, size in enumerate(value.shape):
            for atoms, factor in (
                size.terms.items() if isinstance(size, Size) and len(size.terms) == 1 else ()
            ):
                if factor == len(atoms) == 1:
                    self._axes.setdefault(atoms[0], f"{name}.shape[{axis}]")
        return name

    def _constant(self, value: Value, data: torch.Tensor) -> str:
        """Keeps one digit of a single number, and of more only their power of two."""
        if data.numel() == 1:
            number = float(f"{data.item():.0e}") if data.is_floating_point() else data.item()
            made = f"constant({number}, {dtype_name(value.dtype)})"
            return f"reshape({made}, {value.shape})" if value.ndim else made
        name = self._tensor("w", value, shape=value.shape, weight=True)
        size = (
            float(data.float().nan_to_num(0, 0, 0).abs().mean()) if data.is_floating_point() else 0
        )
        return f"mul({name}, {2.0 ** round(math.log2(size / _TYPICAL_DRAW))})" if size > 0 else name

    def _atom(self, atom: Atom) -> str:
        if atom not in self._axes and atom.operation == "axis":
            self.name(atom.operands[0])  # one more input, for its shape alone
        if atom in self._axes:
            return self._axes[atom]
        if atom.operation not in _OPERATIONS:
            raise Inexpressible
        return _OPERATIONS[atom.operation].format(*map(self._text, atom.operands))

    def _text(self, argument: Any) -> str:
        if isinstance(argument, list):
            return f"[{', '.join(map(self._text, argument))}]"
        if isinstance(argument, Size):
            terms = (
                [str(k)] * (k != 1 or not atoms) + [*map(self._atom, atoms)]
                for atoms, k in argument.terms.items()
            )
            return " + ".join(map(" * ".join, terms))
        if isinstance(argument, Value):
            return self.name(argument)
        return dtype_name(argument) if isinstance(argument, torch.dtype) else repr(argument)

    def call(self, value: Value) -> str:
        if value.regions or value.primitive not in ROUTES:
            raise Inexpressible
        given = (
            value.arguments[x] for x in ROUTES[value.primitive].parameters if x in value.arguments
        )
        return f"{value.primitive}({', '.join(map(self._text, given))})"


def trial_of(sample: dict[str, Any]) -> Trial:
    """Reads a sample that `Subgraph` wrote. Its formula is plain Python."""
    *steps, last = sample["run"].splitlines()

    def graph(g: Builder, **tensors: Value) -> Any:
        names: dict[str, Any] = (
            {name: partial(g._route, name) for name in ROUTES} | _DTYPES | tensors
        )
        names |= {"max": sizes.larger, "min": sizes.smaller, "inf": math.inf, "nan": math.nan}
        exec("\n".join(steps), names)
        return eval(last, names)

    tensors = {name: each for name, each in sample.items() if isinstance(each, dict)}
    return Trial(graph, tensors, **{k: x for k, x in sample.items() if k not in (*tensors, "run")})
