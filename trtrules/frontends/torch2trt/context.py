"""torch2trt's conversion context, whose hooks lead to the rules, and which it always undoes."""

from __future__ import annotations

import math
import queue
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from functools import partial
from types import FunctionType
from typing import Any
from unittest.mock import patch

import torch
from torch.nn.modules.module import register_module_forward_hook, register_module_forward_pre_hook

from ...build.emitters import Emitter
from ...eager.fused_layers import fast_path_in_parts
from ...errors import ConversionError
from ...ir.dispatch import NoRule
from ...ir.sizes import is_fixed
from ...torch_private import pytree
from ...torch_private.exporting import as_if_compiling
from ...torch_private.modes import below_autograd, cache_device_constructors
from ...torch_private.tensors import TensorBase
from . import subscripts
from .foreign import Foreign
from .numbers import frozen, is_symbolic, shape_of, traced
from .registration import Rule, is_stock, is_users, patched
from .stock import core
from .tracer import Call, Tracer
from .trees import leaves, replaced

# These hand a tensor's values to Python with no ATen op, or, in torch.tensor, with none in sight.
_EXITS = ("numpy", "tolist", "__dlpack__", "__float__", "__int__", "__index__", "data_ptr")
# These read sizes as plain ints, and the ATen ops that they run do not show it.
_SUBSCRIPTS = ("__getitem__", "__setitem__")
_SIZE_READERS = (
    *((torch.Tensor, name) for name in ("stride", "storage_offset", "is_same_size")),
    *((torch, name) for name in ("numel", "is_same_size")),
    *((kind, "__call__") for kind in (torch.jit.ScriptFunction, torch.ScriptMethod)),
)
# By these, work goes to another thread, whose calls the dispatcher does not bring.
_HANDOVERS = (threading.Thread, "start"), (ThreadPoolExecutor, "submit"), (queue.Queue, "put")
_ELSEWHERE = "the tracer does not see work on another thread"


def _autocasts() -> bool:
    return torch.is_autocast_enabled("cuda") or torch.is_autocast_enabled("cpu")


def _left_to_aten(call: Call) -> Any:
    args, kwargs = call.args, call.kwargs
    if not isinstance(call.function, FunctionType):  # C code takes only real numbers
        args, kwargs = replaced((args, kwargs), frozen)
    return call.function(*args, **kwargs)


