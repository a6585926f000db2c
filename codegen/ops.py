"""Makes ops of their entries, and keeps two of them from sharing a spelling."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import partial
from typing import Any

from . import spellings
from .document import Text
from .entries import OpEntry
from .faults import Fault, Place, each, unknown
from .guards import combine
from .lattice import GROUPS, JOINS, Kind
from .model import Op, Rules
from .names import names_in
from .raises import read_raises
from .samples import Samples
from .signature import OP_ROLES, Signature, parse_signature

_NAME = r"[a-z_][a-z0-9_]*"


def _parameters(names: tuple[Text, ...], signature: Signature) -> tuple[str, ...]:
    for name in names:
        if name.text not in signature.names():
            raise Fault(name.place, unknown("parameter", name.text, signature.names()))
    return tuple(name.text for name in names)


def _quantizes(entry: OpEntry, signature: Signature) -> dict[str, Any] | None:
    if not (stated := entry.quantizes):
        return None
    activations, weight = (_parameters(x, signature) for x in (stated.activations, stated.weight))
    if (len(activations), len(weight), bool(stated.after)) not in ((1, 1, False), (2, 0, True)):
        cause = "`quantizes` takes one activation and a weight, or two activations and `after`"
        raise Fault(entry.sig.place, cause)
    own = {"activations": activations, "weight": "".join(weight), "axis": -(stated.axis == "last")}
    return vars(stated) | own


def _values(entry: OpEntry, signature: Signature) -> dict[str, str]:
    if isinstance(entry.values, dict):
        return dict(zip(_parameters(tuple(entry.values), signature), entry.values.values()))
    return {"*": entry.values} if entry.values else {}


class OpLoader:
    def __init__(self, rules: Rules) -> None:
        self.rules, self.lattice = rules, rules.lattice
        self._built_in = rules.base.ops if rules.base else {}
        self._identifiers: dict[str, Place] = {}
        self._bound: dict[str, list[tuple[Op, Place]]] = {}

    def add(self, family: str, name: Text, entry: OpEntry) -> None:
        _, kind, signature, dtypes, groups = each(
            partial(self._check_name, name, entry),
            partial(self._kind, entry),
            partial(parse_signature, entry.sig, OP_ROLES, self.lattice),
            partial(self.lattice.dtype_set, entry.dtypes),
            partial(self._spellings, name, entry),
        )
        dtypes = self._commons(kind, signature, dtypes if entry.dtypes else self.lattice.usable)
        if not dtypes:
            raise Fault(name.place, "its dtypes and its promotion kind leave it no dtype")
        samples = Samples(signature, self.lattice)
        conditions = [partial(read_raises, one, signature, self.lattice) for one in entry.raises]
        raises, body, wide, results, values, *sampled = each(
            partial(each, *conditions),
            partial(combine, entry.emit, signature, dtypes, self.lattice),
            partial(_parameters, entry.wide_scalars, signature),
            lambda: tuple(self.lattice.dtype(result, ("result",)) for result in entry.results),
            partial(_values, entry, signature),
            *(partial(samples.read, sample) for sample in entry.samples),
        )
        binds, reflected, inplace = (tuple(dict.fromkeys(s.text for s in g)) for g in groups)
        op = Op(
            *(name.text, family, name.place, signature, dtypes, body),
            kind=kind,
            raises=tuple(raises),
            binds=binds,
            reflected=reflected,
            inplace=inplace,
            wide_scalars=wide,
            results=results,
            inexact=entry.inexact,
            values=values,
            samples=tuple(sampled),
            first_only=entry.first_only,
            never_folded=entry.never_folded,
            open_ties=entry.open_ties,
            quantizes=_quantizes(entry, signature),
            since=entry.since,
            needs=entry.needs,
            replaces=entry.replaces,
        )
        if not op.spellings:
            raise Fault(name.place, "the op has no spelling")
        if kind.common not in JOINS and "dtype" in {*signature.names("DType")} - names_in(op):
            cause = f"`dtype` would be ignored: the common dtype is fixed at {kind.common}"
            raise Fault(entry.sig.place, f"{cause}, and the formula does not use it")
        self.rules.ops[op.name] = op
        for spelling in (s for group in groups for s in group):
            self._bound.setdefault(spelling.text, []).append((op, spelling.place))

    def clashes(self) -> list[Fault]:
        """Finds the spellings that two ops bind. Only distinct overloads of one op may."""
        found = []
        for spelling, claims in self._bound.items():
            earlier: list[tuple[Op, Place]] = []
            for op, place in claims:
                for other, there in earlier:
                    if other is not op and (
                        other.base != op.base or not self._are_apart(op, other)
                    ):
                        cause = f"{spelling} is bound by both '{other.name}' and '{op.name}'"
                        found.append(Fault(place, cause, there))
                        break
                else:
                    earlier.append((op, place))
        return found

    def note_overrides(self) -> None:
        """Says where a pack's op wins over a built-in one, unless it states `replaces`."""
        for old in self._built_in.values():
            if (new := self.rules.ops.get(old.name)) and not new.replaces:
                advice = "say 'replaces: true' if that is meant, or else rename it"
                self.rules.note(new.place, f"'{new.name}' replaces the built-in rule; {advice}")
            for spelling in () if new else old.spellings:
                for op, place in self._bound.get(spelling, ()):
                    if not op.replaces or op.base != old.base:
                        text = f"'{op.name}' is tried before the built-in rule '{old.name}'"
                        self.rules.note(place, f"{text} for {spelling}")

    def _are_apart(self, a: Op, b: Op) -> bool:
        paired = [{dtype in self.lattice.parts for dtype in op.dtypes} for op in (a, b)]
        return a.signature != b.signature or paired[0].isdisjoint(paired[1])

    def _check_name(self, name: Text, entry: OpEntry) -> None:
        if not re.fullmatch(rf"{_NAME}(\.{_NAME})?", name.text):
            raise Fault(name.place, "an op is named like `add`, or `max.dim` for an overload")
        other = self._identifiers.setdefault(name.text.replace(".", "_"), name.place)
        if other != name.place:
            raise Fault(name.place, f"'{name.text}' is defined twice", other)
        if entry.replaces and name.text not in self._built_in:
            raise Fault(name.place, unknown("built-in rule to replace", name.text, self._built_in))

    def _kind(self, entry: OpEntry) -> Kind:
        kinds = self.lattice.kinds
        if not isinstance(entry.promote, Text):
            kind = self.lattice.kind(entry.promote)
        elif (found := kinds.get(entry.promote.text)) is None:
            raise Fault(entry.promote.place, unknown("promotion kind", entry.promote.text, kinds))
        else:
            kind = found
        return replace(kind, fp16=entry.fp16 or kind.fp16)

    def _commons(
        self, kind: Kind, signature: Signature, dtypes: tuple[str, ...]
    ) -> tuple[str, ...]:
        if kind.common == "join_or_float" and "dtype" not in signature.names("DType"):
            return tuple(
                d for d in dtypes if self.lattice.dtypes[d].category not in GROUPS["integral"]
            )
        return dtypes if kind.common in JOINS else (kind.common,)

    def _spellings(self, name: Text, entry: OpEntry) -> tuple[list[Text], ...]:
        """Derives its spellings. A replacement that states none takes the built-in rule's."""
        stated = entry.binds, entry.aliases, entry.operator, entry.reflected, entry.inplace
        if (
            any(stated)
            or entry.view
            or not entry.replaces
            or not (old := self._built_in.get(name.text))
        ):
            return spellings.derive(name, entry)
        groups = old.binds, old.reflected, old.inplace
        return tuple([Text(name.place, spelling) for spelling in group] for group in groups)
