# Written by `trtrules generate`. Do not edit.
from trtrules.validation.records import Cases

CASES = [
    Cases("_is_all_true", samples=[{"input": [2]}]),
    Cases("all.byte", samples=[{"input": [16, 2], "dim": -1}]),
    Cases(
        "all",
        samples=[
            {"input": [16, 2], "dim": -1},
            {"input": [4, 1, 2], "dim": [1, 2], "keepdim": True},
            {},
        ],
    ),
    Cases(
        "amax",
        samples=[
            {"input": [16, 3], "dim": -1},
            {"input": [4, 2, 2], "dim": [1, 2], "keepdim": True},
            {"values": "tame"},
        ],
        raises=[
            {"bad": [{"input": "empty"}], "sample": {"dim": 0}},
            {"bad": [{"input": "empty"}], "sample": {"dim": []}},
        ],
    ),
    Cases(
        "amin",
        samples=[
            {"input": [16, 3], "dim": -1},
            {"input": [4, 2, 2], "dim": [1, 2], "keepdim": True},
            {"values": "tame"},
        ],
        raises=[
            {"bad": [{"input": "empty"}], "sample": {"dim": 0}},
            {"bad": [{"input": "empty"}], "sample": {"dim": []}},
        ],
    ),
    Cases("any.byte", samples=[{"input": [16, 2], "dim": -1}]),
    Cases(
        "any",
        samples=[
            {"input": [16, 2], "dim": -1},
            {"input": [4, 1, 2], "dim": [1, 2], "keepdim": True},
            {},
        ],
    ),
    Cases(
        "argmax",
        samples=[
            {"input": [16, 3], "dim": -1},
            {"dim": 0, "keepdim": True},
            {"values": "tame"},
            {"keepdim": True},
        ],
        raises=[
            {"bad": [{"input": "empty"}], "sample": {"dim": 0}},
        ],
    ),
    Cases(
        "argmin",
        samples=[
            {"input": [16, 3], "dim": -1},
            {"dim": 0, "keepdim": True},
            {"values": "tame"},
            {"keepdim": True},
        ],
        raises=[
            {"bad": [{"input": "empty"}], "sample": {"dim": 0}},
        ],
    ),
    Cases(
        "cumsum",
        accumulates=True,
        samples=[
            {"dim": -1, "values": "tame"},
            {"input": [2, 16], "dim": 0},
            {"input": [5, 3], "dim": 0, "dtype": "int32", "values": "castable"},
        ],
    ),
    Cases(
        "max",
        samples=[{}, {"input": [3]}],
        raises=[
            {"bad": [{"input": "empty"}]},
        ],
    ),
    Cases("max.other"),
    Cases(
        "max.dim",
        samples=[
            {"input": [16, 3], "dim": -1},
            {"dim": 0, "keepdim": True},
            {"input": [], "dim": 0},
        ],
        raises=[
            {"bad": [{"input": "empty"}], "sample": {"dim": 0}},
        ],
    ),
    Cases(
        "mean",
        accumulates=True,
        values={"*": "tame"},
        samples=[
            {"dim": -1, "keepdim": True},
            {},
            {"input": [2, 3, 4], "dim": [0, 2], "dtype": "float32"},
            {"input": [3, 0], "dim": 1},
        ],
    ),
    Cases(
        "min",
        samples=[{}, {"input": [3]}],
        raises=[
            {"bad": [{"input": "empty"}]},
        ],
    ),
    Cases("min.other"),
    Cases(
        "min.dim",
        samples=[
            {"input": [16, 3], "dim": -1},
            {"dim": 0, "keepdim": True},
            {"input": [], "dim": 0},
        ],
        raises=[
            {"bad": [{"input": "empty"}], "sample": {"dim": 0}},
        ],
    ),
    Cases(
        "prod",
        accumulates=True,
        samples=[
            {"input": [16, 2], "dim": -1},
            {"input": [2, 2], "values": "tame"},
            {"input": [3, 4], "dim": 0, "keepdim": True, "values": "tame"},
        ],
    ),
    Cases(
        "sum",
        accumulates=True,
        samples=[
            {"dim": -1, "keepdim": True, "values": "tame"},
            {"input": [16, 2], "dim": 1},
            {"input": [2, 3, 4], "dim": [0, 2], "dtype": "int32", "values": "castable"},
            {"values": "tame"},
            {"input": [3, 0], "dim": 1},
            {"input": [], "dim": 0},
        ],
    ),
]
