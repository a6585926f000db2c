"""Traces a loop over the indices at which a mask is true, such as the experts that got a token.

Each index of the mask gets a step, with that index as a constant. The step is marked, and
`rolling` makes it a branch on the mask's element.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from types import FrameType
from typing import Any

import torch
from torch.utils.weak import WeakIdKeyDictionary

from ... import lines
from ...errors import DeclaredRefusal
from ...torch_private import pytree
from ...torch_private.fakes import is_fake
from ...torch_private.modes import untraced
from ...torch_private.symbols import is_data_dependent
from ...torch_private.tensors import base_of, storage_id
from ...traits import formula_for, has_trait
from .frames import Variables
from .sequences import NoLoop
from .step import Step, check_holders, is_alike, made_memory, nodes_from, position, written_memory

MOST_INDICES = 256


def refusal(cause: object, place: lines.Place) -> DeclaredRefusal:
    return DeclaredRefusal(
        "the model loops over the indices at which a mask is true, and a step of that loop cannot "
        f"be a branch of the engine: {cause}. Change that, or loop over all indices"
        + lines.at(place)
    )


@dataclass
class Branch:
    """The markers of one step: tensors in the trace, and then nodes of the graph."""

    is_taken: Any  # the step's nodes follow this one
    states: list[tuple[Any, Any]]  # before the step, and after the branch
    end: Any = None


@dataclass(frozen=True)
class Selection:
    """Stands in for the indices, as a list or as a tuple of tensors."""

    mask: torch.Tensor
    item: Callable[[int], Any]
    iterate: Callable[[Selection, FrameType], Iterator[Any]]

    def __iter__(self) -> Iterator[Any]:
        return self.iterate(self, sys._getframe(1))

    def _refuse(self, *args: Any) -> Any:
        raise refusal("the indices are used for more than a `for` statement", lines.caller())

    __len__ = __getitem__ = __contains__ = __eq__ = __add__ = _refuse


class Selections:
    """Those of one trace. The index of a step is a real tensor, whose value Python can read."""

    def __init__(self, iterate: Callable[[Selection, FrameType], Iterator[Any]]) -> None:
        self._iterate, self._real = iterate, WeakIdKeyDictionary()
        # By the memory of the indices: they, their mask, and where in the trace they were made.
        self._found: dict[int, tuple[torch.Tensor, torch.Tensor, int]] = {}

    def note(self, name: str, args: Any, kwargs: Any, result: Any) -> None:
        mask = (of := formula_for(name, "gives_indices")) and of(*args, **kwargs)
        if is_fake(mask) and mask.ndim == 1 and type(mask.shape[0]) is int:
            (indices,) = pytree.tree_leaves(result)
            self._found[storage_id(indices)] = indices, mask, position()

    def rows(self, x: torch.Tensor, as_lists: bool = False) -> Selection | None:
        """Stands in for the rows of such indices, or of a view that has them all."""
        if not self._found or storage_id(x) not in self._found:
            return None
        indices, mask, start = self._found[storage_id(x)]
        count = indices.shape[0]
        is_whole = x.ndim and is_alike(x, indices.view(count, *[1] * (x.ndim - 1))) and x.stride(0)
        is_changed = {storage_id(x), storage_id(mask)} & written_memory(nodes_from(start))
        if is_changed or not (is_whole and is_data_dependent(count)):
            return None
        if mask.shape[0] > MOST_INDICES:
            raise refusal(f"the mask has more than {MOST_INDICES} elements", lines.caller())

        def item(index: int) -> Any:
            row = self.really(torch.full, [1] * (x.ndim - 1), index, device=x.device)
            return self.really(row.tolist) if as_lists else row

        return Selection(mask.bool().clone(), item, self._iterate)

    def is_index(self, operand: Any) -> bool:
        return bool(self._real) and torch.is_tensor(operand) and operand in self._real

    def runs_really(self, name: str, args: Any, kwargs: Any) -> bool:
        if not (args and self.is_index(args[0]) and has_trait(name, "runs_on_indices")):
            return False
        return all(type(x) in (int, str) or self.is_index(x) for x in (*args, *kwargs.values()))

    def really(self, function: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        with untraced():
            made = function(*args, **kwargs)
        if torch.is_tensor(made):
            self._real[made] = None
        return made


class OptionalStep:
    def __init__(self, variables: Variables, answers: Callable[[], Any]) -> None:
        self._variables, self._answers = variables, answers

    def run(self, is_taken: torch.Tensor, item: Any) -> Iterator[Any]:
        """Gives the item, and marks what the model does until it asks for the next."""
        tensors = {path: x for path, x in self._variables.contents()[1].items() if is_fake(x)}
        buffers = {storage_id(x): base_of(x) for x in tensors.values()}
        contents = {key: x.clone() for key, x in buffers.items()}
        given = {path: x.clone() for path, x in tensors.items()}
        branch, step = Branch(is_taken.clone(), []), Step(self._variables, self._answers)
        yield item
        nodes, leaves = nodes_from(step.start), step.ended(tensors)
        if not (written := written_memory(nodes) - made_memory(nodes)) <= buffers.keys():
            raise NoLoop("it writes in place to a tensor that is no variable of its function")
        changed = {path: leaves[path] for path in tensors if leaves[path] is not tensors[path]}
        check_holders(self._variables.contents()[0], changed)
        finals = {path: x.clone() for path, x in changed.items()}
        new = {key: x.clone() for key, x in buffers.items() if key in written}
        if any(x.requires_grad for x in (*finals.values(), *new.values())):
            raise NoLoop("autograd records it")
        branch.states += [(given[path], x) for path, x in finals.items()]
        branch.states += [(contents[key], x) for key, x in new.items()]
        branch.end = is_taken.clone()
        self._variables.replace(finals)
        for key, content in new.items():
            buffers[key].copy_(content)
        self.markers = branch
        # A marker hides which tensors share memory, so nothing may write to this from now on.
        self._held = [x for path in changed for x in (tensors[path], changed[path], finals[path])]
        self.frozen, self.frozen_from = {*map(storage_id, self._held)}, position()
