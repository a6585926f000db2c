"""Reads a folder of rule files into the model."""

from __future__ import annotations

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

from .document import Pairs, Text
from .entries import (
    AlternativeEntry,
    FaultEntry,
    HelperEntry,
    OpEntry,
    PrimitiveEntry,
    PromotionEntry,
    RewriteEntry,
    TensorrtEntry,
)
from .faults import Fault, Faults, Place, each, unknown
from .folder import BUILT_IN, body, files
from .guards import combine
from .lattice import Lattice
from .model import Function, Primitive, Rules, Target
from .ops import OpLoader
from .ordering import order_rewrites
from .readers import record, table_of
from .rewrites import RewriteLoader
from .signature import FUNCTION_ROLES, parse_signature
from .syntax import check_name
from .targets import completed, is_silent, read_target
from .traits import TraitFormula, TraitsEntry
from .upgrades import upgrade_formulas, upgraded_op
from .vocabulary import OPERATORS


class _Loader:
    def __init__(self, rules: Rules, faults: Faults) -> None:
        self.rules, self.lattice, self.faults = rules, rules.lattice, faults

    def targets(self, paths: list[Path], is_built_in: bool) -> None:
        found: dict[tuple[str, tuple[int, ...]], tuple[Target, Place]] = {}
        for path in paths:
            with self.faults.collect():
                target, place = read_target(path, self.rules, self.faults), Place(str(path))
                _, other = found.setdefault((target.package, target.version), (target, place))
                if other != place:
                    raise Fault(place, "two tables are for one package and version", other)
        tables = {target.name: target for target, _ in found.values()}
        if not is_built_in and any(map(is_silent, tables.values())):
            tables = built_in().targets | {n: t for n, t in tables.items() if not is_silent(t)}
        for _, (target, place) in sorted(found.items()):
            with self.faults.collect():
                self.rules.targets[target.name] = completed(target, tables, place)

    def traits(self, paths: list[Path]) -> None:
        entry = TraitsEntry()
        for path in paths:
            with self.faults.collect():
                entry = record(TraitsEntry).read(body(path, self.faults))
        for name, items in vars(entry).items():
            has_formulas = any(isinstance(item, TraitFormula) for item in items)
            (self.rules.trait_formulas if has_formulas else self.rules.traits)[name] = items

    def tensorrt(self, paths: list[Path]) -> None:
        """Rules that lack this file get the built-in one."""
        with self.faults.collect():
            pairs = body(paths[0] if paths else BUILT_IN / "tensorrt.yaml", self.faults)
            self.rules.tensorrt.update(vars(record(TensorrtEntry).read(pairs)))

    def alternatives(self, paths: list[Path]) -> None:
        """Rules that lack this file get the built-in one."""
        with self.faults.collect():
            pairs = body(paths[0] if paths else BUILT_IN / "alternatives.yaml", self.faults)
            found = table_of(record(AlternativeEntry)).read(pairs)
            self.rules.alternatives.update({name.text: vars(x) for name, x in found.items()})
            barrier = self.rules.primitives.get("barrier")
            kinds = barrier and [x for p in barrier.signature.parameters for x in p.choices]
            for name, entry in found.items():
                for other in set(entry.includes) - self.rules.alternatives.keys():
                    raise Fault(name.place, unknown("alternative", other, self.rules.alternatives))
                if kinds and entry.barrier not in (None, *kinds):
                    raise Fault(name.place, unknown("barrier", entry.barrier, kinds))

    def entries(self, paths: list[Path], entry: type, add: Callable[..., None]) -> None:
        reader, is_named_elsewhere = record(entry), entry not in (OpEntry, RewriteEntry)
        for path in paths:
            pairs: Pairs | None = None
            with self.faults.collect():
                pairs = body(path, self.faults)
            if pairs is None and is_named_elsewhere:
                self.rules.broken.add("*")
            for name, node in pairs.pairs if pairs else ():
                added = False
                with self.faults.collect():
                    add(
                        path.stem,
                        name,
                        reader.read(upgraded_op(node) if entry is OpEntry else node),
                    )
                    added = True
                if not added and is_named_elsewhere:
                    self.rules.broken.add(name.text)

    def _function(self, family: str, name: Text, entry: Any, emit: Any) -> Function:
        check_name(name.text, name.place)
        if other := self.rules.primitives.get(name.text) or self.rules.helpers.get(name.text):
            if self.rules.is_own(other) or name.text in OPERATORS.values():
                raise Fault(name.place, f"'{name.text}' is defined twice", other.place)
            self.rules.note(name.place, f"in this pack, '{name.text}' hides the built-in function")
            self.rules.primitives.pop(name.text, None)
        signature, dtypes = each(
            lambda: parse_signature(entry.sig, FUNCTION_ROLES, self.lattice),
            lambda: self.lattice.dtype_set(entry.dtypes) or self.lattice.usable,
        )
        formula = combine(emit, signature, dtypes, self.lattice) if emit else []
        named = name.text, family, name.place
        if isinstance(entry, HelperEntry):  # guards would leave a gap
            is_open = isinstance(emit, Text)
        else:
            is_open = entry.by_parts or "dtype" in signature.results
        paired = tuple(
            name for name, part in self.lattice.parts.items() if is_open and part in dtypes
        )
        return Function(*named, signature, dtypes, formula, private=entry.private, paired=paired)

    def primitive(self, family: str, name: Text, entry: PrimitiveEntry) -> None:
        function = self._function(family, name, entry, entry.rewrite)
        if not function.signature.results:
            raise Fault(entry.sig.place, "a primitive states its result, as in (x) -> T")
        known = {layer for target in self.rules.targets.values() for layer in target.layers}
        for layer in entry.layers:
            if layer.text not in known:
                raise Fault(layer.place, unknown("layer", layer.text, known))
        layers = tuple(layer.text for layer in entry.layers)
        self.rules.primitives[name.text] = Primitive(
            **vars(function),
            layers=layers,
            half_sums=entry.half_sums,
            composite=entry.composite,
            by_parts=entry.by_parts,
            peak=entry.peak,
        )

    def helper(self, family: str, name: Text, entry: HelperEntry) -> None:
        self.rules.helpers[name.text] = self._function(family, name, entry, entry.emit)


