# Written by `trtrules generate`. Do not edit.
from trtrules.validation.records import Cases

CASES = [
    Cases(
        "_grouped_mm",
        accumulates=True,
        half_sums=True,
        since="2.11",
        values={"*": "tame"},
        samples=[
            {
                "input": {"shape": [11, 8], "fixed": True},
                "mat2": [4, 8, 16],
                "offs": {"data": [1, 1, 9, 11], "dtype": "int32"},
                "dtypes": ["bfloat16"],
            }
        ],
    ),
    Cases(
        "addbmm",
        accumulates=True,
        samples=[
            {
                "input": [3, 5],
                "batch1": [2, 3, 4],
                "batch2": [2, 4, 5],
                "beta": 2,
                "alpha": 3,
                "values": "tame",
            }
        ],
    ),
    Cases(
        "addmv",
        accumulates=True,
        samples=[
            {"input": [3], "mat": [3, 4], "vec": [4], "beta": 2, "alpha": 3, "values": "tame"}
        ],
    ),
    Cases(
        "addr",
        accumulates=True,
        values={"*": "tame"},
        samples=[
            {"input": [3, 4], "vec1": [3], "vec2": [4]},
            {
                "input": {"shape": [4, 4], "values": "awkward"},
                "vec1": [4],
                "vec2": [4],
                "beta": 0,
                "alpha": 2,
            },
        ],
    ),
    Cases(
        "baddbmm",
        accumulates=True,
        samples=[
            {
                "input": [2, 3, 5],
                "batch1": [2, 3, 4],
                "batch2": [2, 4, 5],
                "beta": 2,
                "alpha": 3,
                "values": "tame",
            }
        ],
    ),
    Cases(
        "cross",
        accumulates=True,
        values={"*": "tame"},
        samples=[
            {"input": [3, 2, 3], "other": [3, 2, 3]},
            {"input": [3, 3], "other": [1, 3], "dim": 1},
        ],
    ),
    Cases("dot", accumulates=True, samples=[{"input": [5], "tensor": [5], "values": "tame"}]),
    Cases(
        "grouped_mm_fallback",
        accumulates=True,
        half_sums=True,
        needs="transformers.integrations.moe",
        values={"*": "tame"},
        samples=[
            {
                "input": [11, 5],
                "weight": [4, 5, 3],
                "offs": {"data": [1, 1, 7, 10], "dtype": "int32"},
                "dtypes": ["float16", "float32"],
            }
        ],
    ),
    Cases(
        "inner",
        accumulates=True,
        half_sums=True,
        values={"*": "tame"},
        samples=[{"input": [2, 3, 4], "other": [5, 4]}, {"input": [], "other": [3]}],
    ),
    Cases(
        "kron",
        samples=[
            {"input": [2, 3], "other": [2, 2, 4], "dtypes": ["bool", "int8", "float16", "float32"]}
        ],
    ),
    Cases(
        "linalg_cross",
        accumulates=True,
        samples=[{"input": [4, 3], "other": [4, 3], "values": "tame"}],
    ),
    Cases(
        "mv",
        accumulates=True,
        half_sums=True,
        samples=[{"input": [3, 4], "vec": [4], "values": "tame"}],
    ),
    Cases("outer", samples=[{"input": [16], "vec2": [16]}]),
    Cases(
        "tensordot",
        accumulates=True,
        half_sums=True,
        values={"*": "tame"},
        samples=[
            {"input": [3, 2, 4], "other": [4, 5, 3], "dims_self": [2, 0], "dims_other": [0, 2]},
            {"input": [2], "other": [3], "dims_self": [], "dims_other": []},
        ],
    ),
    Cases("vdot", accumulates=True, samples=[{"input": [5], "other": [5], "values": "tame"}]),
    Cases(
        "vecdot",
        accumulates=True,
        samples=[{"x": [3, 4], "y": [4], "values": "tame"}, {"dim": 0, "values": "positive"}],
    ),
]
