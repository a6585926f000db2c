# Written by `trtrules generate`. Do not edit.
from trtrules.validation.records import Cases

CASES = [
    Cases(
        "cdist",
        accumulates=True,
        values={"*": "tame"},
        samples=[
            {"x1": [2, 3, 4], "x2": [5, 4]},
            {"x1": [3, 4], "x2": [5, 4], "p": 1.0},
            {"x1": [2, 26, 4], "x2": [3, 4]},
            {"x1": [3, 4], "x2": [2, 4], "p": 2.0, "compute_mode": 2},
        ],
    ),
    Cases(
        "cosine_similarity",
        accumulates=True,
        samples=[
            {"x1": [3, 4], "x2": [3, 1], "values": "tame"},
            {"dim": 0, "eps": 9.0, "values": "tame"},
        ],
    ),
    Cases(
        "dist",
        accumulates=True,
        samples=[
            {"input": [3, 4], "other": [4], "values": "tame"},
            {"p": float("inf"), "values": "tame"},
        ],
    ),
    Cases(
        "linalg_norm",
        accumulates=True,
        samples=[
            {"input": [2, 3, 4], "values": "tame"},
            {"ord": 3, "dim": 1, "values": "tame"},
            {"ord": 1, "values": "tame"},
        ],
        raises=[
            {"bad": [{"input": float("nan")}], "sample": {"input": [3, 2], "ord": 2}},
            {
                "bad": [{"input": float("inf")}],
                "limit": True,
                "sample": {"input": [3, 2], "ord": 2},
            },
        ],
    ),
    Cases(
        "matrix_norm",
        accumulates=True,
        values={"*": "tame"},
        samples=[
            {"input": [2, 3, 4], "ord": "fro"},
            {"input": [2, 3, 4], "ord": 1, "dim": [2, 0], "keepdim": True},
            {"input": [3, 4], "ord": float("-inf")},
            {"input": [2, 3, 4], "ord": "nuc", "dim": [2, 0], "keepdim": True},
            {"input": [3, 4, 2], "ord": -2},
        ],
        raises=[
            {"bad": [{"input": float("nan")}], "sample": {"input": [3, 2], "ord": 2}},
            {
                "bad": [{"input": float("inf")}],
                "limit": True,
                "sample": {"input": [3, 2], "ord": 2},
            },
        ],
    ),
    Cases("norm", accumulates=True, samples=[{"p": 1, "dim": [1], "values": "tame"}]),
    Cases(
        "pairwise_distance",
        accumulates=True,
        values={"*": "tame"},
        samples=[
            {"x1": [3, 4], "x2": [4], "dtypes": ["uint8", "float16", "float32"]},
            {"p": 1.0, "eps": 0.5, "keepdim": True, "dtypes": ["float32"]},
        ],
    ),
    Cases(
        "pdist",
        accumulates=True,
        samples=[{"input": {"data": [[1, 2.5], [0, -3], [4, 4], [1, 2.5]]}, "p": 3.0}],
    ),
    Cases(
        "renorm",
        accumulates=True,
        samples=[{"input": [2, 5, 3], "p": 2, "dim": 1, "maxnorm": 5.5, "values": "tame"}],
    ),
    Cases(
        "vector_norm",
        accumulates=True,
        values={"*": "tame"},
        samples=[
            {},
            {"ord": 1, "dim": -1, "keepdim": True},
            {"ord": 0, "dim": 0},
            {"ord": float("-inf"), "dim": 1},
            {"ord": 2.5, "dim": 1},
            {"input": [3, 0], "ord": 2, "dim": 1},
        ],
        raises=[
            {"bad": [{"input": "empty"}], "sample": {"ord": float("inf")}},
        ],
    ),
]
