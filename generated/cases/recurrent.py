# Written by `trtrules generate`. Do not edit.
from trtrules.validation.records import Cases

CASES = [
    Cases(
        "gru",
        accumulates=True,
        values={"input": "tame", "hx": "tame", "params": "unit"},
        samples=[
            {
                "input": [5, 7, 3],
                "hx": [2, 5, 4],
                "params": [[12, 3], [12, 4], [12], [12], [12, 3], [12, 4], [12], [12]],
                "has_biases": True,
                "num_layers": 1,
                "dropout": 0.0,
                "train": False,
                "bidirectional": True,
                "batch_first": True,
                "dtypes": ["float32"],
            }
        ],
    ),
    Cases(
        "gru_cell",
        accumulates=True,
        values={"*": "tame"},
        samples=[
            {
                "input": [2, 3],
                "hx": [2, 5],
                "w_ih": [15, 3],
                "w_hh": [15, 5],
                "b_ih": [15],
                "b_hh": [15],
                "dtypes": ["float32"],
            }
        ],
    ),
    Cases(
        "lstm",
        accumulates=True,
        values={"input": "tame", "hx": "tame", "params": "unit"},
        samples=[
            {
                "input": [6, 5, 3],
                "hx": [[2, 5, 2], [2, 5, 4]],
                "params": [[16, 3], [16, 2], [2, 4], [16, 2], [16, 2], [2, 4]],
                "has_biases": False,
                "num_layers": 2,
                "dropout": 0.5,
                "train": False,
                "bidirectional": False,
                "batch_first": False,
                "dtypes": ["float32"],
            }
        ],
    ),
    Cases(
        "lstm_cell",
        accumulates=True,
        values={"*": "tame"},
        samples=[
            {
                "input": [2, 3],
                "hx": [[2, 5], [2, 5]],
                "w_ih": [20, 3],
                "w_hh": [20, 5],
                "b_ih": [20],
                "b_hh": [20],
                "dtypes": ["float32"],
            }
        ],
    ),
    Cases(
        "packed_recurrent",
        accumulates=True,
        values={"input": "tame", "hx": "tame", "params": "unit"},
        samples=[
            {
                "kind": "gru",
                "input": [5, 3, 2],
                "lengths": {"data": [4, 2, 1]},
                "hx": [[2, 3, 4]],
                "params": [[12, 2], [12, 4], [12, 2], [12, 4]],
                "has_biases": False,
                "num_layers": 1,
                "bidirectional": True,
                "dtypes": ["float32"],
            }
        ],
        raises=[
            {"bad": [{"lengths": 0}]},
            {"bad": [{"lengths": 3}]},
        ],
    ),
    Cases(
        "rnn_relu",
        accumulates=True,
        values={"input": "tame", "hx": "tame", "params": "unit"},
        samples=[
            {
                "input": [5, 2, 3],
                "hx": [1, 2, 4],
                "params": [[4, 3], [4, 4]],
                "has_biases": False,
                "num_layers": 1,
                "dropout": 0.0,
                "train": False,
                "bidirectional": False,
                "batch_first": False,
                "dtypes": ["float32"],
            }
        ],
    ),
    Cases(
        "rnn_relu_cell",
        accumulates=True,
        values={"*": "tame"},
        samples=[
            {
                "input": [2, 3],
                "hx": [2, 5],
                "w_ih": [5, 3],
                "w_hh": [5, 5],
                "b_ih": [5],
                "b_hh": [5],
                "dtypes": ["float32"],
            }
        ],
    ),
    Cases(
        "rnn_tanh",
        accumulates=True,
        values={"input": "tame", "hx": "tame", "params": "unit"},
        samples=[
            {
                "input": [5, 2, 3],
                "hx": [1, 2, 4],
                "params": [[4, 3], [4, 4]],
                "has_biases": False,
                "num_layers": 1,
                "dropout": 0.0,
                "train": False,
                "bidirectional": False,
                "batch_first": False,
                "dtypes": ["float32"],
            }
        ],
    ),
    Cases(
        "rnn_tanh_cell",
        accumulates=True,
        values={"*": "tame"},
        samples=[
            {
                "input": [2, 3],
                "hx": [2, 5],
                "w_ih": [5, 3],
                "w_hh": [5, 5],
                "b_ih": [5],
                "b_hh": [5],
                "dtypes": ["float32"],
            }
        ],
    ),
]
