"""The module that users call, save and load."""

from __future__ import annotations

import gc
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import torch

from .runtime import bindings, engine_folder, storage
from .runtime.converted import Converted
from .runtime.profile import Profile
from .runtime.profiling import profile_of
from .runtime.signature import Call
from .runtime.tree import Engines, Node, Steps


def _arguments(call: Any) -> tuple[Sequence[Any], dict[str, Any]]:
    if isinstance(call, Call):
        return call.args, call.kwargs
    if isinstance(call, Mapping):
        return (), dict(call)
    if not isinstance(call, list | tuple):
        raise TypeError(
            f"each call must be a list of arguments or a dict of them, not {type(call).__name__}"
        )
    return call, {}


class TRTModule(torch.nn.Module):
    """A TensorRT engine, called as the model was. `TRTModule()` is empty until it is loaded."""

    def __init__(self, converted: Converted | None = None) -> None:
        super().__init__()
        self._hold(converted)

    def _hold(self, converted: Converted | None) -> None:
        self._held = converted
        root = converted and converted.root
        emitters = root.emitters if isinstance(root, Engines) else ()
        self.network: Any = emitters[0].network if len(emitters) == 1 else None
        self.scales = converted.scales if converted else {}

    @property
    def _converted(self) -> Converted:
        if self._held is None:
            raise RuntimeError("this TRTModule is empty: call load_state_dict() first")
        return self._held

    @property
    def _root(self) -> Node:
        return self._converted.root

    def forward(self, *args: Any, **kwargs: Any) -> Any:
        if torch.compiler.is_dynamo_compiling():  # it cannot trace TensorRT, so its graph ends here
            return torch.compiler.disable(TRTModule.forward)(self, *args, **kwargs)
        return self._converted.call(args, kwargs, Engines.run)

    def prepare(self, calls: Iterable[Any] = ()) -> None:
        """Does ahead all that would pause these calls, and then captures no more CUDA graphs.

        Each call is a list of arguments, a dict of keyword arguments or a `Call`.
        """
        given = [self._root.interface.tensors(*_arguments(call)) for call in calls]
        rehearse = partial(self._converted.rehearse, run=Engines.run_and_prepare)
        for tensors in given * 2:  # to load the kernels, and then to time the launch and capture
            rehearse(tensors)
        gc.collect()  # converting leaves so many objects that a full collection would soon be due
        for tensors in given:  # to launch each new graph once
            rehearse(tensors)
        for engines in self._root.leaves():
            engines.stop_capturing(given[0] if given else ())

    def share_workspace(self, other: TRTModule) -> None:
        """Works in the other module's scratch memory from now on, so their calls take turns."""
        if not isinstance(other, TRTModule):
            raise TypeError(f"share_workspace takes a TRTModule, not {type(other).__name__}")
        self._root.share_workspace(other._root)

    def profile(self, /, *args: Any, **kwargs: Any) -> Profile:
        """Times this call by module and by line. It changes neither the module nor arguments."""
        return profile_of(self._converted, args, kwargs)

    def reset_state(self) -> None:
        """Puts a stateful module's state back to what it was at conversion."""
        if self._held and self._held.state:
            self._held.state.reset()

    def refit(self, model: Callable[..., Any], inputs: Any = None) -> None:
        """Takes the weights of a model of the same structure, or raises and stays as it was."""
        from .refitting import refitted  # a module that only runs must not load the compiler

        new = refitted(self._converted, model, inputs)
        new.root.share_workspace(self._root)
        self._hold(new)

    @property
    def left_to_pytorch(self) -> list[str]:
        """Each op that runs in PyTorch, with the cause and its line."""
        nodes = self._root.walk() if self._held else ()
        return [*dict.fromkeys(op for x in nodes if isinstance(x, Steps) for op in x.runner.left)]

    @property
    def mends(self) -> list[str]:
        """Each change by which a faulty engine was made right, with its ops and its cause."""
        return [*self._held.mends] if self._held else []

    @property
    def tuning(self) -> list[str]:
        """Each change that `tune` has found to be faster, with its ops."""
        return [*self._held.tuning] if self._held else []

    @property
    def engine(self) -> Any:
        """TensorRT's ICudaEngine. It needs a GPU."""
        if cause := bindings.why_not_one_engine(self._root):
            raise RuntimeError(cause)
        return self._root.leaves()[0].loaded().engines[0]

    @property
    def input_names(self) -> list[str]:
        return [port.name for port in self._root.interface.inputs] if self._held else []

    @property
    def output_names(self) -> list[str]:
        return [port.name for port in self._root.interface.outputs] if self._held else []

    def save_engine(self, path: str | os.PathLike[str]) -> None:
        """Writes the plain engine, for C++ or DeepStream, and beside it what its bindings are."""
        bindings.save(path, self._root)

    def save_engines(self, folder: str | os.PathLike[str]) -> None:
        """Writes a new folder with all its engines, and a description of their order and guards."""
        engine_folder.save(Path(folder), self._root)

    def save_triton(
        self,
        repository: str | os.PathLike[str],
        name: str = "model",
        *,
        batched: bool | None = None,
        imports: Sequence[str] = (),
    ) -> str:
        """Adds it to a model repository. Tells which backend runs it, and whether that batches.

        `batched=True` vouches that rows are independent. `imports` define the ops left to PyTorch.
        """
        from .serving import repository as triton  # a module that only runs needs none of it

        converted, settings = self._converted, triton.Settings(batched, imports)
        with triton.drafted(triton.new_folder(Path(repository), name)) as draft:
            return triton.write(draft, converted, settings)

    def __getstate__(self) -> dict[str, Any]:
        """Copies and pickles hold the bytes, and load them again."""
        stored = self._held and storage.store(self._held)
        return super().__getstate__() | {"_held": None, "network": None, "_stored": stored}

    def __setstate__(self, state: dict[str, Any]) -> None:
        stored = state.pop("_stored")
        super().__setstate__(state)
        self._hold(storage.restore(**stored) if stored else None)

    def _save_to_state_dict(self, destination: Any, prefix: str, keep_vars: bool) -> None:
        stored = storage.store(self._held) if self._held else {}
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
            self._hold(storage.restore(*(state_dict[key] for key in keys)))
