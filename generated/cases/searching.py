# Written by `trtrules generate`. Do not edit.
from trtrules.validation.records import Cases

CASES = [
    Cases(
        "bucketize",
        samples=[
            {
                "input": [4, 4],
                "boundaries": {"data": [1, 3, 3, 100]},
                "dtypes": ["uint8", "int64", "float32"],
            }
        ],
    ),
    Cases(
        "bucketize.int32",
        samples=[
            {
                "input": [4, 4],
                "boundaries": {"data": [1, 3, 3, 100]},
                "out_int32": True,
                "right": True,
                "dtypes": ["int32", "float16"],
            }
        ],
    ),
    Cases(
        "isin",
        samples=[
            {"elements": [4, 4], "test_elements": [2, 3], "dtypes": ["uint8", "int64", "float32"]},
            {"elements": [9], "test_elements": [0], "invert": True},
        ],
    ),
    Cases("nonzero_static", samples=[{"input": {"shape": [2, 4], "high": 2}, "size": 5}]),
    Cases(
        "searchsorted",
        samples=[
            {
                "sorted_sequence": {"data": [[1, 3, 3], [0, 2, 100]]},
                "input": [2, 8],
                "side": "right",
                "dtypes": ["int8", "float32"],
            }
        ],
        raises=[
            {
                "bad": [{"sorter": 3}, {"sorter": -1}],
                "sample": {"sorter": {"data": [[0, 1, 2], [0, 1, 2]]}},
            },
        ],
    ),
    Cases(
        "searchsorted.int32",
        samples=[
            {
                "sorted_sequence": {"data": [3, 0, 1]},
                "input": [9],
                "out_int32": True,
                "sorter": {"data": [1, 2, 0]},
                "dtypes": ["float32"],
            }
        ],
        raises=[
            {"bad": [{"sorter": 3}, {"sorter": -1}]},
        ],
    ),
]
