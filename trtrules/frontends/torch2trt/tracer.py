"""Follows one eager run, and converts each call on a traced tensor or size by its rule."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any
from unittest.mock import patch

import numpy as np
import torch

from ... import lines
from ...eager.model import defined
from ...eager.random_draws import is_draw
from ...errors import BeyondFrontEnd, ConversionError, DeclaredRefusal
from ...ir import dispatch
from ...ir.builder import Builder
from ...ir.counts import DataDependentSize
from ...ir.registry import SPELLINGS
from ...ir.sizes import axes_of
from ...ir.values import Site, Value
from ...lower.outputs import is_unlike
from ...tensor_types import dtype_name
from ...torch_private.modes import Mode, without_dispatch_modes
from ...torch_private.operators import composite_kernel, schema_of
from ...trace.layouts import UNKNOWN_LAYOUT, is_plain
from ...trace.patches.asserts import check_assert
from ...traits import formula_for, has_trait
from .memory import Memory, Outcome, View, located, storage_of, unknown_view
from .numbers import Guards, example_of, is_symbolic, symbol_of
from .provenance import Provenance
from .trees import leaves, replaced

UNSEEN = "code that the tracer does not see, such as another thread or a compiled extension,"
_TURN_OFF = "check_ops=False freezes the example's value instead"
_SIGNS = "only export finds out whether the signs of its vectors matter"
_SIZED_BY_VALUES = (
    "the size of its result depends on values, which trtrules.convert follows and torch2trt does "
    "not; or else use an op that keeps the shape, such as torch.where, topk or nonzero_static"
)


class _ReadsValue(dispatch.NoRule, BeyondFrontEnd):
    """A call hands a tensor's values to Python, which no rule could convert."""


@dataclass
class Call:
    name: str
    function: Callable[..., Any]
    args: Sequence[Any]
    kwargs: dict[str, Any]

    def tensors(self) -> list[torch.Tensor]:
        return leaves((self.args, self.kwargs), torch.Tensor)


def keys_of(operands: Any) -> list[Any]:
    """Gives keys that are equal where two traces compute the same."""
    return [x if isinstance(x, Value) else repr(x) for x in leaves(operands)]


def _written(op: Any, args: Sequence[Any], kwargs: dict[str, Any]) -> list[torch.Tensor]:
    if not schema_of(op).is_mutable or torch.Tag.inplace_view in op.tags:
        return []
    given = dict(zip((argument.name for argument in schema_of(op).arguments), args), **kwargs)
    return leaves([given.get(a.name) for a in schema_of(op).arguments if a.is_write], torch.Tensor)


def _checked(name: str, outcome: Outcome, eager: torch.Tensor) -> Outcome:
    """Makes the outcome an error if its dtype or its sizes are not those that PyTorch gave."""
    if isinstance(outcome, Value) and is_unlike(outcome, eager):
        return located(
            f"cannot convert {name}: its converter gives {outcome}, "
            f"where PyTorch gives {dtype_name(eager.dtype)}{list(eager.shape)}"
        )
    return outcome


