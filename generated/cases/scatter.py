# Written by `trtrules generate`. Do not edit.
from trtrules.validation.records import Cases

CASES = [
    Cases(
        "as_strided_scatter",
        values={"src": "castable"},
        samples=[
            {
                "input": [3, 4],
                "src": [2, 2],
                "size": [2, 2],
                "stride": [1, 5],
                "storage_offset": 2,
                "dtypes": ["bool", "int8", "int64", "float16", "float32"],
            }
        ],
    ),
    Cases(
        "index_copy",
        samples=[
            {
                "input": [3, 5],
                "dim": 1,
                "index": {"shape": [2], "high": 5, "distinct": True},
                "source": [3, 2],
                "dtypes": ["bool", "int8", "int64", "float16", "float32"],
            }
        ],
        raises=[
            {"bad": [{"index": 5}, {"index": -1}]},
        ],
    ),
    Cases(
        "index_fill",
        samples=[
            {"input": [3, 5], "dim": 1, "index": {"shape": [2], "low": -5, "high": 5}, "value": 2.7}
        ],
        raises=[
            {"bad": [{"index": 5}, {"index": -6}]},
        ],
    ),
    Cases(
        "index_put",
        samples=[
            {
                "input": [4, 5],
                "indices": [{"data": [[-1], [2]]}, {"shape": [3], "high": 5, "distinct": True}],
                "value": [3],
                "dtypes": ["bool", "int8", "int64", "float16", "float32"],
            }
        ],
        raises=[
            {"bad": [{"indices": 5}, {"indices": -6}]},
            {
                "bad": [{"indices": 1}, {"indices": [0, 0, 1, 0]}],
                "sample": {"indices": [{"data": [1, 0, 1, 0], "dtype": "bool"}], "value": [2, 5]},
            },
        ],
    ),
    Cases(
        "masked_scatter",
        samples=[
            {
                "input": [3, 2],
                "mask": {"shape": [2], "dtype": "bool"},
                "source": [2, 4],
                "dtypes": ["bool", "int8", "int64", "float16", "float32"],
            }
        ],
        raises=[
            {
                "bad": [{"mask": 1}],
                "sample": {"mask": {"data": [1, 0], "dtype": "bool"}, "source": [4]},
            },
        ],
    ),
    Cases(
        "put",
        samples=[
            {
                "input": [3, 5],
                "index": {"shape": [4], "low": -15, "high": 0, "distinct": True},
                "source": [2, 2],
                "dtypes": ["bool", "int8", "int64", "float16", "float32"],
            }
        ],
        raises=[
            {"bad": [{"index": 15}, {"index": -16}]},
            {"bad": [{"index": "empty"}]},
        ],
    ),
    Cases(
        "scatter",
        values={"src": "castable"},
        samples=[
            {
                "input": [3, 5],
                "dim": -1,
                "index": {"shape": [2, 3], "high": 5, "distinct": True},
                "src": [4, 4],
                "dtypes": ["bool", "int8", "int64", "float16", "float32"],
            }
        ],
        raises=[
            {"bad": [{"index": 5}, {"index": -1}]},
        ],
    ),
    Cases(
        "select_scatter",
        values={"src": "castable"},
        samples=[
            {
                "input": [2, 7],
                "src": [2],
                "dim": 1,
                "index": -2,
                "dtypes": ["bool", "uint8", "int64", "float32"],
            }
        ],
        raises=[
            {"bad": [{"index": 7}, {"index": -8}]},
        ],
    ),
    Cases(
        "setitem",
        values={"value": "castable"},
        samples=[
            {
                "input": [4, 5, 6],
                "index": [-1, "...", None, "1:-1:2"],
                "value": [2],
                "dtypes": ["bool", "int8", "int64", "float32"],
            },
            {
                "input": [4, 5],
                "index": [":", {"shape": [3], "high": 5, "distinct": True}],
                "value": [4, 1],
            },
        ],
        raises=[
            {
                "bad": [{"index": 5}, {"index": -6}],
                "sample": {"index": [":", {"data": [0, 2]}], "value": [6]},
            },
            {
                "bad": [{"index": 1}, {"index": [0, 0, 1, 0]}],
                "sample": {"index": [{"data": [1, 0, 1, 0], "dtype": "bool"}], "value": [2, 5, 6]},
            },
        ],
    ),
    Cases(
        "slice_scatter",
        values={"src": "castable"},
        samples=[
            {
                "input": [2, 7],
                "src": [2, 3],
                "dim": 1,
                "start": 1,
                "end": -3,
                "dtypes": ["bool", "uint8", "int64", "float32"],
            },
            {"input": [7, 2], "src": [3, 2], "start": -6, "step": 2},
        ],
    ),
]
