"""Finds whether a model asks if two tensors are one object, as `key is query` does.

Python lets no trace see that question, so the model's code is read for it.
"""

from __future__ import annotations

import dis
import functools
import types

from .. import lines
from .reachable import Reach

_LOCALS = ("LOAD_FAST", "LOAD_DEREF")
# What leaves a constant or a class on the stack, as in `x is None` and `type(x) is int`.
_NO_TENSORS = ("LOAD_CONST", "LOAD_GLOBAL", "LOAD_NAME", "LOAD_SMALL_INT")


def _parameters(code: types.CodeType) -> set[str]:
    return set(code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]) - {"self", "cls"}


def _loaded(steps: list[dis.Instruction]) -> list[str | None]:
    """For each step, the local variable that it loads. A step of Python 3.13 may load two."""
    found: list[str | None] = []
    for step in steps:
        names = step.argval if isinstance(step.argval, tuple) else [step.argval]
        found += names if step.opname.startswith(_LOCALS) else [None]
    return found


def _root(steps: list[dis.Instruction]) -> dis.Instruction:
    """Of `torch.float16`, the step that loads `torch`."""
    return next(step for step in reversed(steps) if step.opname != "LOAD_ATTR")


@functools.cache
def _asks(code: types.CodeType) -> bool:
    """In the user's own code any such test counts, and in a library's one of two parameters."""
    steps, is_own = list(dis.get_instructions(code)), lines.is_own(code.co_filename)
    for at, step in enumerate(steps):
        if step.opname == "IS_OP":
            if is_own and _root(steps[:at]).opname not in _NO_TENSORS:
                return True
            if set(_loaded(steps[at - 2 : at])[-2:]) <= _parameters(code):
                return True
        if is_own and step.opname == "LOAD_GLOBAL" and step.argval == "id":
            return True
    inner = (const for const in code.co_consts if isinstance(const, types.CodeType))
    return (is_own and not {"data_ptr", "is_set_to"}.isdisjoint(code.co_names)) or any(
        map(_asks, inner)
    )


def tests_identity(model: Reach) -> bool:
    return any(_asks(function.__code__) for function in model.functions)
