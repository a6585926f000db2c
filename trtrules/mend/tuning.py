"""Gives each distinct block of a model the form that is fastest on this card."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress

import torch
from torch.fx import Node

from .. import progress
from ..build.building import Built
from ..errors import EngineFault
from ..generated.tables import ALTERNATIVES
from ..lower.fallback.program import replays
from ..plan.choices import Choice
from ..torch_private import pytree
from . import timing
from .choosing import changed_by, lowered_with, sites_of
from .mending import Attempt, Try
from .search import Search

_LEAST_GAIN = 0.01  # of a call; less may be noise
_LEAST_SHARE = 0.02  # of a call, for ops that are worth a build
_MOST_IN_PYTORCH = 0.85  # of an op's time in the engine, since each cut costs too


def _block(op: Node) -> Hashable:
    """Ops with the same shapes, dtypes and options get the same kernels."""
    given = pytree.tree_map_only(Node, lambda x: x.meta.get("val"), (op.args, op.kwargs))
    described = pytree.tree_map_only(torch.Tensor, lambda x: (x.shape, x.dtype), given)
    return op.target, repr(described)


def _grouped(ops: Iterable[Node], key: Callable[[Node], Hashable]) -> list[list[Node]]:
    groups = defaultdict(list)
    for op in ops:
        groups[key(op)].append(op)
    return [*groups.values()]


class _Model:
    """The subject of a search. `kept` has ever faster attempts, the last ones still unverified."""

    def __init__(self, first: Attempt, build: Try) -> None:
        assert first.built
        self.kept, self._first, self._build = [first], first.built, build
        self._seconds = timing.seconds_by_op(first.built)
        self._ops = [*dict.fromkeys(site.origin.node for site in sites_of(first.lowered))]
        first.unload()

    def _seconds_of(self, op: Node) -> float:
        """An op with no kernel may be folded into the next, as a convolution is into its norm."""
        is_folded = not self._seconds[op] and len(op.users) == 1
        return self._seconds[next(iter(op.users)) if is_folded else op]

    def share_of(self, ops: Sequence[Node]) -> float:
        return sum(map(self._seconds_of, ops)) / (self._seconds.total() or 1)

    def _faster_in_pytorch(self) -> list[Node]:
        blocks = _grouped(filter(replays, self._ops), _block)
        blocks = [ops for ops in blocks if self.share_of(ops) >= _LEAST_SHARE / 2]
        theirs = timing.seconds_in_pytorch(self._first, {ops[0] for ops in blocks})
        ours = (_MOST_IN_PYTORCH * sum(map(self._seconds_of, ops)) / len(ops) for ops in blocks)
        return [
            op for ops, most in zip(blocks, ours) if theirs.get(ops[0], most) < most for op in ops
        ]

    def ops_for(self, alternative: str) -> Sequence[Node]:
        entry = ALTERNATIVES[alternative]
        if entry["whole"]:
            return self._ops
        if entry["divides"]:
            return self._faster_in_pytorch()
        return changed_by(self._first.lowered.plan, Choice(alternative, tuple(self._ops)))

    def parts_of(self, alternative: str, ops: Sequence[Node]) -> list[Sequence[Node]]:
        """Ops of one kind are tried together, and if that gains nothing, each distinct block."""
        if ALTERNATIVES[alternative]["whole"]:
            return []
        kinds = _grouped(ops, lambda op: op.target)
        parts = kinds if len(kinds) > 1 else _grouped(ops, _block)
        return [x for x in parts if len(x) < len(ops) and self.share_of(x) >= _LEAST_SHARE]

    def tried(self, alternative: str, ops: Sequence[Node]) -> Attempt | None:
        if ALTERNATIVES[alternative]["divides"] and len({op.target for op in ops}) > 1:
            return None  # each cut costs, so one kind's loss would hide another's gain
        best, choice = self.kept[-1], Choice(alternative, tuple(ops), is_tuned=True)
        is_worthwhile = self.share_of(ops) >= _LEAST_SHARE
        if not (lowered := is_worthwhile and lowered_with(best.lowered.plan, choice)):
            return None
        made = self._build(lowered, best.leaves)
        if not (best.built and made.built and _is_faster(made.built, best.built)):
            made.unload()
            return None
        best.unload()
        self.kept.append(made)
        return made


def _is_faster(new: Built, old: Built) -> bool:
    with suppress(RuntimeError, EngineFault):  # it does not run, or does not fit on the card
        after, before = timing.seconds_of(new, old)
        progress.report(f"A call takes {after * 1e6:,.0f} µs, beside {before * 1e6:,.0f}")
        return after < (1 - _LEAST_GAIN) * before
    return False


def tuned(first: Attempt, build: Try, verified: Callable[[Attempt], Attempt]) -> Attempt:
    """Gives the fastest attempt that passes the check, which `first` has passed."""
    model, options = _Model(first, build), first.lowered.plan.options
    Search[Attempt](options, options.tune_seconds).speed_up(model)
    for made in model.kept:
        made.unload()  # timing has left graphs, and its thread
    for made in map(verified, model.kept[:0:-1]):
        if made.passed is not None and not made.fault:
            return made
        made.unload()
    return first
