"""Decides whether a server may join the rows of several calls into one."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..errors import Refusal
from ..ir.batches import Batches, varies
from ..ir.builder import Builder
from ..ir.row_mixing import check_apart
from ..ir.values import Value
from ..runtime import domains
from ..runtime.batching import why_no_batches
from ..shapes.ranges import Space


def _axes(formula: domains.Formula) -> set[int]:
    if not isinstance(formula, list):
        return set()
    return {formula[2]} if formula[0] == "axis" else set().union(*map(_axes, formula[1:]))


def _asks_for_rows(guard: domains.Formula, batches: Batches) -> bool:
    """Whether a guard tells batch sizes apart, which one that compares two inputs' does not."""
    if 0 not in (axes := _axes(guard)):
        return False
    if guard[0] in ("And", "Or", "Not"):
        return any(_asks_for_rows(part, batches) for part in guard[1:])
    with np.errstate(all="ignore"):
        return len(axes) > 1 or varies(domains.evaluate(guard, lambda _: batches.sizes))


def why_unbatched(
    g: Builder, space: Space, sources: Sequence[Value], results: Sequence[Any]
) -> str | None:
    """None if each row gets the results that it would get alone."""
    if cause := why_no_batches(ports := space.narrowed_ports()):
        return cause
    if _asks_for_rows(space.where, batches := Batches(ports, sources)):
        return "the model treats some numbers of rows otherwise"
    # A rule's check fails if any row does. The model's own may pass for the sake of other rows.
    if any(check.message.startswith("assert:") for check in g.checks.found):
        return "the model asserts something of the whole batch"
    try:
        check_apart(batches, results)
    except Refusal as refusal:
        return str(refusal)
    return None
