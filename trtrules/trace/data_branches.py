"""Decides a model's Python branches on data-dependent sizes, differently in each trace."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from unittest.mock import patch

import torch
from torch.fx.experimental.symbolic_shapes import GuardOnDataDependentSymNode

from .. import lines
from ..errors import DeclaredRefusal
from ..torch_private import assume
from .patches.asserts import asserts_kept

MOST_TRACES = 8


class Questions:
    """Answers one trace's tests. Each answer is an assertion, which says when that graph holds."""

    def __init__(self, given: Sequence[bool] = ()) -> None:
        """The first tests get the `given` answers, and later ones get False."""
        self._given = given
        self.answers: list[bool] = []
        self.place: lines.Place = ()  # of the last question

    def _answer(self, question: torch.SymBool) -> bool:
        self.place, number = lines.caller(), len(self.answers)
        if number >= MOST_TRACES:
            raise self.too_many()
        answer = number < len(self._given) and self._given[number]
        self.answers.append(answer)
        assume(question if answer else torch.sym_not(question))
        return answer

    def too_many(self) -> DeclaredRefusal:
        return DeclaredRefusal(
            f"the model branches on sizes that depend on values, in more than {MOST_TRACES} ways; "
            f"most ops take empty tensors, and need no such test{lines.at(self.place)}"
        )

    def others(self) -> list[Questions]:
        """The answers for further traces: each takes the other branch of one new test."""
        new = range(len(self._given), len(self.answers))
        return [Questions([*self.answers[:number], True]) for number in new]

    @contextmanager
    def answered(self) -> Iterator[None]:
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

        self.answers = []
        with patch.object(torch.SymBool, "__bool__", truth), asserts_kept():
            yield
