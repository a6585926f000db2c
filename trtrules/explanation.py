"""Describes what lowering makes of a plan, for `trtrules.explain`."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

import torch
from torch.fx import Node

from . import progress
from .backend import new_builder, new_network, trt
from .build.emitters import Emitter
from .build.serialization import add_input
from .drawing import Box, svg_of
from .dtype_plans import Plan
from .errors import ConversionError
from .flow import Fate, boxes_of
from .ir.builder import Builder
from .ir.settings import Settings
from .ir.storage_form import held
from .ir.values import Site, Value
from .ir.walks import layer_ancestry, printed
from .lower.fallback.survey import Survey
from .lower.interpreter import Interpreter
from .lower.lowering import lower_path
from .plan.planning import Plan as ConversionPlan
from .plan.quantization.price import Report, report
from .runtime import display, files
from .runtime.interface import Port
from .tensor_types import dtype_name
from .trace.ops import Op, flat_of
from .trace.tracing import TracedPath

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
    module: str | None = None  # the model's own name is ""
    alternatives: list[str] = field(default_factory=list)  # those that changed it

    def __str__(self) -> str:
        common, compute, result = map(dtype_name, (self.common, self.compute, self.result))
        lines = [
            f"{self.op}({self.operands})",
            *([f"at {self.line}"] if self.line else []),
            *([f"in module {self.module}"] if self.module else []),
            f"common {common}, compute {compute}, result {result}",
            *(f"cast {cast}" for cast in self.casts),
            *([f"rewrites: {', '.join(self.rewrites)}"] if self.rewrites else []),
            *([f"alternatives: {', '.join(self.alternatives)}"] if self.alternatives else []),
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
    other_paths: list[Explanation] = field(default_factory=list)  # each has an engine of its own
    left_to_pytorch: list[str] = field(default_factory=list)  # with `fallback`
    quantization: Report | None = None
    flow: list[Box] = field(default_factory=list, repr=False)  # what is drawn

    def __str__(self) -> str:
        others = len(self.other_paths)
        lines = [
            f"target {self.target}",
            *map(str, self.calls),
            *([f"rewrites that fired: {', '.join(self.rewrites)}"] if self.rewrites else []),
            *([f"other paths, each with an engine: {others}"] if others else []),
            *(f"left to PyTorch: {op}" for op in self.left_to_pytorch),
            *([str(self.quantization)] if self.quantization else []),
        ]
        return "\n".join([*lines, *self.unsupported])

    def drawing(self) -> str:
        """An SVG of the ops and their data flow, with casts and what no engine runs marked."""
        return svg_of(self.flow)

    def save_drawing(self, path: str | os.PathLike[str]) -> None:
        with files.replaced(path) as (draft,):
            draft.write_text(self.drawing(), encoding="utf-8")

    def _repr_html_(self) -> str:
        return display.in_notebook(
            *(f"<pre>{display.escaped(cause)}</pre>" for cause in self.unsupported),
            f'<div style="max-height:40em;overflow:auto"><div style="width:max-content">'
            f"{self.drawing()}</div></div>",
            f"<details><summary>As text</summary><pre>{display.escaped(str(self))}</pre></details>",
        )


class _Recorder(Builder):
    """A Builder that keeps the dtype plan and the results of each op that it converts."""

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


class _Unbuilt(Emitter):
    def hold(self, data: torch.Tensor) -> Any:
        """Copies no large weight. TensorRT reads only small constants before it builds."""
        is_large = data.nbytes > 1 << 20
        return super().hold(torch.empty(data.shape, dtype=data.dtype) if is_large else data)


def _layers(needed: list[Value], inputs: list[Port], target: str) -> dict[Value, str]:
    """Finds the layer that each value adds, by emitting a network that is never built."""
    builder = new_builder()
    emitter, layers = _Unbuilt(new_network(builder), target), {}
    ports = {port.name: port.of_engine for port in inputs}
    for value in needed:
        count = emitter.network.num_layers
        if value.primitive == "source":
            add_input(emitter, ports[value.arguments["name"]], value)
        if not value.regions:  # a value in a loop or a branch is emitted with that region
            emitter.tensor(value)
        if emitter.network.num_layers > count:
            layers[value] = _kind(emitter.network.get_layer(emitter.network.num_layers - 1))
    return layers


def _casts(g: Builder, site: Site, needed: set[Value], layers: dict[Value, str]) -> Iterator[str]:
    """Describes the casts that an op adds and the outputs need, each with its reason."""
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
    """After a refusal, gives the results of the other ops, or none if a pass refuses too."""
    try:
        return g.passes.lowered([part for value in g.made for part in held(g, value)])
    except ConversionError:
        return []


def _calls(g: _Recorder, outputs: list[Value], inputs: list[Port]) -> Iterator[tuple[Node, Call]]:
    values = layer_ancestry(outputs)
    needed = set(values)
    layers: dict[Site | None, dict[Value, str]] = defaultdict(dict)
    for value, layer in _layers(values, inputs, g.target).items():
        layers[value.site][value] = layer
    for site, plan in g.plans.items():
        casts = list(_casts(g, site, needed, layers[site]))
        dtypes = plan.common, plan.compute, plan.result
        named = list(layers[site].values())
        line, fired = site.line().partition("\n")[0], list(dict.fromkeys(site.rewrites))
        origin, taken = site.origin, sorted(site.taken)
        call = Call(
            site.op, site.operands, line, *dtypes, casts, named, fired, origin.module, taken
        )
        yield origin.node, call


def _flow(path: TracedPath, calls: list[tuple[Node, Call]], others: dict[Node, Fate]) -> list[Box]:
    by_node = defaultdict(list)  # a decomposed op has several calls
    for node, call in calls:
        by_node[node].append(call)
    fates = {}
    for node, own in by_node.items():
        casts = (f"cast {cast.partition(':')[0]}" for call in own for cast in call.casts)
        fates[node] = Fate("engine", "\n".join(map(str, own)), tuple(dict.fromkeys(casts)))
    names = [port.name for port in path.coverage.space.ports]
    return boxes_of(flat_of(path.coverage.captured, False), names, fates | others)


def _refused(plan: ConversionPlan, path: TracedPath, error: ConversionError) -> dict[Node, Fate]:
    """A refusal is only text, so its ops are found as `fallback` finds them."""
    site: Any = error.site
    causes = {site.origin.node: str(error)} if site else {}
    with suppress(ConversionError):
        causes |= Survey(path.coverage, Interpreter(Builder(plan.settings)), {}).left
    return {node: Fate("refused", cause) for node, cause in causes.items()}


def _of_graphs(
    target: str,
    path: TracedPath,
    graphs: list[tuple[Any, list[Value], list[Port]]],
    others: dict[Node, Fate],
) -> Explanation:
    """Describes the graphs of one path, each given as its recorder, outputs and inputs."""
    calls = [call for graph in graphs for call in _calls(*graph)]
    passes = [g.passes for g, _, _ in graphs]
    fired = dict.fromkeys(name for each in passes for name in each.fired)
    names = passes[0].outputs if passes else ()
    texts = {name: "\n\n".join(printed(each.outputs[name]) for each in passes) for name in names}
    flow = _flow(path, calls, others)
    return Explanation(target, [call for _, call in calls], [], [*fired], texts, flow=flow)


def _of_path(plan: ConversionPlan, path: TracedPath) -> Explanation:
    recorders: list[_Recorder] = []

    def recorder(settings: Settings) -> _Recorder:
        recorders.append(_Recorder(settings))
        return recorders[-1]

    try:
        lowered = lower_path(plan, path, recorder)
        graphs = [
            (each.g, each.outputs, each.interface.of_engine.inputs) for each in lowered.networks
        ]
        left = lowered.partition.left if lowered.partition else []
        phases = lowered.partition.phases if lowered.partition else []
        others = {op.node: Fate("pytorch") for op in phases if isinstance(op, Op) and op.node}
        return replace(_of_graphs(plan.settings.target, path, graphs, others), left_to_pytorch=left)
    except ConversionError as error:
        g, inputs = recorders[0], path.coverage.space.narrowed_ports()
        found = _of_graphs(
            g.target, path, [(g, _what_converts(g), inputs)], _refused(plan, path, error)
        )
        return replace(found, unsupported=[*error.causes] or [str(error)])


def of(plan: ConversionPlan) -> Explanation:
    """Lowers each path of a plan, and describes the model's first with the others attached."""
    # A plan shares weights when it begins with the path for a decoder's step. That is shown last.
    paths = [*plan.paths[1:], plan.paths[0]] if plan.settings.shares_weights else plan.paths
    first, *others = found = [_of_path(plan, path) for path in paths]
    if plan.quantization:
        progress.report("Ranking the quantized layers")
    return replace(
        first,
        unsupported=[*dict.fromkeys(cause for each in found for cause in each.unsupported)],
        other_paths=others,
        left_to_pytorch=[*dict.fromkeys(op for each in found for op in each.left_to_pytorch)],
        quantization=report(plan.quantization) if plan.quantization else None,
    )
