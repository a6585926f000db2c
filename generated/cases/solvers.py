# Written by `trtrules generate`. Do not edit.
from trtrules.validation.records import Cases

CASES = [
    Cases(
        "cholesky",
        accumulates=True,
        samples=[{"input": {"data": [[4, 1, -1], [1, 3, 0.5], [-1, 0.5, 5]]}}],
        raises=[
            {"bad": [{"input": -5}, {"input": float("nan")}]},
        ],
    ),
    Cases(
        "cholesky_ex",
        accumulates=True,
        samples=[{"input": {"data": [[4, 1, -1], [1, 3, 0.5], [-1, 0.5, 5]]}, "upper": True}],
        raises=[
            {"bad": [{"input": -5}], "sample": {"check_errors": True}},
        ],
    ),
    Cases(
        "cholesky_inverse",
        accumulates=True,
        samples=[{"input": {"data": [[4, 1, -1], [1, 3, 0.5], [-1, 0.5, 5]]}, "upper": True}],
        raises=[
            {"bad": [{"input": 0}]},
        ],
    ),
    Cases(
        "cholesky_solve",
        accumulates=True,
        values={"*": "tame"},
        samples=[{"input": [3, 2], "input2": {"data": [[4, 1, -1], [1, 3, 0.5], [-1, 0.5, 5]]}}],
    ),
    Cases(
        "det",
        accumulates=True,
        samples=[{"input": [5, 3, 3], "values": "unit"}, {"input": {"data": [[1, 2], [2, 4]]}}],
    ),
    Cases(
        "inv",
        accumulates=True,
        samples=[{"input": {"data": [[1, 2.5, 0], [4, -1, 2], [-2, 3, 5]]}}],
        raises=[
            {"bad": [{"input": [1, 1, 1, 1, 1, 1, 1, 1, 1]}]},
        ],
    ),
    Cases(
        "inv_ex",
        accumulates=True,
        samples=[{"input": {"data": [[1, 2.5, 0], [4, -1, 2], [-2, 3, 5]]}}],
        raises=[
            {"bad": [{"input": [1, 1, 1, 1, 1, 1, 1, 1, 1]}], "sample": {"check_errors": True}},
        ],
    ),
    Cases(
        "logdet",
        accumulates=True,
        samples=[
            {"input": {"data": [[1, 2.5, 0], [4, -1, 2], [-2, 3, 5]]}},
            {"input": {"data": [[4, 1, -1], [1, 3, 0.5], [-1, 0.5, 5]]}},
        ],
    ),
    Cases("lu", accumulates=True, samples=[{"A": [4, 3], "values": "tame"}]),
    Cases(
        "lu_factor_ex",
        accumulates=True,
        samples=[{"A": [2, 3, 4], "values": "tame"}],
        raises=[
            {
                "bad": [{"A": [1, 1, 1, 1, 1, 1, 1, 1, 1]}],
                "sample": {"A": [3, 3], "check_errors": True},
            },
        ],
    ),
    Cases(
        "lu_solve",
        accumulates=True,
        values={"*": "tame"},
        samples=[
            {
                "LU": {"data": [[1, 2.5, 0], [4, -1, 2], [-2, 3, 5]]},
                "pivots": {"data": [2, 3, 3], "dtype": "int32"},
                "B": [3, 2],
                "adjoint": True,
            }
        ],
        raises=[
            {"bad": [{"pivots": 0}, {"pivots": 4}]},
        ],
    ),
    Cases(
        "lu_unpack",
        accumulates=True,
        samples=[
            {
                "LU_data": {"data": [[1, 2.5, 0], [4, -1, 2], [-2, 3, 5]]},
                "LU_pivots": {"data": [2, 3, 3], "dtype": "int32"},
                "dtypes": ["float32"],
            }
        ],
        raises=[
            {"bad": [{"LU_pivots": 0}, {"LU_pivots": 4}]},
        ],
    ),
    Cases(
        "slogdet",
        accumulates=True,
        samples=[{"input": {"data": [[1, 2.5, 0], [4, -1, 2], [-2, 3, 5]]}}],
    ),
    Cases(
        "solve",
        accumulates=True,
        values={"*": "tame"},
        samples=[
            {"A": {"data": [[1, 2.5, 0], [4, -1, 2], [-2, 3, 5]]}, "B": [2, 3, 4]},
            {"A": {"data": [[1, 2.5, 0], [4, -1, 2], [-2, 3, 5]]}, "B": [3]},
        ],
        raises=[
            {"bad": [{"A": [1, 1, 1, 1, 1, 1, 1, 1, 1]}]},
        ],
    ),
    Cases(
        "solve_ex",
        accumulates=True,
        values={"*": "tame"},
        samples=[
            {"A": {"data": [[1, 2.5, 0], [4, -1, 2], [-2, 3, 5]]}, "B": [2, 3], "left": False}
        ],
        raises=[
            {"bad": [{"A": [1, 1, 1, 1, 1, 1, 1, 1, 1]}], "sample": {"check_errors": True}},
        ],
    ),
    Cases(
        "solve_triangular",
        accumulates=True,
        values={"*": "tame"},
        samples=[
            {
                "input": {"data": [[1, 2.5, 0], [4, -1, 2], [-2, 3, 5]]},
                "B": [2, 3],
                "upper": True,
                "left": False,
                "unitriangular": True,
            }
        ],
    ),
    Cases(
        "triangular_solve",
        accumulates=True,
        samples=[
            {
                "input": [2, 3, 2],
                "A": {"data": [[1, 2.5, 0], [4, -1, 2], [-2, 3, 5]]},
                "upper": False,
                "transpose": True,
                "values": "tame",
            }
        ],
    ),
]
