"""The promotion lattice: edges in, the table of joins out."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, partial

from . import limits
from .document import Text
from .entries import DTypeEntry, KindEntry, PromotionEntry
from .faults import Fault, Faults, Place, each, unknown

JOINS = ("join", "join_or_float", "join_or_int64")
NUMBERS = ("bool", "int", "size", "float", "complex")
# Masks, indices and Python floats have these.
_NEEDED = ("bool", "int64", "float32")
GROUPS = {
    "any": ("bool", "integer", "float"),
    "integer": ("integer",),
    "integral": ("bool", "integer"),
    "float": ("float",),
    "number": ("integer", "float"),
}
# `float` is the group, so PyTorch's alias for float32 is written torch.float.
ALIASES = {
    "half": "float16",
    "float": "float32",
    "double": "float64",
    "short": "int16",
    "int": "int32",
    "long": "int64",
    "chalf": "complex32",
    "cfloat": "complex64",
    "cdouble": "complex128",
}


@dataclass(frozen=True)
class Kind:
    common: str
    compute: str
    result: str
    fp16: str
    accumulates: bool


class Lattice:
    def __init__(self, entry: PromotionEntry, place: Place) -> None:
        self.dtypes: dict[str, DTypeEntry] = {k.text: v for k, v in entry.dtypes.items()}
        self.tiers = entry.tiers
        faults = Faults()
        for count, name in enumerate(entry.dtypes):
            if not re.fullmatch(r"bool|(u?int|b?float|b?complex)[0-9]\w*", name.text, re.ASCII):
                faults.add(Fault(name.place, f"'{name.text}' is not a dtype's name in PyTorch"))
            if count == limits.DTYPES:
                raise Fault(name.place, f"the lattice has at most {limits.DTYPES} dtypes")
        faults.raise_if_any()
        if missing := [name for name in _NEEDED if name not in self.usable]:
            raise Fault(place, f"the lattice needs {', '.join(missing)}, not refused")
        if missing := sorted(set(NUMBERS) - {name.text for name in entry.numbers}):
            raise Fault(place, f"numbers lacks {', '.join(missing)}")
        with faults.collect():
            self.numbers = {k.text: self.dtype(v) for k, v in entry.numbers.items()}
        with faults.collect():
            rows = self.dtypes.items()
            self.opmath = {k: self.dtype(v.opmath) if v.opmath else k for k, v in rows}
            self.wider = {k: self.dtype(v.wider) for k, v in rows if v.wider}
            self.parts = {k: self.dtype(v.parts) for k, v in rows if v.parts}
            self.truncated = {k: self.dtype(v.truncated) for k, v in rows if v.truncated}
            self.carried = {k.text: self.dtype(v) for k, v in (entry.carried or {}).items()}
            self._check_wider()
        with faults.collect():
            self.kinds = {k.text: self.kind(v) for k, v in entry.kinds.items()}
        with faults.collect():
            self.edges = {self.dtype(k): tuple(map(self.dtype, v)) for k, v in entry.edges.items()}
            places = {self.dtype(k): k for k in (*entry.dtypes, *entry.edges)}
            self.joins = self._joins(places)
        faults.raise_if_any()

    @cached_property
    def usable(self) -> tuple[str, ...]:
        """The dtypes that an entry covers unless it says otherwise."""
        return tuple(name for name in self.nameable if not self.dtypes[name].parts)

    @cached_property
    def nameable(self) -> tuple[str, ...]:
        return tuple(name for name, entry in self.dtypes.items() if not entry.refused)

    def canonical(self, name: str) -> str | None:
        bare = name.removeprefix("torch.")
        bare = ALIASES.get(bare, bare)
        return bare if bare in self.dtypes else None

    def dtype(self, name: Text, also: Iterable[str] = ()) -> str:
        found = name.text if name.text in also else self.canonical(name.text)
        if found is None:
            raise Fault(name.place, unknown("dtype", name.text, [*self.dtypes, *also]))
        return found

    def group(self, name: str) -> tuple[str, ...] | None:
        """The usable dtypes that a group or a single name stands for."""
        if name in GROUPS:
            return tuple(d for d in self.usable if self.dtypes[d].category in GROUPS[name])
        dtype = self.canonical(name)
        return None if dtype is None else (dtype,)

    def dtype_set(self, names: Iterable[Text]) -> tuple[str, ...]:
        found = each(*(partial(self.dtype, name, GROUPS) for name in names))
        chosen = {dtype for name in found for dtype in self.group(name) or ()}
        return tuple(d for d in self.nameable if d in chosen)

    def kind(self, entry: KindEntry) -> Kind:
        return Kind(
            self.dtype(entry.common, JOINS),
            self.dtype(entry.compute, ("common", "opmath")) if entry.compute else "common",
            self.dtype(entry.result, ("common",)) if entry.result else "common",
            entry.fp16,
            entry.accumulates,
        )

    def _check_wider(self) -> None:
        for name, entry in self.dtypes.items():
            reached = self.wider.get(name)
            for _ in self.dtypes:
                if entry.wider and reached == name:
                    raise Fault(entry.wider.place, f"`wider` forms a cycle through {name}")
                reached = self.wider.get(reached or "")

    def _joins(self, places: dict[str, Text]) -> dict[tuple[str, str], str]:
        above = {name: self._reachable(name) for name in self.dtypes}
        for name in self.dtypes:
            if any(name in above[higher] for higher in self.edges.get(name, ())):
                raise Fault(places[name].place, f"the edges form a cycle through {name}")
        joins = {}
        for a in self.dtypes:
            for b in self.dtypes:
                shared = above[a] & above[b]
                least = [d for d in shared if above[d] == shared]
                if not least:
                    ends = sorted(d for d in shared if all(d not in above[o] for o in shared - {d}))
                    cause = f"is ambiguous: {' or '.join(ends)}" if ends else "does not exist"
                    raise Fault(places[a].place, f"the join of {a} and {b} {cause}")
                joins[a, b] = least[0]
        return joins

    def _reachable(self, name: str) -> set[str]:
        found, pending = set(), [name]
        while pending:
            if (dtype := pending.pop()) not in found:
                found.add(dtype)
                pending.extend(self.edges.get(dtype, ()))
        return found
