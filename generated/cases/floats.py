# Written by `trtrules generate`. Do not edit.
from trtrules.validation.records import Cases

CASES = [
    Cases(
        "copysign",
        inexact="a NaN counts as positive. PyTorch leaves its sign open, and its CPU and CUDA kernels give different ones.",
        samples=[{"values": "castable"}, {"dtypes": ["int32", "float16", "float32"]}],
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
        samples=[
            {"dtypes": ["int32", "float32"]},
            {"other": {"dtype": "int32"}, "dtypes": ["float32"]},
        ],
    ),
    Cases("nan_to_num", samples=[{}, {"nan": 2.5, "posinf": 7.0, "neginf": -1.0}]),
    Cases("nextafter"),
    Cases(
        "signbit",
        inexact="a NaN counts as positive. PyTorch leaves its sign open, and its CPU and CUDA kernels give different ones.",
        samples=[{"values": "castable"}, {"dtypes": ["int32", "float16", "float32"]}],
    ),
]
