# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from trtrules.generated import helpers
from trtrules.generated.tables import FLOAT32, INT64
from trtrules.ir import static
from trtrules.ir.builder import Builder
from trtrules.ir.registry import converter
from trtrules.ir.roles import Like, Results, Tensor
from trtrules.promotion import join

from ..plans import FLOAT_IN_FLOAT32_TO_INT64_FP16_FLOAT, FLOAT_IN_OPMATH_FP16_FLOAT


# rules/ops/detection.yaml: batched_nms
@converter(
    "batched_nms",
    FLOAT_IN_FLOAT32_TO_INT64_FP16_FLOAT,
    binds=["trtrules.batched_nms"],
)
def convert_batched_nms(
    g: Builder, boxes: Tensor, scores: Tensor, idxs: Like, iou_threshold: float
) -> Results:
    plan = g.plan(FLOAT_IN_FLOAT32_TO_INT64_FP16_FLOAT, join(boxes, scores))
    boxes, scores = g.operands(plan, boxes, scores)
    # classes, is_moved = (cast(idxs, float32)[:, None], constant(boxes.shape[0], int64) <= 25000)
    classes, is_moved = (
        g.getitem(g.cast(idxs, FLOAT32), (slice(None, None), None)),
        helpers.less_equal(g, g.constant(boxes.shape[0], INT64), 25000),
    )
    # offsets = select(is_moved, classes * (reduce_max(boxes) + 1), 0)
    offsets = g.select(is_moved, g.mul(classes, g.add(helpers.reduce_max(g, boxes), 1)), 0)
    # surviving_boxes(concat([boxes + offsets, select(is_moved, 0, classes)], 1), scores, iou_threshold)
    return g.result(
        plan,
        helpers.surviving_boxes(
            g,
            g.concat([g.add(boxes, offsets), g.select(is_moved, 0, classes)], 1),
            scores,
            iou_threshold,
        ),
    )


