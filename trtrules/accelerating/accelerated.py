"""Chooses the modules of an application that get engines, and is the user's handle on them."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from dataclasses import replace
from functools import partial
from typing import Any

import torch

from .. import progress
from ..eager.reachable import file_of
from ..errors import ConversionError, first_line
from ..options import Options, did_you_mean
from ..runtime import live
from . import offloading, shipping
from .building import variant_for
from .finding import modules_in
from .foreseeing import other_calls
from .forwards import Forward
from .serving import Server

# Whether the running call lies within one that has been recorded.
_IS_COVERED = ContextVar("is_covered", default=False)
_MOST_RUNS = 12  # one for each level of modules


def _has_children(module: torch.nn.Module) -> bool:
    return any(True for _ in module.children())


def _is_candidate(name: str, module: torch.nn.Module) -> bool:
    """One of PyTorch's own layers is one kernel already, so only the target itself is tried."""
    is_layer = not (file_of(type(module)) or _has_children(module))
    return not (isinstance(module, torch.jit.ScriptModule) or (name and is_layer))


def _check_names(option: str, given: Collection[str], known: Collection[str], what: str) -> None:
    for name in sorted({*given} - {*known}):
        hint = did_you_mean(name, known)
        raise ValueError(f"{option} has '{name}', and no such {what} was found{hint}")


def _settled(options: Options, was_frozen: bool | None) -> Options:
    """`was_frozen` is that of the saved engines, if there are any."""
    # TensorRT must see a quantized weight, and PyTorch's ops between engines hold copies.
    freezing = options.freezing or options.offload or options.fallback or options.levels
    if freezing and was_frozen is False:
        raise ValueError("these options need engines that were built with freezing=True")
    return replace(
        options,
        freezing=bool(freezing or was_frozen),
        own_names=True,
        general_kernels=True,
        keep_network=not torch.cuda.is_available(),  # it would hold on to the weights
    )


def _options_for(name: str, options: Options) -> Options:
    """Names in the options begin at the target, and those of a conversion at its module."""

    def within(names: list[str]) -> list[str]:
        prefix = name and f"{name}."
        return [each.removeprefix(prefix) for each in names if each.startswith(prefix)]

    def is_among(names: list[str]) -> bool:
        return any(f"{name}.".startswith(f"{each}.") for each in names)

    own: Any = {key: within(getattr(options, key)) for key in ("keep_float32", "unquantized")}
    own["harmless"] = [*options.harmless, *within(options.harmless)]
    if is_among(options.keep_float32):
        own |= {"fp16_mode": False, "keep_float32": []}
    if is_among(options.unquantized):
        own |= {"int8_mode": False, "fp8_mode": False, "int8_calib_algorithm": None}
        own["unquantized"] = []
    return replace(options, dynamic_shapes=(options.dynamic_shapes or {}).get(name), **own)


