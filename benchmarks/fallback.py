"""What one op that is left to PyTorch costs, in the middle of ResNet-50."""

from __future__ import annotations

import torch
import typer

import trtrules

from .measure import latency
from .workloads import WORKLOADS


@torch.library.custom_op("benchmarks::without_a_rule", mutates_args=())
def without_a_rule(x: torch.Tensor) -> torch.Tensor:
    return x.relu()


without_a_rule.register_fake(torch.empty_like)


@torch.no_grad()
def table() -> str:
    w = WORKLOADS["resnet50"]()
    ways = {"Whole": trtrules.convert(w.module, w.example)}
    w.module.get_submodule("layer2").register_forward_hook(lambda _, __, y: without_a_rule(y))
    ways["One op in PyTorch"] = trtrules.convert(w.module, w.example, fallback=True)
    rows = ["| ResNet-50, float16, batch 32 | µs per call | Ops left |", "|---|---|---|"]
    for name, module in ways.items():
        timed, left = latency(module, w.calls), len(module.left_to_pytorch)
        rows.append(f"| {name} | {timed['median_us']:.0f} ± {timed['spread_us']:.0f} | {left} |")
    return "\n".join(rows)


if __name__ == "__main__":
    typer.echo(table())
