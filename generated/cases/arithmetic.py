# Written by `trtrules generate`. Do not edit.
from trtrules.validation.records import Cases

CASES = [
    Cases("abs"),
    Cases("add", samples=[{}, {"alpha": 3}, {"alpha": -0.5, "values": "tame"}]),
    Cases("div"),
    Cases(
        "div.rounding",
        values={"other": "divisor"},
        samples=[{"rounding_mode": "trunc"}, {"rounding_mode": "floor", "crossed": True}],
        raises=[
            {"bad": [{"other": 0}], "sample": {"dtypes": ["int32"]}},
        ],
    ),
    Cases(
        "floor_divide",
        values={"other": "divisor"},
        raises=[
            {"bad": [{"other": 0}], "sample": {"dtypes": ["int32"]}},
        ],
    ),
    Cases(
        "fmod",
        values={"other": "divisor"},
        raises=[
            {"bad": [{"other": 0}], "sample": {"dtypes": ["int32"]}},
        ],
    ),
    Cases("maximum"),
    Cases("minimum"),
    Cases("mul"),
    Cases("neg"),
    Cases("positive"),
    Cases("pow", accumulates=True, values={"exponent": "exponent"}),
    Cases("rdiv", samples=[{"other": -2.5}, {"other": 16777217}, {"other": "size"}]),
    Cases(
        "remainder",
        values={"other": "divisor"},
        raises=[
            {"bad": [{"other": 0}], "sample": {"dtypes": ["int32"]}},
        ],
    ),
    Cases("rsub"),
    Cases("sign"),
    Cases("square"),
    Cases("sub", samples=[{}, {"alpha": 3}]),
]
