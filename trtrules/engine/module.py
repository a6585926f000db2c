"""The module that users call, save and load."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import torch

from . import domains, storage
from .executor import Executor
from .interface import Interface

_LOADING = threading.Lock()
_MOST_REMEMBERED_SHAPES = 1024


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
        self._interface: Interface = interface
        self._executor: Executor | None = None
        # A network points at weights, which its emitter keeps alive.
        self._emitters = emitters
        self.network: Any = emitters[0].network if len(emitters) == 1 else None
        return self

    def _serialized(self) -> list[torch.Tensor]:
        if not self._plans and not self._paths:
            raise RuntimeError("this TRTModule is empty: call load_state_dict() first")
        return self._plans

    def _single_plan(self) -> torch.Tensor:
        if self._paths:
            raise RuntimeError(
                f"this model branches on a size, and has an engine for each of {len(self._paths)} "
                "paths; narrow its shape range to one of them"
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
                self._executor = Executor(plans, self._interface.of_engine, device)
            return self._executor

    def _plain_runner(self, device: torch.device | None) -> Callable[[Sequence[Any]], list[Any]]:
        """For the check of results: it takes a list of tensors, from any device."""
        executor = self._loaded([torch.empty(0, device=device)] if device else ())
        interface = self._interface

        def run(tensors: Sequence[Any]) -> list[Any]:
            given = interface.bound([x.to(executor.device) for x in tensors])
            return interface.finished(executor.run_plainly(given))

        return run

    def _path(self, tensors: Sequence[Any]) -> TRTModule:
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

    def _call(self, tensors: Sequence[Any], run: Callable[[TRTModule, Any], list[Any]]) -> Any:
        """`run` gives the outputs of a module's engines for their inputs."""
        module = self._path(tensors) if self._paths else self
        interface = module._interface
        if interface.is_direct:
            return interface.results.join(run(module, tensors))
        return interface.results.join(interface.finished(run(module, interface.bound(tensors))))

    def _run(self, tensors: Sequence[Any]) -> list[Any]:
        if (executor := self._executor) is None:
            self._interface.of_engine.check(tensors)
            executor = self._loaded(tensors)
        return executor.run(tensors)

    def forward(self, *args: Any, **kwargs: Any) -> Any:
        self._serialized()
        return self._call(self._interface.tensors(args, kwargs), TRTModule._run)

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
        """Writes the plain engine, for C++ or DeepStream."""
        Path(path).write_bytes(self._single_plan().numpy().data)

    def __getstate__(self) -> dict[str, Any]:
        """Copies and pickles hold the bytes, and load them again."""
        state = super().__getstate__() | dict.fromkeys(("_interface", "_executor", "network"))
        stored = self._interface and storage.store(self._as_stored())
        emptied: Any = {"_plans": [], "_emitters": (), "_paths": [], "_path_at": {}}
        return state | emptied | {"_stored": stored}

    def __setstate__(self, state: dict[str, Any]) -> None:
        stored = state.pop("_stored")
        super().__setstate__(state)
        self._restore(storage.restore(**stored)) if stored else self._set([], None)

    def _as_stored(self) -> storage.Stored:
        paths = [(where, path._as_stored()) for where, path in self._paths]
        return storage.Stored(self._serialized(), self._interface, paths)

    def _restore(self, stored: storage.Stored) -> TRTModule:
        paths = [(where, TRTModule()._restore(path)) for where, path in stored.paths]
        return self._set(stored.plans, stored.interface, paths=paths)

    def _save_to_state_dict(self, destination: Any, prefix: str, keep_vars: bool) -> None:
        if self._plans or self._paths:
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