@functools.cache
def built_in() -> Rules:
    faults = Faults()
    rules = load(BUILT_IN, faults)
    faults.raise_if_any()
    return rules


def _start(folder: Path, paths: dict[str, list[Path]], faults: Faults) -> Rules:
    if paths[""]:
        if not paths["targets"]:
            raise Fault(Place(str(folder / "targets")), "there is no target's table here")
        pairs = body(paths[""][0], faults)
        return Rules(Lattice(record(PromotionEntry).read(pairs), pairs.place))
    if not paths["ops"] and not paths["rewrites"]:
        raise Fault(Place(str(folder / "ops")), "there is no rule file here")
    base = built_in()
    primitives = {name: each for name, each in base.primitives.items() if not each.private}
    helpers = {name: each for name, each in base.helpers.items() if not each.private}
    return Rules(base.lattice, dict(base.targets), primitives, helpers, base.faults, base=base)


def load(folder: Path, faults: Faults) -> Rules:
    """Loads a folder. Errors in entries go to `faults`; one in the lattice is raised at once."""
    rules = None
    with faults.collect():
        paths = files(folder, faults)
        rules = _start(folder, paths, faults)
    if rules is None:
        raise faults.error()
    loader, ops, rewrites = _Loader(rules, faults), OpLoader(rules), RewriteLoader(rules)
    loader.traits(paths["traits"])
    loader.tensorrt(paths["tensorrt"])
    loader.entries(paths["faults"], FaultEntry, rewrites.add_fault)
    loader.targets(paths["targets"], folder.resolve() == BUILT_IN.resolve())
    if not rules.targets:
        raise faults.error()
    loader.entries(paths["primitives"], PrimitiveEntry, loader.primitive)
    loader.alternatives(paths["alternatives"])
    loader.entries(paths["helpers"], HelperEntry, loader.helper)
    loader.entries(paths["ops"], OpEntry, ops.add)
    loader.entries(paths["rewrites"], RewriteEntry, rewrites.add)
    if not faults.error().faults:  # or else `after` may name an entry that did not load
        with faults.collect():
            order_rewrites(rules)
    for fault in ops.clashes():
        faults.add(fault)
    ops.note_overrides()
    upgrade_formulas(rules)
    return rules
