"""The table of rewrites, which generated code fills."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import torch

from ..generated.tables import PASSES, TARGETS
from .patterns import Call
from .settings import Settings


@dataclass(frozen=True, eq=False)
class Rewrite:
    """An entry of rules/rewrites/, for one choice of its placeholders."""

    function: Callable[..., Any]  # gives None where its condition does not hold
    name: str
    during: str
    patterns: list[Call]
    dtypes: Sequence[torch.dtype] = ()
    fault: str | None = None
    alternative: str | None = None
    package: str | None = None
    cards: Sequence[int] = ()
    tuned: bool = False
    final: bool = False
    needed: bool = False

    def applies(self, settings: Settings, during: str) -> bool:
        """Whether it is on in this pass. A needed rewrite stays on in those after its own."""
        is_later = PASSES.index(during) > PASSES.index(self.during) > 0
        return (
            (during == self.during or (self.needed and is_later))
            and self.name not in settings.disabled
            and (self.fault is None or settings.has_fault(self.fault))
            and (self.tuned or self.is_default(settings))
        )

    def is_default(self, settings: Settings) -> bool:
        is_for_card = not self.cards or settings.card in self.cards
        return is_for_card and self.package in (None, TARGETS[settings.target].package)


# By their functions' modules and names, so that a pack which is imported again replaces its own.
REWRITES: dict[tuple[str, str], Rewrite] = {}
Index = dict[str, list[tuple[Rewrite, Call]]]


def rewrite(*described: Any, **options: Any) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    def register(function: Callable[..., Any]) -> Callable[..., Any]:
        REWRITES[function.__module__, function.__name__] = Rewrite(function, *described, **options)
        return function

    return register


def index_of(settings: Settings, during: str) -> Index:
    """A pass's patterns by their outermost primitive, in the order of trial: packs come first."""
    index = defaultdict(list)
    for key in sorted(REWRITES, key=lambda key: key[0].startswith("trtrules.generated.")):
        if (each := REWRITES[key]).applies(settings, during):
            for pattern in each.patterns:
                index[pattern.primitive].append((each, pattern))
    return dict(index)
