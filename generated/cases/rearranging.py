# Written by `trtrules generate`. Do not edit.
from trtrules.validation.records import Cases

CASES = [
    Cases(
        "diff",
        samples=[
            {"input": [3, 4], "n": 2, "values": "tame"},
            {"input": [3, 4], "dim": 0, "prepend": [1, 4], "append": [2, 4]},
        ],
    ),
    Cases("flip", samples=[{"input": [2, 3, 4], "dims": [0, -1]}]),
    Cases("fliplr", samples=[{"input": [2, 3]}]),
    Cases("flipud", samples=[{"input": [2, 3]}]),
    Cases(
        "repeat",
        samples=[{"input": [2, 3], "repeats": [2, 1, "size"]}, {"input": [2, 3], "repeats": [2]}],
        raises=[
            {"bad": [{"repeats": -1}]},
        ],
    ),
    Cases(
        "repeat_interleave",
        samples=[
            {"input": [2, 3, 4], "repeats": "size", "dim": 1},
            {"input": [2, 3], "repeats": 2},
        ],
        raises=[
            {"bad": [{"repeats": -1}]},
        ],
    ),
    Cases(
        "repeat_interleave.each",
        samples=[
            {"input": [2, 3], "repeats": {"data": [2, 0, 3]}, "dim": 1, "output_size": 5},
            {
                "input": [2, 3],
                "repeats": {"shape": [3], "high": 4},
                "dim": 1,
                "dtypes": ["int8", "float32"],
            },
        ],
        raises=[
            {"bad": [{"repeats": [-1, 3, 3]}]},
            {"bad": [{"repeats": 2}, {"repeats": 4}]},
        ],
    ),
    Cases(
        "repeat_interleave.positions",
        samples=[
            {"repeats": {"data": [2, 0, 3]}, "output_size": 5},
            {"repeats": {"shape": [5], "high": 4}},
        ],
        raises=[
            {"bad": [{"repeats": [-1, 3, 3]}]},
            {"bad": [{"repeats": 2}, {"repeats": 4}]},
        ],
    ),
    Cases(
        "roll",
        samples=[
            {"input": [3, 4], "shifts": [-4, 1], "dims": [0, -1]},
            {"input": [3, 4], "shifts": "size"},
        ],
    ),
    Cases(
        "rot90",
        samples=[
            {"input": [2, 3]},
            {"input": [2, 3, 4], "k": -1, "dims": [2, 0]},
            {"input": [2, 3], "k": 2},
        ],
    ),
    Cases(
        "unfold",
        samples=[
            {"input": [2, 8, 4], "dimension": 1, "size": 3, "step": 2},
            {"input": [], "dimension": 0, "size": 1, "step": 1},
        ],
    ),
]
