"""Keeps a module's calls, sorted by their form: all of a call but its sizes and its numbers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import torch

from ..frontends.parameters import defaults_of, parameter_names
from ..runtime.nesting import Nesting
from ..runtime.signature import Call, is_default
from ..shapes.inputs import Shapes, shapes_of
from ..tensor_types import dtype_name

MOST_CALLS, MOST_SHAPES = 8, 1024  # that are kept of one form


def autocasting() -> list[str]:
    """For CUDA and the CPU, the dtype of autocast, or nothing."""
    return [
        dtype_name(torch.get_autocast_dtype(kind)) if torch.is_autocast_enabled(kind) else ""
        for kind in ("cuda", "cpu")
    ]


def _copies(tensors: Sequence[torch.Tensor]) -> list[torch.Tensor]:
    with torch.inference_mode(False):
        made = {id(x): x.detach().clone() for x in tensors}
    return [made[id(x)] for x in tensors]


@dataclass
class Recorded:
    """One call. The model may write to its arguments, so each use gets new ones."""

    tensors: list[torch.Tensor]
    nesting: Nesting  # of its `args` and `kwargs`

    def call(self) -> Call:
        args, kwargs = self.nesting.join(_copies(self.tensors))
        return Call(*args, **kwargs)

    @property
    def form(self) -> str:
        plain = {
            k: type(x) if type(x) in (int, float) else x for k, x in self.nesting.plain.items()
        }
        kinds = [(x.dtype, x.ndim, x.device) for x in self.tensors]
        return repr((self.nesting.spec, plain, kinds, autocasting()))


class Reader:
    """Reads a module's calls alike, however their arguments are spelled."""

    def __init__(self, forward: Any) -> None:
        self._names, self._defaults = parameter_names(forward), defaults_of(forward)

    def __call__(self, args: Sequence[Any], kwargs: dict[str, Any]) -> Recorded:
        """Raises a ConversionError for an argument that no engine can take."""
        if len(args) <= len(self._names) and kwargs.keys().isdisjoint(self._names[: len(args)]):
            given = dict(zip(self._names, args)) | kwargs
            given = {name: given[name] for name in (*self._names, *given) if name in given}
            args = ()
            kwargs = {k: x for k, x in given.items() if not is_default(self._defaults, k, x)}
        return Recorded(*Nesting.of(([*args], kwargs), (torch.Tensor,), "input"))


@dataclass
class Calls:
    """Those of one form."""

    autocast: list[str] = field(default_factory=autocasting)
    kept: list[Recorded] = field(default_factory=list)
    shapes: dict[Shapes, None] = field(default_factory=dict)  # also of those that are not kept
    is_new: bool = False  # it has calls for which nothing has been built yet

    def _takes(self, call: Recorded) -> bool:
        seen = ((shapes_of(each.tensors), each.nesting.plain) for each in self.kept)
        return (
            len(self.kept) < MOST_CALLS
            and (shapes_of(call.tensors), call.nesting.plain) not in seen
        )

    @contextmanager
    def adding(self, call: Recorded) -> Iterator[None]:
        """Adds a call that runs within the block, unless it raises."""
        kept = [Recorded(_copies(call.tensors), call.nesting)] if self._takes(call) else []
        shapes = shapes_of(call.tensors)
        yield
        self.kept, self.is_new = [*self.kept, *kept], True
        if len(self.shapes) < MOST_SHAPES:
            self.shapes[shapes] = None
