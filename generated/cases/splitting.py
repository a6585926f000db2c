# Written by `trtrules generate`. Do not edit.
from trtrules.validation.records import Cases

CASES = [
    Cases(
        "chunk", samples=[{"input": [3, 7], "chunks": 2, "dim": -1}, {"input": [0], "chunks": 2}]
    ),
    Cases("dsplit", samples=[{"input": [2, 4, 6], "sections": 2}]),
    Cases("dsplit.indices", samples=[{"input": [2, 4, 6], "indices": [1]}]),
    Cases("hsplit", samples=[{"input": [2, 4, 6], "sections": 2}]),
    Cases("hsplit.indices", samples=[{"input": [2, 4, 6], "indices": [1]}]),
    Cases(
        "split",
        samples=[{"input": [2, 7], "split_size": 3, "dim": -1}, {"input": [0], "split_size": 2}],
    ),
    Cases(
        "split.sizes",
        samples=[{"input": [2, 7], "split_sizes": [2, 0, 5], "dim": -1}],
        raises=[
            {"bad": [{"split_sizes": 4}, {"split_sizes": 6}]},
        ],
    ),
    Cases("tensor_split", samples=[{"input": [2, 7], "sections": 3, "dim": -1}]),
    Cases("tensor_split.indices", samples=[{"input": [7, 2], "indices": [2, -1, 3]}]),
    Cases("unbind", samples=[{"input": [2, 3], "dim": -1}]),
    Cases("vsplit", samples=[{"input": [2, 4, 6], "sections": 2}]),
    Cases("vsplit.indices", samples=[{"input": [2, 4, 6], "indices": [1]}]),
]
