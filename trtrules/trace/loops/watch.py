"""Finds the loops of a varying length in one trace, and decides which are unrolled."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from types import FrameType, FunctionType
from typing import Any

import torch

from ... import lines
from ...patches import replaced
from ...torch_private.fakes import fake_tolist_as
from ...torch_private.symbols import bounds_of, is_data_dependent
from ...traits import formula_for
from ..data_branches import Questions
from ..patches.python import in_globals
from . import sequences
from .frames import Variables, head_of
from .induction import Loop, Markers
from .selections import Branch, OptionalStep, Selection, Selections, refusal
from .sequences import NoLoop, Steps, is_dynamic
from .step import nodes_from, written_memory

# With no more lengths than this, a loop is unrolled for each, which runs faster.
MOST_UNROLLED = 8


class HasLoop(BaseException):
    """Ends a trace that must be made again, with stand-ins for `range` and its kin."""


@dataclass(frozen=True)
class Unrolled:
    """Why a model's loops cannot be loops of its graph."""

    cause: str
    place: lines.Place
    lengths: float


def _variables_of(frame: FrameType) -> Variables:
    if frame.f_code is torch.Tensor.__iter__.__code__:
        frame = frame.f_back or frame
    if not (head := head_of(frame)):
        raise NoLoop("it is no `for` statement of a plain function")
    return Variables(frame, head)


class Loops:
    def __init__(self, like: Loops | None = None) -> None:
        """It starts with what another trace of the model has learned."""
        self.are_seen: bool = bool(like and like.are_seen)
        self.unrolled: Unrolled | None = like.unrolled if like else None
        self._loops: list[Loop | OptionalStep] = []
        self._last: tuple[lines.Place, float] = ((), 0)  # the latest loop's place and lengths
        self._selecting: lines.Place = ()  # the place of the latest loop over a mask's indices

    @property
    def are_traced(self) -> bool:
        return self.are_seen and not self.unrolled

    def unroll(self, cause: str) -> None:
        """Gives up the engine's loops. A loop over a mask's indices has no other form."""
        if self._selecting and not self.are_traced:
            raise refusal(cause, self._selecting) from None
        self.unrolled = Unrolled(cause, *self._last)

    def markers(self) -> list[Markers | Branch]:
        """Those of the trace that has just ended, with inner loops before the outer."""
        return [loop.markers for loop in self._loops]

    def _lengths(self, size: Any) -> float:
        least, most = bounds_of(size, self._questions.ranges) if is_dynamic(size) else (0, 0)
        return float(most) - max(float(least), 0) + 1

    def _is_long(self, length: Any) -> bool:
        """Whether a loop of this length is traced as one. The first such ends the trace."""
        if (is_long := self._lengths(length) > MOST_UNROLLED) and not self.are_seen:
            raise HasLoop
        return is_long

    def items(self, name: str, args: Any, kwargs: Any) -> Steps | Selection | None:
        """Stands in for a call that cuts a dynamic axis into a tuple, such as `unbind`."""
        if not (cut := formula_for(name, "cuts_into_items")):
            return None
        x, axis, width = cut(*args, **kwargs)
        if (axis, width) == (0, None) and (selection := self.selections.rows(x)) is not None:
            return selection
        if self.unrolled:
            return None
        if not (x.ndim and is_dynamic(size := x.shape[axis]) and type(width) in (int, type(None))):
            return None
        starts = sequences.range_of(self._iterate, 0, size, width or 1)
        if not self._is_long(starts.length):
            return None

        def item(at: Any) -> torch.Tensor:
            if not width:
                return x.select(axis, at)
            is_whole = is_data_dependent(at)  # any but the first and the last
            return x.narrow(axis, at * width, width if is_whole else min(width, size - at * width))

        return Steps(starts.length, item, self._iterate, starts.whole)

    def _iterate(self, steps: Steps, frame: FrameType) -> Iterator[Any]:
        if not self._is_long(steps.length):
            return steps.unrolled()
        self._last = lines.caller(), self._lengths(steps.length)
        variables, end = _variables_of(frame), (steps.length - 1 if steps.whole else steps.length)
        return self._steps(steps, variables, end) if end > 1 else steps.unrolled()

    def _steps(self, steps: Steps, variables: Variables, end: Any) -> Iterator[Any]:
        self._open += 1
        last, loop = self._last, Loop(variables, lambda: self._questions.answers)
        for item in loop.steps(steps, end):
            yield item
            self._last = last
        self._open -= 1
        self._loops.append(loop)
        if steps.whole:
            yield steps.item(end)

    def _listed(self, own: Any, x: torch.Tensor) -> Any:
        return own(x) if (selection := self.selections.rows(x, True)) is None else selection

    def _selected(self, selection: Selection, frame: FrameType) -> Iterator[Any]:
        self._selecting = lines.caller()
        return self._optional_steps(selection, _variables_of(frame))

    def _optional_steps(self, selection: Selection, variables: Variables) -> Iterator[Any]:
        self._open += 1
        for index in range(selection.mask.shape[0]):
            step = OptionalStep(variables, lambda: self._questions.answers)
            yield from step.run(selection.mask[index], selection.item(index))
            self._loops.append(step)
        self._open -= 1

    def _index(self, own: Any, size: torch.SymInt) -> int:
        code = sys._getframe(2).f_code  # past the wrapper of `replaced`
        if "range" in code.co_names and lines.is_models(code.co_filename):
            self._is_long(size)
        return own(size)

    @contextmanager
    def watched(self, functions: Sequence[FunctionType], questions: Questions) -> Iterator[None]:
        self._questions, self._loops, self._open = questions, [], 0
        self.selections = Selections(self._selected)
        with ExitStack() as stack:
            stack.enter_context(fake_tolist_as(self._listed))
            if not self.are_seen:
                stack.enter_context(replaced(torch.SymInt, "__index__", self._index))
            elif not self.unrolled:
                names = {"range": partial(sequences.range_of, self._iterate)}
                names |= {"enumerate": sequences.enumerate_of, "zip": sequences.zip_of}  # type: ignore[dict-item]
                stack.enter_context(in_globals(functions, lambda function: names))
                for name in ("stack", "cat", "concat", "concatenate"):
                    stack.enter_context(replaced(torch, name, sequences.joining))
            yield
        if self._open:
            raise NoLoop("it is left before its end")
        if any(loop.frozen & written_memory(nodes_from(loop.frozen_from)) for loop in self._loops):
            raise NoLoop("a tensor that it carries or collects is also written to in place")
