"""The rules once they are read: names resolved, formulas parsed, spellings spelt out."""

from __future__ import annotations

import ast
from dataclasses import dataclass, field
from typing import Any

from .faults import Place
from .lattice import Kind, Lattice
from .signature import Signature


@dataclass(frozen=True)
class Target:
    name: str
    package: str
    version: tuple[int, ...]
    source: str
    layers: dict[str, tuple[str, ...]]
    uint8_via: str | None
    needs_gpu: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Function:
    """A helper, or what primitives and ops have in common with one."""

    name: str
    family: str
    place: Place
    signature: Signature
    dtypes: tuple[str, ...]
    body: list[ast.stmt]


@dataclass(frozen=True, eq=False)
class Primitive(Function):
    """Its body is the rewrite, which may be empty."""

    layers: tuple[str, ...]
    half_sums: bool


@dataclass(frozen=True, eq=False)
class Op(Function):
    kind: Kind
    binds: tuple[str, ...]
    reflected: tuple[str, ...]
    inplace: tuple[str, ...]
    wide_scalars: tuple[str, ...]
    results: tuple[str, ...]
    inexact: str | None
    values: dict[str, str]
    samples: tuple[dict[str, Any], ...]
    replaces: bool
    first_only: bool
    never_folded: bool
    open_ties: bool
    since: str | None

    @property
    def base(self) -> str:
        """`max` for the overload `max.dim`."""
        return self.name.partition(".")[0]

    @property
    def spellings(self) -> tuple[str, ...]:
        return (*self.binds, *self.reflected, *self.inplace)


@dataclass
class Rules:
    lattice: Lattice
    targets: dict[str, Target] = field(default_factory=dict)
    primitives: dict[str, Primitive] = field(default_factory=dict)
    helpers: dict[str, Function] = field(default_factory=dict)
    ops: dict[str, Op] = field(default_factory=dict)
    # Entries that had a fault of their own, or "*" for a whole file of them.
    broken: set[str] = field(default_factory=set)
    # A pack's are the built-in rules. It shares their primitives and helpers, but not their ops.
    base: Rules | None = None

    def is_broken(self, name: str) -> bool:
        """A call to a broken entry is not a second fault."""
        return bool(self.broken & {name, "*"})

    def is_own(self, function: Function) -> bool:
        if self.base is None or isinstance(function, Op):
            return True
        return function.name not in self.base.helpers and function.name not in self.base.primitives
