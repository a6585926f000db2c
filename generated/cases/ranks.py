# Written by `trtrules generate`. Do not edit.
from trtrules.validation.records import Cases

CASES = [
    Cases(
        "kthvalue",
        samples=[{"input": {"shape": [2, 6], "high": 50, "distinct": True}, "k": 2}],
        raises=[
            {"bad": [{"input": "empty"}], "sample": {"dim": 0, "k": 1}},
            {"bad": [{"k": 0}, {"k": 7}]},
        ],
    ),
    Cases("median", samples=[{"input": [2, 4]}]),
    Cases(
        "median.dim",
        samples=[
            {
                "input": {"data": [[3, 1], [float("nan"), 7], [5, 2], [4, 0]]},
                "dim": 0,
                "keepdim": True,
                "dtypes": ["float16", "float32"],
            }
        ],
        raises=[
            {"bad": [{"input": "empty"}], "sample": {"dim": 0}},
        ],
    ),
    Cases(
        "mode",
        samples=[
            {"input": {"data": [[3, 1, 2], [5, 4, 7]]}, "dtypes": ["uint8", "int64", "float32"]}
        ],
        raises=[
            {"bad": [{"input": "empty"}], "sample": {"dim": 0}},
        ],
    ),
    Cases("nanmedian", samples=[{"input": [2, 4]}]),
    Cases(
        "nanmedian.dim",
        samples=[
            {
                "input": {"data": [[3, 1], [float("nan"), 7], [5, 2], [4, 0]]},
                "dim": 0,
                "keepdim": True,
                "dtypes": ["float16", "float32"],
            }
        ],
        raises=[
            {"bad": [{"input": "empty"}], "sample": {"dim": 0}},
        ],
    ),
    Cases(
        "nanquantile",
        accumulates=True,
        samples=[
            {"input": [3, 4], "q": 0.3, "values": "tame"},
            {
                "input": [6, 5],
                "q": {"data": [0, 0.375, 1]},
                "dim": 0,
                "keepdim": True,
                "interpolation": "higher",
            },
            {
                "input": [11],
                "q": {"data": [0.1, 0.3, 0.6, 0.7, 0.9]},
                "interpolation": "higher",
                "values": "tame",
            },
        ],
        raises=[
            {"bad": [{"input": "empty"}]},
            {"bad": [{"q": 1.5}, {"q": -0.5}], "sample": {"q": {"data": [0.25, 0.5]}}},
        ],
    ),
    Cases(
        "quantile",
        accumulates=True,
        samples=[
            {"input": [3, 4], "q": 0.3, "values": "tame"},
            {
                "input": [6, 5],
                "q": {"data": [0, 0.375, 1]},
                "dim": 0,
                "keepdim": True,
                "interpolation": "nearest",
            },
        ],
        raises=[
            {"bad": [{"input": "empty"}]},
            {"bad": [{"q": 1.5}, {"q": -0.5}], "sample": {"q": {"data": [0.25, 0.5]}}},
        ],
    ),
]
