"""Measures a target's table, and compares it with a stated one."""

from __future__ import annotations

from dataclasses import replace

import yaml
from rich.console import Console
from rich.progress import track

from .. import backend
from ..codegen.load import built_in
from ..codegen.model import Target
from ..tensor_types import dtype_name
from . import probe

_PROBED = tuple(map(dtype_name, probe.DTYPES))


def measure() -> Target:
    names = track(probe.RECIPES, "Probing", console=Console(stderr=True), transient=True)
    layers = {layer: tuple(map(dtype_name, probe.dtypes_of(layer))) for layer in names}
    version = tuple(map(int, backend.VERSION.split(".")[:2]))
    via = None if probe.casts_bytes() else "float32"
    return Target("measured", backend.PACKAGE, version, "measured", layers, via, ())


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


def with_faults(measured: Target, known: Target) -> Target:
    """Keeps a table's faults, which no probe of layers finds. Another release's are assumed."""
    own = tuple(name for name in known.faults or () if name not in known.assumed)
    assumes = known.assumes
    documented = tuple(name for name in own if built_in().faults[name].documented)
    is_other = known.version != measured.version and known.name in built_in().targets
    if is_other and not assumes and own != documented:
        own, assumes = documented, known.name
    faults = None if known.faults is None else own
    return replace(measured, faults=faults, assumes=assumes, releases=known.releases)


def _entry(target: Target, fault: str) -> str | dict[str, str]:
    ends = zip(("since", "until"), target.releases.get(fault, ()))
    stated = {key: ".".join(map(str, release)) for key, release in ends if release}
    return {"name": fault, **stated} if stated else fault


def as_yaml(target: Target) -> str:
    version = ".".join(map(str, target.version))
    table = {"format": 1, "package": target.package, "version": version, "source": target.source}
    table |= {"uint8_via": target.uint8_via} if target.uint8_via else {}
    table |= {"assumes": target.assumes} if target.assumes else {}
    if target.faults is not None:
        table["faults"] = [_entry(target, fault) for fault in target.faults]
    table["layers"] = {layer: list(dtypes) for layer, dtypes in target.layers.items()}
    heading = "# The dtypes in which each layer builds, from `trtrules probe`.\n"
    return heading + yaml.safe_dump(table, sort_keys=False, default_flow_style=None)
