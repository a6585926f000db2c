"""Stands in for FakeQuantize modules, which keep in tensors whether they observe and quantize."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any
from unittest.mock import patch

import torch

from ...eager.reachable import Reach

# torch.ao and torchao each have such classes.
_MEMBERS = ("observer_enabled", "fake_quant_enabled", "scale", "zero_point", "is_per_channel")


def _with_final_scales(module: Any, is_on: bool, x: torch.Tensor) -> torch.Tensor:
    if not is_on:
        return x
    observer = module.activation_post_process
    given, limits = (x, module.scale, module.zero_point), (observer.quant_min, observer.quant_max)
    if module.is_per_channel:
        return torch.fake_quantize_per_channel_affine(*given, module.ch_axis, *limits)
    return torch.fake_quantize_per_tensor_affine(*given, *limits)


@contextmanager
def fake_quantizers_settled(reach: Reach) -> Iterator[None]:
    """Fixes each quantizer's switches. One that still observes is left alone, and so is refused."""
    modules: Any = (each.owner for each in reach.found if isinstance(each.owner, torch.nn.Module))
    with ExitStack() as stack:
        for module in modules:
            if all(hasattr(module, name) for name in _MEMBERS) and not module.observer_enabled:
                forward = partial(_with_final_scales, module, bool(module.fake_quant_enabled))
                stack.enter_context(patch.dict(vars(module), forward=forward))
        yield
