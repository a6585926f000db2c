# Written by `trtrules generate`. Do not edit.
from trtrules.validation.records import Cases

CASES = [
    Cases(
        "addmm",
        accumulates=True,
        half_sums=True,
        values={"*": "tame"},
        samples=[
            {"input": [3, 5], "mat1": [3, 4], "mat2": [4, 5]},
            {"input": [5], "mat1": [3, 4], "mat2": [4, 5], "beta": 0.3, "alpha": 2},
            {
                "input": {"shape": [4, 4], "values": "awkward"},
                "mat1": [4, 2],
                "mat2": [2, 4],
                "beta": 0,
                "dtypes": ["float32"],
            },
        ],
    ),
    Cases(
        "bilinear",
        accumulates=True,
        values={"*": "tame"},
        samples=[{"input1": [2, 3], "input2": [2, 4], "weight": [5, 3, 4], "bias": [5]}],
    ),
    Cases(
        "einsum",
        accumulates=True,
        values={"*": "tame"},
        samples=[
            {"equation": "...qd, ...kd -> ...qk", "tensors": [[2, 1, 3, 4], [6, 5, 4]]},
            {
                "equation": "iij,jk,kB",
                "tensors": [[3, 3, 2], [1, 4], [4, 5]],
                "dtypes": ["float32", "int32"],
            },
            {"equation": "ab,c->cb", "tensors": [[2, 3], [4]], "dtypes": ["float32"]},
        ],
    ),
    Cases(
        "embedding",
        samples=[{"weight": [5, 4], "indices": {"shape": [2, 3], "high": 5}, "padding_idx": 1}],
        raises=[
            {"bad": [{"indices": 5}, {"indices": -1}]},
        ],
    ),
    Cases(
        "embedding_bag",
        accumulates=True,
        first_only=True,
        values={"*": "tame"},
        samples=[
            {
                "weight": [5, 3],
                "indices": {"shape": [7], "high": 5},
                "offsets": {"data": [0, 2, 2, 6]},
                "mode": 1,
            },
            {
                "weight": [5, 3],
                "indices": {"shape": [7], "high": 5},
                "offsets": {"data": [0, 2, 2, 7]},
                "scale_grad_by_freq": False,
                "mode": 2,
                "sparse": False,
                "per_sample_weights": None,
                "include_last_offset": True,
                "padding_idx": 1,
            },
            {
                "weight": [5, 3],
                "indices": {"shape": [7], "high": 5},
                "offsets": {"data": [0, 3]},
                "per_sample_weights": [7],
                "dtypes": ["float32"],
            },
        ],
        raises=[
            {"bad": [{"indices": 5}, {"indices": -1}]},
            {"bad": [{"offsets": [1, 2, 2, 6]}]},
            {"bad": [{"offsets": 8}]},
        ],
    ),
    Cases(
        "linear",
        accumulates=True,
        half_sums=True,
        values={"*": "positive"},
        samples=[
            {"input": [2, 3, 16], "weight": [5, 16], "bias": [5]},
            {"input": [4], "weight": [5, 4], "values": "tame"},
        ],
    ),
    Cases(
        "matmul",
        accumulates=True,
        half_sums=True,
        values={"*": "tame"},
        samples=[
            {"input": [2, 1, 3, 4], "other": [5, 4, 2]},
            {"input": [4], "other": [2, 4, 3]},
            {"input": [3, 4], "other": [4]},
            {"input": [3, 0], "other": [0, 2]},
        ],
    ),
    Cases(
        "mm",
        accumulates=True,
        half_sums=True,
        values={"*": "tame"},
        samples=[{"input": [3, 24], "mat2": [24, 8]}, {"input": [2, 3, 4], "mat2": [2, 4, 5]}],
    ),
]
