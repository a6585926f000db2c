"""Prepares the generated Python of rewrites and of their samples."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from . import views
from .model import Bind, Call, Function, KnownFault, Literal, Pattern, Rewrite, Trial, Variant
from .names import names_in
from .patterns import variables
from .plan import Planner
from .translate import Translator
from .vocabulary import RESULT


def as_data(pattern: Pattern) -> str:
    """Prints a pattern as the objects that the matcher takes."""
    if isinstance(pattern, Bind):
        inner = "" if pattern.inner is None else f", {as_data(pattern.inner)}"
        return f"Bind({pattern.name!r}{inner})"
    if isinstance(pattern, Call):
        given = (f"{p.name}={as_data(each)}" for p, each in pattern.arguments.items())
        return f"Call({pattern.primitive.name!r}, {', '.join(given)})"
    if isinstance(pattern, Literal):
        return pattern.source
    return f"[{', '.join(map(as_data, pattern))}]"


def _as_formula(pattern: Pattern) -> str:
    """The code that builds a graph which matches it."""
    if isinstance(pattern, Bind):
        return pattern.name if pattern.inner is None else _as_formula(pattern.inner)
    if isinstance(pattern, Call):
        given = (f"{p.name}={_as_formula(each)}" for p, each in pattern.arguments.items())
        return f"g.{pattern.primitive.name}({', '.join(given)})"
    if isinstance(pattern, Literal):
        return pattern.source
    return f"[{', '.join(map(_as_formula, pattern))}]"


def origin(entry: Rewrite | KnownFault) -> str:
    folder = "rewrites" if isinstance(entry, Rewrite) else "faults"
    return f"rules/{folder}/{entry.family}.yaml: {entry.name}"


def definition(planner: Planner, rewrite: Rewrite, variant: Variant) -> views.Definition:
    lines = [f"T = {RESULT}.dtype"] * ("T" in names_in(variant))
    lines += Translator(planner.checker, variant).lines(lambda code: code)
    parameters = views.parameters(variant, planner)
    return views.Definition(f"rewrite_{variant.name}", origin(rewrite), parameters, lines)


def graphs(planner: Planner, entry: Rewrite | KnownFault, prefix: str) -> Iterator[Any]:
    """A function for each graph of its samples."""
    for name, graph in {trial.name: trial.graph for trial in entry.trials}.items():
        if isinstance(graph, Function):
            names = graph.signature.names()
            lines = ["T = g.dtype_of(" + ", ".join(graph.signature.names("T")) + ")"]
            lines *= "T" in names_in(graph)
            lines += Translator(planner.checker, graph).lines(lambda code: code)
        else:
            names = list({key: None for key, variable in variables(graph) if variable.is_leaf})
            lines = [f"return {_as_formula(graph)}"]
        yield views.Definition(prefix + name, origin(entry), ", ".join(["g", *names]), lines)


def sample(trial: Trial, prefix: str) -> str:
    dtypes = []
    if isinstance(trial.graph, Call):
        dtypes = [key for key, v in variables(trial.graph) if v.parameter.role == "DType"]
    options = [
        f"{key!r}: {value.upper() if key in dtypes else views.literal(value)}"
        for key, value in trial.options.items()
    ]
    parts = [prefix + trial.name, views.literal(trial.tensors)]
    parts += [f"{{{', '.join(options)}}}"] * bool(options)
    parts += [f"{key}={views.literal(value)}" for key, value in trial.settings.items()]
    return f"Trial({', '.join(parts)})"
