"""Runs a converter of torch2trt's own kind, stock or a user's, on the rules' network."""

from __future__ import annotations

from typing import Any

import torch

from ...backend import LOGGER, NO_CAUSE
from ...build.emitters import Emitter
from ...build.emitters.dtypes import TORCH_DTYPES
from ...errors import ConversionError
from ...ir.primitives.constants import size_vector
from ...ir.sizes import Size
from ...ir.values import Value
from ...torch_private.modes import without_dispatch_modes
from .memory import Outcome, located
from .numbers import example_of, is_symbolic
from .registration import is_stock
from .stock import core
from .tracer import Call, Tracer, keys_of
from .trees import leaves, replaced

# TensorRT tells no range for an axis of such a converter's result.
_LONGEST = (1 << 31) - 1


class Foreign:
    """Serves the `_trt` that such a converter reads and sets, which is a property meanwhile."""

    def __init__(self, ctx: Any, emitter: Emitter) -> None:
        self.ctx, self.emitter = ctx, emitter
        # Layers cannot be added twice, so later traces get the first one's results.
        self.replaying = self.has_run = False
        self._made: dict[Any, Any] = {}
        # What `_trt` gives inside a converter, by id: each tensor, and its Value or ITensor.
        self.scope: dict[int, tuple[torch.Tensor, Any]] | None = None

    def _emitted(self, tracer: Tracer, value: Value) -> Any:
        """Lowers a value now, and gives its ITensor. The passes leave those layers alone later."""
        return self.emitter.tensor(*tracer.g.passes.lowered([value]))

    def read(self, tracer: Tracer, tensor: torch.Tensor) -> Any:
        if self.scope is None:
            raise AttributeError("_trt")
        found = self.scope[id(tensor)][1] if id(tensor) in self.scope else tracer.operand(tensor)
        if isinstance(found, ConversionError):
            raise found
        if found is None:
            raise AttributeError("_trt")
        return self._emitted(tracer, found) if isinstance(found, Value) else found

    def write(self, tensor: torch.Tensor, made: Any) -> None:
        if self.scope is not None:
            self.scope[id(tensor)] = tensor, made

    def _wrapped(self, tracer: Tracer, arg: Any) -> Any:
        """Sizes as torch2trt's converters know them."""

        def of_leaf(leaf: Any) -> Any:
            if not (is_symbolic(leaf) and isinstance(leaf.symbol, Size)):
                return example_of(leaf)
            wrapper = core.IntWrapper(example_of(leaf))
            wrapper._raw_trt = self._emitted(tracer, size_vector(tracer.g, [leaf.symbol]))
            return wrapper

        wrapped = replaced(arg, of_leaf)
        return core.make_size_wrapper(wrapped) if isinstance(arg, torch.Size) else wrapped

    def _adopted(self, tracer: Tracer, name: str, eager: torch.Tensor, made: Any) -> Outcome:
        if isinstance(made, Value):
            return made
        if made is None:
            return tracer.lack(name, "its converter leaves a result out")
        try:
            dtype, shape = TORCH_DTYPES[made.dtype], tuple(made.shape)
        except (RuntimeError, ValueError, KeyError):
            cause = LOGGER.take_errors() or NO_CAUSE
            return located(f"cannot convert {name}: TensorRT refused a layer: {cause}")
        sizes = [(min(eager.numel(), 1), _LONGEST) if n == -1 else n for n in shape]
        source = tracer.g.source(made.name, dtype, sizes)
        self.emitter.adopt(source, made)
        integers = not any(d.is_floating_point or d == torch.bool for d in (dtype, eager.dtype))
        return tracer.g.cast(source, eager.dtype) if integers else source

    def _converted(
        self, tracer: Tracer, entry: Any, call: Call, operands: Any, result: Any
    ) -> tuple[Any, Any]:
        ctx, self.has_run = self.ctx, True
        self.scope = {id(tensor): (tensor, None) for tensor in leaves(result, torch.Tensor)}
        pairs = zip(leaves((call.args, call.kwargs)), leaves(operands))
        self.scope |= {id(arg): (arg, x) for arg, x in pairs if isinstance(arg, torch.Tensor)}
        ctx.method_args = tuple(self._wrapped(tracer, arg) for arg in call.args)
        ctx.method_kwargs = {name: self._wrapped(tracer, arg) for name, arg in call.kwargs.items()}
        ctx.method_return, ctx.method_str = result, call.name
        try:
            with without_dispatch_modes():
                entry["converter"](ctx)
            return ctx.method_return, [
                self._adopted(tracer, call.name, t, self.scope.get(id(t), (t, None))[1])
                for t in leaves(ctx.method_return, torch.Tensor)
            ]
        except Exception as error:
            whose = "torch2trt's converter" if is_stock(entry) else "its converter"
            cause = f"{whose} fails with {error!r} {LOGGER.take_errors()}".rstrip()
            failure = located(f"cannot convert {call.name}: {cause}")
            failure.__cause__ = error
            return result, failure
        finally:
            self.scope = ctx.method_args = ctx.method_kwargs = ctx.method_return = None

    def convert(self, tracer: Tracer, entry: Any, call: Call, operands: Any, result: Any) -> Any:
        """`operands` are the arguments' values from before the call, which may have written."""
        failures = leaves(operands, ConversionError)
        key = call.name, *keys_of(operands), *map(id, leaves(operands, torch.nn.Module))
        if failures:
            made = failures[0]
        elif key in self._made:
            made = self._made[key]
        elif self.replaying:
            made = located(f"{call.name} gets other arguments")
        else:
            result, made = self._converted(tracer, entry, call, operands, result)
            self._made[key] = made
        tracer.store(call, result, made)
        return result
