"""A model of large products in float16, int8 and float8."""

from __future__ import annotations

import torch
import typer
from torch import nn

import trtrules

from .measure import latency

WIDTH, LAYERS = 4096, 4


@torch.no_grad()
def table() -> str:
    torch.manual_seed(0)
    pairs = ((nn.Linear(WIDTH, WIDTH), nn.ReLU()) for _ in range(LAYERS))
    model = nn.Sequential(*(layer for pair in pairs for layer in pair)).cuda()
    example, other = ([torch.randn(WIDTH, WIDTH).cuda()] for _ in range(2))
    expected = model(*other)
    rows = [f"| {LAYERS} products of {WIDTH:,}³ | µs per call | MiB | Error |", "|---|---|---|---|"]
    for mode in ("fp16_mode", "int8_mode", "fp8_mode"):
        module = trtrules.convert(model, example, **{mode: True})
        timed, size = latency(module, [other]), module.state_dict()["engine"].nbytes >> 20
        error = (module(*other) - expected).norm() / expected.norm()
        rows.append(f"| `{mode}` | {timed['median_us']:.0f} | {size} | {error:.2%} |")
    return "\n".join(rows)


if __name__ == "__main__":
    typer.echo(table())
