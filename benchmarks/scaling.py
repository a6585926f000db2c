"""How conversion grows with the job and with the weights: `python -m benchmarks.scaling`."""

from __future__ import annotations

import gc
import multiprocessing
import os
import statistics
import time
from collections.abc import Callable
from functools import partial, reduce

import torch
import typer
from torchvision.ops import nms

import trtrules
from tests.models import MODELS

from .measure import host_peak

_WIDTH = 5_000
_MOST_GROWTH = 12  # of the time, for ten times the job
Job = tuple[Callable[..., object], list[torch.Tensor]]


def _layers(count: int) -> Job:
    layers = [torch.nn.Linear(64, 64) for _ in range(count)]
    return torch.nn.Sequential(*layers), [torch.rand(8, 64)]


def _inputs(count: int) -> Job:
    return lambda *xs: sum(x.relu() for x in xs), [torch.rand(8, 64) for _ in range(count)]


def _boxes(count: int) -> Job:
    corners = torch.rand(count, 2) * 1000
    boxes = torch.cat([corners, corners + torch.rand(count, 2) * 50], 1)
    return lambda boxes, scores: nms(boxes, scores, 0.5), [boxes, torch.rand(count)]


def _steps(count: int) -> Job:
    cell = torch.nn.GRUCell(64, 64)

    def model(frames: torch.Tensor) -> torch.Tensor:
        state = torch.zeros_like(frames[0])
        for frame in frames:
            state = cell(frame, state)
        return state

    return model, [torch.rand(count, 8, 64)]


def _thin_products(count: int) -> Job:
    return lambda *xs: reduce(torch.matmul, xs), [torch.rand(4, 4) for _ in range(count + 1)]


def _entries(count: int) -> Job:
    model, inputs = _layers(2)
    vars(model)["vocabulary"] = {f"word {number}": number for number in range(count)}
    return model, inputs


_JOBS = {
    "float32 linear layers": (_layers, 20),
    "inputs": (_inputs, 20),
    "boxes of NMS": (_boxes, 1_000),
    "steps of a loop over a GRU cell": (_steps, 20),
    "4x4 products in a row": (_thin_products, 7),
    "entries of a dict on the model": (_entries, 30_000),
}


def _cpu_seconds(job: Job) -> float:
    gc.collect()  # or a job would pay for the one before
    start = time.process_time()
    trtrules.convert(*job)
    return time.process_time() - start


def _growth(what: str, repeats: int) -> float:
    """Both sizes take turns, so that a busy moment of the machine does not slow only one."""
    make, count = _JOBS[what]
    torch.manual_seed(0)
    pairs = [[_cpu_seconds(make(n)) for n in (count, 10 * count)] for _ in range(repeats)]
    small, large = map(statistics.median, zip(*pairs))
    typer.echo(
        f"{count} and {10 * count} {what}: {small:.2f} and {large:.2f} s of CPU time, "
        f"{large / small:.1f} times"
    )
    return large / small


def _seconds(convert: Callable[..., object], ops: int) -> float:
    def model(x: torch.Tensor) -> torch.Tensor:
        for step in range(ops // 4):
            x = (x * (1 + step / ops) + step).softmax(1).flip(0)
        return x

    start = time.perf_counter()
    convert(model, [torch.zeros(8, 64)])
    return time.perf_counter() - start


def _weigh_layer(rows: int) -> str:
    layer, x = torch.nn.Linear(_WIDTH, _WIDTH), torch.rand(rows, _WIDTH)
    _seconds(trtrules.convert, 8)
    with host_peak() as samples:
        module = trtrules.convert(layer, [x], tf32=False)
    return (
        f"{rows} rows through {layer.weight.nbytes / 2**20:.0f} MiB of float32 weights: "
        f"converting adds {max(samples) / 2**20:.0f} MiB on the host, "
        f"and the engine has {module.state_dict()['engine'].nbytes / 2**20:.0f}"
    )


def _weigh_llama() -> str:
    device = "cuda" if torch.cuda.is_available() else "cpu"
    with torch.device(device):
        model, inputs = MODELS["llama_bf16"](full=True)
    weights = sum(parameter.nbytes for parameter in model.parameters())
    with host_peak() as samples:
        trtrules.convert(model, inputs)
    return (
        f"TinyLlama-1.1B on {device}: {weights / 2**20:.0f} MiB of weights; converting adds "
        f"{max(samples) / 2**20:.0f} MiB on the host, {max(samples) / weights:.2f} times that"
    )


def main(
    growth: bool = True,
    ops: bool = True,
    memory: bool = True,
    single_engine: bool = False,
    repeats: int = 3,
) -> None:
    """Time tenfold jobs and long chains of ops, and weigh converting a layer and TinyLlama."""
    os.environ["TRTRULES_CACHE"] = "0"
    _seconds(trtrules.convert, 8)
    steep = [what for what in _JOBS if growth and _growth(what, repeats) > _MOST_GROWTH]
    if ops:
        for count in (1_000, 10_000):
            typer.echo(f"{count} ops, without the build: {_seconds(trtrules.explain, count):.1f} s")
        for count in (1_000, 2_000, 10_000):
            typer.echo(f"{count} ops, with it: {_seconds(trtrules.convert, count):.1f} s")
    if memory:
        # Each in a new process, since memory that an earlier one freed would hide its peak.
        with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
            typer.echo("\n".join(pool.map(_weigh_layer, (1, 16, 512), chunksize=1)))
        typer.echo(_weigh_llama())
    for count in (4_000, 10_000) if single_engine else ():
        seconds = _seconds(partial(trtrules.convert, single_engine=True), count)
        typer.echo(f"{count} ops, as one engine: {seconds:.1f} s")
    if steep:
        raise SystemExit(f"the time grew more than {_MOST_GROWTH} times for: {', '.join(steep)}")


if __name__ == "__main__":
    typer.run(main)
