"""From a model's paths to a module that has been checked."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, partial
from typing import Any

import torch

from .build import engines, serialization
from .eager.model import Eager, NoAnswer
from .eager.rounding import Precision
from .errors import FALLBACK, ConversionError
from .frontends.examples import Examples
from .ir.builder import Builder
from .ir.settings import Settings
from .lower import costs
from .lower.fallback.partition import Partition, leave, partitioned
from .lower.fallback.program import runner_of
from .lower.fallback.segments import Stage, Unfit
from .lower.interpreter import Interpreter
from .lower.network import Lowered, check_program, interface_of, lower, output_names_of, paths_of
from .plan.decode_step import step_paths
from .plan.quantization.calibration import calibrated
from .plan.quantization.price import warn_if_high
from .plan.quantization.request import Request
from .plan.quantization.scheme import Quantizing, Scheme
from .runtime import cache as on_disk
from .runtime.functions import carrier
from .runtime.interface import Port
from .runtime.module import TRTModule
from .runtime.program import run_op
from .runtime.state import State, device_of
from .shapes.inputs import Tensors, shapes_of
from .trace import lift_state
from .trace.layouts import UNKNOWN_LAYOUT
from .trace.ops import filled
from .trace.paths import Coverage
from .verify import engine_check
from .verify.locating import first_wrong_op

_CAUSES = "TensorRT has miscompiled the network (check_results=False turns this check off)"


@dataclass(frozen=True)
class Recipe:
    """The options of `convert` besides the shapes and those in `settings`."""

    settings: Settings
    output_names: list[str] = field(default_factory=list)
    max_workspace_size: int | None = None
    keep_network: bool = True
    check_results: bool = True
    single_engine: bool = False
    fallback: bool = False
    stateful: bool = False
    optimization_level: int | None = None
    pinned: tuple[int, ...] = ()  # the inputs that lie at the same address in most calls


def _precision(g: Builder) -> Precision:
    tf32, settings = g.tf32.in_engine or g.tf32.in_eager, g.settings
    return Precision(tf32, settings.fp16_mode, settings.truncate_double)


def _stage_inputs(partition: Partition, tensors: Tensors) -> list[Tensors]:
    """What each engine is given, by a run of the whole graph in PyTorch."""
    values: dict[Any, Any] = dict(zip(partition.flat.inputs, tensors))
    found = []
    for turn in partition.turns:
        if isinstance(turn, Stage):
            carriers = (carrier(values[op], device_of(tensors)).zero_() for op in turn.carried)
            found.append([*(values[op] for op in turn.tensors), *carriers])
            values |= zip(turn.results, turn.in_pytorch(*found[-1]))
        else:
            values |= {x: x.weight for x in turn.operands if x.weight is not None}
            constants = ((x, partition.constants.get(x)) for x in turn.operands)
            values |= {x: made.data.to(x.traced.device) for x, made in constants if made}  # type: ignore[union-attr]
            values[turn] = run_op(turn.target, *filled((turn.args, turn.kwargs), values))
    return found


@dataclass
class Building:
    recipe: Recipe
    begin: Callable[[str], None]  # is told of each stage of the work
    reused: Mapping[str, torch.Tensor] | None = None  # for a refit, the engines by their structures
    quantization: Request | None = None
    scheme: Scheme | None = None  # once it is calibrated
    locates: bool = True  # the op at which an engine goes wrong
    shared: dict[str, torch.Tensor] | None = None  # the weights of a decoder's two engines

    def _options(self, g: Builder) -> serialization.Options:
        workspace, level = self.recipe.max_workspace_size, self.recipe.optimization_level
        return serialization.Options(g.tf32.in_engine, workspace, optimization_level=level)

    def _how(self, g: Builder, check: Callable[[TRTModule], bool]) -> tuple[Any, ...]:
        """The last arguments of `engines.to_module`."""
        recipe, cached = self.recipe, on_disk.folder() is not None
        checking = check if recipe.check_results and engine_check.can_run() else None
        own = recipe.keep_network, cached, checking, recipe.single_engine
        return self._options(g), *own, self.begin, self.reused

    def _check(
        self,
        lowered: Lowered,
        interpreter: Interpreter,
        meanwhile: Callable[[], None],
        converted: TRTModule,
    ) -> bool:
        self.begin("Loading the engine, and holding it against PyTorch")
        precision, coverage = _precision(lowered.g), lowered.coverage
        tried = engine_check.inputs_for(
            coverage.space, lowered.eager, coverage.captured.element_counts
        )
        if self.scheme:
            simulated = self.scheme.simulated(lowered.eager, coverage.captured)
            return engine_check.check(
                converted, simulated, replace(precision, tf32=True), tried, _CAUSES, meanwhile
            )
        try:
            return engine_check.check(
                converted, lowered.eager, precision, tried, _CAUSES, meanwhile
            )
        except engine_check.WrongResult as wrong:
            if not self.locates:
                raise
            self.begin("The engine is wrong: building parts of it, to find the op")
            options = self._options(lowered.g)
            found = first_wrong_op(lowered, interpreter.steps, options, precision, wrong.given)
            raise ConversionError(f"{wrong}\n  {found}") from None

    def _engines(self, eager: Eager, coverage: Coverage, partition: Partition) -> list[TRTModule]:
        """Each is checked by itself, on what it is given in the model. Raises Unfit."""

        @cache
        def trials() -> list[list[Tensors]]:
            found: list[list[Tensors]] = []
            for given in engine_check.inputs_for(
                coverage.space, eager, coverage.captured.element_counts
            ):
                with suppress(NoAnswer):
                    eager.guarded(lambda x: found.append(_stage_inputs(partition, x)), given)
            return found

        def check(number: int, stage: Stage, converted: TRTModule) -> bool:
            if not (tried := [each[number] for each in trials()]):
                return False
            alone = Eager(stage.in_pytorch, lambda tensors: (tensors, {}), tried[0])
            return engine_check.check(converted, alone, _precision(stage.g), tried, _CAUSES)

        made = []
        for number, stage in enumerate(partition.stages):
            pinned = {partition.flat.inputs[position] for position in self.recipe.pinned}
            taken = enumerate(stage.tensors)
            stage.interface.in_place_inputs = [at for at, op in taken if op in pinned]
            how = self._how(stage.g, partial(check, number, stage))
            try:
                parts = stage.g, stage.interface, stage.sources, stage.outputs
                made.append(engines.to_module(*parts, *how))
            except (serialization.BuildFailure, engine_check.WrongResult) as error:
                raise Unfit(stage.own, str(error)) from None
        return made

    def _staged(self, eager: Eager, coverage: Coverage, given: Examples) -> TRTModule:
        names = output_names_of(coverage.captured, given, self.recipe.output_names)
        traced = (getattr(node, "meta", {}).get("val") for node in coverage.captured.results)
        ports = [
            Port(name, getattr(x, "dtype", torch.int64), is_size=not torch.is_tensor(x))
            for name, x in zip(names, traced)
        ]
        converted = TRTModule()._set([], interface_of(coverage, given, ports))
        check_program(eager, coverage, converted._interface)
        left: dict[torch.fx.Node, str] = {}
        while True:
            self.begin("Finding the ops that are left to PyTorch")
            partition = partitioned(coverage, self.recipe.settings, left)
            try:
                converted._stages = self._engines(eager, coverage, partition)
                converted._program = runner_of(partition, given.tensors)
                return converted
            except Unfit as unfit:
                leave(left, unfit)

    def _built(self, lowered: Lowered, interpreter: Interpreter) -> TRTModule:
        """The program is checked once, and if possible while TensorRT compiles its kernels."""
        eager, coverage = lowered.eager, lowered.coverage
        lowered.interface.in_place_inputs = [*self.recipe.pinned]

        @cache
        def check_once() -> None:
            self.begin("Running the model, to find what export cannot see")
            check_program(eager, coverage, lowered.interface)

        may_tie_axes = coverage.space.tied_alike(shapes_of(eager.examples))
        if (
            may_tie_axes
            or self.reused
            or not (self.recipe.check_results and engine_check.can_run())
        ):
            check_once()
        check = partial(self._check, lowered, interpreter, check_once)
        try:
            converted = lowered.to_module(*self._how(lowered.g, check), self.shared)
        except serialization.BuildFailure:
            check_once()  # it may name a cause that the user can mend
            raise
        check_once()  # an engine from the cache has had no check
        return converted

    def of_path(self, eager: Eager, coverage: Coverage, given: Examples) -> TRTModule:
        self.begin("Applying the rules")
        g = Builder(replace(self.recipe.settings, shares_weights=self.shared is not None))
        interpreter = Quantizing(g, self.scheme) if self.scheme else Interpreter(g)
        try:
            lowered = lower(eager, coverage, given, interpreter, self.recipe.output_names)
        except ConversionError as error:
            if self.scheme or not coverage.captured.results or UNKNOWN_LAYOUT in str(error):
                raise
            if not self.recipe.fallback:
                error.advise(FALLBACK)
                raise
            return self._staged(eager, coverage, given)
        costs.note_exactness(g, coverage.captured)
        return self._built(lowered, interpreter)

    def of_model(
        self, model: Any, given: Examples, find: Callable[..., Any] = paths_of
    ) -> TRTModule:
        self.begin("Exporting the model")
        function, whole = (
            lift_state.as_function(model, given) if self.recipe.stateful else (model, given)
        )
        paths: Sequence[tuple[Eager, Coverage]] = find(function, whole, self.recipe.single_engine)
        if self.quantization:
            target = self.recipe.settings.target
            self.scheme, trial = calibrated(self.quantization, paths, whole, target, self.begin)
            warn_if_high(self.scheme, trial)
        steps = [] if self.recipe.single_engine else step_paths(paths, whole)
        self.shared = {} if steps else None
        built = [(each.space.where, self.of_path(eager, each, whole)) for eager, each in paths]
        if not any(path._program for _, path in built):  # whose engines share no weights
            built[:0] = [(each.space.where, self.of_path(e, each, whole)) for e, each in steps]
        lift_state.check(model, function, whole)
        converted = built[0][1] if len(built) == 1 else engines.joined(whole.ports, built)
        converted.scales = self.scheme.scales if self.scheme else {}
        if converted._interface.state is not None:
            first = whole.tensors[len(given.tensors) :]
            converted._state = State(first, first)
        return converted
