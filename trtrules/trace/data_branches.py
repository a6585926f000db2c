"""Decides a model's Python branches on values, differently in each trace."""

from __future__ import annotations

import dis
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch

import torch
from torch.fx.experimental.symbolic_shapes import GuardOnDataDependentSymNode

from .. import lines
from ..errors import DeclaredRefusal
from ..torch_private.symbols import assume, bounds_of
from .branch_state import State
from .patches.asserts import asserts_kept, raise_unless

_MODEL_LIKE = ("torch.nn.", "torch.distributions.")  # other parts of PyTorch raise for the trace
MOST_BRANCHES = 8
MOST_TRACES = 64  # with the sides that raise
Answers = tuple[bool, ...]
Ranges = dict[Any, tuple[int, int]]  # of the symbols of the inputs' sizes
Raising = dict[Answers, tuple[type, str, State]]  # what the model raises after some answers


def is_raised_by_model(error: BaseException | None) -> bool:
    """Whether it comes from a `raise` or an `assert` in the model's own code."""
    if not (last := error and error.__traceback__):
        return False
    while last.tb_next:
        last = last.tb_next
    code = last.tb_frame.f_code
    is_raise = dis.opname[code.co_code[last.tb_lasti]] == "RAISE_VARARGS"
    is_layer = last.tb_frame.f_globals.get("__name__", "").startswith(_MODEL_LIKE)
    return is_raise and (is_layer or lines.is_models(code.co_filename))


class Questions:
    """Answers one trace's tests. Each answer is an assertion, which says when that graph holds."""

    def __init__(self, given: Sequence[bool] = (), raising: Raising | None = None) -> None:
        """The first tests get the `given` answers, and later ones False, unless that raises."""
        self._given, self.raising = given, {} if raising is None else raising
        self.answers: Answers = ()
        self._open: list[int] = []  # the numbers of the new tests that could go either way
        self.ranges: Ranges = {}
        self.place: lines.Place = ()  # of the last question
        self.state: State = frozenset()  # as the trace has left it

    def _answer(self, question: torch.SymBool) -> bool:
        if len(known := {*bounds_of(question, self.ranges)}) == 1:
            return bool(known.pop())
        self.place, number = lines.caller(), len(self.answers)
        sides = {True: question, False: torch.sym_not(question)}
        errors = {side: self.raising.get((*self.answers, side)) for side in sides}
        if error := errors[True] or errors[False]:
            answer = not errors[True]
            raise_unless(sides[answer], *error[:2])
        else:
            answer = number < len(self._given) and self._given[number]
            self._open += [number] * (number >= len(self._given))
            assume(sides[answer])
        self.answers += (answer,)
        if len(self._open) >= MOST_TRACES:
            raise self.too_many()
        return answer

    def truth_of(self, tensor: torch.Tensor) -> bool:
        """What `bool(tensor)` gives in this trace."""
        question = tensor.bool().long().item() > 0
        return question if type(question) is bool else self._answer(question)  # type: ignore[arg-type]

    def too_many(self) -> DeclaredRefusal:
        return DeclaredRefusal(
            f"the model branches or loops on values, in more than {MOST_BRANCHES} ways; use "
            "torch.where, torch.cond or torch.while_loop. Most ops take empty tensors, and need no "
            f"test for that{lines.at(self.place)}"
        )

    def note_raising(self, error: BaseException) -> bool:
        """Notes that the model raises after these answers. False if it does after all answers."""
        answers = self.answers
        self.raising[answers] = entry = type(error), str(error), self.state
        while answers and (*answers[:-1], not answers[-1]) in self.raising:
            self.raising[(answers := answers[:-1])] = entry
        return bool(answers)

    def others(self) -> list[Questions]:
        """The answers for further traces: each takes the other side of one new test."""
        return [Questions([*self.answers[:number], True], self.raising) for number in self._open]

    @contextmanager
    def answered(self, ranges: Ranges) -> Iterator[None]:
        own = torch.SymBool.__bool__

        def truth(question: torch.SymBool) -> bool:
            try:
                return own(question)
            except GuardOnDataDependentSymNode:
                frame = sys._getframe(1)
                frame = frame.f_back or frame if frame.f_code.co_name == "__bool__" else frame
                is_of_sizes = all(symbol.is_integer for symbol in question.node.expr.free_symbols)
                if not (is_of_sizes and lines.is_models(frame.f_code.co_filename)):
                    raise
            return self._answer(question)

        self.answers, self._open, self.ranges = (), [], ranges
        with patch.object(torch.SymBool, "__bool__", truth), asserts_kept():
            yield
