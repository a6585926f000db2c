# torchvision's ops. Nothing here imports it.
format: 1

nms:
  sig: "(dets: Tensor, scores: Tensor, iou_threshold: float)"
  binds: [torchvision.nms]
  needs: torchvision
  promote: {common: join, compute: float32, result: int64}
  dtypes: [float]
  emit: surviving_boxes(dets, scores, iou_threshold)
  inexact: boxes in half precision are measured in float32.
  samples:
    - {dets: {data: [[0, 0, 4, 4], [1, 0, 5, 4], [2, 0, 6, 4], [3, 0, 7, 4], [0, 0, 4, 2], [9, 9, 9, 9]]},
       scores: {shape: [6], high: 3}, iou_threshold: 0.5, dtypes: [float32]}
    - {dets: [40, 4], scores: [40], iou_threshold: 0.1, values: tame, dtypes: [float32]}

# It stands in for torchvision's function of that name, which is Python with a branch on a size.
batched_nms:
  sig: "(boxes: Tensor, scores: Tensor, idxs: Like, iou_threshold: float)"
  binds: [trtrules.batched_nms]
  needs: torchvision
  promote: {common: join, compute: float32, result: int64}
  dtypes: [float]
  # Up to 25,000 boxes, torchvision on CUDA moves the classes apart. Negative coordinates can then meet.
  emit: |
    classes, is_moved = cast(idxs, float32)[:, None], constant(boxes.shape[0], int64) <= 25000
    offsets = select(is_moved, classes * (reduce_max(boxes) + 1), 0)
    surviving_boxes(concat([boxes + offsets, select(is_moved, 0, classes)], 1), scores, iou_threshold)
  inexact: boxes in half precision are moved apart and measured in float32.
  samples:
    - {boxes: {data: [[0, 0, 4, 4], [1, 0, 5, 4], [2, 0, 6, 4], [3, 0, 7, 4], [0, 0, 4, 3]]}, scores: [5],
       idxs: {shape: [5], high: 2, dtype: int64}, iou_threshold: 0.5, values: tame, dtypes: [float32]}
    - {boxes: {data: [[90, 90, 100, 100], [-11, -11, -1, -1]]}, scores: [2], idxs: {data: [0, 1], dtype: int64},
       iou_threshold: 0.5, values: tame, dtypes: [float32]}

roi_align:
  sig: "(input: Tensor, rois: Tensor, spatial_scale: float, pooled_height: int, pooled_width: int,
         sampling_ratio: int, aligned: bool)"
  binds: [torchvision.roi_align]
  needs: torchvision
  promote: reduce
  dtypes: [float]
  emit:
    sampling_ratio > 0:
      aligned_by_taps(input, rois, spatial_scale, [pooled_height, pooled_width], sampling_ratio, aligned)
    not sampling_ratio > 0: aligned_by_products(input, rois, spatial_scale, [pooled_height, pooled_width], aligned)
  values: tame
  samples:
    - {input: [2, 3, 9, 11], rois: &rois {data: [[0, 1.5, 2, 13, 9.3], [1, -7, -5, 41, 30], [1, 6, 6, 6.5, 6],
       [0, 0, 0, 12, 12]]}, spatial_scale: 0.5, pooled_height: 2, pooled_width: 3, sampling_ratio: 2,
       aligned: true, dtypes: [float32]}
    - {input: [2, 3, 9, 11], rois: *rois, spatial_scale: 0.5, pooled_height: 2, pooled_width: 3, sampling_ratio: -1,
       aligned: false, dtypes: [float32]}
    - {input: [2, 3, 9, 11], rois: *rois, spatial_scale: 1.0, pooled_height: 3, pooled_width: 2, sampling_ratio: 0,
       aligned: true, dtypes: [float32]}

roi_pool:
  sig: "(input: Tensor, rois: Tensor, spatial_scale: float, pooled_height: int, pooled_width: int)"
  binds: [torchvision.roi_pool]
  needs: torchvision
  promote: reduce
  dtypes: [float]
  first_only: true
  emit: largest_in_bins(input, rois, spatial_scale, [pooled_height, pooled_width])
  samples:
    - {input: [2, 3, 9, 11], rois: *rois, spatial_scale: 0.5, pooled_height: 2, pooled_width: 3, dtypes: [float32]}
    - {input: [2, 3, 9, 11], rois: *rois, spatial_scale: 1.0, pooled_height: 7, pooled_width: 3,
       values: tame, dtypes: [float32]}

deform_conv2d:
  sig: "(input: Tensor, weight: Tensor, offset: Tensor, mask: Tensor, bias: Tensor, stride_h: int, stride_w: int,
         pad_h: int, pad_w: int, dilation_h: int, dilation_w: int, groups: int, offset_groups: int, use_mask: bool)"
  binds: [torchvision.deform_conv2d]
  needs: torchvision
  promote: reduce
  dtypes: [float]
  emit: |
    (images, channels, height, width), space = input.shape, offset.shape[2:]
    planes, taps = images * offset_groups, prod(weight.shape[2:])
    offsets = reshape(offset, [images, offset_groups, *weight.shape[2:], 2, *space])
    ys, y_weights, y_inside = moved_taps(offsets[:, :, :, :, 0], 0, stride_h, pad_h, dilation_h, height)
    xs, x_weights, x_inside = moved_taps(offsets[:, :, :, :, 1], 1, stride_w, pad_w, dilation_w, width)
    rows = reshape(iota(planes), [images, offset_groups, 1, 1]) * height + ys
    index = merged(rows[..., None] * width + xs[..., None, :], 3, 4)
    weights = merged(y_weights[..., None] * x_weights[..., None, :], 3, 4)
    inside = merged(y_inside[..., None] & x_inside[..., None, :], 3, 4)
    pixels = pixel_rows(reshape(input, [planes, channels // offset_groups, height, width]))
    sampled = reduce_sum(select(inside[..., None], take(pixels, index, 0), 0) * weights[..., None], [3])
    sampled = sampled * reshape(mask, [*weights.shape[:3], 1]) if use_mask else sampled
    columns = reshape(permute(sampled, [0, 1, 3, 2]), [images, groups, channels // groups * taps, prod(space)])
    made = reshape(weight, [groups, weight.shape[0] // groups, -1]) @ columns
    reshape(made, [images, weight.shape[0], *space]) + bias[:, None, None]
  values: tame
  samples:
    - {input: [5, 4, 7, 9], weight: [6, 2, 3, 2], offset: [5, 24, 4, 7], mask: [5, 12, 4, 7], bias: [6], stride_h: 2,
       stride_w: 1, pad_h: 1, pad_w: 0, dilation_h: 1, dilation_w: 2, groups: 2, offset_groups: 2,
       use_mask: true, dtypes: [float32]}
