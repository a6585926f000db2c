"""Runs a model's graphs on the calibration data, and chooses each layer's scale."""

from __future__ import annotations

import math
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import torch
from torch.fx import Node

from ... import progress
from ...eager.model import Eager, NoAnswer
from ...generated.tables import TARGETS
from ...options import Options, did_you_mean
from ...shapes import inputs
from ...trace.lift_state import new_state
from ...trace.origins import is_within
from ...trace.paths import Coverage
from ...trace.replay import replay, run_node
from ...trace.tracing import Traced
from . import samples
from .histogram import ALGORITHMS, Histogram
from .placement import Place, places_in
from .scheme import Scheme, scale_for

_USUAL_ALGORITHM = {"int8": "percentile", "float8": "minmax"}


@dataclass
class Trial:
    """One call of the calibration data, on the path that it takes."""

    eager: Eager
    coverage: Coverage
    tensors: inputs.Tensors

    def run(self, apply: Callable[..., Any]) -> Any:
        return replay(self.coverage.captured, self.eager, self.tensors, apply)


@dataclass(frozen=True)
class Calibration:
    scheme: Scheme
    trial: Trial  # the first call of the data, or else of the examples


def _check_names(option: str, stated: Iterable[str], known: Iterable[str]) -> None:
    names = list(known)
    for name in stated:
        if not any(is_within(x, name) if option == "unquantized" else x == name for x in names):
            hint = did_you_mean(str(name), names)
            raise ValueError(f"{option}: no layer that can be quantized is named '{name}'{hint}")


def _in_floats(options: Options, places: Iterable[Place], target: str) -> dict[str, str]:
    found = {}
    for place in (place for place in places if place.weight is not None):
        if any(is_within(place.name, module) for module in options.unquantized):
            found[place.name] = "unquantized names it"
        elif options.levels not in TARGETS[target].quantized.get(place.layer, ()):
            found[place.name] = f"{place.layer} takes no {options.levels} (target {target})"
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


def _observe(traced: Traced, tensors: inputs.Tensors, observer: _Observer) -> tuple[Trial, Any]:
    """Runs one call on its path, and gives the trial and the new state."""
    shapes, count = inputs.shapes_of(tensors), traced.model.examples.nesting.count
    path = next((path for path in traced.paths if path.coverage.space.has(shapes)), None)
    if path is None:
        raise ValueError("its shapes do not go together in this model")
    if any(tensor.float().isnan().any() for tensor in tensors[:count] if not tensor.is_complex()):
        raise ValueError("it has a NaN")
    results = (trial := Trial(path.eager, path.coverage, tensors)).run(observer)
    return trial, new_state(results, tensors, count)


def _observe_all(traced: Traced, dataset: Any, observer: _Observer) -> Trial:
    """Runs the data, handing on the state. A call that fails gets the first state again."""
    examples = traced.model.examples
    state = first_state = examples.tensors[examples.nesting.count :]
    first = None
    for number, tensors in samples.calls(dataset, examples):
        progress.report(f"Calibrating on sample {number + 1}")
        try:
            try:
                trial, state = _observe(traced, [*tensors, *state], observer)
            except NoAnswer:  # as when a cache is full
                if not state or state is first_state:
                    raise
                trial, state = _observe(traced, [*tensors, *first_state], observer)
        except (ValueError, NoAnswer) as error:
            source = "the examples" if dataset is None else "int8_calib_dataset"
            raise ValueError(f"cannot calibrate on sample {number} of {source}: {error}") from None
        first = first or trial
    assert first
    return first


def calibrated(traced: Traced, options: Options, target: str) -> Calibration:
    levels = str(options.levels)
    placed = (places_in(path.coverage.captured, path.eager) for path in traced.paths)
    found = {node: place for places in placed for node, place in places.items()}
    names = dict.fromkeys(place.name for place in found.values())
    _check_names("unquantized", options.unquantized, names)
    _check_names("scales", options.scales, names)
    in_floats, rows = _in_floats(options, found.values(), target), TARGETS[target].quantized
    places = {node: x for node, x in found.items() if options.levels in rows.get(x.layer, ())}
    wanted = names.keys() - in_floats.keys() - options.scales.keys()
    observer = _Observer({n: x for n, x in places.items() if x.name in wanted and not x.needs})
    first = _observe_all(traced, options.int8_calib_dataset, observer)
    choose = ALGORITHMS[options.int8_calib_algorithm or _USUAL_ALGORITHM[levels]]
    scales = {}
    for name in (name for name in names if name not in in_floats):
        if name in options.scales:
            scales[name] = options.scales[name]
        elif (seen := observer.seen[name]).peak:
            peak = torch.tensor(choose(seen), device="cpu")
            scales[name] = float(scale_for(peak, levels))
        else:
            in_floats[name] = "calibration gave it no input but zeros, or never reached it"
    if not scales:
        causes = "; ".join(dict.fromkeys(in_floats.values()))
        causes = causes or "no op takes an activation and a weight"
        warnings.warn(f"nothing is quantized: {causes}", stacklevel=2)
    return Calibration(Scheme(levels, places, scales, in_floats), first)
