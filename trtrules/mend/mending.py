"""Mends a model's faulty engine, and only then refuses it."""

from __future__ import annotations

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from torch.fx import Node

from .. import progress
from ..build.building import Built
from ..build.engines import Engine
from ..errors import EngineFault, first_line
from ..generated.tables import ALTERNATIVES
from ..ir.registry import CONVERTERS
from ..lower.lowering import Lowered
from ..plan.choices import Choice
from ..runtime.tree import Engines
from ..trace.origins import place_of
from ..trace.walk import spelling_of
from ..verify.locating import first_wrong_step
from ..verify.verifying import verify
from . import causes
from .choosing import changed_by, lowered_with, sites_of
from .ranking import by_error
from .search import Search, is_ranked

LOG = logging.getLogger("trtrules")
_RELOADS = 3


@dataclass(frozen=True)
class Attempt:
    """What building and verifying have made of one lowering."""

    lowered: Lowered
    built: Built | None = None
    passed: list[Engine] | None = field(default_factory=list)  # None if some could not be verified
    fault: EngineFault | None = None

    @property
    def leaves(self) -> list[Engines]:
        return self.built.converted.root.leaves() if self.built else []

    def unload(self) -> None:
        """Frees the card for the next attempt."""
        if self.built:
            self.built.converted.root.unload()

    def fails_anew(self) -> bool:
        """Whether the engines also have a fault when they are loaded again."""
        try:
            if self.fault and self.fault.repeat:  # much quicker, where it fails again
                self.fault.repeat()
            return not self.built or bool(verify(self.built, checks_all=True).excess)
        except EngineFault:
            return True
        finally:
            self.unload()


# Builds and verifies a lowering. It takes over the kernels of an earlier attempt's engines.
Try = Callable[[Lowered, Sequence[Engines]], Attempt]


class _Model:
    """The subject of a search."""

    def __init__(self, faulty: Attempt, attempt: Try, search: Search[Attempt]) -> None:
        assert faulty.fault
        self._faulty, self._fault = faulty, faulty.fault
        self._attempt, self._search = attempt, search
        self._plan, self._latest = faulty.lowered.plan, faulty.leaves

    def _choice(self, alternative: str, ops: Sequence[Node]) -> Choice:
        return Choice(alternative, tuple(ops), causes.brief(self._fault, alternative))

    def _near_the_fault(self, count: int) -> list[Node]:
        at = first_wrong_step(self._fault, self._plan.options, self._search.has_time)
        steps = [] if at is None else self._fault.path.steps[: at + 1]
        return [step.node for step in steps[-count:]]

    def _changed(self, alternative: str, ops: list[Node]) -> list[Node]:
        return [*changed_by(self._plan, self._choice(alternative, ops))]

    def ops_for(self, alternative: str) -> list[Node]:
        entry, sites = ALTERNATIVES[alternative], sites_of(self._faulty.lowered)
        if is_ranked(alternative, self._fault):
            products = {site.origin.node: None for site in sites if CONVERTERS[site.op].multiplies}
            return by_error(self._changed(alternative, [*products]), self._fault)
        ops = [*dict.fromkeys(site.origin.node for site in sites)]
        if entry["whole"]:
            return [x.g.sites[0].origin.node for x in self._fault.path.networks if x.g.sites]
        if len(ops) > (entry["most_ops"] or len(ops)):
            return self._near_the_fault(entry["most_ops"] // 2)
        ops = ops if entry["divides"] else self._changed(alternative, ops)
        # A fault of one layer is mostly in each, whose ops come from one line.
        return sorted(ops, key=lambda op: (spelling_of(op.target), place_of(op)))

    def tried(self, alternative: str, ops: Sequence[Node]) -> Attempt | None:
        if not (lowered := lowered_with(self._plan, self._choice(alternative, ops))):
            return None
        made = self._attempt(lowered, self._latest)
        made.unload()
        self._latest = made.leaves or self._latest
        progress.report(first_line(made.fault or "the engine is right"))
        # An error that is only too large is left for a search of its own.
        is_mended = not made.fault or (
            made.fault.is_only_inexact and not self._fault.is_only_inexact
        )
        return made if is_mended and made.passed is not None else None


def mended(first: Attempt, attempt: Try) -> Attempt:
    """Gives an attempt that has no fault, or raises the fault with its cause."""
    best, options = first, first.lowered.plan.options
    search = Search[Attempt](options, options.mend_seconds)
    while fault := best.fault:
        progress.report(first_line(fault))
        causes.check_export(fault)
        best.unload()
        # Of many alternatives, one would pass by chance. One that drops the faulty kernels cannot.
        is_left = fault.symptom == "specialised" and search.is_allowed("general_kernels")
        is_searched = options.mend_seconds and not (fault.is_only_inexact or is_left)
        if is_searched and not all(best.fails_anew() for _ in range(_RELOADS)):
            raise causes.unsteady(fault)
        if not (better := search.mend(_Model(best, attempt, search), fault)):
            raise causes.explained(fault, search, options)
        best = better
        LOG.warning("trtrules: mended %s", best.lowered.plan.choices[-1])
    return best
