"""A detector with its NMS in the engine, beside the same detector followed by torchvision's."""

from __future__ import annotations

import torch
import typer

import trtrules
from tests.detectors import WithNms, suppressed, yolo

from .measure import latency

SIDE, CANDIDATES = 640, 300


@torch.no_grad()
def table() -> str:
    torch.manual_seed(0)
    model = yolo(SIDE, CANDIDATES).cuda()
    example, *calls = ([torch.rand(1, 3, SIDE, SIDE).cuda()] for _ in range(5))
    whole, bare = (trtrules.convert(m, example, fp16_mode=True) for m in (WithNms(model), model))
    ways = {
        "NMS in the engine": whole,
        "The engine, then torchvision's NMS": lambda image: suppressed(*bare(image)),
    }
    rows = [
        f"| YOLO at {SIDE}×{SIDE}, with fp16_mode | µs per call | Boxes kept |",
        "|---|---|---|",
    ]
    for name, run in ways.items():
        counts = [len(run(*inputs)[0]) for inputs in calls]
        timed = latency(run, calls)
        rows.append(f"| {name} | {timed['median_us']:.0f} ± {timed['spread_us']:.0f} | {counts} |")
    return "\n".join(rows)


if __name__ == "__main__":
    typer.echo(table())
