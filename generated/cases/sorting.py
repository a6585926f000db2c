# Written by `trtrules generate`. Do not edit.
from trtrules.validation.records import Cases

CASES = [
    Cases("argsort", samples=[{"input": [2, 20], "stable": True}]),
    Cases("msort", samples=[{"input": [9, 2]}]),
    Cases(
        "sort",
        samples=[
            {"input": [2, 20], "stable": True},
            {"input": [20], "descending": True, "stable": True},
            {"input": {"data": [[3, 0], [1, 5], [2, 4]]}, "dim": 0, "dtypes": ["uint8", "float32"]},
        ],
    ),
    Cases(
        "topk",
        samples=[
            {"input": {"shape": [2, 9], "low": -50, "high": 50, "distinct": True}, "k": "size"},
            {
                "input": {
                    "data": [
                        [1, float("nan")],
                        [float("inf"), float("-inf")],
                        [float("nan"), float("inf")],
                        [-2, 0],
                    ]
                },
                "k": 3,
                "dim": 0,
                "largest": False,
                "dtypes": ["float16", "float32"],
            },
        ],
        raises=[
            {"bad": [{"k": 10}, {"k": -1}]},
        ],
    ),
]
