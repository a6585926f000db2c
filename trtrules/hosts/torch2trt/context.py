"""torch2trt's conversion context, whose hooks lead to the rules, and which it always undoes."""

from __future__ import annotations

import functools
import math
import operator
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any
from unittest.mock import patch

import torch

from ...emitters import Emitter
from ...errors import ConversionError
from ...network.dispatch import NoRule
from ...network.sizes import is_fixed
from ...torch_private import (
    TensorBase,
    as_if_compiling,
    attention_in_parts,
    below_autograd,
    cache_device_constructors,
    is_overload_packet,
)
from . import subscripts
from .foreign import Foreign
from .numbers import is_symbolic, traced
from .registration import Rule, is_stock
from .stock import core
from .tracer import Call, Tracer
from .trees import leaves, replaced

# These hand a tensor's values to Python with no ATen op, or, in torch.tensor, with none in sight.
_EXITS = ("numpy", "tolist", "__dlpack__", "__float__", "__int__", "__index__")


def _autocasts() -> bool:
    return torch.is_autocast_enabled("cuda") or torch.is_autocast_enabled("cpu")


class Context(core.ConversionContext):
    tracer: Tracer

    def __init__(self, emitter: Emitter, **settings: Any) -> None:
        super().__init__(emitter.network, converters={}, **settings)
        self.foreign = Foreign(self, emitter)
        self._thread = threading.get_ident()
        self._tracing = False

    def _listens(self) -> bool:
        return self._tracing and not self.tracer.lock and threading.get_ident() == self._thread

    def _call(self, entry: dict[str, Any], call: Call) -> Any:
        """A user's converter comes first, then a rule, then ATen's rules, then a stock one."""
        tracer, rule = self.tracer, entry["converter"]
        if not isinstance(rule, Rule) and not is_stock(entry):
            return self._by_converter(entry, call)
        with tracer.locked():
            follows = tracer.follows(call)
        if follows and isinstance(rule, Rule):
            has_size = any(map(is_symbolic, leaves((call.args, call.kwargs))))
            # Autocast's casts show only in ATen, and sizes only here.
            if has_size or not (_autocasts() or rule.spelling.startswith("aten.")):
                with suppress(NoRule):
                    return tracer.by_rule(rule.spelling, call)
        fallback = rule.displaced if isinstance(rule, Rule) else entry
        if follows and fallback and fallback["is_real"]:
            return self._by_converter(fallback, call)
        return call.function(*call.args, **call.kwargs)

    def _by_converter(self, entry: dict[str, Any], call: Call) -> Any:
        tracer, lacked = self.tracer, len(self.tracer.lacking)
        with tracer.locked():
            operands = replaced((call.args, call.kwargs), tracer.operand)
        if entry["is_real"] and not is_stock(entry):
            result = tracer.run(call)
        else:
            result = call.function(*call.args, **call.kwargs)
            if is_stock(entry) and len(tracer.lacking) == lacked:
                return result
        with tracer.locked():
            self.lock = True
            try:
                return self.foreign.convert(tracer, entry, call, operands, result)
            finally:
                self.lock = False

    def _hook(self, entry: dict[str, Any], function: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(function)
        def hooked(*args: Any, **kwargs: Any) -> Any:
            if not self._listens():
                return function(*args, **kwargs)
            return self._call(entry, Call(entry["method_str"], function, args, kwargs))

        return hooked

    def _shape(self, tensor: torch.Tensor) -> Any:
        shape = TensorBase.shape.__get__(tensor)
        if self.foreign.scope is not None:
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
        return torch.Size([traced(*pair, self.tracer.branches) for pair in zip(shape, value.shape)])

    def _exit(self, name: str) -> Callable[..., Any]:
        function = getattr(torch.Tensor, name)

        def guarded(tensor: torch.Tensor, *args: Any, **kwargs: Any) -> Any:
            if not self._listens():
                return function(tensor, *args, **kwargs)
            with self.tracer.locked():
                if self.tracer.memory.is_traced(tensor):
                    self.tracer.stop_reading(f"torch.Tensor.{name}")
                return function(tensor, *args, **kwargs)

        return guarded

    def _attributes(self) -> dict[str, Any]:
        """What `torch.Tensor` has while a model is traced."""
        show = torch.Tensor.__repr__

        def size(tensor: torch.Tensor, dim: Any = None) -> Any:
            return self._shape(tensor) if dim is None else self._shape(tensor)[dim]

        def numel(tensor: torch.Tensor) -> int:
            return math.prod(self._shape(tensor))

        def shown(tensor: torch.Tensor, **options: Any) -> str:
            with self.tracer.locked():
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
            "__getattribute__": TensorBase.__getattribute__,
        }

    def _hooks(self) -> Iterator[Any]:
        for entry in core.CONVERTERS.values():
            # The converters that only warn are not needed: ATen sees those calls.
            if entry["is_real"] or not is_stock(entry):
                path, _, name = entry["qual_name"].rpartition(".")
                owner = operator.attrgetter(path)(entry["module"]) if path else entry["module"]
                function = getattr(owner, name)
                # An op of torch.ops cannot be replaced, and ATen's dispatcher brings it anyway.
                if callable(function) and not is_overload_packet(function):
                    yield patch.object(owner, name, self._hook(entry, function))

    @contextmanager
    def tracing(self, tracer: Tracer) -> Iterator[None]:
        self.tracer, attributes = tracer, self._attributes()
        with ExitStack() as stack:
            restore_subscripts = stack.callback(subscripts.restorer())
            # torch2trt leaves its own copies of these two behind.
            for name in ("size", "__getattribute__"):
                stack.enter_context(patch.object(torch.Tensor, name, getattr(torch.Tensor, name)))
            cache_device_constructors()
            stack.enter_context(self)
            for hook in self._hooks():
                stack.enter_context(hook)
            restore_subscripts()
            stack.enter_context(patch.multiple(torch.Tensor, create=True, **attributes))
            # The fused attention kernel has no rule, and its parts have.
            stack.enter_context(attention_in_parts())
            # Libraries that read this leave out their shortcuts that branch on values.
            stack.enter_context(as_if_compiling())
            stack.enter_context(below_autograd())
            stack.enter_context(tracer)
            stack.enter_context(patch.object(self, "_tracing", True))
            yield
        if tracer.raised:
            raise tracer.raised
