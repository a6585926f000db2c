# Written by `trtrules generate`. Do not edit.
from trtrules.validation.records import Cases

CASES = [
    Cases(
        "binary_cross_entropy",
        accumulates=True,
        values={"*": "unit"},
        samples=[
            {},
            {"input": {"data": [0, 1, 0.5]}, "target": [3], "weight": [3], "reduction": 0},
        ],
        raises=[
            {"bad": [{"input": 1.5}, {"input": -0.5}, {"input": float("nan")}]},
            {"bad": [{"target": 1.5}, {"target": -0.5}]},
        ],
    ),
    Cases(
        "binary_cross_entropy_with_logits",
        accumulates=True,
        values={"input": "tame", "target": "unit", "weight": "positive", "pos_weight": "positive"},
        samples=[{"dtypes": ["float32"]}, {"weight": [16], "pos_weight": [16], "reduction": 0}],
    ),
    Cases(
        "cosine_embedding_loss",
        accumulates=True,
        samples=[
            {
                "input1": [3, 4],
                "input2": [3, 4],
                "target": {"data": [1, -1, 0]},
                "margin": -0.5,
                "reduction": 0,
                "values": "tame",
                "dtypes": ["float16", "float32"],
            },
            {
                "input1": [3, 4],
                "input2": [3, 4],
                "target": {"data": [1, 255, 0], "dtype": "uint8"},
                "margin": -1,
                "reduction": 0,
                "values": "tame",
                "dtypes": ["float32"],
            },
        ],
    ),
    Cases(
        "cross_entropy",
        accumulates=True,
        values={"*": "positive"},
        samples=[
            {"input": [3], "target": {"shape": [], "high": 3}},
            {
                "input": [2, 3, 4],
                "target": {"shape": [2, 4], "high": 3},
                "weight": [3],
                "reduction": 1,
                "ignore_index": 1,
                "label_smoothing": 0.25,
            },
        ],
        raises=[
            {"bad": [{"target": 3}, {"target": -1}]},
        ],
    ),
    Cases(
        "cross_entropy.probabilities",
        accumulates=True,
        samples=[
            {
                "input": [2, 3, 4],
                "target": [2, 3, 4],
                "weight": [3],
                "reduction": 1,
                "ignore_index": -100,
                "label_smoothing": 0.25,
                "values": "unit",
            }
        ],
    ),
    Cases(
        "ctc_loss",
        accumulates=True,
        values={"*": "tame"},
        samples=[
            {
                "log_probs": [6, 2, 4],
                "targets": {"data": [[1, 1, 9], [2, 3, 1]]},
                "input_lengths": {"data": [5, 6]},
                "target_lengths": {"data": [2, 3]},
            },
            {
                "log_probs": [5, 4, 3],
                "targets": {"data": [0, 0, 0, 1, 0]},
                "input_lengths": {"data": [4, 3, 0, 2]},
                "target_lengths": {"data": [3, 0, 0, 2]},
                "blank": 2,
                "reduction": 0,
            },
            {
                "log_probs": [2, 3],
                "targets": {"data": [1, 1]},
                "input_lengths": {"data": [2]},
                "target_lengths": {"data": [2]},
                "reduction": 2,
                "zero_infinity": True,
            },
        ],
        raises=[
            {"bad": [{"input_lengths": 7}, {"input_lengths": -1}]},
            {"bad": [{"target_lengths": 4}, {"target_lengths": -1}]},
            {"bad": [{"target_lengths": 2}], "sample": {"targets": {"data": [1, 1, 2, 3, 1]}}},
            {"bad": [{"targets": 4}], "limit": True},
        ],
    ),
    Cases(
        "hinge_embedding_loss",
        accumulates=True,
        samples=[
            {
                "input": [4, 3],
                "target": {"data": [1, -1, 0]},
                "margin": 0.5,
                "reduction": 0,
                "values": "tame",
            },
            {
                "input": [4, 3],
                "target": {"data": [1, 255, 0], "dtype": "uint8"},
                "reduction": 0,
                "values": "tame",
                "dtypes": ["float32"],
            },
        ],
    ),
    Cases(
        "huber_loss",
        accumulates=True,
        samples=[
            {"reduction": 0, "delta": 2.5, "values": "tame", "dtypes": ["float32"]},
            {"target": {"dtype": "float16"}, "values": "tame", "dtypes": ["float16"]},
        ],
    ),
    Cases(
        "kl_div",
        accumulates=True,
        values={"*": "unit"},
        samples=[
            {"dtypes": ["float32"]},
            {"reduction": 0, "log_target": True},
            {"input": [2], "target": {"data": [0, 1]}},
        ],
    ),
    Cases(
        "l1_loss", accumulates=True, samples=[{"values": "tame", "dtypes": ["float16", "float32"]}]
    ),
    Cases(
        "margin_ranking_loss",
        accumulates=True,
        samples=[
            {
                "margin": 0.5,
                "reduction": 0,
                "values": "tame",
                "dtypes": ["uint8", "int32", "float16", "float32"],
            }
        ],
    ),
    Cases(
        "mse_loss",
        accumulates=True,
        values={"*": "tame"},
        samples=[{}, {"reduction": 0}, {"reduction": 2}],
    ),
    Cases(
        "multi_margin_loss",
        accumulates=True,
        samples=[
            {
                "input": [4, 3],
                "target": {"shape": [4], "high": 3},
                "p": 2,
                "margin": 0.5,
                "weight": [3],
                "reduction": 0,
                "values": "tame",
            }
        ],
        raises=[
            {"bad": [{"target": 3}, {"target": -1}]},
        ],
    ),
    Cases(
        "multilabel_margin_loss",
        accumulates=True,
        samples=[
            {
                "input": [6, 4],
                "target": {"shape": [6, 4], "low": -1, "high": 4},
                "reduction": 0,
                "values": "tame",
            }
        ],
        raises=[
            {"bad": [{"target": 4}, {"target": -2}]},
        ],
    ),
    Cases(
        "nll_loss",
        accumulates=True,
        values={"*": "positive"},
        samples=[
            {"input": [5, 3], "target": {"shape": [5], "high": 3}},
            {
                "input": [2, 3, 4],
                "target": {"shape": [2, 4], "high": 3},
                "weight": [3],
                "reduction": 1,
                "ignore_index": 1,
            },
        ],
        raises=[
            {"bad": [{"target": 3}, {"target": -1}]},
        ],
    ),
    Cases(
        "poisson_nll_loss",
        accumulates=True,
        values={"*": "positive"},
        samples=[
            {"log_input": True, "full": True, "eps": 0.1, "reduction": 0, "dtypes": ["float32"]},
            {"log_input": False, "full": False, "eps": 0.1, "reduction": 1},
        ],
    ),
    Cases(
        "smooth_l1_loss",
        accumulates=True,
        values={"*": "tame"},
        samples=[
            {"reduction": 0, "beta": 2.5, "dtypes": ["float16", "float32"]},
            {"reduction": 1, "beta": 0.0},
        ],
    ),
    Cases(
        "soft_margin_loss",
        accumulates=True,
        samples=[
            {
                "input": [3, 4],
                "target": {"data": [1, -1, -1, 1]},
                "values": "tame",
                "dtypes": ["float32"],
            }
        ],
    ),
    Cases(
        "triplet_margin_loss",
        accumulates=True,
        values={"*": "tame"},
        samples=[
            {"dtypes": ["uint8", "float32"]},
            {
                "margin": 2.0,
                "p": 1.0,
                "eps": 0.1,
                "swap": True,
                "reduction": 0,
                "dtypes": ["float16", "float32"],
            },
        ],
    ),
]
