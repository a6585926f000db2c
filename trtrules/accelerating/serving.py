"""Serves one module's calls: by an engine where one is right, and else by the module itself."""

from __future__ import annotations

import logging
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cached_property
from typing import Any

import torch

from ..eager.reachable import tensors_in
from ..errors import ConversionError, first_line
from ..runtime import live
from ..torch_private.modes import is_intercepted
from ..torch_private.modules import has_shared_hooks
from .describing import difference
from .recording import Calls, Reader, autocasting
from .variants import Variant
from .watching import Watch

LOG = logging.getLogger("trtrules")
MOST_FORMS = 8


class Server:
    def __init__(self, name: str, module: torch.nn.Module, freezing: bool) -> None:
        self.name, self.module, self._freezing = name, module, freezing
        self.variants: list[Variant] = []
        self.recorded: dict[str, Calls] = {}  # by their forms
        self.refused: dict[str, str] = {}  # for a form with no engine, the cause
        self.slower: dict[str, float] = {}  # for one whose engine is no faster, its speed
        self.calls_in_engines = self.calls_in_pytorch = 0
        self._watch: Watch | None = None
        self._lock, self._logged = threading.Lock(), set[str]()
        self._reader = Reader(module.forward)

    @cached_property
    def shown(self) -> str:
        kind = type(self.module).__name__
        return f"{self.name} ({kind})" if self.name else kind

    def watch(self) -> Watch:
        """Of the module as it is now. After a change, each variant learns whether it holds."""
        with self._lock:
            if self._watch is None or self._watch.has_changed():
                watch = Watch(self.module, self._freezing)
                for each in self.variants:
                    patched = each.libraries.changed()
                    each.changed = patched or difference(each.description, watch.description)
                    if each.changed:
                        live.release(each.converted.root)
                    else:
                        live.bind(each.converted.root, watch.live)
                self._watch = watch
            return self._watch

    def unwatch(self) -> None:
        with self._lock:
            if self._watch:
                self._watch.unmark()
            self._watch = None

    def add(self, form: str, variant: Variant) -> None:
        """One for another state of the module stays, as for an adapter that may come back."""
        self.refused.pop(form, None)
        self.slower.pop(form, None)
        if variant.speed and variant.speed <= 1:
            self.slower[form] = variant.speed
        else:
            variant.form = form
            self.variants = [variant, *(x for x in self.variants if x.changed or x.form != form)]

    @contextmanager
    def recording(self, args: Sequence[Any], kwargs: dict[str, Any]) -> Iterator[bool]:
        """Keeps a call that runs within the block. Tells whether its form may have an engine."""
        with ExitStack() as stack:
            try:
                form = (call := self._reader(args, kwargs)).form
                if form not in self.recorded and len(self.recorded) >= MOST_FORMS:
                    raise ConversionError(f"it has more than {MOST_FORMS} forms of calls")
                stack.enter_context(self.recorded.setdefault(form, Calls()).adding(call))
            except (ConversionError, RuntimeError) as error:
                form = first_line(error)
                self.refused[form] = form
            yield form not in self.refused

    def _needs_pytorch(self, args: Sequence[Any], kwargs: dict[str, Any]) -> str | None:
        """Names what no engine could do for this call."""
        if is_intercepted():
            return "its ops are traced or watched"
        if has_shared_hooks():
            return "a hook is registered for all modules"
        try:
            weights = self.watch().tensors
        except RuntimeError as error:  # as when a tensor has lost its memory
            return f"the module cannot be compared with the engine's: {first_line(error)}"
        tensors = (*weights, *tensors_in((args, kwargs))) if torch.is_grad_enabled() else ()
        if any(x.requires_grad for x in tensors):
            return "it records gradients; call it within torch.no_grad()"
        return None

    def _note(self, kind: str, cause: str) -> None:
        self.calls_in_pytorch += 1
        if kind not in self._logged:
            self._logged.add(kind)
            LOG.warning("trtrules: a call of %s runs in PyTorch, since %s", self.shown, cause)

    def __call__(self, own: Callable[..., Any], args: Any, kwargs: dict[str, Any]) -> Any:
        if cause := self._needs_pytorch(args, kwargs):
            self._note(cause, cause)
            return own(*args, **kwargs)
        autocast, causes = autocasting(), []
        for variant in (variants := self.variants):
            if variant.changed:
                causes.append(("changed", f"'{variant.changed}' has changed"))
            elif variant.autocast != autocast:
                causes.append(("autocast", "autocast is set otherwise"))
            else:
                try:
                    result = variant(*args, **kwargs)
                except Exception as error:  # it has changed nothing, so PyTorch can take over
                    causes.append((type(error).__name__, first_line(error)))
                    continue
                self.calls_in_engines += 1
                if causes:  # the next call is likely of the same form
                    self.variants = [variant, *(x for x in variants if x is not variant)]
                return result
        kinds, texts = zip(*causes or [("none", "it has no engine")])
        self._note(str(sorted({*kinds})), "; or ".join(dict.fromkeys(texts)))
        with self.recording(args, kwargs):
            return own(*args, **kwargs)

    def __str__(self) -> str:
        lines = [f"in an engine: {each}" for each in self.variants]
        lines += [
            f"left to PyTorch: an engine is {x:.2f} times as fast" for x in self.slower.values()
        ]
        lines += [f"left to PyTorch: {cause}" for cause in dict.fromkeys(self.refused.values())]
        return "\n  ".join([self.shown, *lines])
