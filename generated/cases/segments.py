# Written by `trtrules generate`. Do not edit.
from trtrules.validation.records import Cases

CASES = [
    Cases(
        "segment_reduce",
        accumulates=True,
        samples=[
            {
                "data": {"shape": [5, 3], "fixed": True},
                "reduce": "sum",
                "lengths": {"data": [2, 0, 1, 2]},
                "values": "tame",
            },
            {"data": [16, 16], "reduce": "max", "offsets": {"data": [1, 3, 3, 4, 9]}},
            {"data": [16, 16], "reduce": "min", "offsets": {"data": [0, 2, 2, 16]}, "initial": 1},
            {
                "data": [6],
                "reduce": "mean",
                "lengths": {"data": [2, 0, 3]},
                "unsafe": True,
                "values": "tame",
            },
            {
                "data": [6],
                "reduce": "mean",
                "lengths": {"data": [2, 0, 3]},
                "unsafe": True,
                "initial": 2,
                "values": "tame",
            },
            {
                "data": {"shape": [2, 4, 3], "fixed": True},
                "reduce": "prod",
                "lengths": {"data": [[1, 3], [4, 0]]},
                "axis": 1,
                "values": "tame",
            },
        ],
        raises=[
            {"bad": [{"lengths": [4, -1]}]},
            {"bad": [{"lengths": 3}]},
            {
                "bad": [{"offsets": [9, 9]}],
                "limit": True,
                "sample": {"lengths": None, "offsets": {"data": [0, 2]}},
            },
        ],
    ),
]
