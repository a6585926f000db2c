"""What a converter is given: it plans a call, casts its operands and routes primitives."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import torch

from ..errors import Refusal
from ..generated.routes import ROUTES
from ..generated.tables import REFUSED
from . import target as targets
from .plans import NATIVE, REWRITE, Plan, Plans, Refused
from .primitives import PRIMITIVES
from .primitives.casts import narrowed
from .values import Cast, Graph, Site, Value, dtype_name, stored


def _each(function: Callable[[Any], Any], item: Any) -> Any:
    if isinstance(item, list | tuple):
        return [function(part) for part in item]
    return None if item is None else function(item)


def _fits_half(operand: Any) -> bool:
    if isinstance(operand, Value):
        if operand.data is None or not operand.data.numel() or not operand.data.is_floating_point():
            return True
        operand = float(operand.data.nan_to_num(0, 0, 0).abs().max())
    half = torch.finfo(torch.float16)
    if not isinstance(operand, int | float) or abs(operand) in (0, float("inf")):
        return True
    return half.tiny <= abs(operand) <= half.max


class Builder(Graph):
    """Each primitive of rules/primitives/ is a method, routed by its dtype on this target."""

    def __init__(
        self, target: str | None = None, fp16_mode: bool = False, tf32: bool | None = None
    ) -> None:
        super().__init__()
        self.target = target or targets.current()
        self.fp16_mode = fp16_mode
        self.sites: list[Site] = []
        self.in_loop = False
        self.loops = 0
        self.tf32 = tf32  # None follows PyTorch's settings
        self.uses_tf32 = False  # whether a layer may; TensorRT has one switch for the engine
        self.eager_uses_tf32 = False
        # The filters of the first dynamic one with each count of channels, groups and stride.
        self.grouped_convolutions: dict[Any, Any] = {}
        # The operands of the call that is being converted, by which fp16_mode decides.
        self.promoted: list[Any] = []

    def plan(self, plans: Plans, common: torch.dtype) -> Plan:
        if common in REFUSED:
            raise Refusal(f"{REFUSED[common]}; cast to float32 first")
        widened = self.fp16_mode and common == torch.float32 and self._runs_in_half(plans)
        common = torch.float16 if widened else common
        row = plans.row(self.target, common)
        if row is None:
            raise Refusal(f"its rule does not cover {dtype_name(common)}")
        if isinstance(row, Refused):
            raise Refusal(f"{row.reason} (target {self.target})")
        return replace(row, common=common, widened=widened)

    def _runs_in_half(self, plans: Plans) -> bool:
        if plans.fp16 == "float" or not isinstance(plans.row(self.target, torch.float16), Plan):
            return False
        live = [x for x in self.promoted if isinstance(x, Value) and x.data is None]
        follows = all(narrowed(x).dtype == torch.float16 for x in live)
        return (
            bool(live) and (follows or plans.fp16 == "half") and all(map(_fits_half, self.promoted))
        )

    def _noted(self, operand: Any, dtype: torch.dtype, reason: str) -> Value:
        if isinstance(operand, Value):
            source, result = dtype_name(operand.dtype), self.cast(operand, dtype)
        else:
            source, result = repr(operand), self.constant(operand, dtype)
        if self.site and result is not operand and result.data is None:
            self.site.casts.append(Cast(source, result, reason))
        return result

    def operands(self, plan: Plan, *operands: Any, wide: bool = False) -> Any:
        """Casts to the common dtype, then to the compute dtype; `wide` numbers skip the first."""

        def prepared(operand: Any) -> Value:
            if isinstance(operand, Value) or not wide or not plan.common.is_floating_point:
                operand = self._noted(operand, plan.common, "PyTorch promotes it")
            return self._noted(operand, plan.compute, "PyTorch computes in it")

        results = [_each(prepared, operand) for operand in operands]
        return results[0] if len(results) == 1 else results

    def _finished(self, plan: Plan, dtype: torch.dtype, value: Any) -> Value:
        value = self._noted(value, dtype, "it is the result's dtype")
        return self.cast(value, torch.float32) if plan.widened and dtype == torch.float16 else value

    def result(self, plan: Plan, value: Any) -> Any:
        return _each(partial(self._finished, plan, plan.result), value)

    def results(self, plan: Plan, values: Any, *dtypes: torch.dtype) -> list[Value]:
        return [self._finished(plan, dtype, value) for dtype, value in zip(dtypes, values)]

    @staticmethod
    def dtype_of(*operands: Any) -> torch.dtype:
        flat = [
            x for item in operands for x in (item if isinstance(item, list | tuple) else [item])
        ]
        dtypes = {x.dtype for x in flat if isinstance(x, Value)}
        if len(dtypes) != 1:
            raise Refusal(f"its formula mixes {flat}, where one dtype is needed")
        return dtypes.pop()

    def alike(self, *operands: Any) -> list[Any]:
        """Makes numbers into tensors of the other operands' dtype."""
        dtype = self.dtype_of(*operands)
        return [
            _each(lambda x: x if isinstance(x, Value) else self.constant(x, dtype), operand)
            for operand in operands
        ]

    def is_native(self, name: str, dtype: torch.dtype) -> bool:
        return ROUTES[name].row(self.target, dtype) is NATIVE

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name not in ROUTES:
            raise AttributeError(name)
        return partial(self._route, name)

    def _route(self, name: str, /, *args: Any, **kwargs: Any) -> Any:
        routes = ROUTES[name]
        given = dict(zip(routes.parameters, args), **kwargs)
        shared = [parameter for parameter in routes.shared if parameter in given]
        if not shared:
            return PRIMITIVES[name](self, **given)
        given.update(zip(shared, self.alike(*(given[parameter] for parameter in shared))))
        dtype = self.dtype_of(*(given[parameter] for parameter in shared))
        route = routes.row(self.target, dtype)
        if route is NATIVE:
            return PRIMITIVES[name](self, **given)
        if route is REWRITE:
            from ..generated import rewrites  # which imports this module

            return getattr(rewrites, name)(self, **given)
        if isinstance(route, Refused):
            raise Refusal(f"{route.reason} (target {self.target})")
        widen = partial(self._noted, dtype=route, reason=f"{name} takes no {dtype_name(dtype)}")
        if stored(dtype) == route:
            widen = partial(self.cast, dtype=route)
        made = self._route(name, **given | {p: _each(widen, given[p]) for p in shared})
        restored = [
            _each(partial(self.cast, dtype=dtype), item) if role in ("T", "Ts") else item
            for role, item in zip(routes.results, made if len(routes.results) > 1 else [made])
        ]
        return restored if len(restored) > 1 else restored[0]