# rules/ops/detection.yaml: deform_conv2d
@converter(
    "deform_conv2d",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torchvision.deform_conv2d"],
    multiplies=True,
)
def convert_deform_conv2d(
    g: Builder,
    input: Tensor,
    weight: Tensor,
    offset: Tensor,
    mask: Tensor,
    bias: Tensor,
    stride_h: int,
    stride_w: int,
    pad_h: int,
    pad_w: int,
    dilation_h: int,
    dilation_w: int,
    groups: int,
    offset_groups: int,
    use_mask: bool,
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(input, weight, offset, mask, bias))
    input, weight, offset, mask, bias = g.operands(plan, input, weight, offset, mask, bias)
    (images, channels, height, width), space = (input.shape, offset.shape[2:])
    planes, taps = (images * offset_groups, static.prod(weight.shape[2:]))
    # offsets = reshape(offset, [images, offset_groups, *weight.shape[2:], 2, *space])
    offsets = g.reshape(offset, [images, offset_groups, *weight.shape[2:], 2, *space])
    # ys, y_weights, y_inside = moved_taps(offsets[:, :, :, :, 0], 0, stride_h, pad_h, dilation_h, height)
    ys, y_weights, y_inside = helpers.moved_taps(
        g,
        g.getitem(
            offsets, (slice(None, None), slice(None, None), slice(None, None), slice(None, None), 0)
        ),
        0,
        stride_h,
        pad_h,
        dilation_h,
        height,
    )
    # xs, x_weights, x_inside = moved_taps(offsets[:, :, :, :, 1], 1, stride_w, pad_w, dilation_w, width)
    xs, x_weights, x_inside = helpers.moved_taps(
        g,
        g.getitem(
            offsets, (slice(None, None), slice(None, None), slice(None, None), slice(None, None), 1)
        ),
        1,
        stride_w,
        pad_w,
        dilation_w,
        width,
    )
    # rows = reshape(iota(planes), [images, offset_groups, 1, 1]) * height + ys
    rows = g.add(g.mul(g.reshape(g.iota(planes), [images, offset_groups, 1, 1]), height), ys)
    # index = merged(rows[..., None] * width + xs[..., None, :], 3, 4)
    index = helpers.merged(
        g,
        g.add(
            g.mul(g.getitem(rows, (..., None)), width),
            g.getitem(xs, (..., None, slice(None, None))),
        ),
        3,
        4,
    )
    # weights = merged(y_weights[..., None] * x_weights[..., None, :], 3, 4)
    weights = helpers.merged(
        g,
        g.mul(
            g.getitem(y_weights, (..., None)), g.getitem(x_weights, (..., None, slice(None, None)))
        ),
        3,
        4,
    )
    # inside = merged(y_inside[..., None] & x_inside[..., None, :], 3, 4)
    inside = helpers.merged(
        g,
        g.logical_and(
            g.getitem(y_inside, (..., None)), g.getitem(x_inside, (..., None, slice(None, None)))
        ),
        3,
        4,
    )
    # pixels = pixel_rows(reshape(input, [planes, channels // offset_groups, height, width]))
    pixels = helpers.pixel_rows(
        g, g.reshape(input, [planes, channels // offset_groups, height, width])
    )
    # sampled = reduce_sum(select(inside[..., None], take(pixels, index, 0), 0) * weights[..., None], [3])
    sampled = g.reduce_sum(
        g.mul(
            g.select(g.getitem(inside, (..., None)), g.take(pixels, index, 0), 0),
            g.getitem(weights, (..., None)),
        ),
        [3],
    )
    # sampled = sampled * reshape(mask, [*weights.shape[:3], 1]) if use_mask else sampled
    sampled = g.mul(sampled, g.reshape(mask, [*weights.shape[:3], 1])) if use_mask else sampled
    # columns = reshape(permute(sampled, [0, 1, 3, 2]), [images, groups, channels // groups * taps, prod(space)])
    columns = g.reshape(
        g.permute(sampled, [0, 1, 3, 2]),
        [images, groups, channels // groups * taps, static.prod(space)],
    )
    # made = reshape(weight, [groups, weight.shape[0] // groups, -1]) @ columns
    made = g.matmul(g.reshape(weight, [groups, weight.shape[0] // groups, -1]), columns)
    # reshape(made, [images, weight.shape[0], *space]) + bias[:, None, None]
    return g.result(
        plan,
        g.add(
            g.reshape(made, [images, weight.shape[0], *space]),
            g.getitem(bias, (slice(None, None), None, None)),
        ),
    )


# rules/ops/detection.yaml: nms
@converter(
    "nms",
    FLOAT_IN_FLOAT32_TO_INT64_FP16_FLOAT,
    binds=["torchvision.nms"],
)
def convert_nms(g: Builder, dets: Tensor, scores: Tensor, iou_threshold: float) -> Results:
    plan = g.plan(FLOAT_IN_FLOAT32_TO_INT64_FP16_FLOAT, join(dets, scores))
    dets, scores = g.operands(plan, dets, scores)
    # surviving_boxes(dets, scores, iou_threshold)
    return g.result(plan, helpers.surviving_boxes(g, dets, scores, iou_threshold))


# rules/ops/detection.yaml: roi_align
@converter(
    "roi_align",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torchvision.roi_align"],
    multiplies=True,
)
def convert_roi_align(
    g: Builder,
    input: Tensor,
    rois: Tensor,
    spatial_scale: float,
    pooled_height: int,
    pooled_width: int,
    sampling_ratio: int,
    aligned: bool,
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(input, rois))
    input, rois = g.operands(plan, input, rois)
    if sampling_ratio > 0:
        # aligned_by_taps(input, rois, spatial_scale, [pooled_height, pooled_width], sampling_ratio, aligned)
        return g.result(
            plan,
            helpers.aligned_by_taps(
                g,
                input,
                rois,
                spatial_scale,
                [pooled_height, pooled_width],
                sampling_ratio,
                aligned,
            ),
        )
    # aligned_by_products(input, rois, spatial_scale, [pooled_height, pooled_width], aligned)
    return g.result(
        plan,
        helpers.aligned_by_products(
            g, input, rois, spatial_scale, [pooled_height, pooled_width], aligned
        ),
    )


# rules/ops/detection.yaml: roi_pool
@converter(
    "roi_pool",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torchvision.roi_pool"],
)
def convert_roi_pool(
    g: Builder,
    input: Tensor,
    rois: Tensor,
    spatial_scale: float,
    pooled_height: int,
    pooled_width: int,
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(input, rois))
    input, rois = g.operands(plan, input, rois)
    # largest_in_bins(input, rois, spatial_scale, [pooled_height, pooled_width])
    return g.result(
        plan, helpers.largest_in_bins(g, input, rois, spatial_scale, [pooled_height, pooled_width])
    )
