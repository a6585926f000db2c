# Written by `trtrules generate`. Do not edit.
from trtrules.validation.records import Cases

CASES = [
    Cases(
        "block_diag",
        samples=[{"tensors": [[2, 3], [], [4]], "dtypes": ["bool", "int8", "float32"]}],
    ),
    Cases(
        "cartesian_prod", samples=[{"tensors": [[2], [3]], "dtypes": ["bool", "int8", "float32"]}]
    ),
    Cases(
        "cat",
        samples=[
            {"tensors": [[4, 4], [2, 4]]},
            {"tensors": [[3, 2], [0], [3, 5], [3, 0]], "dim": -1},
        ],
    ),
    Cases(
        "column_stack", samples=[{"tensors": [[3, 2], [3]], "dtypes": ["bool", "int8", "float32"]}]
    ),
    Cases("combinations", samples=[{"input": [4], "r": 3, "with_replacement": True}]),
    Cases("dstack", samples=[{"tensors": [[1, 3], [3]], "dtypes": ["bool", "int8", "float32"]}]),
    Cases("hstack", samples=[{"tensors": [[2, 3], [2, 1]], "dtypes": ["bool", "int8", "float32"]}]),
    Cases(
        "meshgrid",
        samples=[
            {"tensors": [[2], [3]], "indexing": "ij", "dtypes": ["bool", "int8", "float32"]},
            {"tensors": [[2], [3], []], "indexing": "xy"},
        ],
    ),
    Cases("stack", samples=[{"tensors": [[4, 4], [4, 4]], "dim": -1}, {"tensors": [[], [], []]}]),
    Cases("vstack", samples=[{"tensors": [[2, 3], [3]], "dtypes": ["bool", "int8", "float32"]}]),
]
