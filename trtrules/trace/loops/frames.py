"""Reads and sets the variables of the function in which a `for` statement runs."""

from __future__ import annotations

import ctypes
import dis
import functools
import inspect
import sys
from collections.abc import Callable, Iterator
from types import CodeType, FrameType
from typing import Any

Path = tuple[Any, ...]  # a variable's name, and then the keys that lead into its containers
_COLLECTING = ("LIST_APPEND", "SET_ADD", "MAP_ADD")
_NO_NEXT = ("RETURN_", "RAISE_", "RERAISE", "JUMP_FORWARD", "JUMP_BACKWARD", "JUMP_ABSOLUTE")


@functools.lru_cache(64)
def _instructions(code: CodeType) -> list[dis.Instruction]:
    return [*dis.get_instructions(code)]


def head_of(frame: FrameType) -> dis.Instruction | None:
    """The head of the `for` statement that is asking for an iterator, if one is.

    A comprehension or a generator is none, since no variable holds what it has made so far.
    """
    code = frame.f_code
    rest = [x for x in _instructions(code) if x.offset >= frame.f_lasti]
    asking, head, *rest = [x for x in rest if x.opname != "EXTENDED_ARG"]
    if (asking.opname, head.opname) != ("GET_ITER", "FOR_ITER"):
        return None
    body = [x for x in rest if head.offset < x.offset < head.argval]
    inner = [range(x.offset, x.argval) for x in body if x.opname == "FOR_ITER"]
    # Such an instruction's argument is one more than the number of its comprehension's loops.
    collecting = (x for x in body if x.opname in _COLLECTING)
    if any(sum(x.offset in loop for loop in inner) < x.argval - 1 for x in collecting):
        return None
    is_plain = code.co_flags & inspect.CO_OPTIMIZED and not code.co_flags & inspect.CO_GENERATOR
    return head if is_plain and {"locals", "vars", "eval"}.isdisjoint(code.co_names) else None


def _accesses(step: dis.Instruction) -> Iterator[tuple[str, str]]:
    """Each LOAD, STORE or DELETE of a local variable. Python 3.13 has two in one instruction."""
    if "FAST" in step.opname:
        verbs = (word for word in step.opname.split("_") if word in ("LOAD", "STORE", "DELETE"))
        yield from zip(verbs, step.argval if type(step.argval) is tuple else [step.argval])


@functools.lru_cache(64)
def live_at(code: CodeType, offset: int) -> frozenset[str]:
    """The variables that may be read from here on before they are set, and those of closures."""
    steps = _instructions(code)
    handlers = getattr(dis.Bytecode(code), "exception_entries", ())
    live: dict[int, set[str]] = {step.offset: set() for step in steps}
    total = -1
    while total < (total := sum(map(len, live.values()))):
        for step, after in reversed([*zip(steps, [*steps[1:], None])]):
            targets = [after.offset] if after and not step.opname.startswith(_NO_NEXT) else []
            targets += [step.argval] * (step.opcode in (*dis.hasjrel, *dis.hasjabs))
            names = set().union(*(live[target] for target in targets))
            for verb, name in reversed([*_accesses(step)]):
                names = names - {name} if verb == "STORE" else names | {name}
            caught = (live[x.target] for x in handlers if x.start <= step.offset < x.end)
            live[step.offset] = names.union(*caught)
    return frozenset([*live[offset], *code.co_cellvars, *code.co_freevars])


def _items(value: Any) -> Any:
    if type(value) is dict:
        return [*value.items()]
    return [*enumerate(value)] if type(value) is list or issubclass(type(value), tuple) else None


def _replaced(value: Any, path: Path, change: Callable[[Path, Any], Any]) -> Any:
    """Lists and dicts change in place, since the caller may hold them too."""
    if (items := _items(value)) is None:
        return change(path, value)
    made = {key: _replaced(item, (*path, key), change) for key, item in items}
    if not (new := {key: made[key] for key, item in items if made[key] is not item}):
        return value
    if isinstance(value, tuple):
        return getattr(value, "_make", type(value))(made.values())
    for key, item in new.items():
        value[key] = item
    return value


class Variables:
    """The variables that matter at the head of a loop."""

    def __init__(self, frame: FrameType, head: dis.Instruction) -> None:
        self._frame, self._live = frame, live_at(frame.f_code, head.offset)

    def values(self) -> dict[str, Any]:
        """They include the globals that the function names."""
        shared, own = self._frame.f_globals, self._frame.f_locals
        named = {name: shared[name] for name in self._frame.f_code.co_names if name in shared}
        return {f"global {k}": x for k, x in named.items()} | {
            name: own[name] for name in sorted(self._live) if name in own
        }

    def contents(self) -> tuple[dict[Path, Any], dict[Path, Any]]:
        """Gives the lists, tuples and dicts among them, and all else that those hold."""
        containers, leaves = dict[Path, Any](), dict[Path, Any]()
        pending: list[tuple[Path, Any]] = [((name,), x) for name, x in self.values().items()]
        for path, value in pending:
            is_leaf = path[0] not in self._live or (items := _items(value)) is None
            (leaves if is_leaf else containers)[path] = value
            pending += [] if is_leaf else [((*path, key), item) for key, item in items]
        return containers, leaves

    def assign(self, values: dict[str, Any]) -> None:
        self._frame.f_locals.update(values)
        if sys.version_info < (3, 13):
            ctypes.pythonapi.PyFrame_LocalsToFast(ctypes.py_object(self._frame), ctypes.c_int(0))

    def replace(self, new: dict[Path, Any]) -> None:
        """Puts other objects in the places of some leaves."""
        values, names = self.values(), {path[0] for path in new}
        self.assign({name: _replaced(values[name], (name,), new.get) for name in names})
