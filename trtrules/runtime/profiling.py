"""Times a call kernel by kernel, apart from the module's own contexts, graphs and state."""

from __future__ import annotations

import json
import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

import torch

from ..backend import trt
from .converted import Converted
from .labels import Label, numbers_in
from .profile import PYTORCH, Kernel, Profile
from .tensors import device_of
from .tree import Engines, Node, Steps

WARM_UPS, RUNS = 3, 9
Statistic = Callable[[list[float]], float]


class _Profiler(trt.IProfiler):
    def __init__(self) -> None:
        trt.IProfiler.__init__(self)
        self.reports: list[tuple[str, float]] = []

    def report_layer_time(self, name: str, milliseconds: float) -> None:
        self.reports.append((name, milliseconds))


class Instrument:
    """All that talks to TensorRT. Each list has an item for each part of the leaf."""

    def __init__(self, engines: Engines, tensors: Sequence[Any]) -> None:
        self._profilers = [_Profiler() for _ in engines.plans]
        self._executor = engines.loaded(tensors).profiled_twin(self._profilers)

    def descriptions(self) -> list[str]:
        inspectors = [engine.create_engine_inspector() for engine in self._executor.engines]
        return [x.get_engine_information(trt.LayerInformationFormat.JSON) for x in inspectors]

    def run(self, tensors: Sequence[Any]) -> tuple[list[Any], list[list[tuple[str, float]]]]:
        for profiler in self._profilers:
            profiler.reports = []
        outputs = self._executor.run(tensors)
        _wait(self._executor.device)
        return outputs, [profiler.reports for profiler in self._profilers]


def _wait(device: torch.device) -> None:
    if device.type == "cuda":
        torch.cuda.current_stream(device).synchronize()


def ops_by_kernel(description: str, labels: Sequence[Label]) -> dict[str, tuple[Label, ...]]:
    """The ops that share each kernel's time: those of its products, or else all of them."""
    of_layer = {number: at for at, label in enumerate(labels) for number in label.layers}
    products = {number for label in labels for number in label.products}
    found = {}
    for kernel in json.loads(description, strict=False)["Layers"] if labels else ():
        if isinstance(kernel, dict):  # an engine that was built with no details has only names
            numbers = of_layer.keys() & numbers_in(kernel.get("Metadata", ""))
            ops = {of_layer[number] for number in numbers & products or numbers}
            found[kernel["Name"]] = tuple(labels[at] for at in sorted(ops))
    return found


class _Timer:
    """Runs a tree's leaves, and notes the times of one call after another."""

    def __init__(self, device: torch.device, has_steps: bool) -> None:
        self._device, self._has_steps = device, has_steps
        self._instruments: dict[Engines, Instrument] = {}
        self._ops: dict[tuple[Engines | None, int], dict[str, tuple[Label, ...]]] = {}
        # For each call: by leaf, part and name. PyTorch's steps go by the leaf that follows them.
        self._calls: list[dict[tuple[Engines | None, int, str], float]] = []
        self._resumed = 0.0

    def start(self) -> None:
        self._calls.append(defaultdict(float))
        _wait(self._device)
        self._resumed = time.perf_counter()

    def end_steps(self, before: Engines | None = None) -> None:
        if self._has_steps:
            _wait(self._device)
            self._calls[-1][before, 0, PYTORCH] = (time.perf_counter() - self._resumed) * 1000

    def _instrument(self, engines: Engines, tensors: Sequence[Any]) -> Instrument:
        if engines not in self._instruments:
            engines.interface.of_engine.check(tensors)
            made = self._instruments[engines] = Instrument(engines, tensors)
            for part, pair in enumerate(zip(made.descriptions(), engines.labels)):
                self._ops[engines, part] = ops_by_kernel(*pair)
        return self._instruments[engines]

    def run(self, engines: Engines, tensors: Sequence[Any]) -> list[Any]:
        self.end_steps(engines)
        instrument = self._instrument(engines, tensors)
        written = {*engines.interface.of_engine.overwritten.values()}
        copies = [x.clone() if at in written else x for at, x in enumerate(tensors)]
        outputs, reports = instrument.run(copies)
        for part, own in enumerate(reports):
            for name, milliseconds in own:  # a kernel in a loop may come several times
                self._calls[-1][engines, part, name] += milliseconds
        self._resumed = time.perf_counter()
        return outputs

    def profile(self, typical: Statistic) -> Profile:
        calls, kernels = self._calls[WARM_UPS:], []
        for key in dict.fromkeys(key for call in calls for key in call):
            engines, part, name = key
            took = typical([call.get(key, 0.0) for call in calls])
            kernels.append(Kernel(name, took, self._ops.get((engines, part), {}).get(name, ())))
        return Profile(tuple(kernels))


def profile_of(converted: Converted, args: Sequence[Any], kwargs: dict[str, Any]) -> Profile:
    """It runs the tree alone, so no write is handed on to the state or to the caller."""
    given = converted.root.interface.tensors(args, kwargs)
    device, state = device_of(given), converted.state.present if converted.state else ()
    tensors = [*given, *(tensor.to(device) for tensor in state)]
    return profile_at(converted.root.chosen(tensors), tensors)


def profile_at(
    node: Node, tensors: Sequence[Any], typical: Statistic = statistics.median
) -> Profile:
    device = device_of(tensors)
    timer = _Timer(device, isinstance(node, Steps))
    # PyTorch's steps may draw random numbers.
    with torch.no_grad(), torch.random.fork_rng([device] if device.type == "cuda" else []):
        for _ in range(WARM_UPS + RUNS):
            timer.start()
            node.outputs(tensors, timer.run)
            timer.end_steps()
    return timer.profile(typical)
