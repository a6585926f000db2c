# Written by `trtrules generate`. Do not edit.
from trtrules.validation.records import Cases

CASES = [
    Cases(
        "aminmax",
        samples=[{"input": [16, 3], "dim": 1, "keepdim": True}, {"values": "tame"}],
        raises=[
            {"bad": [{"input": "empty"}], "sample": {"dim": 0}},
            {"bad": [{"input": "empty"}], "sample": {"dim": None, "keepdim": False}},
        ],
    ),
    Cases(
        "corrcoef",
        accumulates=True,
        values={"*": "tame"},
        samples=[{"input": [3, 5]}, {"input": [6]}],
    ),
    Cases("count_nonzero", samples=[{}, {"input": [2, 3, 4], "dim": [0, 2]}]),
    Cases(
        "cov",
        accumulates=True,
        values={"*": "tame"},
        samples=[
            {"input": [3, 5]},
            {"input": [6], "correction": 0},
            {"input": [2, 3], "correction": 4, "dtypes": ["float32"]},
            {
                "input": [3, 5],
                "fweights": {"shape": [5], "dtype": "int64", "low": 1, "high": 4},
                "dtypes": ["float32"],
            },
            {
                "input": [3, 5],
                "fweights": {"shape": [5], "dtype": "int64", "low": 1, "high": 4},
                "aweights": {"shape": [5], "values": "positive"},
                "correction": 2,
                "dtypes": ["float32"],
            },
            {
                "input": [3, 5],
                "aweights": {"shape": [5], "values": "positive"},
                "crossed": True,
                "dtypes": ["int32", "float16", "float32"],
            },
        ],
        raises=[
            {
                "bad": [{"fweights": -1}],
                "sample": {
                    "fweights": {"data": [1, 2, 0, 3, 1], "dtype": "int64"},
                    "input": {"shape": [3, 5], "fixed": True},
                },
            },
            {
                "bad": [{"aweights": -1}, {"aweights": float("nan")}],
                "sample": {"aweights": {"shape": [5], "values": "positive"}},
            },
            {
                "bad": [{"aweights": [0, 0, 0, 0, 0]}],
                "sample": {"aweights": {"shape": [5], "values": "positive"}},
            },
        ],
    ),
    Cases(
        "histc",
        samples=[
            {"bins": 7, "values": "tame", "dtypes": ["float32"]},
            {"bins": 4, "min": -2, "max": 2, "dtypes": ["float32"]},
        ],
        raises=[
            {"bad": [{"input": float("inf")}, {"input": float("nan")}]},
        ],
    ),
    Cases(
        "histogram.edges",
        accumulates=True,
        samples=[
            {"bins": {"data": [-3, -1, 0, 0.5, 1, 100]}},
            {
                "input": [4, 5],
                "bins": {"data": [0, 0.25, 0.5, 2]},
                "weight": [4, 5],
                "density": True,
                "values": "unit",
            },
        ],
        raises=[
            {"bad": [{"bins": 0}, {"bins": float("nan")}], "limit": True},
        ],
    ),
    Cases(
        "histogram",
        accumulates=True,
        samples=[
            {"bins": 7, "values": "tame"},
            {"bins": 4, "range": [-2, 2]},
            {"input": [1], "bins": 3, "weight": [1], "density": True, "values": "positive"},
            {"input": [0], "bins": 2},
        ],
        raises=[
            {"bad": [{"input": float("inf")}, {"input": float("nan")}]},
            {"bad": [{"input": 1000000000.0}], "limit": True, "sample": {"input": [1]}},
        ],
    ),
    Cases(
        "logsumexp",
        accumulates=True,
        samples=[
            {"input": [16, 2], "dim": 1},
            {"input": [2, 3, 4], "dim": [0, 2], "keepdim": True, "values": "tame"},
            {"input": [3, 0], "dim": 1},
        ],
    ),
    Cases(
        "nanmean",
        accumulates=True,
        samples=[{"input": [16, 2], "dim": 1, "keepdim": True}, {"values": "tame"}],
    ),
    Cases(
        "nansum.cast",
        accumulates=True,
        since="2.14",
        samples=[
            {"input": {"data": [[1.5, float("nan")], [-2.5, 7]]}, "dim": 1, "dtype": "int64"},
            {"dtype": "float16", "values": "tame"},
        ],
    ),
    Cases("nansum", accumulates=True, samples=[{"input": [16, 2], "dim": 1}, {"values": "tame"}]),
    Cases(
        "std",
        accumulates=True,
        values={"*": "tame"},
        samples=[
            {},
            {"dim": -1, "unbiased": False, "keepdim": True},
            {"input": [2, 3, 4], "dim": [0, 2], "correction": 2.5},
        ],
    ),
    Cases(
        "std.unbiased",
        accumulates=True,
        samples=[{"input": [3, 4], "unbiased": False, "values": "tame"}],
    ),
    Cases(
        "std_mean",
        accumulates=True,
        samples=[{"input": [3, 4], "dim": 0, "correction": 0, "values": "tame"}],
    ),
    Cases(
        "var",
        accumulates=True,
        values={"*": "tame"},
        samples=[
            {},
            {"dim": -1, "unbiased": False, "keepdim": True},
            {"input": [2, 3, 4], "dim": [0, 2], "correction": 2.5},
            {"input": [3, 1], "dim": 1},
        ],
    ),
    Cases(
        "var.unbiased",
        accumulates=True,
        samples=[{"input": [3, 4], "unbiased": False, "values": "tame"}],
    ),
    Cases(
        "var_mean",
        accumulates=True,
        samples=[{"input": [3, 4], "dim": 0, "correction": 0, "values": "tame"}],
    ),
]
