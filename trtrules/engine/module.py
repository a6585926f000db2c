"""The module that users call, save and load."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import torch

from . import storage
from .executor import Executor
from .interface import Interface

_LOADING = threading.Lock()


class TRTModule(torch.nn.Module):
    """A TensorRT engine, called as the model was. `TRTModule()` is empty until it is loaded."""

    def __init__(self) -> None:
        super().__init__()
        self._set([], None)

    def _set(
        self, plans: list[torch.Tensor], interface: Any, emitters: Sequence[Any] = ()
    ) -> TRTModule:
        self._plans = plans  # of engines that run in turn
        self._interface: Interface = interface
        self._executor: Executor | None = None
        # A network points at weights, which its emitter keeps alive.
        self._emitters = emitters
        self.network: Any = emitters[0].network if len(emitters) == 1 else None
        return self

    def _serialized(self) -> list[torch.Tensor]:
        if not self._plans:
            raise RuntimeError("this TRTModule is empty: call load_state_dict() first")
        return self._plans

    def _single_plan(self) -> torch.Tensor:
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
                self._executor = Executor(plans, self._interface, device)
            return self._executor

    def _plain_runner(self, device: torch.device | None) -> Callable[[Sequence[Any]], list[Any]]:
        """For the check of results: it takes a list of tensors, from any device."""
        executor = self._loaded([torch.empty(0, device=device)] if device else ())
        return lambda tensors: executor.run_plainly([x.to(executor.device) for x in tensors])

    def forward(self, *args: Any, **kwargs: Any) -> Any:
        interface, executor = self._interface, self._executor
        if executor is None:
            self._serialized()
            interface.check(interface.tensors(args, kwargs))
            executor = self._loaded(interface.tensors(args, kwargs))
        return interface.results.join(executor.run(interface.tensors(args, kwargs)))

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
        stored = self._interface and storage.store(self._serialized(), self._interface)
        return state | {"_plans": [], "_emitters": (), "_stored": stored}

    def __setstate__(self, state: dict[str, Any]) -> None:
        stored = state.pop("_stored")
        super().__setstate__(state)
        if stored:
            self._set(*storage.restore(**stored))

    def _save_to_state_dict(self, destination: Any, prefix: str, keep_vars: bool) -> None:
        if self._plans:
            stored = storage.store(self._plans, self._interface)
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
            self._set(*storage.restore(*(state_dict[key] for key in keys)))
