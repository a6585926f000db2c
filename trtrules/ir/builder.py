"""The `g` that a converter is given: it picks a call's dtypes, casts, and has the primitives."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Any

import torch

from ..dtype_plans import Plan, Plans, Refused
from ..errors import Refusal
from ..generated.tables import CARRIED, REFUSED, TRAITS, TRUNCATED
from ..tensor_types import dtype_name
from ..versions import is_torch_since
from . import primitives  # noqa: F401  (registers them)
from .checks import Checks
from .counts import Counts
from .facts import Facts
from .given_numbers import GivenNumbers
from .graph import MOST_FOLDED
from .live_weights import LiveWeights
from .passes import Passes
from .router import Router, each
from .settings import Settings
from .sizes import Size, larger, smaller
from .values import Site, Value, why_refused
from .widening import fits, narrowed

_HELD_WITH_DOUBLE = CARRIED | TRUNCATED
_SATURATING = TRAITS["saturates_numbers"] if is_torch_since("2.15") else ()


def _saturated(operand: Any, dtype: torch.dtype) -> Any:
    is_narrow = dtype in (torch.uint8, torch.int8, torch.int16, torch.int32)
    if not (is_narrow and isinstance(operand, int | float | Size)):
        return operand
    return smaller(larger(operand, torch.iinfo(dtype).min), torch.iinfo(dtype).max)


def _fits_half(operand: Any) -> bool:
    if isinstance(operand, Value):
        source = operand
        while source.primitive in ("cast", "reshape", "permute") and source.dtype.is_floating_point:
            source = source.inputs[0]
        if not (source.dtype.is_floating_point or source.dtype.is_complex):  # such as positions
            return fits(source, torch.float16)
        if operand.data is None or not operand.data.numel() or not operand.data.is_floating_point():
            return True
        operand = float(operand.data.nan_to_num(0, 0, 0).abs().max())
    half = torch.finfo(torch.float16)
    if not isinstance(operand, int | float) or abs(operand) in (0, float("inf")):
        return True
    return half.tiny <= abs(operand) <= half.max


class Builder(Router):
    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.checks = Checks(self)
        self.counts = Counts(self, self.checks)
        self.numbers = GivenNumbers(self, self.checks)
        self.live = LiveWeights(self, {})
        self.passes = Passes(self)
        self.sites: list[Site] = []
        # Whether PyTorch would run the code that is being converted, where an engine always does.
        self.is_reached: Value | None = None
        # For each input that the model writes to, the value that is its content afterwards.
        self.new_contents: dict[Value, Value] = {}
        self.facts = Facts(self, self.passes, self.counts, self.new_contents)

    def rewritten(self, value: Value) -> Value:
        if self.counts.sizes and (padded := self.passes.padded(value)) is not value:
            return padded
        return self.passes.rewritten(value)

    def weight(self, data: torch.Tensor) -> Value:
        """Makes a constant of a model's tensor. With `refittable`, a float one can be replaced."""
        if value := self.live.value_of(data):
            return value
        is_float = data.is_floating_point() or data.is_complex()
        is_refitted = self.settings.refittable and is_float
        if data.layout == torch.strided and not data.is_nested and 0 in data.stride():
            unexpanded = data[tuple(slice(None if step else 1) for step in data.stride())]
            if data.numel() > unexpanded.numel() + MOST_FOLDED and data.dtype not in REFUSED:
                return self.expand(self.tensor(unexpanded, is_refitted), list(data.shape))
        return self.tensor(data, is_refitted)

    def truncated(self, item: Any) -> Any:
        """Turns float8, and float64 under `truncate_double`, into float32: a dtype or a value."""
        held = _HELD_WITH_DOUBLE if self.settings.truncate_double else CARRIED
        if isinstance(item, Value) and item.dtype in held:
            return self.cast(item, held[item.dtype])
        return held.get(item, item) if isinstance(item, torch.dtype) else item

    def plan(self, plans: Plans, common: torch.dtype) -> Plan:
        if common in REFUSED:
            raise Refusal(why_refused(common))
        may_narrow = self.settings.fp16_mode and common == torch.float32
        widened = may_narrow and self._runs_in_half(plans) and not self.uses_alternative("float32")
        common = torch.float16 if widened else common
        row = plans.rows.get(common)
        if row is None:
            raise Refusal(f"its rule does not cover {dtype_name(common)}")
        if isinstance(row, Refused):
            raise Refusal(f"{row.reason} (target {self.target})")
        return replace(row, common=common, widened=widened)

    def _runs_in_half(self, plans: Plans) -> bool:
        if plans.fp16 == "float" or not isinstance(plans.rows.get(torch.float16), Plan):
            return False
        live = [x for x in self.promoted if isinstance(x, Value) and x.data is None]
        if any(x.primitive == "fake_quantize" for x in live):
            return False
        follows = all(narrowed(x).dtype == torch.float16 for x in live)
        return (
            bool(live) and (follows or plans.fp16 == "half") and all(map(_fits_half, self.promoted))
        )

    def operands(self, plan: Plan, *operands: Any, wide: bool = False) -> Any:
        """Casts to the common dtype, then to the compute dtype; `wide` numbers skip the first."""

        def prepared(operand: Any) -> Value:
            if self.site and self.site.op in _SATURATING:
                operand = _saturated(operand, plan.common)
            if isinstance(operand, Value) or not wide or not plan.common.is_floating_point:
                operand = self._noted(operand, plan.common, "PyTorch promotes it")
            return self._noted(operand, plan.compute, "PyTorch computes in it")

        results = [each(prepared, operand) for operand in operands]
        return results[0] if len(results) == 1 else results

    def _finished(self, plan: Plan, dtype: torch.dtype, value: Any) -> Value:
        value = self._noted(value, dtype, "it is the result's dtype")
        return self.cast(value, torch.float32) if plan.widened and dtype == torch.float16 else value

    def result(self, plan: Plan, value: Any) -> Any:
        return each(partial(self._finished, plan, plan.result), value)

    def results(self, plan: Plan, values: Any, *dtypes: torch.dtype) -> list[Value]:
        return [self._finished(plan, dtype, value) for dtype, value in zip(dtypes, values)]
