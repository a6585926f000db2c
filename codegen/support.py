"""The cells of SUPPORT.md: what each op does with each dtype on each target."""

from __future__ import annotations

import re
from dataclasses import dataclass

from .faults import printable
from .lattice import GROUPS
from .model import Op
from .plan import Plan, Planner


@dataclass(frozen=True)
class Row:
    op: str
    targets: str
    cells: list[str]


def markdown(text: str) -> str:
    """Rule text stays text."""
    return re.sub(r"([\\`*_{}\[\]<>|&#!~$])", r"\\\1", printable(text))


def common_dtype(planner: Planner, op: Op, dtype: str) -> str:
    """The common dtype of a call whose tensors all have `dtype`."""
    lattice = planner.rules.lattice
    is_integral = lattice.dtypes[dtype].category in GROUPS["integral"]
    if dtype in lattice.parts and not ({*op.dtypes} & {dtype} or op.signature.names(dtype)):
        return dtype
    if is_integral and op.kind.common == "join_or_float":
        return lattice.numbers["float"]
    if is_integral and op.kind.common == "join_or_int64":
        return "int64"
    return op.kind.common if op.kind.common in lattice.dtypes else dtype


def _cell(plan: Plan | None) -> str:
    if plan is None:
        return "–"
    return "no" if plan.refused else "via" if plan.detours else "yes"


def rows(planner: Planner, op: Op) -> list[Row]:
    """One row for each group of targets that agree."""
    groups: dict[tuple[str, ...], list[str]] = {}
    plans = [
        planner.plans[op.name].get(common_dtype(planner, op, dtype), {})
        for dtype in planner.rules.lattice.nameable
    ]
    for target in planner.rules.targets:
        groups.setdefault(tuple(_cell(p.get(target)) for p in plans), []).append(target)
    return [
        Row(op.name, "all" if len(groups) == 1 else markdown(", ".join(targets)), list(cells))
        for cells, targets in groups.items()
    ]


def has_half_sums(planner: Planner, op: Op) -> bool:
    uses = {use for plan in planner.plans[op.name].get("float16", {}).values() for use in plan.uses}
    return any(planner.rules.primitive(n).half_sums for n, dtype in uses if dtype == "float16")


def multiplies(planner: Planner, op: Op) -> bool:
    """Whether it has a matrix product or a convolution in it, which may run in TF32."""
    plans = (plan for by_target in planner.plans[op.name].values() for plan in by_target.values())
    return any(planner.rules.primitive(name).half_sums for plan in plans for name, _ in plan.uses)


def notes(planner: Planner, op: Op) -> list[str]:
    reasons: dict[str, dict[str, None]] = {}
    for plans in planner.plans[op.name].values():
        for target, plan in plans.items():
            if plan.refused:
                reasons.setdefault(plan.refused, {})[target] = None
    found = [f"is refused on {', '.join(targets)}: {why}." for why, targets in reasons.items()]
    found += [f"differs from PyTorch: {op.inexact}"] if op.inexact else []
    found += ["may add up float16 terms in float16, where PyTorch uses float32."] * has_half_sums(
        planner, op
    )
    for raises in op.raises:
        how = "a ValueError where" if raises.error == "limit" else f"{raises.error} if"
        found.append(f"raises {how} {raises.says}.")
    found += ["gives its first result only."] * op.first_only
    return [f"`{op.name}` {markdown(note)}" for note in found]
