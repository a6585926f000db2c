"""The functions for which the user has registered converters, as a model calls them."""

from __future__ import annotations

import itertools
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from typing import Any

import torch

from ...eager.model import Eager, NoAnswer
from ...shapes.inputs import Tensors
from ...torch_private import pytree
from .registration import is_users, patched
from .stock import core
from .trees import leaves


def users_entries() -> list[dict[str, Any]]:
    return [entry for entry in core.CONVERTERS.values() if is_users(entry)]


@contextmanager
def _intercepted(handle: Callable[[Any, list[Any], Callable[[], Any]], Any]) -> Iterator[None]:
    """On this thread, `handle` gets each call's key, the sizes of its tensors, and the call."""
    thread = threading.get_ident()

    def wrap(entry: dict[str, Any], function: Callable[..., Any]) -> Callable[..., Any]:
        def hooked(*args: Any, **kwargs: Any) -> Any:
            if threading.get_ident() != thread:
                return function(*args, **kwargs)
            shapes = [x.shape for x in leaves((args, kwargs), torch.Tensor)]
            modules = map(id, leaves(args, torch.nn.Module))
            key = entry["method_str"], *modules, *map(len, shapes)
            return handle(key, leaves(shapes), partial(function, *args, **kwargs))

        return hooked

    with ExitStack() as stack:
        for entry in users_entries():
            stack.enter_context(patched(entry, wrap))
        yield


class UsersCalls:
    """Records the calls that a few eager runs make to such functions."""

    def __init__(self, eager: Eager, trials: Iterable[Tensors]) -> None:
        self._sizes: dict[Any, list[tuple[list[int], list[int]]]] = {}  # of operands and results
        self._results: dict[Any, Any] = {}
        for tensors in trials if users_entries() else ():
            with suppress(NoAnswer), eager.kept(), _intercepted(self._recorded):
                eager.guarded(eager.call, tensors)
        self.names = list(dict.fromkeys(key[0] for key in self._sizes))

    def _recorded(self, key: Any, sizes: list[int], call: Callable[[], Any]) -> Any:
        result = self._results[key] = call()
        shapes = [x.shape for x in pytree.tree_leaves(result) if torch.is_tensor(x)]
        self._sizes.setdefault(key, []).append((sizes, leaves(shapes)))
        return result

    def _stood_in(self, key: Any, sizes: list[Any], call: Callable[[], Any]) -> Any:
        given, made = ([*zip(*rows)] for rows in zip(*self._sizes.get(key, [([], [])])))
        if not made or not all(len({*axis}) == 1 or axis in given for axis in made):
            return call()

        def size_of(at: int, axis: tuple[int, ...]) -> Any:
            if axis not in given:
                return axis[0]
            return sizes[at if given[at : at + 1] == [axis] else given.index(axis)]

        rest = itertools.starmap(size_of, enumerate(made))

        def blank(x: torch.Tensor) -> torch.Tensor:
            return torch.zeros([next(rest) for _ in x.shape], dtype=x.dtype, device=x.device)

        return pytree.tree_map_only(torch.Tensor, blank, self._results[key])

    def exportable(self) -> Any:
        """Within it, such calls give zeros, since export may be unable to trace them.

        That needs each size of their results to be fixed, or that of one axis of an operand.
        """
        return _intercepted(self._stood_in)
