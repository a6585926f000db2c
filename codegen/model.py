"""The rules once they are read: names resolved, formulas parsed, spellings spelt out."""

from __future__ import annotations

import ast
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from .document import Text
from .faults import Place, printable
from .lattice import Kind, Lattice
from .signature import Parameter, Signature


def local_names(nodes: Iterable[ast.AST], signature: Signature) -> set[str]:
    names = (node for node in nodes if isinstance(node, ast.Name))
    return {*signature.names(), *(name.id for name in names if isinstance(name.ctx, ast.Store))}


@dataclass(frozen=True)
class Target:
    name: str
    package: str
    version: tuple[int, ...]
    source: str
    layers: dict[str, tuple[str, ...]]
    uint8_via: str | None
    needs_gpu: tuple[str, ...]
    limits: dict[str, int] = field(default_factory=dict)
    faults: tuple[str, ...] | None = None  # None until those of another table are assumed
    assumes: str | None = None
    quantized: dict[str, tuple[str, ...]] = field(default_factory=dict)
    # The first and last release of each fault that only some have. An open end is empty.
    releases: dict[str, tuple[tuple[int, ...], tuple[int, ...]]] = field(default_factory=dict)
    assumed: tuple[str, ...] = ()  # the faults that it has only from the table that it assumes

    def releases_of(self, fault: str) -> str:
        """In words, or nothing if all the table's releases have the fault."""
        since, until = (".".join(map(str, end)) for end in self.releases.get(fault, ((), ())))
        if since and until:
            return f"only {since}" if since == until else f"{since} to {until}"
        return f"since {since}" if since else until and f"until {until}"


@dataclass(frozen=True, eq=False)
class Function:
    """A helper, or what primitives and ops have in common with one."""

    name: str
    family: str
    place: Place
    signature: Signature
    dtypes: tuple[str, ...]
    body: list[ast.stmt]
    private: bool = field(default=False, kw_only=True)
    # The dtypes held in parts that a helper may be called with too, where its formula allows.
    paired: tuple[str, ...] = field(default=(), kw_only=True)

    @cached_property
    def nodes(self) -> list[ast.AST]:
        return [node for statement in self.body for node in ast.walk(statement)]

    @cached_property
    def locals(self) -> set[str]:
        return local_names(self.nodes, self.signature)


@dataclass(frozen=True, eq=False)
class Primitive(Function):
    """Its body is the detour for where a layer is lacking, and may be empty."""

    layers: tuple[str, ...]
    half_sums: bool
    composite: bool
    by_parts: bool
    peak: str | None


@dataclass(frozen=True)
class Raises:
    """One condition under which PyTorch raises, and the values that its tests try."""

    error: str
    when: ast.expr
    says: str
    bad: tuple[dict[str, Any], ...]
    sample: dict[str, Any] | None


@dataclass(frozen=True, eq=False)
class Op(Function):
    kind: Kind
    raises: tuple[Raises, ...]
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
    quantizes: dict[str, Any] | None
    since: str | None
    needs: str | None

    @cached_property
    def nodes(self) -> list[ast.AST]:
        roots = [*(each.when for each in self.raises), *self.body]
        return [node for root in roots for node in ast.walk(root)]

    @property
    def base(self) -> str:
        """`max` for the overload `max.dim`."""
        return self.name.partition(".")[0]

    @property
    def spellings(self) -> tuple[str, ...]:
        return (*self.binds, *self.reflected, *self.inplace)


@dataclass(frozen=True)
class Call:
    primitive: Primitive
    arguments: dict[Parameter, Pattern]


@dataclass(frozen=True)
class Bind:
    name: str
    inner: Pattern | None = None


@dataclass(frozen=True)
class Literal:
    source: str


Pattern = Call | Bind | Literal | tuple[Any, ...]


@dataclass(frozen=True, eq=False)
class Variant(Function):
    """A rewrite for one choice of its placeholders. Its body gives None unless it applies."""

    patterns: list[Call]
    texts: tuple[str, ...]


@dataclass(frozen=True)
class Trial:
    """A sample of a rewrite or a fault. Its graph is a formula of its own, or a pattern."""

    name: str
    graph: Function | Call
    tensors: dict[str, Any]
    options: dict[str, Any]
    settings: dict[str, Any]


@dataclass(frozen=True)
class Rewrite:
    name: str
    family: str
    place: Place
    why: str
    during: str
    fault: str | None
    alternative: str | None
    package: str | None
    dtypes: tuple[str, ...]
    cards: list[int]
    tuned: bool
    final: bool
    needed: bool
    after: tuple[Text, ...]
    variants: list[Variant]
    trials: list[Trial]

    @property
    def base(self) -> str:
        """The name by which users know it, which its overloads `name.suffix` share."""
        return self.name.partition(".")[0]


@dataclass(frozen=True)
class KnownFault:
    """A fault of TensorRT, and not of a rule file."""

    name: str
    family: str
    place: Place
    what: str
    instead: str
    builds: bool
    slow: bool
    trials: list[Trial]
    documented: tuple[str, ...] = ()  # its sources, if others report it


@dataclass
class Rules:
    lattice: Lattice
    targets: dict[str, Target] = field(default_factory=dict)
    primitives: dict[str, Primitive] = field(default_factory=dict)
    helpers: dict[str, Function] = field(default_factory=dict)
    faults: dict[str, KnownFault] = field(default_factory=dict)
    ops: dict[str, Op] = field(default_factory=dict)
    rewrites: dict[str, Rewrite] = field(default_factory=dict)
    traits: dict[str, tuple[str, ...]] = field(default_factory=dict)
    trait_formulas: dict[str, Any] = field(default_factory=dict)
    tensorrt: dict[str, Any] = field(default_factory=dict)
    alternatives: dict[str, Any] = field(default_factory=dict)
    # Entries that had a fault of their own, or "*" for a whole file of them.
    broken: set[str] = field(default_factory=set)
    # A pack's are the built-in rules. It shares their primitives and helpers, but not their ops.
    base: Rules | None = None
    # What `generate` tells the user beside its output, in order and without repeats.
    notes: dict[str, None] = field(default_factory=dict)

    def note(self, place: Place, text: str) -> None:
        self.notes[f"{place}: note: {printable(text)}"] = None

    def primitive(self, name: str) -> Primitive:
        """Finds also one that a pack cannot name, but reaches through a built-in helper."""
        return (self.base or self).primitives[name]

    def is_broken(self, name: str) -> bool:
        """Whether this entry failed to load, so that a call of it needs no error of its own."""
        return bool(self.broken & {name, "*"})

    def rewriting(self) -> list[Function]:
        """The formulas of its own rewrites and faults, and of their samples."""
        entries: list[Rewrite | KnownFault] = [*self.rewrites.values()]
        entries += [] if self.base else self.faults.values()
        graphs = [trial.graph for entry in entries for trial in entry.trials]
        variants = [variant for rewrite in self.rewrites.values() for variant in rewrite.variants]
        return [*variants, *(graph for graph in graphs if isinstance(graph, Function))]

    def is_own(self, function: Function) -> bool:
        tables = (self.base.helpers, self.base.primitives) if self.base else ()
        return all(table.get(function.name) is not function for table in tables)

    def seen_by(self, function: Function) -> Rules:
        """The rules in which a function's calls are resolved. A built-in one never sees a pack."""
        return self.base if self.base and not self.is_own(function) else self
