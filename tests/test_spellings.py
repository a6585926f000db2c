"""Holds every spelling and signature against the installed PyTorch."""

import dis
import importlib.util
import inspect

import pytest

from trtrules import api  # noqa: F401  (registers the ops that stand in under export)
from trtrules.generated.cases import CASES
from trtrules.ir import dispatch  # noqa: F401  (registers the rules)
from trtrules.ir.registry import CONVERTERS
from trtrules.validation.cases import resolve
from trtrules.versions import is_torch_since

EMPTY = inspect.Parameter.empty
UNUSED = object()


def is_at_hand(record):
    is_installed = importlib.util.find_spec((record.needs or "torch").partition(".")[0])
    is_new_enough = not record.since or is_torch_since(record.since)
    return is_installed and is_new_enough and importlib.import_module(record.needs or "torch")


RULES = [CONVERTERS[record.op] for record in CASES if is_at_hand(record)]


def of_function(function):
    """Each parameter's name, whether it is keyword-only, and its default."""
    parameters = inspect.signature(function).parameters.values()
    if any(p.kind in (p.VAR_POSITIONAL, p.VAR_KEYWORD) for p in parameters):
        return None
    return [(p.name, p.kind is p.KEYWORD_ONLY, p.default) for p in parameters]


def of_rule(rule):
    """A default says nothing where the formula has no use for the parameter."""
    read = {name for step in dis.get_instructions(rule.function) for name in names_in(step)}
    rows = of_function(rule.function)[1:]
    return [(n, k, default if n in read or default is EMPTY else UNUSED) for n, k, default in rows]


def names_in(step):
    return step.argval if isinstance(step.argval, tuple) else [step.argval]


def overloads(spelling):
    """Functions written in C have no signature to read; the generated cases call those."""
    function = resolve(spelling)
    if spelling.startswith("aten."):
        return [
            [
                (a.name, a.kwarg_only, a.default_value if a.has_default_value() else EMPTY)
                for a in getattr(function, name)._schema.arguments
            ]
            for name in function.overloads()
        ]
    found = inspect.isfunction(inspect.unwrap(function)) and of_function(function)
    return [found] if found else []


def plain(default):
    """ATen repeats one number for each axis, and has [] where Python has None."""
    if not isinstance(default, list | tuple):
        return default
    return list(default) if len(set(default)) > 1 else next(iter(default), None)


def disagreement(ours, theirs):
    """A host leaves out what has its default, and passes the rest by position or by name."""
    positional = [row for row in theirs if not row[1]]
    names, order = {row[0]: row for row in theirs}, [row[0] for row in positional]
    for position, (name, keyword_only, default) in enumerate(ours):
        if not keyword_only and name in order and order.index(name) != position:
            return f"'{name}' is at {order.index(name)}"
        at_hand = not keyword_only and position < len(positional)
        twin = positional[position] if at_hand else names.get(name)
        if twin is None and default is EMPTY:
            return f"there is no '{name}'"
        stated = twin and twin[2] is not EMPTY and default is not EMPTY and default is not UNUSED
        if stated and plain(default) != plain(twin[2]):
            return f"'{name}' has the default {twin[2]!r}"
    return None


def test_every_spelling_exists():
    def exists(spelling):
        try:
            return resolve(spelling) is not None
        except (AttributeError, ImportError):
            return False

    assert [s for rule in RULES for s in rule.spellings if not exists(s)] == []


def test_every_signature_agrees_with_an_overload():
    faults, compared = [], 0
    for rule in RULES:
        for spelling in (s for s, form in rule.spellings.items() if form != "reflected"):
            found = [disagreement(of_rule(rule), o) for o in overloads(spelling)]
            compared += bool(found)
            faults += [f"{rule.name} as {spelling}: {found[0]}"] if found and all(found) else []
    assert faults == [] and compared > len(RULES)


@pytest.mark.parametrize(
    "wrong", [lambda input, negative_slope=0.1: 0, lambda negative_slope, input: 0]
)
def test_a_wrong_signature_is_seen(wrong):
    assert all(disagreement(of_function(wrong), o) for o in overloads("aten.leaky_relu"))
