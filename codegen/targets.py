"""Reads targets' tables, and gives each the limits and faults that it leaves unsaid."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

from .document import Text
from .entries import QUANTIZED, HeldFaultEntry, TargetEntry
from .faults import Fault, Faults, Place, each, unknown
from .folder import body
from .model import Rules, Target
from .readers import record


def _release(written: Text | None) -> tuple[int, ...]:
    if written and not re.fullmatch(r"[0-9]{1,4}(\.[0-9]{1,4})?", written.text):
        raise Fault(written.place, "expected a version such as 10.3")
    return tuple(map(int, written.text.split("."))) if written else ()


def _span(held: HeldFaultEntry) -> tuple[tuple[int, ...], tuple[int, ...]]:
    since, until = _release(held.since), _release(held.until)
    if held.until and since[: len(until)] > until:
        raise Fault(held.until.place, "`until` is before `since`")
    return since, until


def read_target(path: Path, rules: Rules, faults: Faults) -> Target:
    entry, lattice = record(TargetEntry).read(body(path, faults)), rules.lattice
    version = _release(entry.version)
    rows = each(*(partial(lattice.dtype_set, names) for names in entry.layers.values()))
    held = [HeldFaultEntry(x) if isinstance(x, Text) else x for x in entry.faults or ()]
    names = [fault.name.text for fault in held]
    releases = {fault.name.text: _span(fault) for fault in held if fault.since or fault.until}
    for at, name in enumerate(fault.name for fault in held):
        if name.text in releases and name.text in names[:at]:
            faults.add(Fault(name.place, "a fault with releases is listed once"))
        if name.text not in rules.faults and not rules.is_broken(name.text):
            faults.add(Fault(name.place, unknown("fault", name.text, rules.faults)))
    for layer in entry.quantized or ():
        if layer.text not in QUANTIZED.schema["enum"]:
            faults.add(Fault(layer.place, unknown("layer", layer.text, QUANTIZED.schema["enum"])))
    limits = vars(entry.limits) if entry.limits else {}
    return Target(
        path.stem,
        entry.package,
        version,
        entry.source,
        dict(zip((layer.text for layer in entry.layers), rows)),
        lattice.dtype(entry.uint8_via) if entry.uint8_via else None,
        tuple(layer.text for layer in entry.needs_gpu),
        {name: limit for name, limit in limits.items() if limit},
        None if entry.faults is None else tuple(names),
        entry.assumes and entry.assumes.text,  # type: ignore[arg-type]
        {layer.text: levels for layer, levels in (entry.quantized or {}).items()},
        releases,
    )


def _nearest(target: Target, others: Iterable[Target]) -> Target | None:
    """The newest table of its package that is not newer than it, or else the oldest."""
    kin = sorted((t for t in others if t.package == target.package), key=lambda t: t.version)
    older = [other for other in kin if other.version <= target.version]
    return older[-1] if older else next(iter(kin), None)


def is_silent(target: Target) -> bool:
    return target.faults is None or bool(target.assumes) or not target.limits


def _with_faults_of(source: Target, target: Target) -> Target:
    """Adds those that the table does not state itself, each with its releases."""
    own = target.faults or ()
    assumed = tuple(name for name in source.faults or () if name not in own)
    releases = {name: span for name, span in source.releases.items() if name in assumed}
    return replace(
        target,
        faults=assumed + own,
        releases=releases | target.releases,
        assumes=source.name,
        assumed=assumed,
    )


def completed(target: Target, others: dict[str, Target], place: Place) -> Target:
    """Fills in a table's missing faults and limits, from the one it `assumes` or the nearest."""
    stating = {name: t for name, t in others.items() if t.faults is not None and not t.assumes}
    if target.assumes and target.assumes not in stating:
        raise Fault(place, unknown("table that states its faults", target.assumes, stating))
    if target.assumes:
        target = _with_faults_of(stating[target.assumes], target)
    elif target.faults is None:
        adding = [
            _with_faults_of(stating[other.assumes], other)
            for other in others.values()
            if other.faults is not None and other.assumes in stating
        ]
        source = _nearest(target, [*stating.values(), *adding])
        target = _with_faults_of(source, target) if source else target
    limiting = _nearest(target, (other for other in others.values() if other.limits))
    return replace(target, limits=(limiting.limits if limiting else {}) | target.limits)
