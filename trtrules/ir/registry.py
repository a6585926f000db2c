"""The converters, by name and by spelling."""

from __future__ import annotations

import inspect
import typing
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..dtype_plans import Plans
from . import roles


@dataclass(frozen=True)
class Parameter:
    name: str
    role: str  # as the generated signature spells it, less "| None"
    check: roles.Check
    marks: tuple[Any, ...]
    required: bool
    keyword_only: bool


@dataclass(eq=False)
class Converter:
    name: str
    function: Callable[..., Any]
    plans: Plans
    spellings: dict[str, str]  # each one's form: "plain", "reflected" or "inplace"
    never_folded: bool = False
    open_ties: bool = False
    multiplies: bool = False  # it has a matrix product or a convolution in it
    only_complex: bool = False  # it is the overload for calls with a complex operand
    quantizes: Any = None  # as in its entry
    raises: bool = False  # for some values of its operands

    @property
    def is_built_in(self) -> bool:
        return self.function.__module__.startswith("trtrules.generated.")

    @cached_property
    def parameters(self) -> list[Parameter]:
        hints = typing.get_type_hints(self.function, include_extras=True)
        return [
            Parameter(
                p.name,
                p.annotation.removesuffix(" | None"),
                *roles.read(hints[p.name]),
                p.default is p.empty,
                p.kind is p.KEYWORD_ONLY,
            )
            for p in list(inspect.signature(self.function).parameters.values())[1:]
        ]


CONVERTERS: dict[str, Converter] = {}
# A spelling's overloads, in the order in which they are tried.
SPELLINGS: dict[str, list[Converter]] = {}


def _check_free(new: Converter, old: Converter | None) -> None:
    """Raises if two packs take one name or spelling. The generator sees only one pack at a time."""
    rivals = [
        other
        for spelling in new.spellings
        for other in SPELLINGS.get(spelling, ())
        if other.name.partition(".")[0] != new.name.partition(".")[0]
    ]
    module = new.function.__module__
    rivals += [old] if old and old.function.__module__ != module else []
    if rival := next((other for other in rivals if not other.is_built_in), None):
        raise ImportError(
            f"the rule '{new.name}' of {module} clashes with the rule '{rival.name}' of "
            f"{rival.function.__module__}: they share a name or a spelling"
        )


def converter(
    name: str,
    plans: Plans,
    binds: Sequence[str] = (),
    reflected: Sequence[str] = (),
    inplace: Sequence[str] = (),
    replaces: bool = False,
    **flags: Any,
) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Registers a converter. A pack's is tried before the built-in ones of the same spelling."""
    forms = {"plain": binds, "reflected": reflected, "inplace": inplace}
    spellings = {spelling: form for form, group in forms.items() for spelling in group}

    def register(function: Callable[..., Any]) -> Callable[..., Any]:
        new, old = Converter(name, function, plans, spellings, **flags), CONVERTERS.get(name)
        _check_free(new, old)
        CONVERTERS[name] = new
        for spelling in dict.fromkeys((*spellings, *(old.spellings if old else ()))):
            overloads = SPELLINGS.pop(spelling, [])
            if replaces and old in overloads:  # it keeps the old rule's place among the overloads
                overloads = [new if c is old else c for c in overloads]
            else:
                later = [c for c in overloads if c.is_built_in and not new.is_built_in]
                overloads = [*(c for c in overloads if c not in later), new, *later]
            if kept := [c for c in overloads if c is not old and spelling in c.spellings]:
                SPELLINGS[spelling] = kept
        return function

    return register
