"""Hides from a model that it is being exported, so that it takes the branches that eager does."""

from __future__ import annotations

import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any

import torch

from ... import lines
from ...patches import replaced_code
from ...torch_private.fakes import is_fake

_IS_ON = ContextVar("is_on", default=False)


@contextmanager
def disguised() -> Iterator[None]:
    """For all traces within. It is no default, since a library's code for export is the simpler."""
    token = _IS_ON.set(True)
    try:
        yield
    finally:
        _IS_ON.reset(token)


def _isinstance(own: Callable[..., bool], item: Any, kinds: Any) -> bool:
    is_tensor = is_fake(item) and not isinstance(item, torch.nn.Parameter)
    return issubclass(torch.Tensor, kinds) if is_tensor else own(item, kinds)


def _answer(undo: ExitStack, own: Callable[[], bool]) -> bool:
    """PyTorch itself still gets the truth. A file that asks may also look for fake tensors."""
    frames = (frame for frame, _ in traceback.walk_stack(sys._getframe()))
    asking = next(frame for frame in frames if not lines.is_ours(frame.f_code.co_filename))
    if not lines.is_models(asking.f_code.co_filename):
        return own()
    names = asking.f_globals
    if getattr(old := names.get("isinstance"), "func", None) is not _isinstance:
        names["isinstance"] = partial(_isinstance, old or isinstance)
        undo.callback(lambda: names.update(isinstance=old) if old else names.pop("isinstance"))
    return False


@contextmanager
def questions_answered() -> Iterator[None]:
    """Within `disguised`, a model is not compiled and its tensors are not fake."""
    with ExitStack() as stack:
        if _IS_ON.get():
            for question in (torch.compiler.is_compiling, torch.compiler.is_exporting):
                stack.enter_context(replaced_code(question, partial(_answer, stack)))
        yield
