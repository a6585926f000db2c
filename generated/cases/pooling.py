# Written by `trtrules generate`. Do not edit.
from trtrules.validation.records import Cases

CASES = [
    Cases(
        "adaptive_avg_pool1d",
        accumulates=True,
        values={"*": "tame"},
        samples=[{"input": [2, 3, 8], "output_size": [3]}],
    ),
    Cases(
        "adaptive_avg_pool2d",
        accumulates=True,
        values={"*": "tame"},
        samples=[
            {"input": [2, 3, 7, 8], "output_size": [5, 3]},
            {"input": [2, 3, 7, 7], "output_size": [1, 1]},
            {"input": [3, 6, 8], "output_size": [3, 2]},
        ],
    ),
    Cases(
        "adaptive_avg_pool3d",
        accumulates=True,
        values={"*": "tame"},
        samples=[{"input": [2, 5, 6, 7], "output_size": [2, 3, 9]}],
    ),
    Cases(
        "adaptive_max_pool1d",
        values={"*": "tame"},
        samples=[{"input": [2, 3, 8], "output_size": [3]}],
    ),
    Cases("adaptive_max_pool2d", samples=[{"input": [2, 3, 7, 8], "output_size": [5, 3]}]),
    Cases(
        "adaptive_max_pool3d",
        values={"*": "tame"},
        samples=[{"input": [2, 5, 6, 7], "output_size": [2, 3, 9]}],
    ),
    Cases(
        "avg_pool1d",
        accumulates=True,
        values={"*": "tame"},
        samples=[
            {
                "input": [2, 3, 8],
                "kernel_size": [3],
                "stride": [2],
                "padding": [1],
                "ceil_mode": True,
            }
        ],
    ),
    Cases(
        "avg_pool2d",
        accumulates=True,
        values={"*": "tame"},
        samples=[
            {
                "input": [2, 3, 7, 8],
                "kernel_size": [3, 2],
                "stride": [2, 3],
                "padding": [1],
                "ceil_mode": True,
                "count_include_pad": False,
            },
            {"input": [3, 7, 7], "kernel_size": [2], "padding": [1], "divisor_override": 3},
        ],
    ),
    Cases(
        "avg_pool3d",
        accumulates=True,
        values={"*": "tame"},
        samples=[
            {
                "input": [2, 5, 6, 7],
                "kernel_size": [2, 3, 2],
                "padding": [1, 1, 0],
                "count_include_pad": False,
            }
        ],
    ),
    Cases(
        "max_pool1d",
        samples=[
            {
                "input": [2, 3, 8],
                "kernel_size": [3],
                "stride": [2],
                "padding": [1],
                "ceil_mode": True,
            }
        ],
    ),
    Cases(
        "max_pool1d_with_indices",
        values={"*": "tame"},
        samples=[
            {
                "input": [2, 3, 8],
                "kernel_size": [3],
                "stride": [2],
                "padding": [1],
                "ceil_mode": True,
            }
        ],
    ),
    Cases(
        "max_pool2d",
        samples=[
            {
                "input": [2, 3, 7, 8],
                "kernel_size": [3, 2],
                "stride": [2, 3],
                "padding": [1],
                "ceil_mode": True,
            },
            {"input": [3, 7, 7], "kernel_size": [2], "dilation": [2, 3]},
        ],
    ),
    Cases(
        "max_pool2d_with_indices",
        samples=[
            {
                "input": [2, 7, 8],
                "kernel_size": [3, 2],
                "stride": [2, 3],
                "padding": [1],
                "dilation": [1, 2],
                "ceil_mode": True,
            }
        ],
    ),
    Cases("max_pool3d", samples=[{"input": [2, 5, 6, 7], "kernel_size": [2, 3, 2]}]),
    Cases(
        "max_pool3d_with_indices",
        values={"*": "tame"},
        samples=[{"input": [2, 5, 6, 7], "kernel_size": [2, 3, 2]}],
    ),
    Cases(
        "max_unpool2d",
        samples=[
            {
                "input": [2, 1, 3],
                "indices": {"shape": [2, 1, 3], "high": 12, "distinct": True},
                "output_size": [2, 6],
            }
        ],
        raises=[
            {"bad": [{"indices": 24}, {"indices": -1}]},
        ],
    ),
    Cases(
        "max_unpool3d",
        samples=[
            {
                "input": [2, 1, 1, 3],
                "indices": {"shape": [2, 1, 1, 3], "high": 24, "distinct": True},
                "output_size": [2, 2, 6],
                "stride": [2, 2, 2],
                "padding": [0, 0, 0],
            }
        ],
        raises=[
            {"bad": [{"indices": 24}, {"indices": -1}]},
        ],
    ),
]
