"""Runs a model's graphs on the calibration data, and chooses each layer's scale."""

from __future__ import annotations

import math
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import partial
from typing import Any

import torch
from torch.fx import Node

from ...eager.model import Eager, NoAnswer
from ...frontends.examples import Examples
from ...generated.tables import TARGETS
from ...shapes import inputs
from ...trace.paths import Coverage
from ...trace.replay import results_by_its_way, run_node
from . import samples
from .histogram import ALGORITHMS, Histogram
from .placement import Place, places_in
from .request import Request
from .scheme import Scheme, scale_for

Paths = Sequence[tuple[Eager, Coverage]]


@dataclass
class Trial:
    """One call of the calibration data, on the path that it takes."""

    eager: Eager
    coverage: Coverage
    tensors: inputs.Tensors

    def run(self, apply: Callable[..., Any]) -> Any:
        graph = partial(results_by_its_way, self.coverage.captured, apply=apply)
        return self.eager.guarded(graph, self.tensors)


def _is_within(name: str, module: str) -> bool:
    return name == module or name.startswith((f"{module}.", f"{module}[", f"{module}#"))


def _check_names(option: str, stated: Iterable[str], known: Iterable[str]) -> None:
    names = list(known)
    for name in stated:
        if not any(_is_within(x, name) if option == "unquantized" else x == name for x in names):
            hint = "".join(f"; did you mean '{x}'?" for x in get_close_matches(str(name), names, 1))
            raise ValueError(f"{option}: no layer that can be quantized is named '{name}'{hint}")


def _in_floats(request: Request, places: Iterable[Place], target: str) -> dict[str, str]:
    found = {}
    for place in (place for place in places if place.weight is not None):
        if any(_is_within(place.name, module) for module in request.unquantized):
            found[place.name] = "unquantized names it"
        elif request.levels not in TARGETS[target].quantized.get(place.layer, ()):
            found[place.name] = f"{place.layer} takes no {request.levels} (target {target})"
    return found


class _Observer:
    def __init__(self, places: dict[Node, Place]) -> None:
        self.places, self.seen = places, defaultdict[str, Histogram](Histogram)

    def __call__(self, node: Node, args: Any, kwargs: Any) -> Any:
        if (place := self.places.get(node)) and args[place.activation].numel():
            peak = float(args[place.activation].abs().max())
            if not math.isfinite(peak):
                raise ValueError(f"it gives '{place.name}' an input that is NaN or infinite")
            self.seen[place.name].add(args[place.activation], peak)
        return run_node(node, args, kwargs)


def _observe(trial: Trial | None, observer: _Observer) -> None:
    if trial is None:
        raise ValueError("its shapes do not go together in this model")
    if any(tensor.float().isnan().any() for tensor in trial.tensors if not tensor.is_complex()):
        raise ValueError("it has a NaN")
    trial.run(observer)


def calibrated(
    request: Request, paths: Paths, given: Examples, target: str, begin: Callable[[str], None]
) -> tuple[Scheme, Trial]:
    """With the first call of the data, or else of the examples."""
    found = {k: x for eager, each in paths for k, x in places_in(each.captured, eager).items()}
    names = dict.fromkeys(place.name for place in found.values())
    _check_names("unquantized", request.unquantized, names)
    _check_names("scales", request.scales, names)
    in_floats, rows = _in_floats(request, found.values(), target), TARGETS[target].quantized
    places = {node: x for node, x in found.items() if request.levels in rows.get(x.layer, ())}
    wanted = names.keys() - in_floats.keys() - request.scales.keys()
    observer = _Observer({n: x for n, x in places.items() if x.name in wanted and not x.needs})
    first = None
    for number, tensors in samples.calls(request.dataset, given):
        begin(f"Calibrating on sample {number + 1}")
        shapes = inputs.shapes_of(tensors)
        trial = next((Trial(*path, tensors) for path in paths if path[1].space.has(shapes)), None)
        try:
            _observe(trial, observer)
        except (ValueError, NoAnswer) as error:
            source = "the examples" if request.dataset is None else "int8_calib_dataset"
            raise ValueError(f"cannot calibrate on sample {number} of {source}: {error}") from None
        first = first or trial
    assert first
    scales = {}
    for name in (name for name in names if name not in in_floats):
        if name in request.scales:
            scales[name] = request.scales[name]
        elif (seen := observer.seen[name]).peak:
            peak = torch.tensor(ALGORITHMS[request.algorithm](seen), device="cpu")
            scales[name] = float(scale_for(peak, request.levels))
        else:
            in_floats[name] = "calibration gave it no input but zeros, or never reached it"
    if not scales:
        causes = (
            "; ".join(dict.fromkeys(in_floats.values())) or "no op takes an activation and a weight"
        )
        warnings.warn(f"nothing is quantized: {causes}", stacklevel=2)
    return Scheme(request.levels, places, scales, in_floats), first
