"""Replaces a function for one thread, while all others get the function itself."""

from __future__ import annotations

import functools
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from types import FunctionType
from typing import Any
from unittest.mock import patch

import torch

Function = Callable[..., Any]
OWN_THREAD = "trtrules"  # begins the name of each thread that works for a conversion


def _is_helper(thread: threading.Thread) -> bool:
    """Export itself starts tqdm's monitor, and all traces of a model must be made alike."""
    return thread.name.startswith(OWN_THREAD) or type(thread).__module__ == "tqdm._monitor"


def has_other_threads() -> bool:
    """Whether there is one besides this and the helpers, which never run the user's code."""
    helpers = {each.ident for each in threading.enumerate() if _is_helper(each)}
    return bool(sys._current_frames().keys() - helpers - {threading.get_ident()})


@contextmanager
def all_of(managers: Iterable[AbstractContextManager[Any]]) -> Iterator[None]:
    with ExitStack() as stack:
        for manager in managers:
            stack.enter_context(manager)
        yield


@contextmanager
def swapped(put: Callable[[Any], None], own: Any, stand_in: Any) -> Iterator[None]:
    put(stand_in)
    try:
        yield
    finally:
        put(own)


def by_thread(here: Function, elsewhere: Function) -> Function:
    """Calls the first in the present thread, and the second in any other."""
    thread = threading.get_ident()

    def chosen(*args: Any, **kwargs: Any) -> Any:
        # Dynamo cannot trace the question for the thread.
        if not torch.compiler.is_dynamo_compiling() and threading.get_ident() == thread:
            return here(*args, **kwargs)
        return elsewhere(*args, **kwargs)

    return chosen


def replaced(owner: Any, name: str, stand_in: Function) -> AbstractContextManager[Any]:
    """Patches an attribute for this thread. The stand-in gets the original as first argument."""
    own = getattr(owner, name)
    return patch.object(owner, name, by_thread(functools.partial(stand_in, own), own))


def _forwarding(*args: Any, trtrules_target: Any, **kwargs: Any) -> Any:
    return trtrules_target(*args, **kwargs)


@contextmanager
def rerouted(function: Any, choose: Callable[[Function], Function]) -> Iterator[None]:
    """Swaps a function's code, which also reaches those who imported the function itself.

    `choose` takes a copy of the function, and gives what is called in its place.
    """
    code, defaults = function.__code__, function.__kwdefaults__
    own = FunctionType(code, function.__globals__, None, function.__defaults__)
    own.__kwdefaults__ = defaults
    # In this order, the function is whole at each step.
    function.__kwdefaults__ = {**(defaults or {}), "trtrules_target": choose(own)}
    function.__code__ = _forwarding.__code__
    try:
        yield
    finally:
        function.__code__ = code
        function.__kwdefaults__ = defaults


def replaced_code(function: Any, stand_in: Function) -> AbstractContextManager[Any]:
    """As `replaced`, for a Python function under all its names."""
    return rerouted(function, lambda own: by_thread(functools.partial(stand_in, own), own))
