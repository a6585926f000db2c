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
    yields: bool = False  # to a pack's rule of the same name or spelling
    only_complex: bool = False  # it is the overload for calls with a complex operand
    quantizes: Any = None  # as in its entry
    raises: bool = False  # for some values of its operands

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


def _check_free(new: Converter, old: Converter | None, replaces: bool) -> None:
    """The generator sees one pack at a time, so two packs can only clash here."""
    rivals = [
        other
        for spelling in new.spellings
        for other in SPELLINGS.get(spelling, ())
        if other.name.partition(".")[0] != new.name.partition(".")[0] and not other.yields
    ]
    module = new.function.__module__
    if old and old.function.__module__ != module:
        is_built_in = old.function.__module__.startswith("trtrules.generated.")
        rivals += [] if (replaces or old.yields) and is_built_in else [old]
    if rivals:
        raise ImportError(
            f"the rule '{new.name}' of {module} clashes with the rule '{rivals[0].name}' of "
            f"{rivals[0].function.__module__}: they share a name or a spelling"
        )


def converter(
    name: str,
    plans: Plans,
    binds: Sequence[str] = (),
    reflected: Sequence[str] = (),
    inplace: Sequence[str] = (),
    never_folded: bool = False,
    replaces: bool = False,
    open_ties: bool = False,
    multiplies: bool = False,
    yields: bool = False,
    only_complex: bool = False,
    quantizes: Any = None,
    raises: bool = False,
) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    forms = {"plain": binds, "reflected": reflected, "inplace": inplace}
    spellings = {spelling: form for form, group in forms.items() for spelling in group}

    def register(function: Callable[..., Any]) -> Callable[..., Any]:
        flags = never_folded, open_ties, multiplies, yields, only_complex, quantizes, raises
        new = Converter(name, function, plans, spellings, *flags)
        old = CONVERTERS.get(name)
        _check_free(new, old, replaces)
        CONVERTERS[name] = new
        for spelling in dict.fromkeys((*spellings, *(old.spellings if old else ()))):
            # A replacement keeps the old rule's turn among the overloads.
            overloads = [new if c is old else c for c in SPELLINGS.pop(spelling, ())]
            if kept := [c for c in dict.fromkeys((*overloads, new)) if spelling in c.spellings]:
                SPELLINGS[spelling] = sorted(kept, key=lambda c: c.yields)
        return function

    return register
