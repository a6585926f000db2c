# Written by `trtrules generate`. Do not edit.
from trtrules.validation.records import Cases

CASES = [
    Cases(
        "batched_nms",
        needs="torchvision",
        inexact="boxes in half precision are moved apart and measured in float32.",
        samples=[
            {
                "boxes": {
                    "data": [[0, 0, 4, 4], [1, 0, 5, 4], [2, 0, 6, 4], [3, 0, 7, 4], [0, 0, 4, 3]]
                },
                "scores": [5],
                "idxs": {"shape": [5], "high": 2, "dtype": "int64"},
                "iou_threshold": 0.5,
                "values": "tame",
                "dtypes": ["float32"],
            },
            {
                "boxes": {"data": [[90, 90, 100, 100], [-11, -11, -1, -1]]},
                "scores": [2],
                "idxs": {"data": [0, 1], "dtype": "int64"},
                "iou_threshold": 0.5,
                "values": "tame",
                "dtypes": ["float32"],
            },
        ],
    ),
    Cases(
        "deform_conv2d",
        accumulates=True,
        needs="torchvision",
        values={"*": "tame"},
        samples=[
            {
                "input": [5, 4, 7, 9],
                "weight": [6, 2, 3, 2],
                "offset": [5, 24, 4, 7],
                "mask": [5, 12, 4, 7],
                "bias": [6],
                "stride_h": 2,
                "stride_w": 1,
                "pad_h": 1,
                "pad_w": 0,
                "dilation_h": 1,
                "dilation_w": 2,
                "groups": 2,
                "offset_groups": 2,
                "use_mask": True,
                "dtypes": ["float32"],
            }
        ],
    ),
    Cases(
        "nms",
        needs="torchvision",
        inexact="boxes in half precision are measured in float32.",
        samples=[
            {
                "dets": {
                    "data": [
                        [0, 0, 4, 4],
                        [1, 0, 5, 4],
                        [2, 0, 6, 4],
                        [3, 0, 7, 4],
                        [0, 0, 4, 2],
                        [9, 9, 9, 9],
                    ]
                },
                "scores": {"shape": [6], "high": 3},
                "iou_threshold": 0.5,
                "dtypes": ["float32"],
            },
            {
                "dets": [40, 4],
                "scores": [40],
                "iou_threshold": 0.1,
                "values": "tame",
                "dtypes": ["float32"],
            },
        ],
    ),
    Cases(
        "roi_align",
        accumulates=True,
        half_sums=True,
        needs="torchvision",
        values={"*": "tame"},
        samples=[
            {
                "input": [2, 3, 9, 11],
                "rois": {
                    "data": [
                        [0, 1.5, 2, 13, 9.3],
                        [1, -7, -5, 41, 30],
                        [1, 6, 6, 6.5, 6],
                        [0, 0, 0, 12, 12],
                    ]
                },
                "spatial_scale": 0.5,
                "pooled_height": 2,
                "pooled_width": 3,
                "sampling_ratio": 2,
                "aligned": True,
                "dtypes": ["float32"],
            },
            {
                "input": [2, 3, 9, 11],
                "rois": {
                    "data": [
                        [0, 1.5, 2, 13, 9.3],
                        [1, -7, -5, 41, 30],
                        [1, 6, 6, 6.5, 6],
                        [0, 0, 0, 12, 12],
                    ]
                },
                "spatial_scale": 0.5,
                "pooled_height": 2,
                "pooled_width": 3,
                "sampling_ratio": -1,
                "aligned": False,
                "dtypes": ["float32"],
            },
            {
                "input": [2, 3, 9, 11],
                "rois": {
                    "data": [
                        [0, 1.5, 2, 13, 9.3],
                        [1, -7, -5, 41, 30],
                        [1, 6, 6, 6.5, 6],
                        [0, 0, 0, 12, 12],
                    ]
                },
                "spatial_scale": 1.0,
                "pooled_height": 3,
                "pooled_width": 2,
                "sampling_ratio": 0,
                "aligned": True,
                "dtypes": ["float32"],
            },
        ],
    ),
    Cases(
        "roi_pool",
        accumulates=True,
        first_only=True,
        needs="torchvision",
        samples=[
            {
                "input": [2, 3, 9, 11],
                "rois": {
                    "data": [
                        [0, 1.5, 2, 13, 9.3],
                        [1, -7, -5, 41, 30],
                        [1, 6, 6, 6.5, 6],
                        [0, 0, 0, 12, 12],
                    ]
                },
                "spatial_scale": 0.5,
                "pooled_height": 2,
                "pooled_width": 3,
                "dtypes": ["float32"],
            },
            {
                "input": [2, 3, 9, 11],
                "rois": {
                    "data": [
                        [0, 1.5, 2, 13, 9.3],
                        [1, -7, -5, 41, 30],
                        [1, 6, 6, 6.5, 6],
                        [0, 0, 0, 12, 12],
                    ]
                },
                "spatial_scale": 1.0,
                "pooled_height": 7,
                "pooled_width": 3,
                "values": "tame",
                "dtypes": ["float32"],
            },
        ],
    ),
]
