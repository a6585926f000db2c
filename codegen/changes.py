"""Says what the difference between two sets of rules means, as Markdown."""

from __future__ import annotations

import ast
import difflib
import functools
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from .model import Function, Op, Rewrite, Target
from .plan import Plan, Planner
from .support import markdown


def _names(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def _came_and_went(what: str, old: Iterable[str], new: Iterable[str]) -> Iterator[str]:
    for verb, names in (("added", set(new) - set(old)), ("removed", set(old) - set(new))):
        if names:
            yield f"- {what} {verb} ({len(names)}): {_names(sorted(names))}"


def _how(plan: Plan | None) -> str | None:
    if plan is None or plan.refused:
        return None
    detours = [
        f"{name} in {route.via}" if route.via else f"{name} rewritten"
        for (name, _), route in plan.detours
    ]
    return ", ".join([f"compute {plan.compute}", f"result {plan.result}", *dict.fromkeys(detours)])


def _plan_changes(old: Planner, new: Planner, op: str) -> Iterator[tuple[str, str]]:
    """Table rows, each with its section. Targets and dtypes that change alike share a row."""
    targets = [target for target in new.rules.targets if target in old.rules.targets]
    found: dict[tuple[str, str], dict[str, list[str]]] = {}
    for dtype in new.rules.lattice.dtypes:
        for target in targets:
            was, now = (_how(p.plans[op].get(dtype, {}).get(target)) for p in (old, new))
            if was != now:
                change = (
                    ("plans", f"{was} → {now}")
                    if was and now
                    else ("dtypes", "lost" if was else "gained")
                )
                found.setdefault(change, {}).setdefault(target, []).append(dtype)
    for (section, said), by_target in found.items():
        for dtypes in dict.fromkeys(map(tuple, by_target.values())):
            where = [target for target in by_target if tuple(by_target[target]) == dtypes]
            shown = "all" if where == targets else markdown(", ".join(where))
            yield section, f"| `{op}` | {shown} | {', '.join(dtypes)} | {said} |"


def _text(function: Function) -> list[str]:
    """All that is written in an entry, apart from its layout and its test samples."""
    lines = [f"sig: {function.signature}"]
    if isinstance(function, Op):
        lines.append(f"promote: {function.kind.common}, fp16 {function.kind.fp16}")
        for key in ("binds", "reflected", "inplace", "wide_scalars", "results"):
            lines += [f"{key}: {item}" for item in getattr(function, key)]
        lines += [f"inexact: {function.inexact!r}"] * bool(function.inexact)
        lines += [f"quantizes: {function.quantizes}"] * bool(function.quantizes)
        for raises in function.raises:
            lines.append(f"raises {raises.error} when {ast.unparse(raises.when)}: {raises.says!r}")
        flags = "first_only", "never_folded", "open_ties"
        lines += [flag for flag in flags if getattr(function, flag)]
    else:
        lines.append(f"dtypes: {', '.join(function.dtypes)}")
    lines += [f"layers: {layer!r}" for layer in getattr(function, "layers", ())]
    return lines + "\n".join(map(ast.unparse, function.body)).split("\n")


@functools.lru_cache(1)
def _calls(planner: Planner) -> dict[Function, set[Function | None]]:
    rules, callees = planner.rules, planner.checker.callees
    return {
        function: {callees.get(node) for node in function.nodes}
        for table in (rules.primitives, rules.helpers, rules.ops)
        for function in table.values()
    }


def _callers(planner: Planner, callee: Function) -> list[str]:
    """The ops whose formulas reach a helper or a primitive."""
    calls, reached = _calls(planner), {callee}
    while more := {f for f, called in calls.items() if f not in reached and called & reached}:
        reached |= more
    return sorted(function.name for function in reached if isinstance(function, Op))


def _entry_changes(old: Planner, new: Planner, part: str) -> Iterator[str]:
    before, after = _own(old, part), _own(new, part)
    for name in sorted(before.keys() & after.keys()):
        texts = _text(before[name]), _text(after[name])
        if texts[0] != texts[1]:
            users = (
                f", used by {_names(_callers(new, after[name])) or 'no op'}"
                if part != "ops"
                else ""
            )
            yield from _fenced(f"`{name}`{users}", *texts)


def _rewrite_text(rewrite: Rewrite) -> list[str]:
    keys = (
        "during",
        "fault",
        "alternative",
        "package",
        "dtypes",
        "cards",
        "tuned",
        "final",
        "needed",
    )
    lines = [f"{key}: {getattr(rewrite, key)!r}" for key in keys]
    lines += [f"after: {name.text}" for name in rewrite.after]
    for variant in rewrite.variants:
        lines += [f"match: {text}" for text in variant.texts]
        lines += "\n".join(map(ast.unparse, variant.body)).split("\n")
    return lines


def _fenced(title: str, before: list[str], after: list[str]) -> Iterator[str]:
    if lines := list(difflib.unified_diff(before, after, n=1)):
        # Indented, so that no line can end the fence.
        shown = [f"{line[0]}    {line[1:]}" for line in lines[2:] if not line.startswith("@@")]
        yield "\n".join([f"{title}:", "", "```diff", *shown, "```", ""])


def _rewrite_changes(old: Planner, new: Planner) -> Iterator[str]:
    before, after = old.rules.rewrites, new.rules.rewrites
    for name in sorted(before.keys() & after.keys()):
        yield from _fenced(f"`{name}`", _rewrite_text(before[name]), _rewrite_text(after[name]))


def _faults(target: Target) -> list[str]:
    return [f"{name} {target.releases_of(name)}".strip() for name in target.faults or ()]


def _target_changes(old: Planner, new: Planner) -> Iterator[str]:
    for name, now in new.rules.targets.items():
        was = old.rules.targets.get(name, now)
        yield from _came_and_went(f"Faults of {markdown(name)}", _faults(was), _faults(now))
        if was.quantized != now.quantized:
            yield "- " + markdown(f"Quantized layers of {name}: {was.quantized} → {now.quantized}")
        if was.limits != now.limits:
            yield "- " + markdown(f"Limits of {name}: {was.limits} → {now.limits}")


def _own(planner: Planner | None, part: str) -> Mapping[str, Any]:
    table = getattr(planner.rules, part) if planner else {}
    return {name: f for name, f in table.items() if planner and planner.rules.is_own(f)}


def _lattice_changes(old: Planner, new: Planner) -> Iterator[str]:
    was, now = old.rules.lattice, new.rules.lattice
    for (a, b), join in now.joins.items():
        if a < b and was.joins.get((a, b), join) != join:
            yield f"- {a} with {b}: {was.joins[a, b]} → {join}"
    for key in ("tiers", "numbers"):
        if getattr(was, key) != getattr(now, key):
            yield "- " + markdown(f"{key}: {getattr(was, key)} → {getattr(now, key)}")


def summary(old: Planner | None, new: Planner, ref: str) -> str:
    entries = [
        line
        for part in ("ops", "helpers", "primitives")
        for line in _came_and_went(part.capitalize(), _own(old, part), _own(new, part))
    ]
    entries += _came_and_went("Rewrites", old.rules.rewrites if old else (), new.rules.rewrites)
    sections = {"Entries": entries}
    if old:
        entries += _came_and_went("Targets", old.rules.targets, new.rules.targets)
        entries += _target_changes(old, new)
        kept = sorted(old.rules.ops.keys() & new.rules.ops.keys())
        rows = [row for op in kept for row in _plan_changes(old, new, op)]
        sections["Promotion"] = list(_lattice_changes(old, new))
        for section, title in (("dtypes", "Dtypes gained and lost"), ("plans", "Plans")):
            found = [row for kind, row in rows if kind == section]
            head = ["| Op | Targets | Common dtypes | Change |", "|---|---|---|---|"]
            sections[title] = found and head + found
        sections["Formulas and spellings"] = [
            text
            for part in ("ops", "helpers", "primitives")
            for text in _entry_changes(old, new, part)
        ]
        sections["Rewrites"] = list(_rewrite_changes(old, new))
    parts = [f"### {t}\n\n" + "\n".join(lines).rstrip() for t, lines in sections.items() if lines]
    return "\n\n".join([f"## Rule changes since {markdown(ref)}", *(parts or ["None."])]) + "\n"
