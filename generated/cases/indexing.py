# Written by `trtrules generate`. Do not edit.
from trtrules.validation.records import Cases

CASES = [
    Cases(
        "as_strided",
        samples=[{"input": [3, 4], "size": [3, 2], "stride": [1, 5], "storage_offset": 2}],
    ),
    Cases(
        "gather",
        samples=[
            {"input": [3, 5], "dim": -1, "index": {"shape": [2, 7], "high": 5, "dtype": "int64"}},
            {"input": [], "dim": 0, "index": {"shape": [], "high": 1, "dtype": "int32"}},
        ],
        raises=[
            {"bad": [{"index": 5}, {"index": -1}]},
        ],
    ),
    Cases(
        "getitem",
        samples=[
            {"input": [4, 5, 6], "index": [-1, "...", None, "1:-1:2"]},
            {"input": [4, 5, 6], "index": ["-2:", "1:99"]},
            {
                "input": [4, 5, 6],
                "index": [{"shape": [2, 1], "low": -4, "high": 4}, ":", {"shape": [3], "high": 6}],
            },
            {
                "input": [4, 5, 6],
                "index": [":", {"shape": [2, 1], "high": 5}, {"shape": [3], "high": 6}],
            },
            {"input": [4, 5], "index": [":size"]},
            {"input": [4, 5, 6], "index": [":", {"shape": [5, 6], "dtype": "bool"}]},
        ],
        raises=[
            {
                "bad": [{"index": 5}, {"index": -6}],
                "sample": {"index": [":", {"shape": [3], "high": 5}]},
            },
        ],
    ),
    Cases(
        "index",
        samples=[
            {
                "input": [4, 5, 6],
                "indices": [{"shape": [2, 1], "low": -4, "high": 4}, {"shape": [3], "high": 5}],
            }
        ],
        raises=[
            {"bad": [{"indices": 5}, {"indices": -6}]},
        ],
    ),
    Cases(
        "index_select",
        samples=[
            {"input": [3, 5], "dim": -1, "index": {"shape": [7], "high": 5}},
            {"input": [3, 5], "dim": 0, "index": {"shape": [], "high": 3}},
        ],
        raises=[
            {
                "bad": [{"index": 3}, {"index": -1}],
                "sample": {"dim": 0, "index": {"shape": [7], "high": 3}},
            },
        ],
    ),
    Cases(
        "narrow",
        samples=[{"input": [2, 9], "dim": -1, "start": -8, "length": "size"}],
        raises=[
            {"bad": [{"start": 10}, {"start": -10}], "sample": {"length": 2}},
            {"bad": [{"length": 9}, {"length": -1}]},
        ],
    ),
    Cases(
        "one_hot",
        samples=[{"input": {"shape": [2, 4], "high": 3}, "num_classes": 3}],
        raises=[
            {"bad": [{"input": 3}, {"input": -1}]},
        ],
    ),
    Cases(
        "select",
        samples=[{"dim": -1, "index": -2}, {"dim": 0, "index": "size"}],
        raises=[
            {"bad": [{"index": 16}, {"index": -17}]},
        ],
    ),
    Cases(
        "slice",
        samples=[
            {"dim": 1, "start": -7, "end": 99, "step": 3},
            {"dim": 0, "start": 2, "end": "size"},
            {"dim": 0, "start": 5, "end": 2},
        ],
    ),
    Cases(
        "take",
        samples=[{"input": [3, 5], "index": {"shape": [2, 4], "low": -15, "high": 15}}],
        raises=[
            {"bad": [{"index": 15}, {"index": -16}]},
        ],
    ),
    Cases(
        "take_along_dim",
        samples=[
            {"input": [1, 3, 5], "indices": {"shape": [2, 1, 4], "high": 5}, "dim": 2},
            {"input": [3, 5], "indices": {"shape": [2, 2], "high": 15}},
        ],
        raises=[
            {"bad": [{"indices": 15}, {"indices": -1}], "sample": {"dim": None}},
        ],
    ),
]
