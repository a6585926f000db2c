"""Lowers a model again, with one more choice."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from torch.fx import Node

from ..errors import ConversionError
from ..ir.values import Site
from ..lower.lowering import Lowered, lower
from ..plan.choices import Choice, ops_of, with_included
from ..plan.planning import Plan


def sites_of(lowered: Lowered) -> list[Site]:
    return [site for path in lowered.paths for each in path.networks for site in each.g.sites]


def lowered_with(plan: Plan, choice: Choice) -> Lowered | None:
    """None if an op does not take its alternative."""
    in_order = tuple(filter({*choice.ops}.__contains__, ops_of(plan.paths)))
    with suppress(ConversionError):
        return lower(replace(plan, choices=(*plan.choices, replace(choice, ops=in_order))))
    return None


def changed_by(plan: Plan, choice: Choice) -> Sequence[Node]:
    """Those of its ops whose layers the choice changes."""
    if not (lowered := choice.ops and lowered_with(plan, choice)):
        return []
    given = with_included(choice.alternative)
    changed = {site.origin.node for site in sites_of(lowered) if site.taken & given}
    return [op for op in choice.ops if op in changed]
