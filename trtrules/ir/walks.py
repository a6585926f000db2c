"""Walks over the graph, and its text."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Sequence
from operator import attrgetter

from .values import Value, mapped


def ancestry(
    values: Iterable[Value],
    known: Container[Value] = (),
    operands: Callable[[Value], Sequence[Value]] = attrgetter("inputs"),
) -> list[Value]:
    """Lists the values and their ancestors in topological order, leaving out those in `known`."""
    found: set[Value] = set()
    pending = list(values)
    while pending:
        value = pending.pop()
        if value not in found and value not in known:
            found.add(value)
            pending.extend(operands(value))
    ordered: dict[Value, None] = {}
    pending = sorted(found, key=attrgetter("order"), reverse=True)
    while pending:
        if waiting := [x for x in operands(pending[-1]) if x in found and x not in ordered]:
            pending += reversed(waiting)
        else:
            ordered[pending.pop()] = None
    return list(ordered)


def nearest_first(starts: Iterable[Value], passes: Callable[[int, Value], bool]) -> list[Value]:
    """Lists ancestors breadth first. It goes on through each that `passes`, with its number."""
    found = list(dict.fromkeys(starts))
    seen = set(found)
    for number, value in enumerate(found):
        if passes(number, value):
            found += [x for x in dict.fromkeys(value.inputs) if x not in seen]
            seen.update(value.inputs)
    return found


def before(value: Value, *primitives: str) -> Value:
    """Follows first operands back through these primitives."""
    while value.primitive in primitives:
        value = value.inputs[0]
    return value


def layer_operands(value: Value) -> Sequence[Value]:
    assert value.layer, "the passes have not run"
    return value.layer.operands


def layer_ancestry(values: Iterable[Value], known: Container[Value] = ()) -> list[Value]:
    """As `ancestry`, by the layers' operands, which include the tensors of dynamic sizes."""
    return ancestry(values, known, layer_operands)


def printed(outputs: Sequence[Value]) -> str:
    """One line for each value. Those within a loop or a branch are indented."""
    values = ancestry(outputs)
    names = {value: f"%{number}" for number, value in enumerate(values)}
    lines = []
    for value in values:
        arguments = mapped(names.get, value.arguments)
        shown = ", ".join(f"{name}={argument}" for name, argument in arguments.items())
        if value.data is not None:
            shown = str(value.data.tolist()) if value.data.numel() <= 4 else "..."
        shown = shown.replace("'", "").replace("torch.", "")
        line = f"{'  ' * len(value.regions)}{names[value]}: {value} = {value.primitive}({shown})"
        lines.append(line + (f"  # {value.site.op}" if value.site and value.data is None else ""))
    return "\n".join(lines)