class Context(core.ConversionContext):
    tracer: Tracer

    def __init__(self, emitter: Emitter, **settings: Any) -> None:
        super().__init__(emitter.network, converters={}, **settings)
        self.foreign = Foreign(self, emitter)
        self._thread = threading.get_ident()
        self._tracing = False
        self._taken: list[ConversionError] = []  # for work that other threads have taken

    def _is_tracing_thread(self) -> bool:
        return threading.get_ident() == self._thread

    def _listens(self) -> bool:
        return self._tracing and not self.tracer.lock and self._is_tracing_thread()

    def _passed(self, call: Call) -> Any:
        """Runs a call untraced, and notes if another thread makes it on a traced tensor."""
        if self._tracing and not self._is_tracing_thread():
            given = filter(torch.is_tensor, pytree.tree_leaves((call.args, call.kwargs)))
            if any(map(self.tracer.memory.is_marked, given)):
                self._taken.append(self.tracer.lack(call.name, _ELSEWHERE))
        return call.function(*call.args, **call.kwargs)

    def _call(self, entry: dict[str, Any], call: Call) -> Any:
        """A user's converter comes first, then a rule, then ATen's rules, then a stock one."""
        tracer, rule = self.tracer, entry["converter"]
        if is_users(entry):
            return self._by_converter(entry, call)
        with tracer.locked():
            follows = tracer.follows(call)
        has_size = any(map(is_symbolic, leaves((call.args, call.kwargs))))
        is_subscript = call.name.endswith(_SUBSCRIPTS)
        # Autocast's casts show only in ATen, and sizes only here.
        if follows and isinstance(rule, Rule):
            waits = _autocasts() or rule.spelling.startswith("aten.")
            if has_size or is_subscript or not waits:
                with suppress(NoRule):
                    return tracer.by_rule(rule.spelling, call)
        if is_subscript:
            tracer.fix_sizes(call.tensors())
        fallback = rule.displaced if isinstance(rule, Rule) else entry
        if follows and fallback and fallback["is_real"]:
            return self._by_converter(fallback, call)
        return _left_to_aten(call)

    def _by_converter(self, entry: dict[str, Any], call: Call) -> Any:
        tracer = self.tracer
        lacked, skipped = len(tracer.lacking), len(tracer.skipped)
        with tracer.locked():
            operands = replaced((call.args, call.kwargs), tracer.operand)
        if entry["is_real"] and not is_stock(entry):
            result = tracer.run(call)
            tracer.record_provenance(call.tensors())  # the converter answers for raw writes
        else:
            result = _left_to_aten(call)
            if is_stock(entry) and len(tracer.lacking) == lacked:
                return result
            del tracer.skipped[skipped:]
        with tracer.locked():
            self.lock = True
            try:
                return self.foreign.convert(tracer, entry, call, operands, result)
            finally:
                self.lock = False

    def _hook(self, entry: dict[str, Any], function: Callable[..., Any]) -> Callable[..., Any]:
        def hooked(*args: Any, **kwargs: Any) -> Any:
            call = Call(entry["method_str"], function, args, kwargs)
            return self._call(entry, call) if self._listens() else self._passed(call)

        return hooked

    def _shape(self, tensor: torch.Tensor) -> Any:
        shape = TensorBase.shape.__get__(tensor)
        if self.foreign.scope is not None and self._is_tracing_thread():
            wraps = core.use_shape_wrapping.stack[0] and self.tracer.memory.is_traced(tensor)
            return core._size_wrapper(tensor) if wraps and hasattr(tensor, "_trt") else shape
        if not self._listens():
            return shape
        with self.tracer.locked():
            value = self.tracer.memory.is_traced(tensor) and self.tracer.operand(tensor)
        if isinstance(value, ConversionError):  # its size may depend on values
            self.tracer.stop(value)
        if not value or is_fixed(value.shape):
            return shape
        return shape_of([traced(*pair, self.tracer.guards) for pair in zip(shape, value.shape)])

    def _exit(self, name: str) -> Callable[..., Any]:
        function = getattr(torch.Tensor, name)

        def guarded(tensor: torch.Tensor, *args: Any, **kwargs: Any) -> Any:
            if not self._listens():
                return self._passed(Call(f"torch.Tensor.{name}", function, (tensor, *args), kwargs))
            with self.tracer.locked():
                if self.tracer.memory.is_traced(tensor):
                    self.tracer.stop_reading(f"torch.Tensor.{name}")
                self.tracer.check_provenance(f"torch.Tensor.{name}", [tensor])
                return function(tensor, *args, **kwargs)

        return guarded

    def _size_reader(self, function: Callable[..., Any]) -> Callable[..., Any]:
        def reader(*args: Any, **kwargs: Any) -> Any:
            if self._listens():
                self.tracer.fix_sizes(leaves((args, kwargs), torch.Tensor))
                args, kwargs = replaced((args, kwargs), frozen)
            return function(*args, **kwargs)

        return reader

    def _handover(self, function: Callable[..., Any]) -> Callable[..., Any]:
        def handover(*args: Any, **kwargs: Any) -> Any:
            if self._listens():
                self._taken.append(self.tracer.lack(function.__qualname__, _ELSEWHERE))
            return function(*args, **kwargs)

        return handover

    def _attributes(self) -> dict[str, Any]:
        """What `torch.Tensor` has while a model is traced."""
        show = torch.Tensor.__repr__

        def size(tensor: torch.Tensor, dim: Any = None) -> Any:
            if not self._is_tracing_thread():
                return TensorBase.size(tensor, dim)
            return self._shape(tensor) if dim is None else self._shape(tensor)[dim]

        def numel(tensor: torch.Tensor) -> int:
            return math.prod(self._shape(tensor)) if self._listens() else TensorBase.numel(tensor)

        def shown(tensor: torch.Tensor, **options: Any) -> str:
            with self.tracer.locked() if self._listens() else nullcontext():
                return show(tensor, **options)

        def read(tensor: torch.Tensor) -> Any:
            return self.foreign.read(self.tracer, tensor)

        return {name: self._exit(name) for name in _EXITS} | {
            "shape": property(self._shape),
            "size": size,
            "numel": numel,
            "nelement": numel,
            "_trt": property(read, lambda tensor, made: self.foreign.write(tensor, made)),
            "__repr__": shown,
            "nbytes": property(lambda tensor: numel(tensor) * tensor.itemsize),
        }

    def _on_module(self, hook: Callable[..., None], module: Any, *rest: Any) -> None:
        """torch2trt's own hooks keep the running module, after which converters name layers."""
        if self._is_tracing_thread() and module in self.module_name_map:
            hook(module, *rest)

    def _hooks(self) -> Iterator[Any]:
        yield patch.object(core, "_ACTIVE_CONVERSION_CONTEXT", self)
        yield register_module_forward_pre_hook(partial(self._on_module, self._module_pre_hook))
        yield register_module_forward_hook(partial(self._on_module, self._module_post_hook))
        for owner, name in _SIZE_READERS:
            yield patch.object(owner, name, self._size_reader(getattr(owner, name)))
        for owner, name in _HANDOVERS:
            yield patch.object(owner, name, self._handover(getattr(owner, name)))
        for entry in core.CONVERTERS.values():
            # The converters that only warn are not needed: ATen sees those calls.
            if entry["is_real"] or not is_stock(entry):
                yield patched(entry, self._hook)

    @contextmanager
    def tracing(self, tracer: Tracer) -> Iterator[None]:
        self.tracer, attributes = tracer, self._attributes()
        self.module_stack, self._taken = [self.torch2trt_kwargs["module"]], []
        with ExitStack() as stack:
            restore_subscripts = stack.callback(subscripts.restorer())
            cache_device_constructors()
            for hook in self._hooks():
                stack.enter_context(hook)
            restore_subscripts()
            stack.enter_context(patch.multiple(torch.Tensor, create=True, **attributes))
            # The fused attention kernel has no rule, and its parts have.
            stack.enter_context(fast_path_in_parts())
            # Libraries that read this leave out their shortcuts that branch on values.
            stack.enter_context(as_if_compiling())
            stack.enter_context(below_autograd())
            stack.enter_context(tracer)
            stack.enter_context(patch.object(self, "_tracing", True))
            yield
        if self._taken:
            tracer.stop(self._taken[0])
        if tracer.raised:
            raise tracer.raised
