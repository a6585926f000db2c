# Written by `trtrules generate`. Do not edit.
from trtrules.validation.records import Cases

CASES = [
    Cases(
        "eigvalsh",
        accumulates=True,
        values={"*": "tame"},
        samples=[{"input": [3, 2, 2]}, {"input": [3, 3], "UPLO": "U"}],
        raises=[
            {"bad": [{"input": float("inf")}, {"input": float("nan")}], "limit": True},
        ],
    ),
    Cases(
        "geqrf",
        accumulates=True,
        samples=[{"input": [2, 4, 3], "values": "tame"}],
        raises=[
            {"bad": [{"input": float("inf")}, {"input": float("nan")}], "limit": True},
        ],
    ),
    Cases(
        "householder_product",
        accumulates=True,
        samples=[{"input": [2, 4, 3], "tau": [2, 2], "values": "unit"}],
        raises=[
            {"bad": [{"tau": float("nan")}], "limit": True},
        ],
    ),
    Cases(
        "matrix_exp",
        accumulates=True,
        samples=[
            {"input": [2, 3, 3], "values": "tame"},
            {"input": {"data": [[-900, 900], [700, -700]]}},
            {"input": [16, 1, 1]},
        ],
        raises=[
            {"bad": [{"input": -200000}, {"input": float("nan")}], "limit": True},
        ],
    ),
    Cases(
        "matrix_rank",
        values={"*": "tame"},
        samples=[
            {"input": [3, 4, 2]},
            {"input": {"data": [[1, 2, 3], [2, 4, 6], [0, 1, -1]]}},
            {"input": [4, 2, 2], "atol": 1.5, "hermitian": True},
        ],
        raises=[
            {"bad": [{"input": float("nan")}]},
            {"bad": [{"input": float("inf")}], "limit": True},
        ],
    ),
    Cases(
        "matrix_rank.tol",
        samples=[{"input": [3, 2, 4], "tol": 3.5, "values": "tame"}],
        raises=[
            {"bad": [{"input": float("nan")}]},
            {"bad": [{"input": float("inf")}], "limit": True},
        ],
    ),
    Cases(
        "ormqr",
        accumulates=True,
        values={"*": "unit"},
        samples=[
            {"input": [2, 4, 3], "input2": [2, 3], "input3": [2, 4, 5]},
            {"input": [4, 3], "input2": [3], "input3": [3, 4], "left": False},
        ],
        raises=[
            {"bad": [{"input3": float("nan")}], "limit": True},
        ],
    ),
    Cases(
        "pinv",
        accumulates=True,
        values={"*": "tame"},
        samples=[
            {"input": [3, 4, 2]},
            {"input": {"data": [[1, 2, 3], [2, 4, 6], [0, 1, -1]]}, "rtol": 0.001},
            {"input": [4, 2, 2], "atol": 1.5, "hermitian": True},
        ],
        raises=[
            {"bad": [{"input": float("nan")}]},
            {"bad": [{"input": float("inf")}], "limit": True},
        ],
    ),
    Cases(
        "pinv.rcond",
        accumulates=True,
        samples=[{"input": [3, 2, 4], "rcond": 0.5, "values": "tame"}],
        raises=[
            {"bad": [{"input": float("nan")}]},
            {"bad": [{"input": float("inf")}], "limit": True},
        ],
    ),
    Cases(
        "qr",
        accumulates=True,
        values={"*": "tame"},
        samples=[
            {"A": [2, 4, 3]},
            {"A": [4, 2], "mode": "complete"},
            {"A": [2, 3], "mode": "r"},
            {"A": {"data": [[-2, 1, 3], [0, 0, 1], [0, 4, 2]]}},
        ],
        raises=[
            {"bad": [{"A": float("inf")}, {"A": float("nan")}], "limit": True},
        ],
    ),
    Cases(
        "svdvals",
        accumulates=True,
        values={"*": "tame"},
        samples=[{"A": [3, 4, 2]}, {"A": {"data": [[1, 2, 3], [2, 4, 6], [0, 1, -1]]}}],
        raises=[
            {"bad": [{"A": float("nan")}]},
            {"bad": [{"A": float("inf")}], "limit": True},
        ],
    ),
]
