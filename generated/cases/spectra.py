# Written by `trtrules generate`. Do not edit.
from trtrules.validation.records import Cases

CASES = [
    Cases(
        "eigh",
        accumulates=True,
        values={"*": "tame"},
        samples=[
            {"input": [3, 2, 2]},
            {"input": [4, 4], "UPLO": "U"},
            {"input": {"data": [[2, 1, 1], [1, 2, 1], [1, 1, 2]]}},
        ],
        raises=[
            {"bad": [{"input": float("inf")}, {"input": float("nan")}], "limit": True},
        ],
    ),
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
        "linalg_svd",
        accumulates=True,
        values={"*": "tame"},
        samples=[
            {"A": [4, 5, 2]},
            {"A": [2, 5], "full_matrices": False},
            {"A": {"data": [[1, 2, 3, 0], [2, 4, 6, 0], [0, 0, 0, 0]]}},
        ],
        raises=[
            {"bad": [{"A": float("nan")}]},
            {"bad": [{"A": float("inf")}], "limit": True},
        ],
    ),
    Cases(
        "lstsq",
        accumulates=True,
        values={"*": "tame"},
        samples=[
            {"A": [4, 5, 2], "B": [4, 5, 3], "driver": "gels"},
            {"A": [2, 4], "B": [2], "driver": "gels"},
            {"A": [3, 5, 2], "B": [3, 5], "driver": "gelsy"},
            {"A": [5, 2], "B": [5, 3], "driver": "gelsd"},
            {
                "A": {"data": [[1, 2, 3], [2, 4, 6]]},
                "B": {"shape": [2, 2], "fixed": True},
                "rcond": 0.001,
                "driver": "gelss",
            },
        ],
        raises=[
            {"bad": [{"B": float("inf")}], "limit": True},
            {
                "bad": [{"A": 0}],
                "sample": {
                    "A": {"data": [[1, 0], [0, 0], [0, 1]]},
                    "B": {"shape": [3, 2], "fixed": True},
                },
            },
            {
                "bad": [{"A": 0}],
                "limit": True,
                "sample": {
                    "A": {"data": [[1, 0], [0, 0], [0, 1]]},
                    "B": {"shape": [3, 2], "fixed": True},
                    "driver": "gelsy",
                },
            },
            {
                "bad": [{"A": 0}],
                "limit": True,
                "sample": {
                    "A": {"data": [[1, 0], [0, 0], [0, 1]]},
                    "B": {"shape": [3, 2], "fixed": True},
                    "driver": "gelsd",
                },
            },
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
        "svd",
        accumulates=True,
        values={"*": "tame"},
        samples=[
            {"A": [3, 4, 2]},
            {"A": [2, 3], "some": False},
            {"A": [2, 3], "some": True, "compute_uv": False},
        ],
        raises=[
            {"bad": [{"A": float("nan")}]},
            {"bad": [{"A": float("inf")}], "limit": True},
        ],
    ),
    Cases(
        "svdvals",
        accumulates=True,
        values={"*": "tame"},
        samples=[
            {"A": [3, 4, 2]},
            {"A": [2, 3]},
            {"A": {"data": [[1, 2, 3], [2, 4, 6], [0, 1, -1]]}},
        ],
        raises=[
            {"bad": [{"A": float("nan")}]},
            {"bad": [{"A": float("inf")}], "limit": True},
        ],
    ),
]
