"""torch.cond and its kin as plain Python, which needs no compiler and hides no op from a mode."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from functools import partial
from typing import Any

import torch

from ..torch_private import Setting, pytree
from ..torch_private.replacements import control_flow_as

# The values that are tried may keep a loop from ever ending.
MOST_STEPS = 2000


def _cond(truth: Any, yes: Any, no: Any, operands: Any) -> Any:
    return (yes if truth else no)(*operands)


def _while_loop(going: Any, body: Any, states: Any, more: Any, most: int | None = None) -> Any:
    for _ in itertools.islice(itertools.count(), most):
        if not going(*states, *more):
            return tuple(states)
        states = body(*states, *more)
    raise RuntimeError(f"a while_loop takes more than {most} steps")


def _scan(body: Any, states: Any, xs: Any, more: Any) -> Any:
    count = len(states)
    rows: list[Any] = []
    for items in zip(*xs):
        made = body(*states, *items, *more)
        states = made[:count]
        rows.append(made[count:])
    return [*states, *map(torch.stack, zip(*rows))]


def _associative_scan(combine: Any, xs: Any, additional_inputs: Any) -> Any:
    rows = itertools.accumulate(zip(*xs), lambda a, b: combine(*a, *b, *additional_inputs))
    return [*map(torch.stack, zip(*rows))]


def _map(body: Any, xs: Any, more: Any) -> Any:
    made = [body(*items, *more) for items in zip(*xs)]
    return pytree.tree_map(lambda *items: torch.stack(items), *made)


PLAIN: dict[str, Callable[..., Any]] = {
    "cond": _cond,
    "while_loop": _while_loop,
    "scan": _scan,
    "associative_scan": _associative_scan,
    "map_impl": _map,
}


def plain_control_flow() -> Setting:
    return control_flow_as(PLAIN | {"while_loop": partial(_while_loop, most=MOST_STEPS)})
