# Written by `trtrules generate`. Do not edit.
from trtrules.validation.records import Cases

CASES = [
    Cases(
        "chebyshev_polynomial_t",
        accumulates=True,
        samples=[
            {"x": [4, 4], "n": [4, 4], "values": "tame"},
            {"n": {"shape": [16], "high": 12}, "dtypes": ["float32"]},
            {
                "x": {"shape": [16, 1], "values": "unit"},
                "n": {"data": [-1, -0.5, 0.5, 1, 6.5, 7, 9.5, 20, 32.5]},
                "dtypes": ["float32"],
            },
            {"n": 0, "dtypes": ["float32"]},
            {"n": 3, "dtypes": ["float32", "int32"]},
            {
                "x": {"data": [-1.5, -1, -0.99, -0.3, 0, 0.01, 0.6, 0.99, 1, 1.1]},
                "n": 21,
                "dtypes": ["float32"],
            },
        ],
        raises=[
            {
                "bad": [{"n": 129}, {"n": float("nan")}],
                "limit": True,
                "sample": {"dtypes": ["float32"]},
            },
        ],
    ),
    Cases(
        "chebyshev_polynomial_u",
        accumulates=True,
        samples=[
            {"x": [4, 4], "n": [4, 4], "values": "tame"},
            {"n": {"shape": [16], "high": 12}, "dtypes": ["float32"]},
            {
                "x": {"shape": [16, 1], "values": "unit"},
                "n": {"data": [-1, -0.5, 0.5, 1, 6.5, 7, 9.5, 20, 32.5]},
                "dtypes": ["float32"],
            },
            {"n": 0, "dtypes": ["float32"]},
            {"n": 3, "dtypes": ["float32", "int32"]},
            {
                "x": {"data": [-1.5, -1, -0.99, -0.3, 0, 0.01, 0.6, 0.99, 1, 1.1]},
                "n": 21,
                "dtypes": ["float32"],
            },
        ],
        raises=[
            {
                "bad": [{"n": 129}, {"n": float("nan")}],
                "limit": True,
                "sample": {"dtypes": ["float32"]},
            },
        ],
    ),
    Cases(
        "chebyshev_polynomial_v",
        accumulates=True,
        samples=[
            {"x": [4, 4], "n": [4, 4], "values": "tame"},
            {"n": {"shape": [16], "high": 12}, "dtypes": ["float32"]},
            {
                "x": {"shape": [16, 1], "values": "unit"},
                "n": {"data": [-1, -0.5, 0.5, 1, 6.5, 7, 9.5, 20, 32.5]},
                "dtypes": ["float32"],
            },
            {"n": 0, "dtypes": ["float32"]},
            {"n": 3, "dtypes": ["float32", "int32"]},
            {
                "x": {"data": [-1.5, -1, -0.99, -0.3, 0, 0.01, 0.6, 0.99, 1, 1.1]},
                "n": 21,
                "dtypes": ["float32"],
            },
        ],
        raises=[
            {
                "bad": [{"n": 129}, {"n": float("nan")}],
                "limit": True,
                "sample": {"dtypes": ["float32"]},
            },
        ],
    ),
    Cases(
        "chebyshev_polynomial_w",
        accumulates=True,
        samples=[
            {"x": [4, 4], "n": [4, 4], "values": "tame"},
            {"n": {"shape": [16], "high": 12}, "dtypes": ["float32"]},
            {
                "x": {"shape": [16, 1], "values": "unit"},
                "n": {"data": [-1, -0.5, 0.5, 1, 6.5, 7, 9.5, 20, 32.5]},
                "dtypes": ["float32"],
            },
            {"n": 0, "dtypes": ["float32"]},
            {"n": 3, "dtypes": ["float32", "int32"]},
            {
                "x": {"data": [-1.5, -1, -0.99, -0.3, 0, 0.01, 0.6, 0.99, 1, 1.1]},
                "n": 21,
                "dtypes": ["float32"],
            },
        ],
        raises=[
            {
                "bad": [{"n": 129}, {"n": float("nan")}],
                "limit": True,
                "sample": {"dtypes": ["float32"]},
            },
        ],
    ),
    Cases(
        "hermite_polynomial_h",
        accumulates=True,
        samples=[
            {"x": [4, 4], "n": [4, 4], "values": "tame"},
            {"n": {"shape": [16], "high": 12}, "dtypes": ["float32"]},
            {
                "x": {"shape": [16, 1], "values": "unit"},
                "n": {"data": [-1, -0.5, 0.5, 1, 6.5, 7, 9.5, 20, 32.5]},
                "dtypes": ["float32"],
            },
            {"n": 0, "dtypes": ["float32"]},
            {"n": 3, "dtypes": ["float32", "int32"]},
            {
                "x": {"data": [-1.5, -1, -0.99, -0.3, 0, 0.01, 0.6, 0.99, 1, 1.1]},
                "n": 21,
                "dtypes": ["float32"],
            },
        ],
        raises=[
            {
                "bad": [{"n": 129}, {"n": float("nan")}],
                "limit": True,
                "sample": {"dtypes": ["float32"]},
            },
        ],
    ),
    Cases(
        "hermite_polynomial_he",
        accumulates=True,
        samples=[
            {"x": [4, 4], "n": [4, 4], "values": "tame"},
            {"n": {"shape": [16], "high": 12}, "dtypes": ["float32"]},
            {
                "x": {"shape": [16, 1], "values": "unit"},
                "n": {"data": [-1, -0.5, 0.5, 1, 6.5, 7, 9.5, 20, 32.5]},
                "dtypes": ["float32"],
            },
            {"n": 0, "dtypes": ["float32"]},
            {"n": 3, "dtypes": ["float32", "int32"]},
            {
                "x": {"data": [-1.5, -1, -0.99, -0.3, 0, 0.01, 0.6, 0.99, 1, 1.1]},
                "n": 21,
                "dtypes": ["float32"],
            },
        ],
        raises=[
            {
                "bad": [{"n": 129}, {"n": float("nan")}],
                "limit": True,
                "sample": {"dtypes": ["float32"]},
            },
        ],
    ),
    Cases(
        "laguerre_polynomial_l",
        accumulates=True,
        samples=[
            {"x": [4, 4], "n": [4, 4], "values": "tame"},
            {"n": {"shape": [16], "high": 12}, "dtypes": ["float32"]},
            {
                "x": {"shape": [16, 1], "values": "unit"},
                "n": {"data": [-1, -0.5, 0.5, 1, 6.5, 7, 9.5, 20, 32.5]},
                "dtypes": ["float32"],
            },
            {"n": 0, "dtypes": ["float32"]},
            {"n": 3, "dtypes": ["float32", "int32"]},
            {
                "x": {"data": [-1.5, -1, -0.99, -0.3, 0, 0.01, 0.6, 0.99, 1, 1.1]},
                "n": 21,
                "dtypes": ["float32"],
            },
        ],
        raises=[
            {
                "bad": [{"n": 129}, {"n": float("nan")}],
                "limit": True,
                "sample": {"dtypes": ["float32"]},
            },
        ],
    ),
    Cases(
        "legendre_polynomial_p",
        accumulates=True,
        samples=[
            {"x": [4, 4], "n": [4, 4], "values": "tame"},
            {"n": {"shape": [16], "high": 12}, "dtypes": ["float32"]},
            {
                "x": {"shape": [16, 1], "values": "unit"},
                "n": {"data": [-1, -0.5, 0.5, 1, 6.5, 7, 9.5, 20, 32.5]},
                "dtypes": ["float32"],
            },
            {"n": 0, "dtypes": ["float32"]},
            {"n": 3, "dtypes": ["float32", "int32"]},
            {
                "x": {"data": [-1.5, -1, -0.99, -0.3, 0, 0.01, 0.6, 0.99, 1, 1.1]},
                "n": 21,
                "dtypes": ["float32"],
            },
        ],
        raises=[
            {
                "bad": [{"n": 129}, {"n": float("nan")}],
                "limit": True,
                "sample": {"dtypes": ["float32"]},
            },
        ],
    ),
    Cases(
        "shifted_chebyshev_polynomial_t",
        accumulates=True,
        samples=[
            {"x": [4, 4], "n": [4, 4], "values": "tame"},
            {"n": {"shape": [16], "high": 12}, "dtypes": ["float32"]},
            {
                "x": {"shape": [16, 1], "values": "unit"},
                "n": {"data": [-1, -0.5, 0.5, 1, 6.5, 7, 9.5, 20, 32.5]},
                "dtypes": ["float32"],
            },
            {"n": 0, "dtypes": ["float32"]},
            {"n": 3, "dtypes": ["float32", "int32"]},
            {
                "x": {"data": [-1.5, -1, -0.99, -0.3, 0, 0.01, 0.6, 0.99, 1, 1.1]},
                "n": 21,
                "dtypes": ["float32"],
            },
        ],
        raises=[
            {
                "bad": [{"n": 129}, {"n": float("nan")}],
                "limit": True,
                "sample": {"dtypes": ["float32"]},
            },
        ],
    ),
    Cases(
        "shifted_chebyshev_polynomial_u",
        accumulates=True,
        samples=[
            {"x": [4, 4], "n": [4, 4], "values": "tame"},
            {"n": {"shape": [16], "high": 12}, "dtypes": ["float32"]},
            {
                "x": {"shape": [16, 1], "values": "unit"},
                "n": {"data": [-1, -0.5, 0.5, 1, 6.5, 7, 9.5, 20, 32.5]},
                "dtypes": ["float32"],
            },
            {"n": 0, "dtypes": ["float32"]},
            {"n": 3, "dtypes": ["float32", "int32"]},
            {
                "x": {"data": [-1.5, -1, -0.99, -0.3, 0, 0.01, 0.6, 0.99, 1, 1.1]},
                "n": 21,
                "dtypes": ["float32"],
            },
        ],
        raises=[
            {
                "bad": [{"n": 129}, {"n": float("nan")}],
                "limit": True,
                "sample": {"dtypes": ["float32"]},
            },
        ],
    ),
    Cases(
        "shifted_chebyshev_polynomial_v",
        accumulates=True,
        samples=[
            {"x": [4, 4], "n": [4, 4], "values": "tame"},
            {"n": {"shape": [16], "high": 12}, "dtypes": ["float32"]},
            {
                "x": {"shape": [16, 1], "values": "unit"},
                "n": {"data": [-1, -0.5, 0.5, 1, 6.5, 7, 9.5, 20, 32.5]},
                "dtypes": ["float32"],
            },
            {"n": 0, "dtypes": ["float32"]},
            {"n": 3, "dtypes": ["float32", "int32"]},
            {
                "x": {"data": [-1.5, -1, -0.99, -0.3, 0, 0.01, 0.6, 0.99, 1, 1.1]},
                "n": 21,
                "dtypes": ["float32"],
            },
        ],
        raises=[
            {
                "bad": [{"n": 129}, {"n": float("nan")}],
                "limit": True,
                "sample": {"dtypes": ["float32"]},
            },
        ],
    ),
    Cases(
        "shifted_chebyshev_polynomial_w",
        accumulates=True,
        samples=[
            {"x": [4, 4], "n": [4, 4], "values": "tame"},
            {"n": {"shape": [16], "high": 12}, "dtypes": ["float32"]},
            {
                "x": {"shape": [16, 1], "values": "unit"},
                "n": {"data": [-1, -0.5, 0.5, 1, 6.5, 7, 9.5, 20, 32.5]},
                "dtypes": ["float32"],
            },
            {"n": 0, "dtypes": ["float32"]},
            {"n": 3, "dtypes": ["float32", "int32"]},
            {
                "x": {"data": [-1.5, -1, -0.99, -0.3, 0, 0.01, 0.6, 0.99, 1, 1.1]},
                "n": 21,
                "dtypes": ["float32"],
            },
        ],
        raises=[
            {
                "bad": [{"n": 129}, {"n": float("nan")}],
                "limit": True,
                "sample": {"dtypes": ["float32"]},
            },
        ],
    ),
]
