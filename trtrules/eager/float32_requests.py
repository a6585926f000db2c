"""Tells where a float32 model asks for float32, which changes nothing until `fp16_mode` is on."""

from __future__ import annotations

import dis
import functools
import itertools
import sys
import traceback
from types import CodeType
from typing import Any

import torch

from .. import lines


def is_autocast_turned_off() -> bool:
    """Whether the running code lies within `torch.autocast(..., enabled=False)`."""
    is_within = torch.autocast_increment_nesting() > 1
    torch.autocast_decrement_nesting()
    return is_within and not (torch.is_autocast_enabled("cuda") or torch.is_autocast_enabled("cpu"))


@functools.lru_cache(4096)
def _names_float32(code: CodeType, offset: int, method: str) -> bool:
    before = [step.argval for step in dis.get_instructions(code) if step.offset <= offset]
    arguments = itertools.takewhile(lambda name: name != method, reversed(before))
    return any(name in ("float32", "float") for name in arguments)


def is_widening(method: str, args: Any, kwargs: dict[str, Any]) -> bool:
    """Whether the running call is `x.float()` or `x.to(torch.float32)`.

    Only the code tells the second from `x.to(other.dtype)`, which narrows in a half model.
    """
    has_float32 = any(x is torch.float32 for x in (*args, *kwargs.values()))
    if method not in ("to", "type") or not has_float32:
        return method == "float"
    frames = (frame for frame, _ in traceback.walk_stack(sys._getframe()))
    caller = next((each for each in frames if lines.is_models(each.f_code.co_filename)), None)
    if caller is None or method not in caller.f_code.co_names:
        return False
    return _names_float32(caller.f_code, caller.f_lasti, method)