class Tracer(Mode):
    """Gets Python's calls from hooks, and as a dispatch mode the ATen ops that those miss."""

    def __init__(self, g: Builder, guards: Guards, provenance: Provenance, check_ops: bool) -> None:
        super().__init__()
        self.g, self.guards, self.check_ops = g, guards, check_ops
        self.memory, self.provenance = Memory(g), provenance
        self.calls: set[Any] = set()  # those that rules took, each with its operands
        self.op_error: Exception | None = None  # of PyTorch's own; the model may have caught it
        self.lock = False  # while it is held, calls only run
        self.lacking: list[ConversionError] = []  # the calls for which no rule was found
        self.raised: ConversionError | None = None  # the model may have caught it
        self.skipped: list[ConversionError] = []  # PyTorch's ops that are in no graph, used or not
        self._written: list[torch.Tensor] = []  # by the last call that was run
        self._running = False

    @contextmanager
    def locked(self) -> Iterator[None]:
        before, self.lock = self.lock, True
        try:
            yield
        finally:
            self.lock = before

    def follows(self, call: Call) -> bool:
        items = leaves((call.args, call.kwargs))
        return any(
            self.memory.is_traced(x) if isinstance(x, torch.Tensor) else is_symbolic(x)
            for x in items
        )

    def operand(self, item: Any) -> Any:
        if not isinstance(item, torch.Tensor):
            return item.item() if isinstance(item, np.generic) else symbol_of(item)
        outcome = self.memory.read(item)
        if isinstance(outcome, dispatch.NoRule) and not self.check_ops:
            warnings.warn(f"a value is frozen: {outcome}", stacklevel=2)
            return self.g.tensor(item)
        return outcome

    def lack(
        self, name: str, cause: str, kind: type[ConversionError] = dispatch.NoRule
    ) -> ConversionError:
        error = located(f"cannot convert {name}: {cause} ({_TURN_OFF})", kind)
        self.lacking.append(error)
        return error

    def stop(self, error: ConversionError) -> None:
        """Raises at once. A result that is no tensor cannot carry its error until it is used."""
        if self.check_ops or not isinstance(error, dispatch.NoRule):
            self.raised = error
            raise error
        warnings.warn(f"a value is frozen: {error}", stacklevel=2)

    def stop_reading(self, name: str) -> None:
        cause = "it takes a value out of a tensor, and an engine would freeze it"
        advice = "keep the value as a tensor, as torch.where does"
        self.stop(self.lack(name, f"{cause}; {advice}", _ReadsValue))

    def fix_sizes(self, tensors: Iterable[torch.Tensor]) -> None:
        """Guards the trace on the sizes of tensors, which something reads as plain ints."""
        with self.locked():
            values = [self.memory.read(x) for x in tensors if self.memory.is_traced(x)]
        sizes = [size for value in leaves(values, Value) for size in value.shape]
        self.guards.fix(frozenset().union(*map(axes_of, sizes)))

    def check_provenance(self, name: str, tensors: Iterable[torch.Tensor]) -> None:
        with self.locked(), without_dispatch_modes():
            if any(map(self.provenance.has_changed, tensors)):
                cause = f"{UNSEEN} has written to one of its tensors"
                self.stop(self.lack(name, cause, _ReadsValue))

    def record_provenance(self, tensors: Iterable[torch.Tensor]) -> None:
        with self.locked(), without_dispatch_modes():
            self.provenance.record(tensors)

    def _run_plainly(self, call: Call) -> Any:
        self._written = []
        self.check_provenance(call.name, call.tensors())
        args, kwargs = call.args, call.kwargs
        if any(map(is_symbolic, leaves((args, kwargs)))):
            args, kwargs = replaced((args, kwargs), example_of)
        try:
            with self.locked():
                return call.function(*args, **kwargs)
        except Exception as error:
            self.op_error = error
            raise

    def run(self, call: Call) -> Any:
        """Runs a call whose results the graph is to follow."""
        with patch.object(self, "_running", True):
            result = self._run_plainly(call)
        self.record_provenance([*leaves(result, torch.Tensor), *self._written])
        return result

    def store(
        self,
        call: Call,
        result: Any,
        made: Any,
        view: Callable[[int, torch.Tensor], View] = lambda at, base: unknown_view,
    ) -> None:
        """`made` is an outcome for each tensor of the result, or one error for all of them."""
        written, given = self._written, call.tensors()
        tensors = leaves(result, torch.Tensor) or (given[:1] if written else [])
        if isinstance(made, ConversionError):
            if not tensors:
                self.stop(made)
            tensors = tensors + written
            made = [made] * len(tensors)
        if len(made) < len(tensors):
            cause = f"cannot convert {call.name}: its rule gives only the first of its results"
            made = made + [located(cause, DeclaredRefusal)] * (len(tensors) - len(made))
        for at, (tensor, outcome) in enumerate(zip(tensors, made, strict=True)):
            outcome, storage = _checked(call.name, outcome, tensor), storage_of(tensor)
            base = next((other for other in given if storage_of(other) is storage), None)
            if any(storage_of(other) is storage for other in written) and base is not None:
                self.memory.write(tensor, outcome)
            elif base is None:
                if not isinstance(outcome, Value) or outcome.data is None:
                    self.memory.create(tensor, outcome)
            elif base is not tensor or outcome is not self.memory.read(base):
                self.memory.alias(tensor, outcome, base, view(at, base))

    def by_rule(self, spelling: str, call: Call) -> Any:
        """Raises NoRule, with nothing run, if no rule takes the call."""
        kwargs = {name: arg for name, arg in call.kwargs.items() if name != "out"}
        with self.locked():
            operands = replaced((call.args, kwargs), self.operand)
            line = partial(lines.show, lines.caller())
            self.calls.add((spelling, *keys_of(operands)))

            def converted(given: Any) -> Any:
                if has_trait(spelling, "addresses_memory") and not is_plain(call.tensors()[0]):
                    raise located(f"cannot convert {spelling}: {UNKNOWN_LAYOUT}")
                if formula_for(spelling, "open_bases"):
                    raise located(f"cannot convert {spelling}: {_SIGNS}", BeyondFrontEnd)
                with without_dispatch_modes():
                    return leaves(dispatch.call(self.g, spelling, given[0], given[1], line))

            try:
                made = next(iter(leaves(operands, ConversionError)), None) or converted(operands)
            except dispatch.NoRule:
                raise
            except ConversionError as error:
                is_sized = isinstance(error.__context__, DataDependentSize)
                made = self.lack(spelling, _SIZED_BY_VALUES, _ReadsValue) if is_sized else error
                self.skipped.append(made)
            except Exception:  # rules take PyTorch's checks for granted, so let those speak
                self.run(call)
                raise

            def view(at: int, base: torch.Tensor) -> View:
                old = leaves(operands)[[x is base for x in leaves((call.args, kwargs))].index(True)]
                return lambda new: converted(replaced(operands, lambda x: new if x is old else x))[
                    at
                ]

            result = self.run(call)
            self.store(call, result, made, view)
            return result

    def _asserted(self, call: Call) -> Any:
        """Makes an op that only raises into a check of the engine's."""
        result = self.run(call)
        with self.locked(), without_dispatch_modes():
            operands = replaced(list(call.args), self.operand)
            self.calls.add((call.name, *keys_of(operands)))
            if failures := leaves(operands, ConversionError):
                self.skipped += failures
            elif self.g.settings.check_values:
                site = Site(call.name, "", partial(lines.show, lines.caller()))
                check_assert(self.g, site, operands)
        return result

    def _by_aten(self, op: Any, call: Call) -> Any:
        if has_trait(call.name, "asserts") or has_trait(call.name, "asserts_no_info"):
            return self._asserted(call)
        if torch.Tag.data_dependent_output in op.tags:
            self.stop_reading(call.name)
            return self.run(call)
        cause = "it has no rule and no converter; add one, or write it with other ops"
        if torch.Tag.dynamic_output_shape in op.tags:
            cause = _SIZED_BY_VALUES
        # An op that writes its result into its receiver has the value of its plain form.
        plain = call.name.removesuffix("_") if schema_of(op).is_mutable else call.name
        spelling = call.name if call.name in SPELLINGS else plain
        if spelling in SPELLINGS:
            try:
                return self.by_rule(spelling, call)
            except dispatch.NoRule as mismatch:
                cause = mismatch.reason
        if kernel := composite_kernel(op):
            self.fix_sizes(call.tensors())
            with self:
                return kernel(*call.args, **call.kwargs)
        with self.locked():
            result = self.run(call)
            self.store(call, result, error := self.lack(call.name, cause))
            self.skipped += [error] * (op.namespace == "aten")
            return result

    def __torch_dispatch__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        def noting(*args: Any, **kwargs: Any) -> Any:
            for tensor in _written(func, args, kwargs) if self._running else ():
                self._written.append(tensor)
                self.memory.before_write(tensor)
            return defined(func, func(*args, **kwargs))

        if self.lock:
            return noting(*args, **kwargs or {})
        call = Call(str(func.overloadpacket), noting, args, kwargs or {})
        with self.locked():
            follows = self.follows(call)
        if follows:
            return self._by_aten(func, call)
        with self.locked():
            if func is torch.ops.aten.lift_fresh.default:  # it announces a tensor of Python's data
                self.record_provenance(call.tensors())
            result, self._written = self._run_plainly(call), _written(func, args, call.kwargs)
            self.record_provenance([*leaves(result, torch.Tensor), *self._written])
            for tensor in self._written:
                self.memory.note_constant_write(tensor)
            if is_draw(func, args, call.kwargs):
                self.store(call, result, self.lack(call.name, "it draws random numbers"))
            return result
