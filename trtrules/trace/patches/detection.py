"""Stands in for torchvision's batched_nms, which branches on the number of boxes."""

from __future__ import annotations

import importlib
import sys
from contextlib import nullcontext

import torch

from ...patches import replaced_code
from ...torch_private import Setting

_MODULE = "torchvision.ops.boxes"


@torch.library.custom_op("trtrules::batched_nms", mutates_args=())
def _batched_nms(
    boxes: torch.Tensor, scores: torch.Tensor, idxs: torch.Tensor, iou_threshold: float
) -> torch.Tensor:
    return importlib.import_module(_MODULE).batched_nms(boxes, scores, idxs, iou_threshold)


@_batched_nms.register_fake
def _kept(boxes: torch.Tensor, *others: object) -> torch.Tensor:
    return boxes.new_empty(torch.library.get_ctx().new_dynamic_size(), dtype=torch.int64)


def batched_nms_as_one_op() -> Setting:
    if _MODULE not in sys.modules:
        return nullcontext()
    op = torch.ops.trtrules.batched_nms
    return replaced_code(sys.modules[_MODULE].batched_nms, lambda own, *a, **k: op(*a, **k))
