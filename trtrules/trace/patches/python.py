"""Makes the model's Python treat a traced size as the int that it stands for."""

from __future__ import annotations

import ast
import functools
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from types import FunctionType
from typing import Any
from unittest.mock import patch

import torch

from ... import lines
from ...eager.state_kinds import CACHED_FUNCTION
from ...patches import replaced
from ...torch_private.symbols import bounds_of, is_data_dependent
from ..data_branches import Ranges
from .casts import casts_for, nodes_of

_EXAMPLES = {torch.SymInt: 0, torch.SymFloat: 0.0, torch.SymBool: False}
_REPORTERS = {"print", "warn", "debug", "info", "warning", "error", "log", "_assert", "_check"}
_REPORTERS |= {"info_once", "warning_once", "torch_compilable_check"}  # of transformers
_hash = torch.SymInt.__hash__
_TEXTS: dict[type, Any] = {kind: kind.__repr__ for kind in _EXAMPLES}


def _len(item: Any) -> Any:
    """A `len` that keeps a size dynamic. Python's own would make each size a path."""
    return item.shape[0] if isinstance(item, torch.Tensor) and item.ndim else len(item)


def _isinstance(item: Any, kinds: Any) -> bool:
    return isinstance(item, kinds) or isinstance(_EXAMPLES.get(type(item), item), kinds)


def _hashed(size: torch.SymInt) -> int:
    """Fixes a size that the user's code uses as a key. Libraries and memoizers get an error."""
    frame = sys._getframe(1)
    memoized = any(type(frame.f_globals.get(n)) is CACHED_FUNCTION for n in frame.f_code.co_names)
    is_look_up = lines.is_own(frame.f_code.co_filename) and not memoized
    return hash(int(size)) if is_look_up else _hash(size)


def _is_message(node: ast.AST) -> bool:
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        return ast.unparse(node.value.func).rpartition(".")[2] in _REPORTERS
    return isinstance(node, ast.Raise | ast.Assert)


def _lines_of(nodes: Iterable[Any]) -> set[int]:
    return {line for node in nodes for line in range(node.lineno, node.end_lineno + 1)}


@functools.cache
def _message_lines(file: str) -> set[int]:
    """The lines of messages, and of the f-strings in variables that only messages read."""
    found = _lines_of(filter(_is_message, nodes := nodes_of(file)))
    names = (x for x in nodes if isinstance(x, ast.Name) and isinstance(x.ctx, ast.Load))
    read = {None, *(name.id for name in names if name.lineno not in found)}
    texts = (x for x in nodes if isinstance(x, ast.Assign) and isinstance(x.value, ast.JoinedStr))
    unread = (x for x in texts if read.isdisjoint(getattr(to, "id", None) for to in x.targets))
    return found | _lines_of(unread)


def _as_text(size: Any) -> str:
    """Fixes a size that is turned into text, which may be a key, unless it is for a message."""
    frame = sys._getframe(1)
    file = frame.f_code.co_filename
    if lines.is_models(file) and frame.f_lineno not in _message_lines(file):
        return repr(type(_EXAMPLES[type(size)])(size))
    return _TEXTS[type(size)](size)


def _remainder(ranges: Ranges, own: Any, size: torch.SymInt, divisor: Any) -> Any:
    """Drops a `%` that the range settles. Export is very slow with sizes that are padded so."""
    is_models = lines.is_models(sys._getframe(2).f_code.co_filename)  # past `replaced`'s wrapper
    if is_models and type(divisor) is int and divisor > 0 and not is_data_dependent(size):
        least, most = (end // divisor for end in bounds_of(size, ranges))
        if least == most:
            return size - int(least) * divisor
    return own(size, divisor)


@contextmanager
def in_globals(
    functions: Sequence[FunctionType], stand_ins: Callable[[FunctionType], dict[str, Any]]
) -> Iterator[None]:
    """Hides built-in functions from these functions, behind globals of the same names."""
    with ExitStack() as stack:
        for function in functions:
            for name, stand_in in stand_ins(function).items():
                if name not in function.__globals__:
                    function.__globals__[name] = stand_in
                    stack.callback(function.__globals__.pop, name)
        yield


@contextmanager
def sizes_as_ints(
    functions: Sequence[FunctionType], keeps_casts: bool, ranges: Ranges
) -> Iterator[None]:
    """Patches how sizes hash, print and divide, and the functions' `len` and `isinstance`.

    Installed packages keep `isinstance`, by which they find on purpose that a size is traced.
    With `keeps_casts`, int() and float() of a size stay dynamic too.
    """

    def stand_ins(function: FunctionType) -> dict[str, Any]:
        found: dict[str, Any] = {"len": _len}
        if keeps_casts and "__file__" in function.__globals__:
            found |= casts_for(function.__globals__["__file__"])
        if lines.is_own(function.__code__.co_filename):
            found["isinstance"] = _isinstance
        return found

    with ExitStack() as stack:
        stack.enter_context(patch.object(torch.SymInt, "__hash__", _hashed))
        stack.enter_context(
            replaced(torch.SymInt, "__mod__", functools.partial(_remainder, ranges))
        )
        for kind in _TEXTS:
            stack.enter_context(patch.object(kind, "__repr__", _as_text))
        stack.enter_context(in_globals(functions, stand_ins))
        yield
