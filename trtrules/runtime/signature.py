"""Calls as users write them, and how they are bound to the examples' arguments."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

# For each argument that may be left out: the values that mean the same, the declared one first.
Defaults = dict[str, list[Any]]


class Call:
    """An example, written as the model is called: `Call(ids, attention_mask=mask)`."""

    def __init__(self, /, *args: Any, **kwargs: Any) -> None:
        self.args, self.kwargs = args, kwargs


def is_default(defaults: Defaults, name: Any, given: Any) -> bool:
    return any(type(x) is type(given) and repr(x) == repr(given) for x in defaults.get(name, ()))


def bound(
    examples: Mapping[Any, Any],
    parameters: Sequence[str],
    defaults: Defaults,
    args: Sequence[Any],
    kwargs: Mapping[str, Any],
) -> list[Any]:
    """A call's arguments, in the examples' order. An argument with no name goes by its position.

    `parameters` are the names of those that may be given by position.
    """
    given = dict(zip([*parameters, *range(len(parameters), len(args))], args))

    def refusal(name: Any, cause: str) -> TypeError:
        takes = f"{len(examples)} arguments ({', '.join(map(str, examples))})"
        return TypeError(f"the argument {name!r} {cause}; the module takes {takes}")

    for name in given.keys() & kwargs.keys():
        raise refusal(name, "is given both by position and by name")
    given |= kwargs
    for name, value in given.items():
        if name not in examples and not is_default(defaults, name, value):
            only = f", so it can only be {defaults[name][-1]!r}" if name in defaults else ""
            raise refusal(name, f"is not among the examples{only}")
    for name, example in examples.items():
        if name not in given or is_default(defaults, name, given[name]):
            if is_default(defaults, name, example):
                given[name] = example
            elif name in defaults and type(defaults[name][0]) is type(example):
                given.setdefault(name, defaults[name][0])  # a number that may vary
            elif name not in given:
                raise refusal(name, "is missing, and the examples have no default in its place")
    return [given[name] for name in examples]
