"""Splits a graph's ops into as few engines as possible, with PyTorch running those between."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import torch
from torch.fx import Node

from ...errors import COMPILE, ConversionError, DeclaredRefusal
from ...ir.values import Value
from ...torch_private.symbols import ASSERTION
from ...trace.ops import Flat, Op
from ...trace.paths import Coverage
from ...trace.walk import is_assert, is_random
from ..interpreter import Interpreter
from .layouts import channels_last
from .segments import Segment, Unfit
from .survey import Survey, cause_of, described

_NOT_WORTH_AN_ENGINE = "it only serves ops that run in PyTorch"


@dataclass
class Partition:
    flat: Flat
    phases: list[Op | Segment]  # what runs, in order
    constants: dict[Op, Value]  # the results that were computed while converting
    left: list[str]

    @property
    def segments(self) -> list[Segment]:
        return [step for step in self.phases if isinstance(step, Segment)]


def _is_light(op: Op) -> bool:
    """Whether the op computes no element, as a view or arithmetic on sizes does not."""
    is_view = getattr(op.target, "is_view", False)
    keeps_dtype = len({getattr(x.traced, "dtype", None) for x in (op, *op.operands)} - {None}) < 2
    return (is_view and keeps_dtype) or op.is_item or op.is_number


class _Scheduler:
    """Puts each op into the first phase after its operands. Even phases run in PyTorch."""

    def __init__(self, survey: Survey) -> None:
        self.flat, self.survey, self.left = survey.flat, survey, survey.left
        self.phase_of: dict[Op, int] = defaultdict(int)
        self.free: set[Op] = set()  # the ops that need only weights and sizes
        self.engines: dict[int, dict[Op, None]] = defaultdict(dict)
        self.wanted: set[Op] = set()  # the results that the program must have
        last_draw = 0
        for op in self.flat.calls:
            assert op.node
            phase = max((self.phase_of[operand] for operand in op.operands), default=0)
            if op.node in self.left:
                phase = max(phase, last_draw * is_random(op.node))  # draws keep their order
                phase += phase % 2
                last_draw = phase if is_random(op.node) else last_draw
            elif op.is_number:
                pass
            elif all(map(self._needs_no_input, op.operands)) and not is_assert(op.node):
                self.free.add(op)
            elif not op.is_item or phase % 2:
                phase |= 1
                self.engines[phase][op] = None
            self.phase_of[op] = phase
        in_engines = {op for ops in self.engines.values() for op in ops}
        self.channels_last = channels_last(survey, in_engines.__contains__)

    def _needs_no_input(self, op: Op) -> bool:
        return op.weight is not None or op in self.free or op.is_number

    def _constant(self, op: Op) -> Value | None:
        made = self.survey.made[op] if op in self.free else None
        is_known = isinstance(made, Value) and made.data is not None
        return made if is_known and made.dtype == op.traced.dtype else None  # type: ignore[union-attr]

    def _runs_in_pytorch(self, op: Op) -> bool:
        return op not in self.engines.get(self.phase_of[op], ()) and not self._constant(op)

    def _require(self, ops: Iterable[Op]) -> None:
        pending = list(ops)
        while pending:
            if (op := pending.pop()) not in self.wanted:
                self.wanted.add(op)
                if self._runs_in_pytorch(op):
                    pending += op.operands

    def _segment(self, phase: int, asserted: list[Op]) -> Segment | None:
        own = self.engines[phase]
        checking = [op for op in own if op in self.survey.checking]
        results = [op for op in own if op in self.wanted]
        # An engine needs a result, also if it is there only for its checks.
        if not (results := results or [op for op in checking if torch.is_tensor(op.traced)][:1]):
            return None
        wanted = [*results, *asserted, *checking]
        segment = Segment(self.survey, own, self.free, results, wanted, self.channels_last)
        if all(map(_is_light, segment.calls)):
            raise Unfit(own, _NOT_WORTH_AN_ENGINE)
        self._require([*segment.tensors, *segment.carried])
        return segment

    def partition(self) -> Partition:
        calls, phase_of = self.flat.calls, self.phase_of
        asserted = [op for op in calls if op.target is ASSERTION]
        self._require(result for result in self.flat.results if isinstance(result, Op))
        self._require(op for op in calls if op.node in self.left and not op.is_unused)
        self._require(op for op in asserted if phase_of[op] % 2 == 0)
        steps: list[tuple[int, int, Op | Segment]] = []
        for phase in sorted(self.engines, reverse=True):
            if segment := self._segment(phase, [op for op in asserted if phase_of[op] == phase]):
                steps.append((phase, -1, segment))
        constants = {op: made for op in self.wanted if (made := self._constant(op))}
        left = []
        for number, op in enumerate(calls):
            if op in self.wanted and self._runs_in_pytorch(op):
                steps.append((phase_of[op], number, op))
                if not (op.is_item or op.is_number):
                    left.append(self.left.get(op.node) or described(op, _NOT_WORTH_AN_ENGINE))  # type: ignore[arg-type]
        ordered = [step for *_, step in sorted(steps, key=lambda row: row[:2])]
        return Partition(self.flat, ordered, constants, left)


def _leaving(left: Mapping[Node, str], unfit: Unfit) -> dict[Node, str]:
    """Adds the ops that turned out unfit for an engine to those that are left to PyTorch."""
    ops: Any = [op for op in unfit.ops if not op.is_item and op.node not in left]
    if not ops:
        raise ConversionError(f"the model cannot be cut between engines and PyTorch: {unfit.cause}")
    cause = unfit.cause if isinstance(unfit.cause, str) else cause_of(unfit.cause)
    if len(ops) == 1 and not isinstance(unfit.cause, str):
        return {**left, ops[0].node: cause}
    return {**left, **{op.node: described(op, cause.partition("\n")[0]) for op in ops}}


def partitioned(
    coverage: Coverage, new_interpreter: Callable[[], Interpreter], stated: Mapping[Node, str]
) -> Partition:
    """Cuts a graph, and lowers its segments. PyTorch runs the `stated` ops and refused ones."""
    if coverage.captured.others:
        raise DeclaredRefusal("fallback cannot cut a model that branches on values\n" + COMPILE)
    left = dict(stated)
    while True:
        try:
            partition = _Scheduler(Survey(coverage, new_interpreter(), left)).partition()
            for segment in partition.segments:
                segment.lower(new_interpreter())
            return partition
        except Unfit as unfit:
            left = _leaving(left, unfit)
