"""Decides, for each dtype and target, how a primitive runs and whether an op is supported."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from .calls import parameter_type
from .faults import Fault, Faults, each
from .model import Function, Op, Primitive, Rules, Target, Variant
from .names import check_names
from .typecheck import Checker, Unchecked, Use
from .types import Fixed, Several, Static, Tensor, Type


@dataclass(frozen=True)
class Route:
    """How a primitive runs in one dtype: natively unless a field is set."""

    via: str | None = None
    rewritten: bool = False
    by_parts: bool = False
    refused: str | None = None


@dataclass(frozen=True)
class Plan:
    """How an op runs for one common dtype on one target."""

    compute: str
    result: str
    uses: tuple[Use, ...] = ()
    detours: tuple[tuple[Use, Route], ...] = ()
    refused: str | None = None
    is_refused_by_rule: bool = False  # and so on every target


class Planner:
    def __init__(self, rules: Rules, faults: Faults) -> None:
        self.rules, self.checker = rules, Checker(rules)
        self._routes: dict[tuple[str, str, str], Route] = {}
        # By op, then common dtype, then target.
        self.plans: dict[str, dict[str, dict[str, Plan]]] = {}
        functions = (*rules.helpers.values(), *rules.primitives.values())
        for function in (*functions, *rules.ops.values(), *rules.rewriting()):
            with faults.collect():
                if rules.is_own(function):
                    each(partial(check_names, function, rules), partial(self._check, function))

    def _check(self, function: Function) -> None:
        try:
            with suppress(Unchecked):
                if isinstance(function, Op):
                    self._uses(function, None, None)
                    self.plans[function.name] = {
                        d: self._plans(function, d) for d in function.dtypes
                    }
                elif function.body:
                    for dtype in (None, *function.dtypes):
                        result = self.checker.alone(function, dtype).result
                        if isinstance(function, Variant):
                            self._check_rewrite(function, result, dtype)
        except RecursionError:
            raise Fault(function.place, "its formula and its helpers nest too deeply") from None

    def _check_rewrite(self, variant: Variant, found: Type | None, dtype: str | None) -> None:
        is_tensor = isinstance(found, Tensor) and (not dtype or found.dtype in (None, dtype))
        if not is_tensor and found not in (None, Static(None)):
            raise Fault(variant.place, f"the formula gives {found}, not {Tensor(dtype)}")

    def route(self, target: Target, name: str, dtype: str) -> Route:
        key = (target.name, name, dtype)
        if key not in self._routes:
            primitive = self.rules.primitive(name)
            if primitive.by_parts and dtype in primitive.paired:
                part = self.route(target, name, self.rules.lattice.parts[dtype])
                return Route(by_parts=True, refused=part.refused)
            lacking = [n for n in primitive.layers if dtype not in target.layers.get(n, ())]
            cause = f"TensorRT's {' and '.join(lacking)} layer takes no {dtype}"
            # Entered first, so that a rewrite which needs its own primitive is refused.
            self._routes[key] = Route(refused=cause) if lacking else Route()
            if lacking:
                self._routes[key] = self._detour(target, primitive, dtype) or self._routes[key]
        return self._routes[key]

    def _detour(self, target: Target, primitive: Primitive, dtype: str) -> Route | None:
        """Picks a detour: a wider dtype, or the rewrite if there is none or it is int64."""
        wider = self.rules.lattice.wider.get(dtype)
        widened = wider is not None and not self.route(target, primitive.name, wider).refused
        if primitive.body and (not widened or wider == "int64") and dtype in primitive.dtypes:
            checked = self.checker.alone(primitive, dtype)
            if checked.result and not any(self.route(target, *use).refused for use in checked.uses):
                return Route(rewritten=True)
        return Route(via=wider) if widened else None

    def _uses(self, op: Op, common: str | None, compute: str | None) -> tuple[Use, ...] | None:
        """Lists the primitives that an op uses, or gives None if its formula only refuses."""
        scope = {p.name: parameter_type(p, compute, self.rules) for p in op.signature.parameters}
        checked = self.checker.formula(op, scope, common)
        if checked.result is None:
            return None
        result = common if op.kind.result == "common" else op.kind.result
        self._check_result(op, checked.result, compute, result)
        return tuple(sorted(checked.uses))

    @staticmethod
    def _check_result(op: Op, found: Type, compute: str | None, result: str | None) -> None:
        if op.results:
            if not isinstance(found, Fixed) or len(found.items) != len(op.results):
                raise Fault(op.place, f"the formula gives {found}, not {len(op.results)} values")
            pairs = list(zip(found.items, op.results))
        elif isinstance(found, Fixed):
            pairs = [(item, "result") for item in found.items]
        else:
            pairs = [(found.item if isinstance(found, Several) else found, "result")]
        for item, stated in pairs:
            wanted = result if stated == "result" else stated
            # A result is narrowed from the compute dtype, but never silently made a bool.
            allowed = (None, wanted, compute if wanted != "bool" else None)
            if not isinstance(item, Tensor) or (compute and item.dtype not in allowed):
                raise Fault(op.place, f"the formula gives {item}, not {Tensor(wanted)}")

    def _plans(self, op: Op, common: str) -> dict[str, Plan]:
        named = {"common": common, "opmath": self.rules.lattice.opmath[common]}
        compute = named.get(op.kind.compute, op.kind.compute)
        result = named.get(op.kind.result, op.kind.result)
        uses = self._uses(op, common, compute)
        if uses is None:
            refusal = Plan(compute, result, (), (), f"its rule refuses {common}", True)
            return dict.fromkeys(self.rules.targets, refusal)
        plans = {}
        for target in self.rules.targets.values():
            routes = [(use, self.route(target, *use)) for use in uses]
            refused = next((route.refused for _, route in routes if route.refused), None)
            detours = tuple((use, route) for use, route in routes if route.via or route.rewritten)
            plans[target.name] = Plan(compute, result, uses, detours, refused)
        return plans
