"""Prepares the functions and tables of generated Python, so that templates only print."""

from __future__ import annotations

import math
from collections import Counter
from dataclasses import dataclass
from typing import Any

from .lattice import GROUPS, JOINS, Lattice
from .model import Function, Op, Primitive
from .names import names_in
from .patterns import primitives_in
from .plan import Plan, Planner, Route
from .signature import PROMOTED, VOTERS, Parameter
from .translate import Translator

_ANNOTATIONS = {"T": "Operand", "Ts": "Tensors"}


@dataclass(frozen=True)
class Table:
    """Rows that hold on most targets, and each target's exceptions."""

    rows: list[str]
    overrides: dict[str, list[str]]


@dataclass(frozen=True)
class Definition:
    name: str
    origin: str
    parameters: str
    lines: list[str]


@dataclass(frozen=True)
class Converter:
    op: Op
    plans: str  # the name of its table
    rows: list[str]
    function: Definition


def literal(value: Any) -> str:
    if isinstance(value, float) and not math.isfinite(value):
        return f'float("{value}")'
    if isinstance(value, dict):
        return "{" + ", ".join(f"{k!r}: {literal(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(literal, value)) + "]"
    return repr(value)


def _table(cells: dict[str, dict[str, str]]) -> Table:
    """`cells` is by dtype, then by target. A native cell needs no row."""
    table = Table([], {})
    for dtype, by_target in cells.items():
        usual = Counter(by_target.values()).most_common(1)[0][0]
        if usual != "NATIVE":
            table.rows.append(f"{dtype.upper()}: {usual}")
        for target, cell in by_target.items():
            if cell != usual:
                table.overrides.setdefault(target, []).append(f"{dtype.upper()}: {cell}")
    return Table(table.rows, dict(sorted(table.overrides.items())))


def _route_cell(route: Route) -> str:
    if route.refused:
        return f"Refused({route.refused!r})"
    if route.by_parts:
        return "BY_PARTS"
    return route.via.upper() if route.via else "REWRITE" if route.rewritten else "NATIVE"


def routes(planner: Planner, primitive: Primitive) -> Table:
    targets = planner.rules.targets.values()
    cells = {
        dtype: {t.name: _route_cell(planner.route(t, primitive.name, dtype)) for t in targets}
        for dtype in (*primitive.dtypes, *primitive.paired)
    }
    return _table(cells)


def _plan_rows(plans: dict[str, Plan]) -> list[str]:
    """Prints an op's plans, which hold on every target. Routes refuse what a target lacks."""
    return [
        f"{dtype.upper()}: "
        + (
            f"Refused({plan.refused!r})"
            if plan.is_refused_by_rule
            else f"Plan({plan.compute.upper()}, {plan.result.upper()})"
        )
        for dtype, plan in plans.items()
    ]


def _plans_name(op: Op, plans: dict[str, Plan], lattice: Lattice) -> str:
    """Names a table of plans by its content, so that ops with equal tables share one."""

    def named(dtypes: tuple[str, ...]) -> str:
        plain = tuple(dtype for dtype in dtypes if dtype not in lattice.parts)
        group = [name for name in GROUPS if lattice.group(name) == plain][:1] or plain
        return "_".join([*group, *dtypes[len(plain) :]])

    refused = tuple(dtype for dtype, plan in plans.items() if plan.is_refused_by_rule)
    words = [named(op.dtypes), *(["but", named(refused)] if refused else []), "in", op.kind.compute]
    words += ["to", op.kind.result] if op.kind.result != "common" else []
    return "_".join([*words, "fp16", op.kind.fp16]).upper()


def _annotation(parameter: Parameter, dtypes: Any) -> str:
    if parameter.role == "Literal":
        return f"Literal[{', '.join(map(repr, parameter.choices))}]"
    role = _ANNOTATIONS.get(parameter.role, parameter.role)
    if role in dtypes and role != "bool":
        role = f"Typed[{role.upper()}]"
    return role + " | None" * parameter.optional


def parameters(function: Function, planner: Planner) -> str:
    parts = ["g: Builder"]
    for parameter in function.signature.parameters:
        if parameter.keyword_only and "*" not in parts:
            parts.append("*")
        default = f" = {parameter.default}" if parameter.default else ""
        annotation = _annotation(parameter, planner.rules.lattice.dtypes)
        parts.append(f"{parameter.name}: {annotation}{default}")
    return ", ".join(parts)


def _assignment(names: list[str], call: str, more: str = "") -> list[str]:
    listed = ", ".join(names)
    return [f"{listed} = {call}{listed}{more})"] if names else []


def definition(planner: Planner, function: Function, folder: str) -> Definition:
    """A helper, or a primitive's detour."""
    shared = function.signature.names("T", "Ts")
    lines = _assignment(shared, "g.alike(") if len(shared) > 1 else []
    if "T" in names_in(function):
        lines.append(f"T = g.dtype_of({', '.join(shared)})")
    lines += Translator(planner.checker, function).lines(lambda code: code)
    origin = f"rules/{folder}/{function.family}.yaml: {function.name}"
    return Definition(function.name, origin, parameters(function, planner), lines)


def _common(op: Op) -> str:
    voters = ", ".join(op.signature.names(*VOTERS))
    common = f"{op.kind.common}({voters})" if op.kind.common in JOINS else op.kind.common.upper()
    chosen = "dtype" in op.signature.names("DType") and op.kind.common in JOINS
    return f"dtype or {common}" if chosen else common


def converter(planner: Planner, op: Op) -> Converter:
    identifier = op.name.replace(".", "_")
    plans = {dtype: next(iter(each.values())) for dtype, each in planner.plans[op.name].items()}
    constant, used = _plans_name(op, plans, planner.rules.lattice), names_in(op)
    lines = [f"plan = g.plan({constant}, {_common(op)})"]
    promoted = [name for name in op.signature.names(*PROMOTED) if name in used]
    wide = [name for name in promoted if name in op.wide_scalars]
    lines += _assignment([name for name in promoted if name not in wide], "g.operands(plan, ")
    lines += _assignment(wide, "g.operands(plan, ", ", wide=True")
    if "T" in used:
        lines.append("T = plan.common")
    results = ", ".join("plan.result" if r == "result" else r.upper() for r in op.results)
    translator = Translator(planner.checker, op)
    if checks := [f"    {line}" for raises in op.raises for line in translator.check(raises)]:
        lines += ["if g.settings.check_values:", *checks]
    lines += translator.lines(
        lambda code: f"g.results(plan, {code}, {results})" if results else f"g.result(plan, {code})"
    )
    origin = f"rules/ops/{op.family}.yaml: {op.name}"
    function = Definition(f"convert_{identifier}", origin, parameters(op, planner), lines)
    return Converter(op, constant, _plan_rows(plans), function)


def needs(planner: Planner) -> dict[str, list[str]]:
    """The built-in primitives and helpers that a pack calls, with their parameters."""
    rules = planner.rules
    own = [f for f in (*rules.ops.values(), *rules.helpers.values()) if rules.is_own(f)]
    own += rules.rewriting()
    nodes = (node for function in own for node in function.nodes)
    callees = {callee for node in nodes if (callee := planner.checker.callees.get(node))}
    callees |= {p for f in own for call in getattr(f, "patterns", ()) for p in primitives_in(call)}
    return dict(sorted((f.name, f.signature.names()) for f in callees if not rules.is_own(f)))
