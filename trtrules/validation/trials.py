"""Builds the sample of a rewrite or a fault, and compares the engine with the original graph."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import torch

from ..ir import ports as edges
from ..ir.builder import Builder
from ..ir.rewriting import REWRITES
from ..ir.settings import Settings
from ..ir.values import Value
from ..lower.network import Network
from ..lower.outputs import lowered_outputs
from ..runtime.interface import Interface, Port
from ..runtime.nesting import Nesting
from ..torch_private import pytree
from . import tolerance
from .domains import Draw
from .evaluator import device, runner
from .graphs import computed
from .judge import module_of
from .records import Trial

_SEEDS = (1, 2)  # an odd seed gives a dynamic tensor its largest shape
_ROUGHLY = 0.02  # of the largest result


class _Graph:
    """A sample's graph in one dtype. `meaning` computes it in PyTorch, and `engine` builds it."""

    def __init__(self, trial: Trial, dtype: str, settings: Settings) -> None:
        flags = {name: getattr(trial, name) for name in ("fp16_mode", "tf32", "shares_weights")}
        self.g = Builder(replace(settings, **flags))
        self.inputs: dict[Draw, tuple[Port, Value, Value]] = {}
        self.written: list[Value] = []  # the first results are their new contents
        positions = itertools.count()

        def made(tensor: Any) -> Any:
            if not isinstance(tensor, dict):
                return tensor and [made(each) for each in tensor]
            draw = Draw.read(tensor, getattr(torch, dtype), trial.values, next(positions))
            if tensor.get("weight"):
                return self.g.tensor(draw.tensor(0))
            value = self._received(draw)
            self.written.extend([value] if tensor.get("written") else [])
            return value

        tensors = {name: made(tensor) for name, tensor in trial.tensors.items()}
        self.results = pytree.tree_leaves(trial.graph(self.g, **tensors, **trial.options))

    def _received(self, draw: Draw) -> Value:
        largest = draw.other_shape or draw.shape
        port = Port(f"input_{len(self.inputs)}", draw.dtype, draw.shape, draw.shape, largest)
        ranges = list(zip(draw.shape, largest))
        self.inputs[draw] = port, *edges.receive(self.g, port.name, port.dtype, ranges)
        return self.inputs[draw][2]

    def meaning(self, seed: int, in_float64: bool = False) -> list[torch.Tensor]:
        given = {x: draw.tensor(seed) for draw, (_, *both) in self.inputs.items() for x in both}
        return computed(self.results, given, in_float64)

    def engine(self) -> Any:
        ports, sources, _ = zip(*self.inputs.values())
        self.g.new_contents.update(zip(self.written, self.results))
        outputs = lowered_outputs(self.g, self.results, None, ports)
        nestings = Nesting.flat(len(ports)), Nesting.flat(len(self.results))
        interface = Interface(list(ports), list(outputs), *nestings)
        network = Network(self.g, interface, [*sources], [*outputs.values()])
        return runner(module_of(network))


def _difference(compare: str, actual: Any, expected: Any, exact: Any) -> str | None:
    is_alike = (actual.dtype, actual.shape) == (expected.dtype, expected.shape)
    if not is_alike or not expected.is_floating_point() or compare == "closely":
        return tolerance.difference(actual, expected, exact)
    if compare == "roughly":
        wrong = ~((actual - exact).abs() <= _ROUGHLY * exact.abs().max())
    else:
        is_same = (actual == expected) & (actual.signbit() == expected.signbit())
        wrong = ~(is_same | (actual.isnan() & expected.isnan()))
    return tolerance.shown(wrong, actual, expected)


@dataclass(frozen=True)
class Outcome:
    fired: list[str]
    difference: str | None


def outcomes(trial: Trial, settings: Settings) -> Iterator[Outcome]:
    """Tries a sample in each dtype. With no GPU, the engine's layers are evaluated on the CPU."""
    every_rewrite = frozenset(rewrite.name for rewrite in REWRITES.values())
    for dtype in trial.dtypes:
        before = _Graph(trial, dtype, replace(settings, disabled=every_rewrite))
        after = _Graph(trial, dtype, settings)
        run, found = after.engine(), []
        for seed in _SEEDS:
            results = run(*(draw.tensor(seed).to(device()) for draw in after.inputs))
            rows = zip((x.cpu() for x in results), before.meaning(seed), before.meaning(seed, True))
            found += [_difference(trial.compare, *row) for row in rows]
        difference = next(filter(None, found), None)
        yield Outcome(list(after.g.passes.fired), difference and f"in {dtype}, {difference}")
