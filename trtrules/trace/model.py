"""What a front end hands to the pipeline."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import torch

from ..runtime.interface import Interface, Port
from ..runtime.nesting import Nesting
from ..runtime.signature import Defaults
from ..shapes.ranges import Axis
from ..torch_private.fakes import is_fake
from ..torch_private.modes import untraced


def _number(tensor: torch.Tensor) -> Any:
    """What the model is given. No stand-in passes for a bool, so a trace takes each in turn."""
    if is_fake(tensor):
        return bool(tensor) if tensor.dtype == torch.bool else tensor.item()
    with untraced():  # a Python number is never rounded
        return tensor.item()


@dataclass(frozen=True)
class Examples:
    """A model's example arguments as a flat list of tensors, each with its range of shapes."""

    tensors: list[torch.Tensor]
    ports: list[Port]
    nesting: Nesting  # of the list of arguments
    keywords: list[str]  # the arguments' names, as far as they have any
    positional: int  # how many of them may be given by position
    # How many of the last tensors are state. The model then takes all tensors as a first argument.
    state: int | None = None
    identical: list[int] | None = None  # these four are as in Interface
    reads_attributes: bool = False
    parameters: list[str] = field(default_factory=list)
    defaults: Defaults = field(default_factory=dict)
    others: list[list[torch.Tensor]] = field(default_factory=list)  # the tensors of further calls

    @property
    def interface(self) -> Interface:
        """An interface with no results, which flattens and checks a call's arguments."""
        nesting, ports = self.nesting, self.ports[: self.nesting.count]
        interface = Interface(ports, [], nesting, nesting, self.keywords, self.positional)
        return replace(interface, parameters=self.parameters, defaults=self.defaults)

    def bind(self, tensors: Sequence[Any]) -> tuple[list[Any], dict[str, Any]]:
        places = self.identical or range(self.nesting.count)
        given = [_number(tensors[at]) if self.ports[at].is_number else tensors[at] for at in places]
        arguments = self.nesting.join(given)
        named = zip(self.keywords[self.positional :], arguments[self.positional :])
        first = [] if self.state is None else [list(tensors)]
        return [*first, *arguments[: self.positional]], dict(named)


@dataclass(frozen=True)
class Model:
    function: Callable[..., Any]
    examples: Examples
    # For a front end that guards paths itself: only the examples' is traced, with these axes equal.
    one_path: list[list[Axis]] | None = None
    pinned: tuple[int, ...] = ()  # the inputs that lie at the same address in most calls
    # By their names, the weights that the engine reads where they lie, and does not build in.
    live: Mapping[str, torch.Tensor] = field(default_factory=dict)
