# Written by `trtrules generate`. Do not edit.
from trtrules.validation.records import Cases

CASES = [
    Cases(
        "clamp",
        samples=[
            {"min": [16, 16]},
            {"max": [16]},
            {"min": -2.5, "max": 4.5},
            {"min": 3, "max": 1},
            {"min": [16], "max": [16, 1]},
        ],
    ),
    Cases("clamp_max"),
    Cases("clamp_min"),
    Cases("eq"),
    Cases("ge"),
    Cases("gt"),
    Cases("isfinite"),
    Cases("isinf"),
    Cases("isnan"),
    Cases("le"),
    Cases("logical_and"),
    Cases("logical_not"),
    Cases("logical_or"),
    Cases("logical_xor"),
    Cases("lt"),
    Cases(
        "masked_fill",
        values={"value": "tame"},
        samples=[{}, {"value": float("-inf")}, {"input": [4, 1], "mask": [3]}],
    ),
    Cases("ne"),
    Cases("where"),
    Cases("where.places", samples=[{"condition": {"shape": [3, 4], "dtype": "bool"}}]),
    Cases("where.method"),
]