class Accelerated:
    """What `accelerate` gives. `print` says what has become of each module."""

    def __init__(
        self, target: Any, run: Callable[[], Any] | None, load: Any, options: Options
    ) -> None:
        if (run is None) == (load is None):
            raise TypeError("accelerate() takes either `run` or `load`")
        for name, module in (modules := modules_in(target)).items():
            if type(vars(module).get("forward")) is Forward:
                raise ValueError(f"{name or 'the target'} is accelerated already; undo() that")
        saved = {} if run else shipping.read(load)
        self._options = _settled(options, saved.get("freezing"))
        self._servers = {each.module: each for each in shipping.restored(saved, modules)}
        self._target, self._forwards, self._is_undone = target, list[Forward](), False
        if run:
            with progress.shown():
                self._learn(run)
        self._install()

    @property
    def calls_in_engines(self) -> int:
        return sum(each.calls_in_engines for each in self._servers.values())

    @property
    def calls_in_pytorch(self) -> int:
        """Those of the modules that have engines, which none of them could serve."""
        return sum(each.calls_in_pytorch for each in self._servers.values())

    def _recorded(self, name: str, module: Any, own: Any, args: Any, kwargs: Any) -> Any:
        if _IS_COVERED.get():
            return own(*args, **kwargs)
        if module not in self._servers:
            self._servers[module] = Server(name, module, self._options.freezing)
        for other in other_calls(module, kwargs):
            with self._servers[module].recording(args, other):
                pass
        with self._servers[module].recording(args, kwargs) as may_have_engine:
            token = _IS_COVERED.set(may_have_engine)
            try:
                return own(*args, **kwargs)
            finally:
                _IS_COVERED.reset(token)

    def _record(self, run: Callable[[], Any]) -> bool:
        """Tells whether the run has made new modules, whose calls it could not record."""
        modules = modules_in(self._target)
        with ExitStack() as stack:
            for name, module in modules.items():
                if _is_candidate(name, module):
                    stack.callback(Forward(module, partial(self._recorded, name, module)).remove)
            run()
        return not {*modules_in(self._target).values()} <= {*modules.values()}

    def _build(self, server: Server, form: str) -> None:
        options = _options_for(server.name, self._options)
        calls = (each.call() for form in server.recorded.values() for each in form.kept[:1])
        names = {name for call in calls for name in call.kwargs}
        _check_names(
            f"dynamic_shapes['{server.name}']", options.dynamic_shapes or (), names, "argument"
        )
        try:
            with progress.within(server.shown):
                made = variant_for(server.module, server.recorded[form], options, server.watch())
        except ConversionError as error:
            server.refused[form] = first_line(error)
        else:
            server.add(form, made)

    def _new_forms(self) -> Iterator[tuple[Server, str]]:
        """Each with calls that have been recorded since it was last given."""
        for server in self._servers.values():
            for form, calls in [*server.recorded.items()]:
                if calls.is_new:
                    calls.is_new = False
                    yield server, form

    def _learn(self, run: Callable[[], Any]) -> None:
        """Runs the application again for as long as a module with inner ones is refused."""
        if self._record(run):
            self._record(run)
        for option in ("dynamic_shapes", "keep_float32", "unquantized"):
            names = getattr(self._options, option) or ()
            _check_names(option, names, modules_in(self._target), "module")
        if not self._servers:
            raise ValueError("`run` has called no module of the target")
        tried = set[tuple[Server, str]]()
        for _ in range(_MOST_RUNS):
            new = [each for each in self._new_forms() if each not in tried]
            for each in new:
                self._build(*each)
            tried.update(new)
            if not any(form in x.refused and _has_children(x.module) for x, form in new):
                break
            self._record(run)

    def _install(self) -> None:
        served = [each for each in self._servers.values() if each.variants]
        self._forwards = [Forward(each.module, each) for each in served]
        if self._options.offload:
            offloading.offload(each.module for each in served)
        for each in (x for x in self._servers.values() if not x.variants):
            each.unwatch()
        for each in served:
            each.watch()  # or the first call would take long

    @contextmanager
    def _in_pytorch(self) -> Iterator[None]:
        """Takes the engines away for the block, and then puts all that exist in place."""
        for each in self._forwards:
            each.remove()
        offloading.bring_back(self._servers)
        try:
            yield
        finally:
            self._install()

    def update(self) -> None:
        """Builds engines for the calls that have run in PyTorch."""
        if self._is_undone:
            raise RuntimeError("the engines have been taken away; call accelerate again")
        with self._in_pytorch(), progress.shown():
            for each in self._new_forms():
                self._build(*each)

    def undo(self) -> None:
        """Puts every module back as it was, and frees the engines."""
        with self._in_pytorch():
            for server in self._servers.values():
                for variant in server.variants:
                    live.release(variant.converted.root)
                server.variants, server.recorded = [], {}
        self._is_undone = True

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the engines, for `accelerate(target, load=path)`."""
        shipping.save(self._servers.values(), self._options.freezing, path)

    def __repr__(self) -> str:
        counts = f"{self.calls_in_engines} calls in engines, {self.calls_in_pytorch} in PyTorch"
        return "\n".join([*map(str, self._servers.values()), counts])
