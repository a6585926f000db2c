"""Decides whether a server may join the rows of several calls into one."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..errors import Refusal
from ..ir.batches import Batches, varies
from ..ir.builder import Builder
from ..ir.row_mixing import check_apart
from ..ir.sizes import Extent, Size, axes_of
from ..ir.values import Value
from ..ir.walks import ancestry
from ..runtime import domains
from ..runtime.batching import why_no_batches
from ..shapes.ranges import Axis, Space

_MOST_ROWS = 2**16  # each batch size is tried
_DRAWS, _COLUMNS = 2**14, 32  # of the other axes' sizes, and of those that are kept


def _axes(formula: domains.Formula) -> set[int]:
    if not isinstance(formula, list):
        return set()
    return {formula[2]} if formula[0] == "axis" else set().union(*map(_axes, formula[1:]))


def _cancels_rows(operand: domains.Formula, sources: Sequence[Value]) -> bool:
    """Whether the batch size drops out of it, as of the -1 in `mask.view(len(ids), -1)`."""

    def size_of(axis: Axis) -> Extent:
        return sources[axis[0] if axis[1] else 0].shape[axis[1]]

    try:
        size = domains.evaluate(operand, size_of, domains.OPERATORS)
    except KeyError:  # a function that sizes do not have
        return False
    return isinstance(size, int | Size) and all(atom.operands[1] for atom in axes_of(size))


def _asks_for_rows(guard: domains.Formula, batches: Batches, sources: Sequence[Value]) -> bool:
    """Whether a guard tells batch sizes apart, which one that compares two inputs' does not."""
    if 0 not in (axes := _axes(guard)):
        return False
    if guard[0] in ("And", "Or", "Not"):
        return any(_asks_for_rows(part, batches, sources) for part in guard[1:])
    if len(axes) > 1:
        return not all(_cancels_rows(operand, sources) for operand in guard[1:])
    with np.errstate(all="ignore"):
        return varies(domains.evaluate(guard, lambda _: batches.sizes))


def _row_shapes(space: Space) -> list[list[np.ndarray]]:
    """The sizes of each input's axes at some shapes that the guard allows, the ends first."""
    noise, firsts = np.random.default_rng(0), {}
    for (position, axis), (low, high) in space.ranges.items():
        drawn = noise.integers(low, high, _DRAWS, endpoint=True) if axis else np.ones(_DRAWS, int)
        usual = min(max(space.ports[position].opt_shape[axis], low), high)
        firsts[position, axis] = np.append([low, usual, high] if axis else [1, 1, 1], drawn)
    with np.errstate(all="ignore"):
        holds = domains.evaluate(space.where, lambda x: space.size_of(x, firsts[space.first_of(x)]))
    kept = np.flatnonzero(np.broadcast_to(holds, _DRAWS + 3))[:_COLUMNS]
    chosen: Any = {axis: sizes[kept] if len(kept) else sizes[:3] for axis, sizes in firsts.items()}
    return [[np.asarray(size) for size in shape] for shape in space.shapes(chosen)]


def _have_one_batch(space: Space, sources: Sequence[Value], results: Sequence[Any]) -> bool:
    """Whether the inputs that are used are all linked, by a tie of their rows or by a result."""
    firsts = {source: space.first_of((at, 0)) for at, source in enumerate(sources)}
    groups: list[set[Any]] = []
    for result in results:
        used = ancestry([result], operands=lambda x: () if x.primitive == "shape_of" else x.inputs)
        own = {firsts[x] for x in used if x in firsts}
        met = [group for group in groups if group & own]
        groups = [group for group in groups if group not in met] + [own.union(*met)]
    return len([*filter(None, groups)]) <= 1


def why_unbatched(
    g: Builder, space: Space, sources: Sequence[Value], results: Sequence[Any]
) -> str | None:
    """None if each row gets the results that it would get alone."""
    if cause := why_no_batches(ports := space.narrowed_ports()):
        return cause
    if (most := min(port.max_shape[0] for port in ports)) > _MOST_ROWS:
        return f"it is not known whether rows stay apart beyond {_MOST_ROWS} of them"
    batches = Batches(most, dict(zip(sources, _row_shapes(space))))
    if _asks_for_rows(space.where, batches, sources):
        return "the model treats some numbers of rows otherwise"
    # A rule's check fails if any row does. The model's own may pass for the sake of other rows.
    if any(check.message.startswith("assert:") for check in g.checks.found):
        return "the model asserts something of the whole batch"
    try:
        check_apart(batches, sources, results, g.settings.check_values)
    except Refusal as refusal:
        return str(refusal)
    if not _have_one_batch(space, sources, results):
        return "its inputs may have different numbers of rows"
    return None
