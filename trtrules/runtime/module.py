"""The module that users call, save and load."""

from __future__ import annotations

import gc
import importlib
import os
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import torch

from . import bindings, domains, gradients, storage
from .executor import Executor
from .gate import GatePlan
from .interface import Interface
from .program import Runner
from .state import State

_LOADING = threading.Lock()
_MOST_REMEMBERED_SHAPES = 1024
# Gives the outputs of a module's engines for their inputs, or raises if a check fails.
Run = Callable[["TRTModule", Any], list[Any]]


def _arguments(call: Any) -> tuple[Sequence[Any], dict[str, Any]]:
    if isinstance(call, Mapping):
        return (), dict(call)
    if not isinstance(call, list | tuple):
        raise TypeError(
            f"each call must be a list of arguments or a dict of them, not {type(call).__name__}"
        )
    return call, {}


class TRTModule(torch.nn.Module):
    """A TensorRT engine, called as the model was. `TRTModule()` is empty until it is loaded."""

    def __init__(self) -> None:
        super().__init__()
        self._set([], None)

    def _set(
        self,
        plans: list[torch.Tensor],
        interface: Any,
        emitters: Sequence[Any] = (),
        paths: Sequence[tuple[domains.Formula, TRTModule]] = (),
    ) -> TRTModule:
        self._plans = plans  # of engines that run in turn
        self._paths = list(paths)  # or else a module for each path, and the shapes where it holds
        self._path_at: dict[Any, TRTModule] = {}
        self._program: Runner | None = None  # or else steps, some of which call these stages
        self._stages: list[TRTModule] = []
        self._gate: TRTModule | None = None  # computes the engines' checks alone
        self._interface: Interface = interface
        self._state: State | None = None
        self._weights: dict[str, torch.Tensor] = {}  # which the engines take as inputs
        self._structures: list[str] = []
        self._recipe: dict[str, Any] | None = None
        self._built_on: str | None = None
        self.scales: dict[str, float] = {}  # of each quantized layer's input
        self._executor: Executor | None = None
        # A network points at weights, which its emitter keeps alive.
        self._emitters = emitters
        self.network: Any = emitters[0].network if len(emitters) == 1 else None
        return self

    def _serialized(self) -> list[torch.Tensor]:
        if not (self._plans or self._paths or self._program):
            raise RuntimeError("this TRTModule is empty: call load_state_dict() first")
        return self._plans

    def _single_plan(self) -> torch.Tensor:
        if self._paths and self._interface.state:
            raise RuntimeError(
                f"this stateful module has {len(self._paths)} engines, for its smallest shapes or "
                "for the branches on a size; convert it with single_engine=True to get one"
            )
        if self._paths:
            raise RuntimeError(
                f"this model branches on a size, and has an engine for each of {len(self._paths)} "
                "paths; narrow its shape range to one of them"
            )
        if self._program:
            raise RuntimeError(
                "this module runs some ops in PyTorch, so no one engine is the model; "
                "left_to_pytorch lists them"
            )
        if len(self._serialized()) > 1:
            raise RuntimeError(
                f"this long model was built as {len(self._plans)} engines that run in turn; "
                "convert it with single_engine=True to get one"
            )
        return self._plans[0]

    def _loaded(self, tensors: Any = ()) -> Executor:
        plans = self._serialized()
        if not torch.cuda.is_available():
            raise RuntimeError("the engine is built, but a GPU is needed to run it")
        devices = [tensor.device for tensor in tensors if tensor.is_cuda]
        with _LOADING:
            if self._executor is None:
                device = (
                    devices[0] if devices else torch.device("cuda", torch.cuda.current_device())
                )
                interface = self._interface.of_engine
                gate = GatePlan(x._plans[0], x._interface) if (x := self._gate) else None
                more = self._weights, self._built_on, gate
                self._executor = Executor(plans, interface, device, *more)
            return self._executor

    def _plain_runner(self, device: torch.device | None) -> Callable[[Sequence[Any]], list[Any]]:
        """For the check of results: it takes a list of tensors, from any device."""
        executor = self._loaded([torch.empty(0, device=device)] if device else ())
        interface = self._interface

        def run(tensors: Sequence[Any]) -> list[Any]:
            copies = bool(interface.overwritten)
            given = interface.bound([x.to(executor.device, copy=copies) for x in tensors])
            return interface.finished(executor.run_plainly(given))

        return run

    def _path(self, tensors: Sequence[Any]) -> TRTModule:
        if not self._paths:
            return self
        shapes = tuple(getattr(tensor, "shape", None) for tensor in tensors)
        if (found := self._path_at.get(shapes)) is None:
            self._interface.check(tensors)
            holding = (path for where, path in self._paths if domains.holds(where, shapes))  # type: ignore[arg-type]
            if (found := next(holding, None)) is None:
                shown = ", ".join(str(list(tensor.shape)) for tensor in tensors)
                raise ValueError(f"the model itself fails at the shapes {shown}")
            if len(self._path_at) < _MOST_REMEMBERED_SHAPES:
                self._path_at[shapes] = found
        return found

    def _call(self, args: Sequence[Any], kwargs: dict[str, Any], run: Run) -> Any:
        tensors = self._interface.tensors(args, kwargs)
        if self._state:
            return self._state.call(
                tensors, self._path, run, self._interface.in_order(args, kwargs)
            )
        module = self._path(tensors)
        outputs = module._outputs(tensors, run)
        if gradients.are_needed(tensors):
            gradients.forbid(tensors, outputs)
        return module._interface.results.join(outputs)

    def _outputs(self, tensors: Sequence[Any], run: Run) -> Any:
        interface = self._interface
        if self._program:
            interface.check(tensors)
            return self._program.run(tensors, lambda at, x: self._stages[at]._outputs(x, run))
        if interface.is_direct:
            return run(self, tensors)
        return interface.finished(run(self, interface.bound(tensors)))

    def _run(self, tensors: Sequence[Any]) -> list[Any]:
        if (executor := self._executor) is None:
            self._interface.of_engine.check(tensors)
            executor = self._loaded(tensors)
        return executor.run(tensors)

    def forward(self, *args: Any, **kwargs: Any) -> Any:
        if torch.compiler.is_dynamo_compiling():  # it cannot trace TensorRT, so its graph ends here
            return torch.compiler.disable(TRTModule.forward)(self, *args, **kwargs)
        interface, executor = self._interface, self._executor
        if executor and interface.is_direct and not self._state:  # each step counts in a tiny model
            tensors = interface.tensors(args, kwargs)
            if not gradients.are_needed(tensors):
                return interface.results.join(executor.run(tensors))
        self._serialized()
        return self._call(args, kwargs, TRTModule._run)

    def prepare(self, calls: Iterable[Any] = ()) -> None:
        """Does ahead all that would pause these calls, and then captures no more CUDA graphs.

        Each call is a list of arguments or a dict of keyword arguments, as `convert` takes them.
        """
        self._serialized()
        given = [self._interface.tensors(*_arguments(call)) for call in calls]
        # The rounds load the kernels, time the launches and capture, and launch the new graphs.
        self._rehearse(given * 2)
        gc.collect()  # converting leaves so many objects that a full collection would soon be due
        self._rehearse(given)
        for module in self._with_engines():
            module._loaded(given[0] if given else ()).stop_capturing()

    def _rehearse(self, calls: Iterable[Sequence[Any]]) -> None:
        for tensors in calls:
            if self._state:
                self._state.rehearse(tensors, self._path, TRTModule._run_preparing)
            else:
                self._path(tensors)._outputs(tensors, TRTModule._run_preparing)

    def _run_preparing(self, tensors: Sequence[Any]) -> list[Any]:
        self._interface.of_engine.check(tensors)
        return self._loaded(tensors).run(tensors, prepares=True)

    def _with_engines(self) -> list[TRTModule]:
        parts = (*(path for _, path in self._paths), *self._stages)
        return [self] * bool(self._plans) + [x for part in parts for x in part._with_engines()]

    def reset_state(self) -> None:
        """Puts a stateful module's state back to what it was at conversion."""
        if self._state:
            self._state.reset()

    def refit(self, model: Callable[..., Any], inputs: Any = None) -> None:
        """Takes the weights of a model of the same structure, or raises and stays as it was."""
        self._serialized()
        # It converts the model, so it lies above the engines, and is loaded only when it is needed.
        made = importlib.import_module("trtrules.refitting").refitted(self, model, inputs)
        vars(self).update({name: vars(made)[name] for name in _OWN})

    @property
    def left_to_pytorch(self) -> list[str]:
        """Each op that runs in PyTorch, with the cause and its line."""
        own = self._program.left if self._program else []
        return [*dict.fromkeys([*own, *(x for _, p in self._paths for x in p.left_to_pytorch)])]

    @property
    def engine(self) -> Any:
        """TensorRT's ICudaEngine. It needs a GPU."""
        self._single_plan()
        return self._loaded().engines[0]

    @property
    def input_names(self) -> list[str]:
        return [port.name for port in self._interface.inputs] if self._interface else []

    @property
    def output_names(self) -> list[str]:
        return [port.name for port in self._interface.outputs] if self._interface else []

    def save_engine(self, path: str | os.PathLike[str]) -> None:
        """Writes the plain engine, for C++ or DeepStream, and beside it what its bindings are."""
        plan = self._single_plan()
        if self._weights:
            raise RuntimeError(
                "a refittable engine takes its weights as inputs, so it is of no use alone; "
                "convert the model without refittable=True"
            )
        bindings.save(path, plan, self._interface, self._built_on)

    def __getstate__(self) -> dict[str, Any]:
        """Copies and pickles hold the bytes, and load them again."""
        stored = self._interface and storage.store(self._as_stored())
        return super().__getstate__() | dict.fromkeys(_OWN) | {"_stored": stored}

    def __setstate__(self, state: dict[str, Any]) -> None:
        stored = state.pop("_stored")
        super().__setstate__(state)
        self._restore(storage.restore(**stored)) if stored else self._set([], None)

    def _as_stored(self) -> storage.Stored:
        program, state = self._program, self._state
        return storage.Stored(
            self._serialized(),
            self._interface,
            [(where, path._as_stored()) for where, path in self._paths],
            program.program if program else None,
            [stage._as_stored() for stage in self._stages or filter(None, [self._gate])],
            program.left if program else [],
            program.weights if program else self._weights,
            [*state.first, *state.present] if state else [],
            self._structures,
            self._recipe,
            self.scales,
            self._built_on,
        )

    def _restore(self, stored: storage.Stored) -> TRTModule:
        paths = [(where, TRTModule()._restore(path)) for where, path in stored.paths]
        self._set(stored.plans, stored.interface, paths=paths)
        stages = [TRTModule()._restore(stage) for stage in stored.stages]
        self._structures, self._recipe, self.scales = (
            stored.structures,
            stored.recipe,
            stored.scales,
        )
        self._built_on = stored.built_on
        if stored.program:
            self._program = Runner(stored.program, stored.weights, stored.left)
            self._stages = stages
        else:
            self._weights, self._gate = stored.weights, next(iter(stages), None)
        if (count := stored.interface.state) is not None:
            self._state = State(stored.state[:count], stored.state[count:])
        return self

    def _save_to_state_dict(self, destination: Any, prefix: str, keep_vars: bool) -> None:
        if self._plans or self._paths or self._program:
            stored = storage.store(self._as_stored())
            destination.update({prefix + key: value for key, value in stored.items()})

    def _load_from_state_dict(
        self,
        state_dict: Any,
        prefix: str,
        local_metadata: Any,
        strict: bool,
        missing_keys: list[str],
        unexpected_keys: list[str],
        error_msgs: list[str],
    ) -> None:
        keys = [prefix + key for key in storage.KEYS]
        unexpected_keys += [key for key in state_dict if key.startswith(prefix) and key not in keys]
        if missing := [key for key in keys if key not in state_dict]:
            missing_keys += missing
        else:
            self._restore(storage.restore(*(state_dict[key] for key in keys)))


# The attributes that hold a module's engines, as opposed to those of any torch.nn.Module.
_OWN = vars(TRTModule()).keys() - vars(torch.nn.Module()).keys()
