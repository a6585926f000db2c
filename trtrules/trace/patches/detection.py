"""Stands in for the functions of torchvision that branch or loop on the number of boxes."""

from __future__ import annotations

import importlib
import sys
from collections.abc import Iterator
from typing import Any

import torch

from ...patches import replaced_code
from ...torch_private import Setting
from .asserts import assert_in_graph

_BOXES, _HEADS = "torchvision.ops.boxes", "torchvision.models.detection.roi_heads"


@torch.library.custom_op("trtrules::batched_nms", mutates_args=())
def _batched_nms(
    boxes: torch.Tensor, scores: torch.Tensor, idxs: torch.Tensor, iou_threshold: float
) -> torch.Tensor:
    return importlib.import_module(_BOXES).batched_nms(boxes, scores, idxs, iou_threshold)


@_batched_nms.register_fake
def _kept(boxes: torch.Tensor, *others: object) -> torch.Tensor:
    return boxes.new_empty(torch.library.get_ctx().new_dynamic_size(), dtype=torch.int64)


def _stretched(masks: torch.Tensor, first: Any, last: Any, length: Any, axis: int) -> torch.Tensor:
    """Resizes an axis of each mask linearly to the pixels from `first` to `last`, among zeros."""
    side, others = masks.shape[axis], 3 - axis
    pixels = torch.arange(length, device=masks.device)
    step = torch.full((), side, dtype=masks.dtype, device=masks.device) / (last - first + 1).clamp(
        min=1
    )
    places = (step * (pixels - first + 0.5) - 0.5).clamp(0, side - 1)
    below = places.long()
    ends = below, (below + 1).clamp(max=side - 1)
    low, high = (masks.take_along_dim(at.unsqueeze(others), axis) for at in ends)
    share = (places - below).unsqueeze(others)
    is_inside = ((first <= pixels) & (pixels <= last)).unsqueeze(others)
    return (low * (1 - share) + high * share).where(is_inside, 0)


def _pasted(
    own: Any, masks: torch.Tensor, boxes: torch.Tensor, img_shape: Any, padding: int = 1
) -> torch.Tensor:
    """`paste_masks_in_image`, for all masks at once."""
    heads, (height, width) = sys.modules[_HEADS], img_shape
    padded, scale = heads.expand_masks(masks, padding)
    left, top, right, bottom = heads.expand_boxes(boxes, scale).long()[:, :, None].unbind(1)
    touches = (left <= width) & (top <= height) & (right >= -1) & (bottom >= -1)
    assert_in_graph(touches.all(), "a mask's box lies outside the image")
    wide = padded[:, 0].to(torch.promote_types(masks.dtype, torch.float32))
    rows = _stretched(wide, left, right, width, 2)
    return _stretched(rows, top, bottom, height, 1)[:, None].to(masks.dtype)


def boxes_at_once() -> Iterator[Setting]:
    if _BOXES in sys.modules:
        op = torch.ops.trtrules.batched_nms
        yield replaced_code(sys.modules[_BOXES].batched_nms, lambda own, *a, **k: op(*a, **k))
    if _HEADS in sys.modules:
        yield replaced_code(sys.modules[_HEADS].paste_masks_in_image, _pasted)
