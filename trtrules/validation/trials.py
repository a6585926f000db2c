"""Builds the sample of a rewrite or a fault, and compares the engine with the original graph."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import torch

from ..errors import ConversionError, DeclaredRefusal, Refusal
from ..generated.tables import ALTERNATIVES
from ..ir import ports as edges
from ..ir import runaway
from ..ir.builder import Builder
from ..ir.computing import computed
from ..ir.rewriting import REWRITES
from ..ir.settings import Settings
from ..ir.values import Origin, Site, Value
from ..lower.network import Network
from ..lower.outputs import lowered_outputs
from ..plan.choices import with_included
from ..runtime.interface import Interface, Port
from ..runtime.nesting import Nesting
from ..torch_private import pytree
from . import pool, tolerance
from .domains import Draw
from .evaluator import device, runner
from .judge import module_of
from .records import Trial

_SEEDS = (1, 2)  # an odd seed gives a dynamic tensor its largest shape
_ROUGHLY = 0.02  # of the largest result


# Gives the alternatives of a sample's op by its number.
Alternatives = Callable[[int], frozenset[str]]


def _none(number: int) -> frozenset[str]:
    return frozenset()


class _ByOps(Builder):
    """While it has `alternatives`, each primitive that a sample calls is an op of its own."""

    alternatives: Alternatives | None = None

    def _route(self, name: str, /, *args: Any, **kwargs: Any) -> Any:
        if self.site or not self.alternatives:
            return super()._route(name, *args, **kwargs)
        origin = Origin(len(self.sites), None, self.alternatives(len(self.sites)))
        self.site = Site(name, origin=origin)
        self.sites.append(self.site)
        runaway.begin()
        try:
            return super()._route(name, *args, **kwargs)
        finally:
            self.site = None


class _Graph:
    """A sample's graph in one dtype. `meaning` computes it in PyTorch, and `engine` builds it."""

    def __init__(
        self, trial: Trial, dtype: str, settings: Settings, alternatives: Alternatives = _none
    ) -> None:
        flags = {name: getattr(trial, name) for name in ("fp16_mode", "tf32", "shares_weights")}
        self.g = _ByOps(replace(settings, **flags))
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
        self.g.alternatives = alternatives
        self.results = pytree.tree_leaves(trial.graph(self.g, **tensors, **trial.options))
        self.g.alternatives = None

    def _received(self, draw: Draw) -> Value:
        largest = draw.other_shape or draw.shape
        port = Port(f"input_{len(self.inputs)}", draw.dtype, draw.shape, draw.shape, largest)
        ranges = list(zip(draw.shape, largest))
        self.inputs[draw] = port, *edges.receive(self.g, port.name, port.dtype, ranges)
        return self.inputs[draw][2]

    def meaning(self, seed: int, in_float64: bool = False) -> list[torch.Tensor]:
        given = {x: draw.tensor(seed) for draw, (_, *both) in self.inputs.items() for x in both}
        return computed(self.results, given, in_float64)

    def network(self) -> Network:
        ports, sources, _ = zip(*self.inputs.values())
        self.g.new_contents.update(zip(self.written, self.results))
        outputs = lowered_outputs(self.g, self.results, None, ports)
        nestings = Nesting.flat(len(ports)), Nesting.flat(len(self.results))
        interface = Interface(list(ports), list(outputs), *nestings)
        return Network(self.g, interface, [*sources], [*outputs.values()])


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


def _as_written(trial: Trial, dtype: str, settings: Settings) -> _Graph:
    every_rewrite = frozenset(rewrite.name for rewrite in REWRITES.values())
    return _Graph(trial, dtype, replace(settings, disabled=every_rewrite))


def outcomes(
    trial: Trial, settings: Settings, alternatives: Alternatives = _none
) -> Iterator[Outcome]:
    """Tries a sample in each dtype. With no GPU, the engine's layers are evaluated on the CPU."""
    for dtype in trial.dtypes:
        before, after = (
            _as_written(trial, dtype, settings),
            _Graph(trial, dtype, settings, alternatives),
        )
        run, found = runner(module_of(after.network())), []
        for seed in _SEEDS:
            results = run(*(draw.tensor(seed).to(device()) for draw in after.inputs))
            rows = zip((x.cpu() for x in results), before.meaning(seed), before.meaning(seed, True))
            found += [_difference(trial.compare, *row) for row in rows]
        difference = next(filter(None, found), None)
        yield Outcome(list(after.g.passes.fired), difference and f"in {dtype}, {difference}")


def symptom(trial: Trial, settings: Settings, alternatives: Alternatives = _none) -> str:
    """Says what goes wrong in a sample, or gives an empty string."""
    try:
        found = (each.difference for each in outcomes(trial, settings, alternatives))
        return next(filter(None, found), "")
    except (ConversionError, RuntimeError) as error:
        pool.end_if_cuda_is_lost()
        return " ".join(str(error).split())


def refusal(trial: Trial, settings: Settings) -> str:
    """Says why the target or the card cannot take a sample, or gives an empty string."""
    try:
        for dtype in trial.dtypes:
            _Graph(trial, dtype, settings).network()
    except (Refusal, DeclaredRefusal) as error:
        return str(error)
    return ""


def is_steady(trial: Trial, settings: Settings) -> bool:
    """Whether PyTorch itself passes the sample's comparison."""
    graphs = [_as_written(trial, dtype, settings) for dtype in trial.dtypes]
    pairs = (zip(x.meaning(seed), x.meaning(seed, True)) for x in graphs for seed in _SEEDS)
    return not any(
        _difference(trial.compare, own, own, exact) for own, exact in itertools.chain(*pairs)
    )


@dataclass(frozen=True)
class Faulty:
    """A sample as the subject of a search for a mend. Its own comparison judges each attempt."""

    trial: Trial
    settings: Settings

    def ops_for(self, alternative: str) -> list[int]:
        everywhere, found = with_included(alternative), set()
        for dtype in self.trial.dtypes:
            (graph := _Graph(self.trial, dtype, self.settings, lambda _: everywhere)).network()
            fits_any = ALTERNATIVES[alternative]["divides"] or ALTERNATIVES[alternative]["whole"]
            found |= {site.origin.node for site in graph.g.sites if site.taken or fits_any}
        return sorted(found)

    def tried(self, alternative: str, ops: Sequence[int]) -> str | None:
        def given(number: int) -> frozenset[str]:
            return with_included(alternative) if number in ops else frozenset()

        return None if symptom(self.trial, self.settings, given) else alternative
