"""Makes eager attention give zeros for a row that is all masked, as all kernels but cuDNN's do."""

from __future__ import annotations

import math
from contextlib import nullcontext
from typing import Any

import torch
import torch.nn.functional as F
from torch.overrides import TorchFunctionMode

from ..patches import all_of, swapped
from ..torch_private import Setting
from .fused_layers import fast_path_as_usual
from .isolation import has_serving_threads

_ATTENTION = (F.scaled_dot_product_attention, torch.ops.aten.scaled_dot_product_attention.default)


class _ZeroedRows(TorchFunctionMode):
    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        result = func(*args, **(kwargs := kwargs or {}))
        if not any(func is each for each in _ATTENTION):
            return result
        if (mask := args[3] if len(args) > 3 else kwargs.get("attn_mask")) is None:
            return result
        hidden = mask == (-math.inf if mask.is_floating_point() else False)
        # The model may view the result, so it must keep its strides.
        return result.clone().masked_fill_(hidden.all(-1, keepdim=True), 0)


def attention_as_defined() -> Setting:
    kernels = torch.backends.cuda
    if not (kernels.cudnn_sdp_enabled() and kernels.math_sdp_enabled()):
        return nullcontext()
    if has_serving_threads():  # the switch is the whole process's
        return all_of([fast_path_as_usual(), _ZeroedRows()])
    return swapped(kernels.enable_cudnn_sdp, True, False)
