"""Finds the models whose precision must be planned op by op, which only export's graph allows."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from torch.overrides import TorchFunctionMode

from ...eager.float32_requests import is_autocast_turned_off, is_widening
from ...eager.half_range import NEAR_LIMIT, peak_of
from ...eager.model import Eager, NoAnswer
from ...options import Options
from ...shapes.inputs import realistic, shapes_of

_LEAST_MASK = 1e9  # such a number is a constant, which stays in float32 by itself


class _Watch(TorchFunctionMode):
    is_unsafe = False

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        name, kwargs = getattr(func, "__name__", "").strip("_"), kwargs or {}
        result = func(*args, **kwargs)
        if not self.is_unsafe:
            self.is_unsafe = (
                is_widening(name, args, kwargs)
                or is_autocast_turned_off()
                or NEAR_LIMIT < peak_of(f"aten.{name}", args, kwargs, result) < _LEAST_MASK
            )
        return result


def is_unsafe_in_half(eager: Eager, options: Options) -> bool:
    """Whether `fp16_mode` would keep some op in float32 for more than its rule's policy."""
    if not options.fp16_mode:
        return False
    with suppress(NoAnswer):
        eager.answer(realistic(eager.examples, shapes_of(eager.examples)), watch := _Watch())
    return watch.is_unsafe
