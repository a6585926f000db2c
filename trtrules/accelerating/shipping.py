"""Saves an application's engines, without the weights that they read from its modules."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import Any

import numpy as np
import torch

from ..errors import ConversionError
from ..patches import all_of, swapped
from ..runtime import files, live, machine, storage
from .describing import Description, difference, hashed
from .serving import Server
from .variants import Variant

FORMAT = 1
_FIELDS = "autocast", "takes_host_tensors", "error", "speed"


def _stored(variant: Variant, digests: Description) -> dict[str, Any]:
    root = variant.converted.root
    for engines in root.leaves() if variant.probed != digests else ():
        engines.probes = []
    held = [(engines, name, engines.weights[name]) for engines, name in live.places(root)]
    try:
        for engines, name, _ in held:
            engines.weights[name] = torch.empty(0, device="cpu")
        own = {name: getattr(variant, name) for name in _FIELDS}
        own["kernels"] = [
            torch.from_numpy(np.frombuffer(x.kernels(), np.uint8).copy()) for x in root.leaves()
        ]
        return own | storage.store(variant.converted)
    finally:
        for engines, name, weight in held:
            engines.weights[name] = weight


def save(servers: Iterable[Server], freezing: bool, path: str | os.PathLike[str]) -> None:
    modules = {}
    for server in (each for each in servers if each.variants):
        digests = (watch := server.watch()).digests()
        if variants := [_stored(each, digests) for each in server.variants if not each.changed]:
            own: Any = {"structure": hashed(watch.description), "weights": digests}
            own["training"] = {name: x.training for name, x in server.module.named_modules()}
            modules[server.name] = own | {"variants": variants}
    if not modules:
        raise RuntimeError(
            "there is no engine for the modules as they are now; call update() first"
        )
    with files.replaced(path) as (draft,):
        torch.save({"format": FORMAT, "freezing": freezing, "modules": modules}, draft)


def read(path: str | os.PathLike[str]) -> dict[str, Any]:
    with open(path, "rb") as file:
        try:
            saved = torch.load(file, weights_only=True)
        except Exception as error:
            raise ValueError(f"{path} is damaged, or no file of accelerate's save()") from error
    if not (isinstance(saved, dict) and {"format", "freezing", "modules"} <= saved.keys()):
        raise ValueError(f"{path} is no file of accelerate's save()")
    if saved["format"] != FORMAT:
        raise ValueError(f"{path} has the format {saved['format']}; upgrade trtrules")
    return saved


def _modes(module: torch.nn.Module, saved: dict[str, bool]) -> Iterator[Any]:
    """Sets them as they were for a while, since an application may call eval() only when used."""
    for name, inner in module.named_modules():
        own = inner.training
        yield swapped(partial(setattr, inner, "training"), own, saved.get(name, own))


def restored(saved: dict[str, Any], modules: Mapping[str, torch.nn.Module]) -> Iterator[Server]:
    """Raises unless each module is the one that was saved, with the same weights."""
    for name, stored in saved.get("modules", {}).items():
        if name not in modules:
            raise ConversionError(f"the engines are for a module '{name}', which the target lacks")
        with all_of(_modes(modules[name], stored["training"])):
            watch = (server := Server(name, modules[name], saved["freezing"])).watch()
        if other := difference(stored["structure"], hashed(watch.description), of_process=False):
            raise ConversionError(
                f"{server.shown} differs in '{other}' from the one that was saved"
            )
        if other := difference(stored["weights"], watch.digests()):
            raise ConversionError(f"{server.shown} has other values in '{other}' than were saved")
        for each in stored["variants"]:
            converted = storage.restore(*(each[key] for key in storage.KEYS))
            live.bind(converted.root, watch.live)
            for engines, kernels in zip(converted.root.leaves(), each["kernels"]):
                engines.compiled = kernels.numpy().tobytes()  # another card passes over them
            for engines in converted.root.leaves() if torch.cuda.is_available() else ():
                engines.loaded(watch.tensors)  # now, since its self-test needs these very weights
                engines.built_on = machine.described()
            own = {key: each[key] for key in _FIELDS} | {"probed": stored["weights"]}
            server.variants.append(Variant(converted, watch.description, watch.libraries, **own))
        yield server
