"""What one op that is left to PyTorch costs, in the middle of ResNet-50."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import torch

import trtrules

from .comparison import Comparison, Timer
from .timing import latency, shown, warm
from .workloads import WORKLOADS


@torch.library.custom_op("benchmarks::without_a_rule", mutates_args=())
def without_a_rule(x: torch.Tensor) -> torch.Tensor:
    return x.relu()


@torch.library.custom_op(
    "benchmarks::in_any_layout", mutates_args=(), tags=[torch.Tag.flexible_layout]
)
def in_any_layout(x: torch.Tensor) -> torch.Tensor:
    return x.relu()


without_a_rule.register_fake(torch.empty_like)
in_any_layout.register_fake(torch.empty_like)


def _prepared(op: Callable[[torch.Tensor], torch.Tensor] | None) -> Timer:
    w = WORKLOADS["resnet50"]()
    if op:
        w.module.get_submodule("layer2").register_forward_hook(lambda _, __, y: op(y))
    module = trtrules.convert(w.module, w.example, fallback=bool(op))
    warm(module, w.calls)
    return lambda: [shown(latency(module, w.calls)), str(len(module.left_to_pytorch))]


COMPARISON = Comparison(
    ["ResNet-50, float16, batch 32", "µs per call", "Ops left"],
    {
        "Whole": partial(_prepared, None),
        "One op in PyTorch": partial(_prepared, without_a_rule),
        "One that takes any layout": partial(_prepared, in_any_layout),
    },
)
