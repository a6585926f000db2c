"""Stands in for torchvision's batched_nms, which branches on the number of boxes."""

from __future__ import annotations

import importlib
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import torch

_MODULE = "torchvision.ops.boxes"


@torch.library.custom_op("trtrules::batched_nms", mutates_args=())
def _batched_nms(
    boxes: torch.Tensor, scores: torch.Tensor, idxs: torch.Tensor, iou_threshold: float
) -> torch.Tensor:
    return importlib.import_module(_MODULE).batched_nms(boxes, scores, idxs, iou_threshold)


@_batched_nms.register_fake
def _kept(boxes: torch.Tensor, *others: object) -> torch.Tensor:
    return boxes.new_empty(torch.library.get_ctx().new_dynamic_size(), dtype=torch.int64)


def _as_one_op(
    boxes: torch.Tensor, scores: torch.Tensor, idxs: torch.Tensor, iou_threshold: float
) -> torch.Tensor:
    return torch.ops.trtrules.batched_nms(boxes, scores, idxs, iou_threshold)


@contextmanager
def batched_nms_as_one_op() -> Iterator[None]:
    """The function's code is swapped, since models have imported the function itself."""
    function = getattr(sys.modules.get(_MODULE), "batched_nms", _as_one_op)
    own, function.__code__ = function.__code__, _as_one_op.__code__
    try:
        yield
    finally:
        function.__code__ = own
