"""Sorts the rewrites by `after`, and finds the pairs whose order is left to chance."""

from __future__ import annotations

import itertools

from .entries import PASSES
from .faults import Fault, unknown
from .model import Bind, Call, Literal, Pattern, Rewrite, Rules


def _may_overlap(a: Pattern | None, b: Pattern | None) -> bool:
    """Whether one value may match both. None matches anything."""
    if isinstance(a, Bind) or isinstance(b, Bind):
        return _may_overlap(getattr(a, "inner", a), getattr(b, "inner", b))
    if isinstance(a, Call) and isinstance(b, Call):
        pairs = ((each, b.arguments[parameter]) for parameter, each in a.arguments.items())
        return a.primitive is b.primitive and all(itertools.starmap(_may_overlap, pairs))
    if isinstance(a, tuple) and isinstance(b, tuple):
        return len(a) == len(b) and all(map(_may_overlap, a, b))
    if isinstance(a, Literal) and isinstance(b, Literal):
        return a.source.removesuffix(".0") == b.source.removesuffix(".0")
    if {type(a), type(b)} == {Call, Literal}:  # a computed mask can be known to be true or false
        return bool({Literal("True"), Literal("False")} & {x for x in (a, b) if type(x) is Literal})
    return True


def _compete(a: Rewrite, b: Rewrite) -> bool:
    """Whether both may apply to one value. Their conditions are not looked at."""
    if a.during != b.during or (a.package and b.package and a.package != b.package):
        return False
    return any(
        _may_overlap(p, q)
        for first, second in itertools.product(a.variants, b.variants)
        if set(first.dtypes) & set(second.dtypes)
        for p, q in itertools.product(first.patterns, second.patterns)
    )


def _named_by(rewrite: Rewrite, rules: Rules) -> list[str]:
    """The entries that its `after` names. A name stands for all its overloads."""
    peers = [each for each in rules.rewrites.values() if each.during == rewrite.during]
    found = []
    for name in rewrite.after:
        named = [each.name for each in peers if name.text in (each.name, each.base)]
        if not named and rules.base and name.text in rules.base.rewrites:
            raise Fault(name.place, "a pack's rewrites are always tried before the built-in ones")
        if not named:
            what = f"rewrite of the pass {rewrite.during}"
            raise Fault(name.place, unknown(what, name.text, [each.name for each in peers]))
        found += named
    return found


def order_rewrites(rules: Rules) -> None:
    """Puts `rules.rewrites` into the order of trial, which is otherwise that of the files."""
    waiting = {name: _named_by(rewrite, rules) for name, rewrite in rules.rewrites.items()}
    if not rules.base:  # a needed rewrite stays on in later passes, and comes first there
        by_pass = sorted(waiting, key=lambda name: PASSES.index(rules.rewrites[name].during))
        waiting = {name: waiting[name] for name in by_pass}
    earlier: dict[str, set[str]] = {}  # for each entry, all that `after` puts before it
    while waiting:
        ready = next((name for name in waiting if all(n in earlier for n in waiting[name])), None)
        if ready is None:
            stuck = rules.rewrites[next(iter(waiting))]
            raise Fault(stuck.after[0].place, "`after` leads into a cycle")
        named = waiting.pop(ready)
        earlier[ready] = set(named).union(*(earlier[name] for name in named))
    rules.rewrites = {name: rules.rewrites[name] for name in earlier}
    for first, second in itertools.combinations(rules.rewrites.values(), 2):
        is_stated = first.name in earlier[second.name] or first.base == second.base
        if not is_stated and _compete(first, second):
            text = f"'{first.name}' may match the same value, and happens to be tried first"
            rules.note(second.place, f"{text}; state the order with `after`")
