# Written by `trtrules generate`. Do not edit.
from trtrules.validation.records import Cases

CASES = [
    Cases(
        "index_add",
        accumulates=True,
        values={"*": "tame"},
        samples=[
            {
                "input": [3, 2],
                "dim": 0,
                "index": {"shape": [5], "high": 3},
                "source": [5, 2],
                "alpha": 2,
                "dtypes": ["bool", "int8", "int64", "float16", "float32"],
            }
        ],
        raises=[
            {"bad": [{"index": 3}, {"index": -1}], "sample": {"input": [3], "source": [5]}},
            {"bad": [{"index": "empty"}]},
        ],
    ),
    Cases(
        "index_put.accumulate",
        accumulates=True,
        values={"*": "tame"},
        samples=[
            {
                "input": [4, 2],
                "indices": [{"shape": [7], "low": -4, "high": 4}],
                "value": [7, 1],
                "accumulate": True,
                "dtypes": ["bool", "int8", "int64", "float16", "float32"],
            }
        ],
        raises=[
            {"bad": [{"indices": 4}, {"indices": -5}]},
            {
                "bad": [{"indices": 1}],
                "sample": {"indices": [{"data": [1, 0, 1, 0], "dtype": "bool"}], "value": [2, 2]},
            },
        ],
    ),
    Cases(
        "index_reduce",
        accumulates=True,
        samples=[
            {
                "input": [2, 4],
                "dim": 1,
                "index": {"shape": [5], "high": 4},
                "source": [2, 5],
                "reduce": "amin",
                "dtypes": ["int32", "float32"],
            },
            {
                "input": [4],
                "dim": 0,
                "index": {"shape": [5], "high": 4},
                "source": [5],
                "reduce": "mean",
                "include_self": False,
                "values": "tame",
            },
        ],
        raises=[
            {"bad": [{"index": 4}, {"index": -1}]},
            {"bad": [{"index": "empty"}]},
        ],
    ),
    Cases(
        "put.accumulate",
        accumulates=True,
        values={"*": "tame"},
        samples=[
            {
                "input": [2, 2],
                "index": {"shape": [6], "low": -4, "high": 4},
                "source": [2, 3],
                "accumulate": True,
                "dtypes": ["bool", "int8", "int64", "float16", "float32"],
            }
        ],
        raises=[
            {"bad": [{"index": 4}, {"index": -5}]},
            {"bad": [{"index": "empty"}]},
        ],
    ),
    Cases(
        "scatter.reducing",
        accumulates=True,
        samples=[
            {
                "input": [4],
                "dim": 0,
                "index": {"shape": [5], "high": 4},
                "src": 2,
                "reduce": "multiply",
                "values": "tame",
            }
        ],
        raises=[
            {"bad": [{"index": 4}, {"index": -1}]},
        ],
    ),
    Cases(
        "scatter_add",
        accumulates=True,
        values={"*": "tame"},
        samples=[
            {
                "input": [3, 4],
                "dim": 0,
                "index": {"shape": [5, 2], "high": 3},
                "src": [6, 3],
                "dtypes": ["bool", "int8", "int64", "float16", "float32"],
            }
        ],
        raises=[
            {"bad": [{"index": 3}, {"index": -1}]},
        ],
    ),
    Cases(
        "scatter_reduce",
        accumulates=True,
        samples=[
            {
                "input": [2, 4],
                "dim": 1,
                "index": {"shape": [2, 5], "high": 4},
                "src": [2, 5],
                "reduce": "amax",
                "dtypes": ["int32", "float32"],
            },
            {
                "input": [4],
                "dim": 0,
                "index": {"shape": [5], "high": 4},
                "src": [5],
                "reduce": "prod",
                "include_self": False,
                "values": "tame",
            },
        ],
        raises=[
            {"bad": [{"index": 4}, {"index": -1}]},
        ],
    ),
]
