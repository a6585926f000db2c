"""`trtrules.explain`."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import torch

from . import targets
from .backend import LOGGER, new_network, trt
from .emitters import Emitter
from .engine.build import add_input
from .errors import ConversionError
from .hosts import ONE_AT_A_TIME, examples
from .hosts.export.interpreter import Interpreter
from .hosts.export.lowering import check_program, interpret
from .network.builder import Builder
from .network.plans import Plan
from .network.settings import Settings
from .network.values import Site, Value, dtype_name
from .network.walks import layer_ancestry, printed

_OPERATIONS = {
    "ACTIVATION": (trt.IActivationLayer, "type"),
    "ELEMENTWISE": (trt.IElementWiseLayer, "op"),
    "REDUCE": (trt.IReduceLayer, "op"),
    "UNARY": (trt.IUnaryLayer, "op"),
}


@dataclass(frozen=True)
class Call:
    """One op of the model, as it is converted."""

    op: str
    operands: str
    line: str
    common: torch.dtype
    compute: torch.dtype
    result: torch.dtype
    casts: list[str]
    layers: list[str]
    rewrites: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        common, compute, result = map(dtype_name, (self.common, self.compute, self.result))
        lines = [
            f"{self.op}({self.operands})",
            *([f"at {self.line}"] if self.line else []),
            f"common {common}, compute {compute}, result {result}",
            *(f"cast {cast}" for cast in self.casts),
            *([f"rewrites: {', '.join(self.rewrites)}"] if self.rewrites else []),
            f"layers: {', '.join(self.layers) or 'none'}",
        ]
        return "\n  ".join(lines)


@dataclass(frozen=True)
class Explanation:
    target: str
    calls: list[Call]
    unsupported: list[str]
    rewrites: list[str] = field(default_factory=list)  # all that fired
    graphs: dict[str, str] = field(default_factory=dict, repr=False)  # as each pass leaves it

    def __str__(self) -> str:
        fired = [f"rewrites that fired: {', '.join(self.rewrites)}"] if self.rewrites else []
        lines = [f"target {self.target}", *map(str, self.calls), *fired, *self.unsupported]
        return "\n".join(lines)


class _Recorder(Builder):
    """Keeps the plan and the results of each call that is converted."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.plans: dict[Site, Plan] = {}
        self.made: list[Value] = []

    def _finished(self, plan: Plan, dtype: torch.dtype, value: Any) -> Value:
        assert self.site
        self.plans[self.site] = plan
        self.made.append(super()._finished(plan, dtype, value))
        return self.made[-1]


def _kind(layer: Any) -> str:
    kind = layer.type.name
    if kind not in _OPERATIONS:
        return kind
    layer.__class__, attribute = _OPERATIONS[kind]
    return f"{kind} {getattr(layer, attribute).name}"


def _layers(needed: list[Value], given: examples.Examples, target: str) -> dict[Value, str]:
    """The layer that each value adds to a network, which is never built."""
    builder = trt.Builder(LOGGER)
    emitter, layers = Emitter(new_network(builder), target), {}
    ports = {port.name: port for port in given.ports}
    for value in needed:
        count = emitter.network.num_layers
        if value.primitive == "source":
            add_input(emitter, ports[value.arguments["name"]], value)
        emitter.tensor(value)
        if emitter.network.num_layers > count:
            layers[value] = _kind(emitter.network.get_layer(emitter.network.num_layers - 1))
    return layers


def _casts(g: Builder, site: Site, needed: set[Value], layers: dict[Value, str]) -> Iterator[str]:
    """Casts that were skipped, or that an earlier op had made already, are left out."""
    finals = ((g.passes.final(cast.result), cast) for cast in reversed(site.casts))
    noted = {value: cast for value, cast in finals if value.site is site}
    plain = {value for value, layer in layers.items() if layer == "CAST"}
    for value in sorted(needed & {*noted, *plain}, key=lambda value: value.order):
        cast = noted.get(value)
        source = dtype_name(value.inputs[0].dtype) if value.inputs else ""
        if cast and not hasattr(torch, cast.source):  # a size, which is named as such
            source = cast.source
        is_part = not cast and any(value in made.inputs for made in noted)
        if source != dtype_name(value.dtype) and not is_part:
            reason = cast.reason if cast else "a step of its formula"
            yield f"{source} to {dtype_name(value.dtype)}: {reason}"


def _what_converts(g: _Recorder) -> list[Value]:
    """The results of the ops that were not refused, unless it is a pass that refuses."""
    try:
        return g.passes.lowered(g.made)
    except ConversionError:
        return []


def explain(
    module: Callable[..., Any],
    inputs: Sequence[Any] | Mapping[str, Any],
    min_shapes: Any = None,
    opt_shapes: Any = None,
    max_shapes: Any = None,
    *,
    max_batch_size: int | None = None,
    fp16_mode: bool = False,
    target: str | None = None,
    tf32: bool | None = None,
    disabled_rewrites: Iterable[str] = (),
) -> Explanation:
    """Lists each op's dtypes, casts, rewrites and layers, and all that is unsupported.

    It builds nothing. The arguments are those of `convert`, and `target` may name another table.
    """
    table = targets.named(target, "target") if target else targets.current()
    g = _Recorder(targets.settings_of(table, disabled_rewrites, fp16_mode, tf32))
    interpreter, unsupported = Interpreter(g), []
    try:
        given = examples.read(module, inputs, min_shapes, opt_shapes, max_shapes, max_batch_size)
    except ConversionError as error:
        return Explanation(g.target, [], [str(error)])
    try:
        with ONE_AT_A_TIME:
            check_program(lowered := interpret(module, given, interpreter))
        outputs = lowered.outputs
    except ConversionError as error:
        unsupported = [str(each) for each in interpreter.errors.values() or [error]]
        outputs = _what_converts(g)
    values = layer_ancestry(outputs)
    needed, calls = set(values), []
    layers: dict[Site | None, dict[Value, str]] = defaultdict(dict)
    for value, layer in _layers(values, given, g.target).items():
        layers[value.site][value] = layer
    for site, plan in g.plans.items():
        casts = list(_casts(g, site, needed, layers[site]))
        dtypes = plan.common, plan.compute, plan.result
        named = list(layers[site].values())
        line, fired = site.line().partition("\n")[0], list(dict.fromkeys(site.rewrites))
        calls.append(Call(site.op, site.operands, line, *dtypes, casts, named, fired))
    graphs = {name: printed(results) for name, results in g.passes.outputs.items()}
    return Explanation(g.target, calls, unsupported, list(g.passes.fired), graphs)
