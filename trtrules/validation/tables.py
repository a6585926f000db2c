"""Measures a target's table, and compares it with a stated one."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import yaml
from rich.console import Console
from rich.progress import track

from .. import targets
from ..codegen.load import built_in
from ..codegen.model import Target
from ..runtime import machine, precisions
from ..tensor_types import dtype_name
from ..versions import release_of
from . import probe

_PROBED = tuple(map(dtype_name, probe.DTYPES))
_BYTES = "CAST of uint8"
ROWS = (*probe.RECIPES, _BYTES)
_DERIVED = ("uint8_via", "assumes", "faults", "layers")  # keys that are never copied
Rows = Mapping[str, Sequence[str]]  # the dtypes in which each builds


def probed(row: str) -> tuple[str, ...]:
    if row == _BYTES:
        return ("uint8",) * probe.casts_bytes()
    return tuple(map(dtype_name, probe.dtypes_of(row)))


def measure() -> Rows:
    names = track(ROWS, "Probing", console=Console(stderr=True), transient=True)
    return {row: probed(row) for row in names}


def lacking_dtypes() -> tuple[str, ...]:
    """Gives those for which the card is too old, so that it tells nothing of the release."""
    table, card = targets.installed(), machine.capability()
    return tuple(dtype for dtype in _PROBED if precisions.why_lacking(table, card, dtype))


def table_of(
    rows: Rows, package: str, version: str, known: Target, lacking: Collection[str] = ()
) -> Target:
    """Makes a table of the rows. What they leave open, or `needs_gpu` leaves out, is `known`'s."""

    def builds(layer: str, dtype: str) -> bool:
        is_open = layer not in rows or layer in known.needs_gpu or dtype in lacking
        return dtype in (known.layers.get(layer, ()) if is_open else rows[layer])

    layers = {layer: tuple(x for x in _PROBED if builds(layer, x)) for layer in probe.RECIPES}
    via = (None if rows[_BYTES] else "float32") if _BYTES in rows else known.uint8_via
    release, is_whole = release_of(version), rows.keys() >= set(ROWS) and not lacking
    source = "measured" if is_whole else known.source if known.version == release else "documented"
    return Target("measured", package, release, source, layers, via, ())


def disagreements(stated: Target, measured: Target) -> list[str]:
    """Gives a line for each layer that differs."""
    found = [f"{name}: there is no such layer" for name in stated.layers.keys() - measured.layers]
    for layer, built in measured.layers.items():
        listed = [dtype for dtype in stated.layers.get(layer, ()) if dtype in _PROBED]
        failed = [dtype for dtype in listed if dtype not in built]
        unlisted = [d for d in built if d not in listed and layer not in stated.needs_gpu]
        causes = [f"the table lists {', '.join(failed)}, which does not build"] * bool(failed)
        causes += [f"{', '.join(unlisted)} builds, and the table lacks it"] * bool(unlisted)
        found += [f"{layer}: {'; '.join(causes)}"] * bool(causes)
    if bool(stated.uint8_via) != bool(measured.uint8_via):
        outcome = "does not build" if measured.uint8_via else "builds"
        found.append(f"uint8_via: a cast between uint8 and int32 {outcome}")
    return sorted(found)


def listed_faults(table: Target, release: tuple[int, ...]) -> list[str]:
    """Gives those of a table's faults that a release has, which need not be installed."""
    return targets.held_here(table.faults or (), table.releases, release)


def with_faults(measured: Target, known: Target, present: Collection[str] = ()) -> Target:
    """Keeps a table's faults, and adds those that were seen. Another release's are assumed."""
    own = tuple(name for name in known.faults or () if name not in known.assumed)
    assumes = known.assumes
    documented = tuple(name for name in own if built_in().faults[name].documented)
    is_other = known.version != measured.version and known.name in built_in().targets
    if is_other and not assumes and own != documented:
        own, assumes = documented, known.name
    faults = None if known.faults is None else tuple(dict.fromkeys((*own, *present)))
    lacking = set(present) - set(listed_faults(known, measured.version))
    releases = {name: span for name, span in known.releases.items() if name not in lacking}
    return replace(measured, faults=faults, assumes=assumes, releases=releases)


def _entry(target: Target, fault: str) -> str | dict[str, str]:
    ends = zip(("since", "until"), target.releases.get(fault, ()))
    stated = {key: ".".join(map(str, release)) for key, release in ends if release}
    return {"name": fault, **stated} if stated else fault


def as_yaml(target: Target, earlier: Path | None = None) -> str:
    """The keys that nothing measures, such as `limits`, are copied from the earlier table."""
    version = ".".join(map(str, target.version))
    table = {"format": 1, "package": target.package, "version": version, "source": target.source}
    table |= {"uint8_via": target.uint8_via} if target.uint8_via else {}
    stated = yaml.safe_load(earlier.read_bytes()) if earlier else {}
    table |= {name: value for name, value in stated.items() if name not in (*table, *_DERIVED)}
    table |= {"assumes": target.assumes} if target.assumes else {}
    if target.faults is not None:
        table["faults"] = [_entry(target, fault) for fault in target.faults]
    table["layers"] = {layer: list(dtypes) for layer, dtypes in target.layers.items()}
    heading = "# The dtypes in which each layer builds, from `trtrules probe`.\n"
    return heading + yaml.safe_dump(table, sort_keys=False, default_flow_style=None)
