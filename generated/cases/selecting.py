# Written by `trtrules generate`. Do not edit.
from trtrules.validation.records import Cases

CASES = [
    Cases(
        "_unique2",
        samples=[
            {
                "input": {"shape": [3, 5], "low": 0, "high": 6},
                "return_inverse": True,
                "return_counts": True,
            }
        ],
    ),
    Cases(
        "bincount",
        samples=[
            {"input": {"shape": [9], "high": 7, "dtype": "int32"}},
            {"input": {"shape": [9], "high": 3, "dtype": "uint8"}, "minlength": 5},
        ],
        raises=[
            {"bad": [{"input": -1}]},
        ],
    ),
    Cases(
        "bincount.weighted",
        accumulates=True,
        samples=[
            {
                "input": {"shape": [9], "high": 7, "dtype": "int64"},
                "weights": {"shape": [9], "values": "tame"},
            }
        ],
        raises=[
            {"bad": [{"input": -1}]},
        ],
    ),
    Cases(
        "masked_select", samples=[{"input": [3, 5], "mask": [5]}, {"input": [4], "mask": [2, 1]}]
    ),
    Cases(
        "nonzero",
        samples=[
            {"input": {"shape": [3, 4], "high": 2}},
            {"input": [16]},
            {"input": {"shape": [], "high": 2, "dtype": "int8"}},
        ],
    ),
    Cases("nonzero_numpy", samples=[{"input": {"shape": [3, 4], "dtype": "bool"}}]),
    Cases(
        "unique_consecutive",
        samples=[
            {"input": {"shape": [3, 5], "high": 2}, "return_inverse": True, "return_counts": True},
            {
                "input": {"shape": [9, 2], "high": 2},
                "return_inverse": True,
                "return_counts": True,
                "dim": 0,
            },
        ],
    ),
    Cases(
        "unique_dim",
        samples=[
            {
                "input": {"shape": [2, 9], "high": 2},
                "dim": 1,
                "return_inverse": True,
                "return_counts": True,
            }
        ],
    ),
]
