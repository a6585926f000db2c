# Written by `trtrules generate`. Do not edit.
from trtrules.validation.records import Cases

CASES = [
    Cases(
        "arange",
        samples=[
            {"end": "size"},
            {"end": 4.5},
            {"end": "size", "dtype": "float16"},
            {"end": "size", "dtype": "uint8"},
        ],
        raises=[
            {"bad": [{"end": -1}]},
        ],
    ),
    Cases(
        "arange.range",
        samples=[
            {"start": -2, "end": "size"},
            {"start": "size", "end": -3, "step": -2, "dtype": "int32"},
            {"start": 0.5, "end": "size", "step": 0.25},
            {"start": 9007199254740990, "end": 9007199254740995},
        ],
        raises=[
            {"bad": [{"end": -3}]},
        ],
    ),
    Cases(
        "empty",
        samples=[{"size": [0, "size"]}],
        raises=[
            {"bad": [{"size": -1}]},
        ],
    ),
    Cases("empty_like", samples=[{"input": [0, 3]}]),
    Cases("empty_strided", samples=[{"size": [0, "size"], "stride": [1, 0]}]),
    Cases("eye", samples=[{"n": "size"}, {"n": 2, "m": "size", "dtype": "bool"}]),
    Cases("fill", values={"value": "castable"}),
    Cases(
        "full",
        samples=[
            {"size": [2, "size"], "fill_value": 2.5},
            {"size": ["size"], "fill_value": "size"},
            {"size": ["size"], "fill_value": True},
            {"size": ["size"], "fill_value": 9007199254740993},
            {"size": ["size"], "fill_value": -7, "dtype": "int16"},
        ],
        raises=[
            {"bad": [{"size": -1}]},
        ],
    ),
    Cases(
        "full_like",
        samples=[{"fill_value": 2.7}, {"fill_value": "size"}, {"fill_value": -3, "dtype": "int8"}],
    ),
    Cases(
        "linspace",
        accumulates=True,
        values={"*": "tame"},
        samples=[
            {"start": -1.5, "end": "size", "steps": 6},
            {"start": [], "end": [], "steps": 5, "dtypes": ["float32"]},
            {"start": "size", "end": 0, "steps": 1},
        ],
    ),
    Cases(
        "logspace",
        accumulates=True,
        samples=[{"start": -1.5, "end": "size", "steps": 4, "base": 2}],
    ),
    Cases(
        "new_empty",
        samples=[{"size": [0, "size"]}],
        raises=[
            {"bad": [{"size": -1}]},
        ],
    ),
    Cases("new_empty_strided", samples=[{"size": [0, "size"], "stride": [1, 0]}]),
    Cases(
        "new_full",
        samples=[
            {"size": [2, "size"], "fill_value": 2.7},
            {"size": [3], "fill_value": "size", "dtype": "float16"},
        ],
        raises=[
            {"bad": [{"size": -1}]},
        ],
    ),
    Cases(
        "new_ones",
        samples=[{"size": [2, "size"]}, {"size": [3], "dtype": "int64"}],
        raises=[
            {"bad": [{"size": -1}]},
        ],
    ),
    Cases(
        "new_zeros",
        samples=[{"size": [2, "size"]}, {"size": [3], "dtype": "int64"}],
        raises=[
            {"bad": [{"size": -1}]},
        ],
    ),
    Cases(
        "ones",
        samples=[
            {"size": [2, "size"]},
            {"size": ["size", 3], "dtype": "int8"},
            {"size": ["size"], "dtype": "bool"},
            {"size": []},
        ],
        raises=[
            {"bad": [{"size": -1}]},
        ],
    ),
    Cases("ones_like", samples=[{}, {"dtype": "int16"}]),
    Cases(
        "scalar_tensor",
        samples=[{"s": "size"}, {"s": "size", "dtype": "int32"}, {"s": 2.5, "dtype": "float16"}],
    ),
    Cases("tensor", samples=[{"data": "size"}, {"data": "size", "dtype": "float16"}]),
    Cases(
        "tensor.integers",
        accumulates=True,
        samples=[{"data": ["size", 2]}, {"data": [-1, "size"], "dtype": "int32"}],
    ),
    Cases("tensor.floats", samples=[{"data": ["size", 0.5]}]),
    Cases("zero"),
    Cases(
        "zeros",
        samples=[
            {"size": [2, "size"]},
            {"size": ["size", 3], "dtype": "uint8"},
            {"size": [2, 3], "dtype": "bfloat16"},
        ],
        raises=[
            {"bad": [{"size": -1}]},
        ],
    ),
    Cases("zeros_like", samples=[{}, {"dtype": "float16"}]),
]
