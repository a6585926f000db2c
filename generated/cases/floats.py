# Written by `trtrules generate`. Do not edit.
from trtrules.validation.records import Cases

CASES = [
    Cases(
        "copysign",
        samples=[
            {"values": "castable"},
            {"dtypes": ["int32"]},
            {
                "input": [16, 9],
                "other": {
                    "shape": [9],
                    "data": [
                        float("inf"),
                        float("-inf"),
                        0.0,
                        -0.0,
                        6e-08,
                        -6e-08,
                        65504,
                        -65504,
                        -1,
                    ],
                },
                "dtypes": ["float16", "float32"],
            },
        ],
        raises=[
            {"bad": [{"other": float("nan")}], "limit": True, "sample": {"dtypes": ["float32"]}},
        ],
    ),
    Cases("frexp"),
    Cases("isclose", samples=[{}, {"rtol": 0.25, "atol": 0.5, "equal_nan": True}]),
    Cases("isneginf"),
    Cases("isposinf"),
    Cases("isreal"),
    Cases(
        "ldexp",
        accumulates=True,
        values={"*": "tame"},
        samples=[{"dtypes": ["float32"]}, {"other": {"dtype": "int32"}, "dtypes": ["float32"]}],
    ),
    Cases(
        "ldexp.integers", accumulates=True, values={"*": "tame"}, samples=[{"dtypes": ["int32"]}]
    ),
    Cases("nan_to_num", samples=[{}, {"nan": 2.5, "posinf": 7.0, "neginf": -1.0}]),
    Cases("nextafter"),
    Cases(
        "signbit",
        samples=[
            {"values": "castable"},
            {"dtypes": ["int32"]},
            {
                "input": {
                    "shape": [9],
                    "data": [
                        float("inf"),
                        float("-inf"),
                        0.0,
                        -0.0,
                        6e-08,
                        -6e-08,
                        65504,
                        -65504,
                        -1,
                    ],
                },
                "dtypes": ["float16", "float32"],
            },
        ],
        raises=[
            {"bad": [{"input": float("nan")}], "limit": True, "sample": {"dtypes": ["float32"]}},
        ],
    ),
]
