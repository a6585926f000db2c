"""Reads targets' tables, and gives each the limits and faults that it leaves unsaid."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

from .entries import QUANTIZED, TargetEntry
from .faults import Fault, Faults, Place, each, unknown
from .folder import body
from .model import Rules, Target
from .readers import record


def read_target(path: Path, rules: Rules, faults: Faults) -> Target:
    entry, lattice = record(TargetEntry).read(body(path, faults)), rules.lattice
    if not re.fullmatch(r"[0-9]{1,4}(\.[0-9]{1,4})?", entry.version.text):
        raise Fault(entry.version.place, "expected a version such as 10.3")
    rows = each(*(partial(lattice.dtype_set, names) for names in entry.layers.values()))
    for name in entry.faults or ():
        if name.text not in rules.faults and not rules.is_broken(name.text):
            faults.add(Fault(name.place, unknown("fault", name.text, rules.faults)))
    for layer in entry.quantized or ():
        if layer.text not in QUANTIZED.schema["enum"]:
            faults.add(Fault(layer.place, unknown("layer", layer.text, QUANTIZED.schema["enum"])))
    if entry.assumes and entry.faults is not None:
        raise Fault(entry.assumes.place, "a table states its faults or assumes them, not both")
    limits = vars(entry.limits) if entry.limits else {}
    return Target(
        path.stem,
        entry.package,
        tuple(map(int, entry.version.text.split("."))),
        entry.source,
        dict(zip((layer.text for layer in entry.layers), rows)),
        lattice.dtype(entry.uint8_via) if entry.uint8_via else None,
        tuple(layer.text for layer in entry.needs_gpu),
        {name: limit for name, limit in limits.items() if limit},
        None if entry.faults is None else tuple(name.text for name in entry.faults),
        entry.assumes and entry.assumes.text,  # type: ignore[arg-type]
        {layer.text: levels for layer, levels in (entry.quantized or {}).items()},
    )


def _nearest(target: Target, others: Iterable[Target]) -> Target | None:
    """The newest table of its package that is not newer than it, or else the oldest."""
    kin = sorted((t for t in others if t.package == target.package), key=lambda t: t.version)
    older = [other for other in kin if other.version <= target.version]
    return older[-1] if older else next(iter(kin), None)


def is_silent(target: Target) -> bool:
    return target.faults is None or not target.limits


def completed(target: Target, others: dict[str, Target], place: Place) -> Target:
    """Fills in a table's missing faults and limits, from the one it `assumes` or the nearest."""
    stating = {name: t for name, t in others.items() if t.faults is not None and not t.assumes}
    if target.assumes and target.assumes not in stating:
        raise Fault(place, unknown("table that states its faults", target.assumes, stating))
    source = stating[target.assumes] if target.assumes else _nearest(target, stating.values())
    if source and target.faults is None:
        target = replace(target, faults=source.faults, assumes=source.name)
    limiting = _nearest(target, (other for other in others.values() if other.limits))
    return replace(target, limits=(limiting.limits if limiting else {}) | target.limits)
