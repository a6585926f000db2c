"""Stand-ins for `int` and `float` under which a size, or a tensor's integer, stays dynamic."""

from __future__ import annotations

import ast
import functools
import linecache
from typing import Any

import torch

from ...torch_private.fakes import is_fake

_TRACED = (torch.SymInt, torch.SymFloat)


def _is_integer(x: torch.Tensor) -> bool:
    return not (x.is_floating_point() or x.is_complex() or x.dtype == torch.bool)


def _stand_in(kind: type, traced: Any) -> type:
    class Meta(type):
        def __call__(cls, *args: Any, **kwargs: Any) -> Any:
            if kind is int and len(args) == 1 and is_fake(args[0]) and _is_integer(args[0]):
                return args[0].item()
            is_traced = len(args) == 1 and isinstance(args[0], _TRACED)
            return traced(args[0]) if is_traced else kind(*args, **kwargs)

        def __instancecheck__(cls, item: Any) -> bool:
            return isinstance(item, kind)

    return Meta(kind.__name__, (), {})


_STAND_INS = {"int": _stand_in(int, torch.sym_int), "float": _stand_in(float, torch.sym_float)}


def _harmless(node: ast.AST) -> list[ast.AST]:
    """The parts of a node in which a stand-in does as well as the type itself."""
    if isinstance(node, ast.Call):
        is_test = getattr(node.func, "id", "") == "isinstance"
        return [node.func, *(x for kinds in node.args[1:] if is_test for x in ast.walk(kinds))]
    notes = (getattr(node, name, None) for name in ("annotation", "returns"))
    return [part for note in notes if note for part in ast.walk(note)]


@functools.lru_cache(16)  # a tree is large, and is asked for twice in a conversion
def nodes_of(file: str) -> list[ast.AST]:
    try:
        return list(ast.walk(ast.parse("".join(linecache.getlines(file)))))
    except SyntaxError:  # it has changed since it was imported
        return []


@functools.cache
def casts_for(file: str) -> dict[str, type]:
    """The stand-ins that a file can take: none for a name that it also uses as in `dtype=int`."""
    nodes = nodes_of(file)
    harmless = {part for node in nodes for part in _harmless(node)}
    names = [node for node in nodes if isinstance(node, ast.Name) and node.id in _STAND_INS]
    unsafe = {node.id for node in names if node not in harmless}
    return {node.id: _STAND_INS[node.id] for node in names if node.id not in unsafe}
