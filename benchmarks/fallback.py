"""What one op that is left to PyTorch costs, in the middle of ResNet-50."""

from __future__ import annotations

import torch

import trtrules

from .comparison import Comparison, Timer
from .measure import latency, shown, warm
from .workloads import WORKLOADS


@torch.library.custom_op("benchmarks::without_a_rule", mutates_args=())
def without_a_rule(x: torch.Tensor) -> torch.Tensor:
    return x.relu()


without_a_rule.register_fake(torch.empty_like)


def _prepared(is_whole: bool) -> Timer:
    w = WORKLOADS["resnet50"]()
    if not is_whole:
        w.module.get_submodule("layer2").register_forward_hook(lambda _, __, y: without_a_rule(y))
    module = trtrules.convert(w.module, w.example, fallback=not is_whole)
    warm(module, w.calls)
    return lambda: [shown(latency(module, w.calls)), str(len(module.left_to_pytorch))]


COMPARISON = Comparison(
    ["ResNet-50, float16, batch 32", "µs per call", "Ops left"],
    {
        "Whole": lambda: _prepared(is_whole=True),
        "One op in PyTorch": lambda: _prepared(is_whole=False),
    },
)
