"""Routes each primitive by target and dtype: to its layer, a wider dtype or its detour."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import torch

from ..dtype_plans import BY_PARTS, NATIVE, REWRITE, Refused
from ..errors import Refusal
from ..generated.routes import ROUTES
from ..tensor_types import dtype_name
from . import tf32
from .graph import Graph
from .settings import Settings
from .values import Cast, Origin, Value, stored

PRIMITIVES: dict[str, Callable[..., Any]] = {}
DETOURS: dict[str, Callable[..., Any]] = {}
Function = TypeVar("Function", bound=Callable[..., Any])


def primitive(function: Function) -> Function:
    """Registers a primitive. Its name and parameters must be those in rules/primitives/."""
    PRIMITIVES[function.__name__] = function
    return function


def detour(function: Function) -> Function:
    """Registers the `rewrite` formula of the primitive of the same name."""
    DETOURS[function.__name__] = function
    return function


def each(function: Callable[[Any], Any], item: Any) -> Any:
    if isinstance(item, list | tuple):
        return [function(part) for part in item]
    return None if item is None else function(item)


class Router(Graph):
    """Each primitive of rules/primitives/ is a method."""

    facts: Any  # these three are set by Builder
    checks: Any
    numbers: Any

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings, self.target = settings, settings.target
        self.tf32, self.origin = tf32.Tf32(settings.tf32), Origin()
        self.promoted: list[Any] = []  # the current call's operands, as they were given

    def is_chosen(self, alternative: str) -> bool:
        """Whether the op that is being converted or rewritten gets this alternative."""
        return self.site is not None and alternative in self.site.origin.alternatives

    def uses_alternative(self, alternative: str) -> bool:
        """As `is_chosen`, where the answer changes the network."""
        if is_chosen := self.is_chosen(alternative):
            self.site.taken.add(alternative)  # type: ignore[union-attr]
        return is_chosen

    def _noted(self, operand: Any, dtype: torch.dtype, reason: str) -> Value:
        if isinstance(operand, Value):
            source, result = dtype_name(operand.dtype), self.cast(operand, dtype)
        else:
            source, result = repr(operand), self.constant(operand, dtype)
        if self.site and result is not operand and result.data is None:
            self.site.casts.append(Cast(source, result, reason))
        return result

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
            each(lambda x: x if isinstance(x, Value) else self.constant(x, dtype), operand)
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
            if name in tf32.SETTINGS and dtype == torch.float32 and not self.replacing:
                self.tf32.note(name, partial(self.uses_alternative, "exact"))
            return PRIMITIVES[name](self, **given)
        if route is REWRITE:
            return DETOURS[name](self, **given)
        if route is BY_PARTS:
            parts = (self.real_part, self.imaginary_part)
            halves = (given | {p: each(part, given[p]) for p in shared} for part in parts)
            return self.paired(*(self._route(name, **half) for half in halves))
        if isinstance(route, Refused):
            raise Refusal(f"{route.reason} (target {self.target})")
        widen = partial(self._noted, dtype=route, reason=f"{name} takes no {dtype_name(dtype)}")
        if stored(dtype) == route:
            widen = partial(self.cast, dtype=route)
        made = self._route(name, **given | {p: each(widen, given[p]) for p in shared})
        restored = [
            each(partial(self.cast, dtype=dtype), item) if role in ("T", "Ts") else item
            for role, item in zip(routes.results, made if len(routes.results) > 1 else [made])
        ]
        return restored if len(restored) > 1 else restored[0]
