"""A program's steps as JSON, and back."""

from __future__ import annotations

from typing import Any

import torch

from ..torch_private.operators import is_operator
from .functions import function_of, name_of
from .program import Home, Program, Ref, Step, Weight

_OPTIONS = (torch.dtype, torch.layout, torch.memory_format)


def _unstorable(what: Any) -> TypeError:
    return TypeError(
        f"the module cannot be stored, since it leaves {what} to PyTorch; "
        "make that an operator with torch.library"
    )


def _step(step: Step) -> list[Any]:
    name = step.target if isinstance(step.target, int | str) else name_of(step.target)
    if name is None:
        raise _unstorable(step.target)
    return [name, to_json(step.args), to_json(step.kwargs), step.replays]


def to_json(item: Any) -> Any:
    if isinstance(item, bool | int | float | str | None):
        return item
    if isinstance(item, list | tuple):
        return [to_json(each) for each in item]
    if isinstance(item, dict):
        return {"dict": {key: to_json(each) for key, each in item.items()}}
    if isinstance(item, Program):
        return {"Program": [item.input_count, [*map(_step, item.steps)], to_json(item.results)]}
    if isinstance(item, Ref | Weight | Home):
        return {type(item).__name__: list(vars(item).values())}
    if isinstance(item, _OPTIONS):
        return {"option": str(item).removeprefix("torch.")}
    if isinstance(item, torch.device | complex):
        return {type(item).__name__: str(item)}
    if is_operator(item):
        return {"operator": name_of(item)}
    raise _unstorable(f"an op that takes {item!r}")


def _option(name: str) -> Any:
    if not isinstance(found := vars(torch)[name], _OPTIONS):
        raise ValueError(f"torch.{name} is no option of an op")
    return found


def _program(stored: list[Any]) -> Program:
    count, steps, results = stored
    made = [Step(target, *map(from_json, rest)) for target, *rest in steps]
    return Program(count, made, from_json(results))


_READERS: dict[str, Any] = {
    "dict": lambda items: {key: from_json(item) for key, item in items.items()},
    "Program": _program,
    "Ref": lambda fields: Ref(*fields),
    "Weight": lambda fields: Weight(*fields),
    "Home": lambda fields: Home(),
    "option": _option,
    "device": torch.device,
    "complex": complex,
    "operator": function_of,
}


def from_json(stored: Any) -> Any:
    if isinstance(stored, list):
        return [from_json(item) for item in stored]
    if isinstance(stored, dict):
        ((kind, content),) = stored.items()
        return _READERS[kind](content)
    return stored
