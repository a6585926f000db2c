"""`trtrules.explain`."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from typing import Any

import torch

from . import target_settings, targets
from .backend import new_builder, new_network, trt
from .build.emitters import Emitter
from .build.serialization import add_input
from .dtype_plans import Plan
from .eager.harmless import declared
from .eager.isolation import isolated
from .eager.model import Eager
from .errors import ConversionError
from .frontends import ONE_AT_A_TIME, examples
from .frontends.validity import check_validity
from .ir.builder import Builder
from .ir.settings import Settings
from .ir.storage_form import held
from .ir.values import Site, Value
from .ir.walks import layer_ancestry, printed
from .lower.fallback.partition import partitioned
from .lower.interpreter import Interpreter
from .lower.network import check_program, interface_of, lower, paths_of
from .plan.decode_step import step_paths
from .plan.quantization import request
from .plan.quantization.calibration import calibrated
from .plan.quantization.price import Report, report
from .plan.quantization.scheme import Quantizing, Scheme
from .progress import stages
from .runtime.interface import Port
from .tensor_types import dtype_name
from .trace.lift_state import as_function
from .trace.paths import Coverage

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
    other_paths: list[Explanation] = field(default_factory=list)  # each has an engine of its own
    left_to_pytorch: list[str] = field(default_factory=list)  # with `fallback`
    quantization: Report | None = None

    def __str__(self) -> str:
        fired = [f"rewrites that fired: {', '.join(self.rewrites)}"] if self.rewrites else []
        more = [f"other paths, each with an engine: {len(self.other_paths)}"] * bool(
            self.other_paths
        )
        left = [f"left to PyTorch: {op}" for op in self.left_to_pytorch]
        lines = [f"target {self.target}", *map(str, self.calls), *fired, *more, *left]
        lines += [*map(str, filter(None, [self.quantization])), *self.unsupported]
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


def _layers(needed: list[Value], inputs: list[Port], target: str) -> dict[Value, str]:
    """The layer that each value adds to a network, which is never built."""
    builder = new_builder()
    emitter, layers = Emitter(new_network(builder), target), {}
    ports = {port.name: port.of_engine for port in inputs}
    for value in needed:
        count = emitter.network.num_layers
        if value.primitive == "source":
            add_input(emitter, ports[value.arguments["name"]], value)
        if not value.regions:  # or else the node that closes them adds it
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
        return g.passes.lowered([part for value in g.made for part in held(g, value)])
    except ConversionError:
        return []


def _of_engine(g: _Recorder, outputs: list[Value], inputs: list[Port]) -> Explanation:
    values = layer_ancestry(outputs)
    needed, calls = set(values), []
    layers: dict[Site | None, dict[Value, str]] = defaultdict(dict)
    for value, layer in _layers(values, inputs, g.target).items():
        layers[value.site][value] = layer
    for site, plan in g.plans.items():
        casts = list(_casts(g, site, needed, layers[site]))
        dtypes = plan.common, plan.compute, plan.result
        named = list(layers[site].values())
        line, fired = site.line().partition("\n")[0], list(dict.fromkeys(site.rewrites))
        calls.append(Call(site.op, site.operands, line, *dtypes, casts, named, fired))
    graphs = {name: printed(results) for name, results in g.passes.outputs.items()}
    return Explanation(g.target, calls, [], list(g.passes.fired), graphs)


def _of_stages(
    eager: Eager, coverage: Coverage, given: examples.Examples, settings: Settings
) -> Explanation:
    try:
        check_program(eager, coverage, interface_of(coverage, given, []))
        partition = partitioned(coverage, settings, {}, _Recorder)
    except ConversionError as error:
        return Explanation(settings.target, [], [str(error)])
    engines: list[Any] = partition.stages
    parts = [_of_engine(stage.g, stage.outputs, stage.interface.inputs) for stage in engines]
    passes = parts[0].graphs if parts else ()
    return Explanation(
        settings.target,
        [call for part in parts for call in part.calls],
        [],
        list(dict.fromkeys(name for part in parts for name in part.rewrites)),
        {name: "\n\n".join(part.graphs[name] for part in parts) for name in passes},
        left_to_pytorch=list(dict.fromkeys(partition.left)),
    )


def _of_path(
    eager: Eager,
    coverage: Coverage,
    given: examples.Examples,
    settings: Settings,
    fallback: bool,
    scheme: Scheme | None,
) -> Explanation:
    g = _Recorder(settings)
    interpreter, unsupported = Quantizing(g, scheme) if scheme else Interpreter(g), []
    try:
        lowered = lower(eager, coverage, given, interpreter)
        check_program(eager, coverage, lowered.interface)
        outputs = lowered.outputs
    except ConversionError as error:
        if fallback:
            return _of_stages(eager, coverage, given, settings)
        unsupported = [str(each) for each in interpreter.errors.values() or [error]]
        outputs = _what_converts(g)
    return replace(_of_engine(g, outputs, coverage.space.narrowed_ports()), unsupported=unsupported)


def explain(
    module: Callable[..., Any] | torch.export.ExportedProgram,
    inputs: Sequence[Any] | Mapping[str, Any] | None = None,
    min_shapes: Any = None,
    opt_shapes: Any = None,
    max_shapes: Any = None,
    *,
    max_batch_size: int | None = None,
    fp16_mode: bool = False,
    target: str | None = None,
    tf32: bool | None = None,
    disabled_rewrites: Iterable[str] = (),
    dynamic_shapes: Any = None,
    truncate_double: bool = False,
    fallback: bool = False,
    stateful: bool = False,
    int8_mode: bool = False,
    fp8_mode: bool = False,
    int8_calib_dataset: Any = None,
    int8_calib_batch_size: int = 1,
    int8_calib_algorithm: str | None = None,
    scales: Mapping[str, float] | None = None,
    unquantized: Iterable[str] | None = None,
    check_values: bool = True,
    harmless: Iterable[str] = (),
) -> Explanation:
    """Lists each op's dtypes, casts, rewrites and layers, and all that is unsupported.

    It builds nothing. The arguments are those of `convert`, and `target` may name another table.
    """
    table = targets.named(target, "target") if target else targets.current()
    settings = target_settings.settings_of(table, disabled_rewrites, fp16_mode, tf32)
    settings = replace(settings, truncate_double=truncate_double, check_values=check_values)
    shapes = min_shapes, opt_shapes, max_shapes, max_batch_size
    calibration = int8_calib_dataset, int8_calib_batch_size, int8_calib_algorithm
    wanted = request.read(
        int8_mode, fp8_mode, *calibration, scales, unquantized, fallback=fallback, stateful=stateful
    )
    with ONE_AT_A_TIME, declared(harmless), ExitStack() as stack:
        try:
            dtypes = truncate_double, fallback
            module, inputs, program = examples.opened(module, inputs)
            given = examples.read(module, inputs, *shapes, None, dynamic_shapes, *dtypes, program)
            module = stack.enter_context(isolated(module))
            if program:
                check_validity(program, given)
            if stateful:
                module, given = as_function(module, given)
            paths = paths_of(module, given, as_one=False)
        except ConversionError as error:
            return Explanation(table, [], [str(error)])
        scheme = price = None
        if wanted:
            with stages() as begin:
                scheme, trial = calibrated(wanted, paths, given, table, begin)
                begin("Ranking the quantized layers")
                price = report(scheme, trial)
        paths += (steps := step_paths(paths, given))
        settings = replace(settings, shares_weights=bool(steps))
        first, *others = (_of_path(*path, given, settings, fallback, scheme) for path in paths)
        first = replace(first, quantization=price)
    unsupported = dict.fromkeys(cause for each in (first, *others) for cause in each.unsupported)
    left = dict.fromkeys(op for each in (first, *others) for op in each.left_to_pytorch)
    return replace(first, unsupported=[*unsupported], other_paths=others, left_to_pytorch=[*left])
