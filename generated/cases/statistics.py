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
    Cases("count_nonzero", samples=[{}, {"input": [2, 3, 4], "dim": [0, 2]}]),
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
