"""Reads from a function's bytecode which names it uses, and what it can change."""

from __future__ import annotations

import dis
import functools
import inspect
import types
from dataclasses import dataclass

# The methods and operators by which code changes a container or an array.
_MUTATORS = {"append", "appendleft", "extend", "extendleft", "insert", "pop", "popleft", "popitem"}
_MUTATORS |= {"add", "remove", "discard", "clear", "update", "setdefault", "put", "put_nowait"}
_MUTATORS |= {"sort", "reverse", "rotate", "fill", "copyto", "move_to_end"}
_SETTERS = {"setattr", "delattr", "register_buffer", "register_parameter", "__dict__", "vars"}


def nested_in(code: types.CodeType) -> list[types.CodeType]:
    codes = [code]
    for each in codes:
        codes += [const for const in each.co_consts if isinstance(const, types.CodeType)]
    return codes


def names_in(code: types.CodeType) -> set[str]:
    return {name for each in nested_in(code) for name in each.co_names}


@dataclass(frozen=True)
class Effects:
    """What one piece of code can change."""

    attributes: frozenset[str]  # and variables of a closure
    globals: frozenset[str]
    changes_items: bool
    only_reads: frozenset[str]  # the names whose own items it plainly leaves alone


def _is_read(before: dis.Instruction, after: list[dis.Instruction]) -> bool:
    """Whether a loaded name is only read: `len(x)`, `x.get`, `for _ in x`, `_ in x`, `x["a"]`."""
    first, second = after
    if first.opname in ("LOAD_ATTR", "LOAD_METHOD"):
        return first.argval not in _MUTATORS and not first.argval.startswith("__")
    if first.opname == "LOAD_CONST":
        return second.opname == "BINARY_SUBSCR"
    return first.opname in ("GET_ITER", "CONTAINS_OP") or before.argval == "len"


def _only_read(steps: list[dis.Instruction]) -> frozenset[str]:
    verdicts: dict[str, bool] = {}
    for at, step in enumerate(steps[:-2]):
        if step.opname in ("LOAD_GLOBAL", "LOAD_ATTR", "LOAD_DEREF"):
            is_read = _is_read(steps[at - 1], steps[at + 1 : at + 3])
            verdicts[step.argval] = verdicts.get(step.argval, True) and is_read
    return frozenset(name for name, is_read in verdicts.items() if is_read)


@functools.lru_cache(4096)
def effects_of(code: types.CodeType) -> Effects:
    steps = list(dis.get_instructions(code))
    stores = [step for step in steps if step.opname.startswith(("STORE_", "DELETE_"))]
    attributes = {step.argval for step in stores if step.opname.endswith(("ATTR", "DEREF"))}
    if not _SETTERS.isdisjoint(code.co_names):
        attributes |= {const for const in code.co_consts if type(const) is str}
    in_place = any(
        step.opname.startswith("INPLACE") or step.opname == "BINARY_OP" and "=" in step.argrepr
        for step in steps
    )
    return Effects(
        frozenset(attributes),
        frozenset(step.argval for step in stores if step.opname.endswith("GLOBAL")),
        in_place
        or not _MUTATORS.isdisjoint(code.co_names)
        or any(step.opname.endswith(("SUBSCR", "SLICE")) for step in stores),
        _only_read(steps),
    )


def parameters_of(code: types.CodeType) -> set[str]:
    return set(code.co_varnames[: code.co_argcount + code.co_kwonlyargcount])


def last_two_loaded(steps: list[dis.Instruction]) -> list[str | None]:
    """The local variables that the last steps put on the stack, with None for anything else."""
    found: list[str | None] = [None, None]
    for step in (step for step in steps[-6:] if step.opname != "EXTENDED_ARG"):
        names = step.argval if type(step.argval) is tuple else [step.argval]  # two in Python 3.13
        found += names if step.opname.startswith(("LOAD_FAST", "LOAD_DEREF")) else [None]
    return found[-2:]


def _stores_its_own(code: types.CodeType, name: str) -> bool:
    """Whether it assigns to the attribute anything but one of its parameters."""
    steps = list(dis.get_instructions(code))
    stores = (at for at, x in enumerate(steps) if x.opname == "STORE_ATTR" and x.argval == name)
    return any(last_two_loaded(steps[:at])[0] not in parameters_of(code) for at in stores)


def makes_attribute(kind: type, name: str) -> bool:
    """Whether a method computes this attribute's value. Otherwise the caller hands it in."""
    members = (member for base in kind.__mro__ for member in list(vars(base).values()))
    methods = (inspect.unwrap(each) for each in members if type(each) is types.FunctionType)
    codes = (each.__code__ for each in methods if type(each) is types.FunctionType)
    return any(name in code.co_names and _stores_its_own(code, name) for code in codes)
