"""Finds whether a model asks if two tensors are one object, as `key is query` does.

Python lets no trace see that question, so the model's code is read for it.
"""

from __future__ import annotations

import dis
import functools
import types

from .. import lines
from .bytecode import last_two_loaded, nested_in, parameters_of
from .reachable import Reach

# What leaves a constant or a class on the stack, as in `x is None` and `type(x) is int`.
_NO_TENSORS = ("LOAD_CONST", "LOAD_GLOBAL", "LOAD_NAME", "LOAD_SMALL_INT")


def _root(steps: list[dis.Instruction]) -> dis.Instruction:
    """The step that loads the start of an attribute chain, as `torch` in `torch.float16`."""
    return next(step for step in reversed(steps) if step.opname != "LOAD_ATTR")


@functools.cache
def _asks(code: types.CodeType) -> bool:
    """Whether the code tests identity. In a library, only `is` between two parameters counts."""
    steps, is_own = list(dis.get_instructions(code)), lines.is_own(code.co_filename)
    for at, step in enumerate(steps):
        if step.opname == "IS_OP":
            if is_own and _root(steps[:at]).opname not in _NO_TENSORS:
                return True
            if set(last_two_loaded(steps[:at])) <= parameters_of(code) - {"self", "cls"}:
                return True
        if is_own and step.opname == "LOAD_GLOBAL" and step.argval == "id":
            return True
    return is_own and not {"data_ptr", "is_set_to"}.isdisjoint(code.co_names)


def tests_identity(model: Reach) -> bool:
    return any(_asks(code) for each in model.functions for code in nested_in(each.__code__))
